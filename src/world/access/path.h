/* Finding a value within a component by a path such as "drops[2].chance". */
#ifndef KITH_WORLD_ACCESS_PATH_H
#define KITH_WORLD_ACCESS_PATH_H

#include "world/world.h"

typedef struct kith_field_path {
    kith_world *world;
    const kith_component_type *type;
    const char *whole;
    const char *rest; /* what has not been followed yet */
} kith_field_path;

/* Each takes one step, or reports why it cannot and gives NULL or no value. */

/* The first, to a copied or state member. */
const kith_member *kith_path_member(kith_field_path *path);

/* A later one, into a value. */
kith_value kith_path_step(kith_field_path *path, kith_value value);

#endif
