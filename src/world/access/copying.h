/* How to build a copy of a live entity's component or pair, for a clone or a snapshot. */
#ifndef KITH_WORLD_ACCESS_COPYING_H
#define KITH_WORLD_ACCESS_COPYING_H

#include "world/component/build.h"

/* The build is for the original's own handle. Reports its failure, which says that it cannot `verb`
 * the original where the component has no way to be copied. */
kith_status kith_build_of_copy(kith_world *world, kith_entity original, kith_component component,
                               const void *value, const char *verb, kith_build *build);

#endif
