/* What waits while the storage is deferring. */
#ifndef KITH_WORLD_STORAGE_DEFERRING_H
#define KITH_WORLD_STORAGE_DEFERRING_H

#include "world/storage/storage.h"

/* A pending entity without a row, which has the image's values. The room for its slot and its row
 * is reserved. False when memory runs out. */
bool kith_newcomer_add(kith_world *world, const kith_image *image, kith_static_id origin,
                       kith_entity *entity);

/* Takes a live or pending entity out of use, and leaves its slot dead if it has a row to remove
 * later, or else gone. */
void kith_mark_dead(kith_storage *storage, kith_entity entity);

#endif
