#include "world/entity/pending.h"

#include "world/events/messages.h"
#include "world/graph/pairs.h"
#include "world/graph/uid.h"
#include "world/storage/rows.h"

static kith_status conceive_aside(kith_world *world, kith_archetype *archetype,
                                  kith_static_id origin, kith_entity *entity) {
    char **staged = kith_stage(world, &(kith_location){0}, archetype);
    if (!staged || !KITH_RESERVE(&world->allocator, &world->waiting, 1)) {
        return kith_world_no_memory(world);
    }
    *entity = kith_slot_take(world, origin, archetype->index,
                             kith_packed_place(KITH_SLOT_FREE, (uint32_t)world->waiting.count));
    world->waiting.items[world->waiting.count++] = (kith_waiting){*entity, NULL, 0, staged};
    archetype->expected++;
    return KITH_OK;
}

kith_status kith_entity_prepare(kith_world *world, kith_archetype *archetype, kith_static_id origin,
                                kith_entity *entity) {
    kith_status status = kith_slots_reserve(world, 1);
    status = status == KITH_OK ? kith_rows_reserve(world, archetype, 1) : status;
    if (status != KITH_OK) {
        return status;
    }
    if (world->holds) {
        return conceive_aside(world, archetype, origin, entity);
    }
    *entity = kith_entity_prepare_in_row(world, archetype, origin);
    return KITH_OK;
}

static void untie(kith_world *world, uint32_t node) {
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
    const kith_slot *slot = kith_slot_of(world, entity);
    kith_archetype *archetype = kith_archetype_at(world, slot);
    if (world->holds) {
        world->waiting.items[kith_slot_number(slot)].entity = (kith_entity){0};
        archetype->expected--;
    } else {
        kith_row_remove(world, archetype, kith_slot_number(slot));
    }
    kith_slot_free(world, entity);
}

kith_entity kith_spawn(kith_world *world) {
    kith_entity entity = {0};
    if ((!world || world->read_only_depth) && kith_check_unlocked(world, "spawn") != KITH_OK) {
        return entity;
    }
    if (kith_entity_prepare(world, world->archetypes.items[KITH_EMPTY_ARCHETYPE],
                            (kith_static_id){0}, &entity) == KITH_OK) {
        kith_entity_commit(world, entity);
        kith_free_old_blocks(world);
        kith_announce(world, KITH_TOPIC_SPAWNED, entity, (kith_component){0});
    }
    return entity;
}
