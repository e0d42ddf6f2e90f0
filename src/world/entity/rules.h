/* The schema's `requires` and `conflicts`, for a world that checks them in play. */
#ifndef KITH_WORLD_ENTITY_RULES_H
#define KITH_WORLD_ENTITY_RULES_H

#include "world/world.h"

/* A data or tag component that comes, in place of any that is there, or goes. */
typedef struct kith_turnover {
    kith_component component;
    const kith_part *part_or_null; /* NULL: it goes */
} kith_turnover;

/* That a live entity may go through them all at once. Reports its failure. */
kith_status kith_check_rules(kith_world *world, kith_entity entity, const kith_turnover *changes,
                             size_t count);

#endif
