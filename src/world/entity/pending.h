/* Entities in the making. A pending entity, from kith_entity_prepare, can be given a parent, pairs
 * and a UID. So a tree, a batch or a restore can be built piece by piece, and then be committed or
 * cancelled whole. None of the game's code but hooks may run meanwhile. */
#ifndef KITH_WORLD_ENTITY_PENDING_H
#define KITH_WORLD_ENTITY_PENDING_H

#include "world/storage/storage.h"

/* Takes it back with its ties, and ends its handle. The caller has undone its components, and
 * cancels its children too. */
void kith_entity_cancel(kith_world *world, kith_entity entity);

#endif
