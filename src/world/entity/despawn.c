/* Despawning, in the order that <kith/messages.h> gives. Nothing here needs memory, and a tree of
 * any depth takes the same stack. */
#include "world/entity/relations.h"
#include "world/events/messages.h"
#include "world/graph/memos.h"
#include "world/graph/pairs.h"
#include "world/graph/uid.h"
#include "world/storage/storage.h"

/* A despawn under way, or within one an entity whose last look is; it lives on the stack of the
 * call that started it. */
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

/* A dead entity is no broadcaster, so this one step also unregisters its components. */
static void turn_null(kith_world *world, kith_entity entity) {
    const uint32_t node = kith_node_of(world, entity);
    if (node) {
        kith_node_detach(world, node);
    }
    kith_storage_remove(world, entity, kith_destroy_component);
}

/* Everything but its children, subscriptions and index. */
static void end_entity(kith_world *world, kith_entity entity) {
    give_last_look(world, entity);
    const kith_static_id origin = kith_storage_origin(world, entity);
    turn_null(world, entity);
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

/* Puts the children of `from` in front of those of `to`, so that the walk goes depth first. */
static void hand_over_children(kith_world *world, uint32_t from, uint32_t to) {
    const uint32_t first = kith_node_at(world, from)->first_child;
    if (!first) {
        return;
    }
    kith_name_index_drop(world, from);
    kith_name_index_drop(world, to);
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
        end_entity(world, entity);
        hand_over_children(world, child, root);
        forget(world, entity);
    }
}

static KITH_NOINLINE kith_status despawn_checked(kith_world *world, kith_entity entity) {
    if (!world) {
        return KITH_ERROR_ARGUMENT;
    }
    if (kith_is_foreign(world, entity)) {
        return kith_check_alive(world, entity, "despawn");
    }
    if (!kith_is_alive(world, entity) || is_dying(world, entity)) {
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
    kith_dying whole = {.outer = world->dying};
    world->dying = &whole;
    end_entity(world, entity);
    const uint32_t node = kith_node_of(world, entity);
    if (node) {
        end_descendants(world, node);
    }
    forget(world, entity);
    world->dying = whole.outer;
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
            kith_node_by_index(world, entity) || kith_memo_first(world, entity) ||
            !kith_storage_try_despawn(world, entity))) {
        return despawn_checked(world, entity);
    }
    return KITH_OK;
}
