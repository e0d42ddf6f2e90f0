/* Despawning, in the order that <kith/messages.h> gives. Nothing here needs memory, and a tree or a
 * chain of relations of any depth takes the same stack. */
#include "world/entity/relations.h"
#include "world/events/messages.h"
#include "world/graph/pairs.h"
#include "world/graph/uid.h"
#include "world/memos/memos.h"
#include "world/storage/storage.h"

/* An entity whose last look is under way; it lives on the stack of the call that gives it. */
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

static void give_last_look(kith_world *world, kith_message message) {
    kith_dying dying = {message.entity, world->dying};
    world->dying = &dying;
    message.topic = KITH_TOPIC_DESPAWNING;
    kith_send(world, message);
    world->dying = dying.outer;
}

/* A dead entity is no broadcaster, so this one step also unregisters its components. */
static void turn_null(kith_world *world, kith_entity entity) {
    const uint32_t node = kith_node_of(world, entity);
    if (node) {
        kith_node_detach(world, node);
    }
    kith_storage_remove(world, entity, kith_destroy_component);
}

/* Everything but what hangs on it, its subscriptions and its index. The others are null, or the one
 * that takes it along. Gives its node, or 0. */
static uint32_t end_entity(kith_world *world, kith_entity entity, kith_entity parent,
                           kith_entity target) {
    if (kith_is_heard(world, KITH_TOPIC_DESPAWNING)) {
        give_last_look(world,
                       (kith_message){.entity = entity, .target = target, .former_parent = parent});
    }
    const kith_static_id origin = kith_storage_origin(world, entity);
    turn_null(world, entity);
    if (kith_is_heard(world, KITH_TOPIC_ENTITY_IS_NULL)) {
        kith_send(world, (kith_message){.topic = KITH_TOPIC_ENTITY_IS_NULL,
                                        .entity = entity,
                                        .static_id = origin,
                                        .target = target,
                                        .former_parent = parent});
    }
    const uint32_t node = kith_node_of(world, entity);
    if (node) {
        kith_uid_drop(world, node);
        kith_pairs_drop_outgoing(world, node);
        kith_pairs_prefetch_incoming(world, node);
    }
    return node;
}

static void forget(kith_world *world, kith_entity entity) {
    const uint32_t node = kith_node_of(world, entity);
    if (node) {
        kith_listeners_drop(world, node);
        kith_node_free(world, node);
    }
    kith_memos_drop(world, entity);
    kith_storage_forget(world, entity);
}

static bool can_take_along(const kith_world *world, kith_entity entity) {
    return kith_is_alive(world, entity) && !is_dying(world, entity);
}

/* Ends the next entity that a dead one takes along, and gives its node; 0 once nothing hangs on the
 * dead one any more. */
static uint32_t end_next_dependant(kith_world *world, uint32_t node) {
    const kith_entity dead = kith_node_at(world, node)->entity;
    for (uint32_t number; (number = kith_node_at(world, node)->first_in);) {
        const kith_pair *pair = kith_pair_at(world, number);
        const kith_component_type *type = kith_type_at_index(world, pair->component.index);
        if (type->info.despawn_with_target) {
            const kith_entity source = kith_node_at(world, pair->source)->entity;
            if (can_take_along(world, source)) {
                return end_entity(world, source, (kith_entity){0}, dead);
            }
        } else if (!type->needs_cleanup && !world->tallies && !kith_hears_of_removals(world)) {
            kith_pairs_drop_first_group(world, node);
            continue;
        }
        kith_pair_remove_announced(world, number);
    }
    for (uint32_t child; (child = kith_node_at(world, node)->first_child);) {
        const kith_entity entity = kith_node_at(world, child)->entity;
        if (!is_dying(world, entity)) {
            return end_entity(world, entity, dead, (kith_entity){0});
        }
        kith_node_detach(world, child);
    }
    return 0;
}

/* Depth first. A dead node has no siblings, so the way back is kept in their place. */
static void end_dependants(kith_world *world, uint32_t root) {
    for (uint32_t node = root;;) {
        const uint32_t next = end_next_dependant(world, node);
        if (next) {
            kith_node_at(world, next)->siblings.previous = node;
            node = next;
        } else if (node == root) {
            return;
        } else {
            const kith_entity_node done = *kith_node_at(world, node);
            forget(world, done.entity);
            node = done.siblings.previous;
        }
    }
}

static KITH_NOINLINE kith_status despawn_checked(kith_world *world, kith_entity entity) {
    if (!world) {
        return KITH_ERROR_ARGUMENT;
    }
    if (kith_is_foreign(world, entity)) {
        return kith_check_alive(world, entity, "despawn");
    }
    if (!can_take_along(world, entity)) {
        return KITH_OK;
    }
    if (world->read_only_depth) {
        return kith_check_unlocked(world, "despawn");
    }
    /* Should a handler end the game's loop, the dead must still keep their rows until the end. */
    const bool deferring = kith_is_deferring(world);
    if (deferring) {
        kith_defer_begin(world);
    }
    const uint32_t node = end_entity(world, entity, (kith_entity){0}, (kith_entity){0});
    if (node) {
        end_dependants(world, node);
    }
    forget(world, entity);
    if (deferring) {
        kith_defer_end(world);
    }
    return KITH_OK;
}

kith_status kith_despawn(kith_world *world, kith_entity entity) {
    const uint32_t topics =
        kith_topic_bit(KITH_TOPIC_DESPAWNING) | kith_topic_bit(KITH_TOPIC_ENTITY_IS_NULL);
    if (KITH_UNLIKELY(
            !kith_is_alive(world, entity) ||
            (world->read_only_depth | world->callback_depth | (world->listening & topics)) ||
            kith_node_by_index(world, entity) ||
            (KITH_UNLIKELY(world->graph.memos.used) && kith_memo_first(world, entity)) ||
            !kith_storage_try_despawn(world, entity))) {
        return despawn_checked(world, entity);
    }
    return KITH_OK;
}
