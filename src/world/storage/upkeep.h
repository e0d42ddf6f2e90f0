/* Work on all archetypes at once: starting, new layouts, measuring, shrinking and ending. */
#ifndef KITH_WORLD_STORAGE_UPKEEP_H
#define KITH_WORLD_STORAGE_UPKEEP_H

#include "world/storage/storage.h"

/* Drops the outdated archetypes and sets, which are empty. Once there are many, the other empty
 * archetypes go too. Needs no memory. */
void kith_archetypes_sweep(kith_world *world);

#endif
