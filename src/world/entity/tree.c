/* Changing parents, the names of children, and what is enabled. */
#include "base/text/utf8.h"
#include "world/events/messages.h"
#include "world/graph/disabled.h"

#include <kith/tree.h>

kith_status kith_set_child_name(kith_world *world, kith_entity entity, const char *name) {
    const kith_status status = kith_check_changeable(world, entity, "name a child");
    if (status != KITH_OK) {
        return status;
    }
    const char *problem = name ? kith_child_name_problem(name, strlen(name)) : NULL;
    if (problem) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT, "a child's name %s", problem);
    }
    const char *kept = name ? kith_store_text(world->registry, name) : NULL;
    if (name && !kept) {
        return kith_world_no_memory(world);
    }
    const uint32_t node = kith_node_ensure(world, entity);
    if (!node) {
        return KITH_ERROR_MEMORY;
    }
    kith_node_rename(world, node, kept);
    return KITH_OK;
}

/* A leaf is beneath nothing of its own, which keeps growing a deep chain linear. */
static bool is_within(const kith_world *world, uint32_t node, uint32_t root) {
    while (node && node != root && kith_node_at(world, root)->first_child) {
        node = kith_node_at(world, node)->parent;
    }
    return node == root;
}

/* Before a hidden node comes into sight: the entities to tell of, if anyone listens. */
static kith_status list_shown(kith_world *world, uint32_t root, kith_entities *shown) {
    for (uint32_t node = kith_is_heard(world, KITH_TOPIC_CHANGED) ? root : 0; node;
         node = kith_next_enabled(world, root, node)) {
        if (!KITH_PUSH(&world->allocator, shown, kith_node_at(world, node)->entity)) {
            KITH_VECTOR_RELEASE(&world->allocator, shown);
            return kith_world_no_memory(world);
        }
    }
    return KITH_OK;
}

static void tell_shown(kith_world *world, kith_entities *shown) {
    for (size_t i = 0; i < shown->count; i++) {
        kith_announce_all_changed(world, shown->items[i]);
    }
    KITH_VECTOR_RELEASE(&world->allocator, shown);
}

static bool hides(const kith_world *world, uint32_t node_or_0) {
    return node_or_0 && kith_is_hidden(world, kith_node_at(world, node_or_0)->entity);
}

kith_status kith_set_enabled(kith_world *world, kith_entity entity, bool enabled) {
    kith_status status = kith_check_changeable(world, entity, enabled ? "enable" : "disable");
    if (status != KITH_OK) {
        return status;
    }
    const uint32_t node = kith_node_of(world, entity);
    kith_entities shown = {0};
    if (enabled && kith_disabled_of(world, entity) &&
        !hides(world, kith_node_at(world, node)->parent)) {
        status = list_shown(world, node, &shown);
    }
    status = status == KITH_OK ? kith_disabled_set(world, entity, !enabled) : status;
    tell_shown(world, &shown);
    return status;
}

static kith_status move_node(kith_world *world, uint32_t node, uint32_t above) {
    const kith_entity_node *moved = kith_node_at(world, node);
    kith_entities shown = {0};
    if (hides(world, node) && !moved->disabled && !hides(world, above) &&
        list_shown(world, node, &shown) != KITH_OK) {
        return KITH_ERROR_MEMORY;
    }
    const uint32_t former = moved->parent;
    for (kith_tally *tally = world->tallies; tally; tally = tally->next) {
        tally->has_first = false; /* parents may come first */
    }
    world->disturbances++;
    kith_node_detach(world, node);
    if (above) {
        kith_node_attach(world, node, above);
        kith_node_count_adoption(world, above);
    } else {
        kith_node_inherit(world, node);
    }
    if (former != above && kith_is_heard(world, KITH_TOPIC_REPARENTED)) {
        kith_send(world,
                  (kith_message){.topic = KITH_TOPIC_REPARENTED,
                                 .entity = moved->entity,
                                 .parent = kith_node_entity(world, above),
                                 .former_parent = former ? kith_node_at(world, former)->entity
                                                         : (kith_entity){0}});
    }
    if (shown.count) {
        tell_shown(world, &shown);
    }
    return KITH_OK;
}

kith_status kith_reparent(kith_world *world, kith_entity child, kith_entity parent) {
    kith_status status = kith_check_changeable(world, child, "reparent");
    if (status == KITH_OK && parent.bits) {
        status = kith_check_alive(world, parent, "reparent to that parent");
    }
    if (status != KITH_OK || (!parent.bits && !kith_node_of(world, child))) {
        return status;
    }
    const uint32_t node = kith_node_ensure(world, child);
    const uint32_t above = node && parent.bits ? kith_node_ensure(world, parent) : 0;
    if (!node || (parent.bits && !above)) {
        return KITH_ERROR_MEMORY;
    }
    if (is_within(world, above, node)) {
        return kith_world_fail(world, KITH_ERROR_CYCLE, "%s would be its own ancestor",
                               kith_entity_label(world, child).text);
    }
    return move_node(world, node, above);
}
