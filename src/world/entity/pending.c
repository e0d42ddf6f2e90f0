#include "world/entity/pending.h"

#include "world/events/messages.h"
#include "world/graph/pairs.h"
#include "world/graph/uid.h"
#include "world/memos/memos.h"

static void untie(kith_world *world, uint32_t node) {
    kith_listeners_drop(world, node);
    kith_uid_drop(world, node);
    kith_pairs_drop_outgoing(world, node);
    while (kith_node_at(world, node)->first_in) {
        kith_pair_remove(world, kith_node_at(world, node)->first_in);
    }
    while (kith_node_at(world, node)->first_child) {
        kith_node_detach(world, kith_node_at(world, node)->first_child);
    }
    kith_node_detach(world, node);
    kith_node_free(world, node);
}

void kith_entity_cancel(kith_world *world, kith_entity entity) {
    const uint32_t node = kith_node_of(world, entity);
    if (node) {
        untie(world, node);
    }
    kith_memos_drop(world, entity);
    kith_storage_cancel(world, entity);
}

kith_entity kith_spawn(kith_world *world) {
    kith_entity entity = {0};
    if ((!world || world->read_only_depth) && kith_check_unlocked(world, "spawn") != KITH_OK) {
        return entity;
    }
    const kith_image empty = kith_image_empty(world);
    if (kith_entity_prepare(world, &empty, (kith_static_id){0}, &entity) == KITH_OK) {
        kith_entity_commit(world, entity);
        kith_announce_spawned(world, entity, KITH_CAUSE_SPAWN);
    }
    return entity;
}
