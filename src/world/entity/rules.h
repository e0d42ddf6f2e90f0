/* The schema's `requires` and `conflicts`, for a world that checks them in play. */
#ifndef KITH_WORLD_ENTITY_RULES_H
#define KITH_WORLD_ENTITY_RULES_H

#include "world/world.h"

/* That a live entity may gain, or lose, the data or tag. Each reports its failure. */
kith_status kith_check_gain(kith_world *world, kith_entity entity, const kith_part *part);
kith_status kith_check_loss(kith_world *world, kith_entity entity, kith_component component);

#endif
