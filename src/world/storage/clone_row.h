/* Copying an entity's row, for a clone. */
#ifndef KITH_WORLD_STORAGE_CLONE_ROW_H
#define KITH_WORLD_STORAGE_CLONE_ROW_H

#include "world/world.h"

/* As kith_entity_prepare, with the origin and the bytes of a live entity's data and tags. `*picked`
 * says whether one of those is set in `by_component`. */
kith_status kith_twin_prepare(kith_world *world, kith_entity original, const bool *by_component,
                              kith_entity *twin, bool *picked);

#endif
