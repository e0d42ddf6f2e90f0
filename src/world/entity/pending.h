/* Entities in the making. An pending entity has its handle and its storage, and can be given a
 * parent, pairs and a UID, but is not alive. So a tree, a batch or a restore can be built piece by
 * piece and then be born or discarded whole. The world stays held, or not, from start to end, and
 * none of the game's code but hooks may run meanwhile. End with kith_free_old_blocks. */
#ifndef KITH_WORLD_ENTITY_PENDING_H
#define KITH_WORLD_ENTITY_PENDING_H

#include "world/storage/waiting.h"

/* Its components are unwritten. Reports its failure. */
kith_status kith_entity_prepare(kith_world *world, kith_archetype *archetype, kith_static_id origin,
                                kith_entity *entity);

/* The same in a world that is not held, with a slot and a row reserved. */
static KITH_INLINE kith_entity kith_entity_prepare_in_row(kith_world *world,
                                                          kith_archetype *archetype,
                                                          kith_static_id origin) {
    const uint32_t row = archetype->count++;
    return archetype->entities[row] = kith_slot_take(world, origin, archetype->index,
                                                     kith_packed_place(KITH_SLOT_FREE, row));
}

/* Good until the next entity is conceived or discarded. */
static inline kith_location kith_locate_pending(const kith_world *world, kith_entity entity) {
    return kith_locate_as(world, kith_slot_of(world, entity), world->holds != 0);
}

/* Makes it alive, without a message. */
static inline void kith_entity_commit(kith_world *world, kith_entity entity) {
    kith_slot *slot = kith_slot_of(world, entity);
    kith_slot_place(slot, world->holds ? KITH_SLOT_WAITING : KITH_SLOT_SETTLED,
                    kith_slot_number(slot));
    world->alive++;
}

/* Takes it back with its ties, and ends its handle. The caller has undone its components, and
 * discards its children too. Discard in reverse order to leave the rows as they were. */
void kith_entity_cancel(kith_world *world, kith_entity entity);

#endif
