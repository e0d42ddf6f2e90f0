/* Changing parents and the names of children. */
#include "base/text/utf8.h"
#include "world/graph/node.h"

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
    for (kith_tally *tally = world->tallies; tally; tally = tally->next) {
        tally->has_first = false; /* parents may come first */
    }
    kith_node_detach(world, node);
    if (above) {
        kith_node_attach(world, node, above);
    }
    return KITH_OK;
}
