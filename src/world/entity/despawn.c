/* Despawning, in the order that <kith/messages.h> gives. Nothing here needs memory, and a tree of
 * any depth takes the same stack. */
#include "world/events/messages.h"
#include "world/graph/pairs.h"
#include "world/graph/uid.h"
#include "world/storage/rows.h"

/* An entity whose last look is under way; it lives on the stack of the call that started it. */
typedef struct kith_dying {
    kith_entity entity;
    struct kith_dying *outer;
} kith_dying;

static bool is_dying(const kith_world *world, kith_entity entity) {
    for (const kith_dying *dying = world->dying; dying; dying = dying->outer) {
        if (dying->entity.bits == entity.bits) {
            return true;
        }
    }
    return false;
}

static void give_last_look(kith_world *world, kith_entity entity) {
    kith_dying dying = {entity, world->dying};
    world->dying = &dying;
    kith_announce(world, KITH_TOPIC_DESPAWNING, entity, (kith_component){0});
    world->dying = dying.outer;
}

/* A dead entity is no broadcaster, so this one step also unregisters its components. Returns
 * whether the slot is the caller's to free. */
static bool turn_null(kith_world *world, kith_entity entity) {
    kith_slot *slot = kith_slot_of(world, entity);
    const kith_location location = kith_locate(world, slot);
    const uint32_t node = kith_node_of(world, entity);
    const bool held = world->holds != 0;
    const bool doomed = held && kith_mark_dead(world, entity);
    if (!held) {
        kith_slot_place(slot, KITH_SLOT_DEAD, 0); /* not free while handlers may spawn */
    }
    world->alive--;
    if (node) {
        kith_node_detach(world, node);
    }
    if (location.archetype->needs_cleanup) {
        kith_destroy_components(world, &location, entity, NULL);
    }
    if (!held) {
        kith_row_remove(world, location.archetype, location.row);
    }
    return !doomed;
}

/* Everything but its children, subscriptions and slot. */
static bool end_entity(kith_world *world, kith_entity entity) {
    give_last_look(world, entity);
    const kith_static_id origin = kith_slot_origin(kith_slot_of(world, entity));
    const bool owns_slot = turn_null(world, entity);
    if (kith_is_heard(world, KITH_TOPIC_ENTITY_IS_NULL)) {
        kith_send(world, (kith_message){.topic = KITH_TOPIC_ENTITY_IS_NULL,
                                        .entity = entity,
                                        .static_id = origin});
    }
    const uint32_t node = kith_node_of(world, entity);
    if (node) {
        kith_uid_drop(world, node);
        kith_pairs_drop_outgoing(world, node);
        kith_pairs_prefetch_incoming(world, node);
        while (kith_node_at(world, node)->first_in) {
            kith_pair_remove_announced(world, kith_node_at(world, node)->first_in);
        }
    }
    return owns_slot;
}

static void forget(kith_world *world, kith_entity entity, bool owns_slot) {
    const uint32_t node = kith_node_of(world, entity);
    if (node) {
        kith_listeners_drop(world, node);
        kith_node_free(world, node);
    }
    if (owns_slot) {
        kith_slot_free(world, entity);
    }
}

/* Puts the children of `from` in front of those of `to`, so that the walk goes depth first. */
static void hand_over_children(kith_world *world, uint32_t from, uint32_t to) {
    const uint32_t first = kith_node_at(world, from)->first_child;
    if (!first) {
        return;
    }
    for (uint32_t child = first; child; child = kith_node_at(world, child)->siblings.next) {
        kith_node_at(world, child)->parent = to;
    }
    const uint32_t rest = kith_node_at(world, to)->first_child;
    if (rest) {
        const uint32_t last = kith_node_at(world, first)->siblings.previous;
        kith_node_at(world, first)->siblings.previous =
            kith_node_at(world, rest)->siblings.previous;
        kith_node_at(world, rest)->siblings.previous = last;
        kith_node_at(world, last)->siblings.next = rest;
    }
    kith_node_at(world, to)->first_child = first;
    kith_node_at(world, from)->first_child = 0;
}

/* The dead root's list of children serves as the list of work. */
static void end_descendants(kith_world *world, uint32_t root) {
    for (uint32_t child; (child = kith_node_at(world, root)->first_child);) {
        const kith_entity entity = kith_node_at(world, child)->entity;
        if (is_dying(world, entity)) {
            kith_node_detach(world, child);
            continue;
        }
        const bool owns_slot = end_entity(world, entity);
        hand_over_children(world, child, root);
        forget(world, entity, owns_slot);
    }
}

static KITH_NOINLINE kith_status despawn_checked(kith_world *world, kith_entity entity) {
    if (!world) {
        return KITH_ERROR_ARGUMENT;
    }
    if (kith_is_foreign(world, entity)) {
        return kith_check_alive(world, entity, "despawn");
    }
    if (!kith_live_slot(world, entity) || is_dying(world, entity)) {
        return KITH_OK;
    }
    if (world->read_only_depth) {
        return kith_check_unlocked(world, "despawn");
    }
    /* Should a handler end the game's loop, the doomed slots must still last until the end. */
    const bool held = world->holds != 0;
    world->holds += held;
    const bool owns_slot = end_entity(world, entity);
    const uint32_t node = kith_node_of(world, entity);
    if (node) {
        end_descendants(world, node);
    }
    forget(world, entity, owns_slot);
    if (held) {
        kith_defer_end(world);
    }
    return KITH_OK;
}

kith_status kith_despawn(kith_world *world, kith_entity entity) {
    const kith_slot *slot = kith_live_slot(world, entity);
    if (KITH_UNLIKELY(!slot)) {
        return despawn_checked(world, entity);
    }
    const uint32_t heard = world->listening & (kith_topic_bit(KITH_TOPIC_DESPAWNING) |
                                               kith_topic_bit(KITH_TOPIC_ENTITY_IS_NULL));
    kith_archetype *archetype = kith_archetype_at(world, slot);
    if (KITH_UNLIKELY((world->holds | world->read_only_depth | world->calls | heard) ||
                      archetype->needs_cleanup ||
                      (world->node_of_slot && world->node_of_slot[kith_entity_index(entity)]))) {
        return despawn_checked(world, entity);
    }
    kith_row_remove(world, archetype, slot->place);
    kith_slot_free(world, entity);
    world->alive--;
    return KITH_OK;
}
