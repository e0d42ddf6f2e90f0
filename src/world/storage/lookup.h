/* What the inline get of <kith/lookup.h> knows. It learns a component's columns from the gets that
 * missed, so only components that a game does get take memory here. */
#ifndef KITH_WORLD_STORAGE_LOOKUP_H
#define KITH_WORLD_STORAGE_LOOKUP_H

#include "world/storage/archetype.h"

/* After a get has found that column of a page the slow way. Does nothing if memory is short. */
void kith_lookup_learn(kith_world *world, uint32_t page, uint32_t column);

/* The page's block is going. */
void kith_lookup_forget_page(kith_storage *storage, uint32_t page);

void kith_lookup_forget_all(kith_world *world);

#endif
