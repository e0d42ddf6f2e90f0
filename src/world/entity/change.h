/* Adding or removing one component on any number of entities: on all of them, or on none. */
#ifndef KITH_WORLD_ENTITY_CHANGE_H
#define KITH_WORLD_ENTITY_CHANGE_H

#include "world/world.h"

typedef struct kith_toggle {
    kith_part part;
    bool add;
    const void *value;     /* or NULL */
    kith_static_id source; /* of kith_add_from */
} kith_toggle;

/* The entities are distinct and alive, and all lack the data or tag to add, or have the one to
 * remove. Sends the messages, and reports its failure. An entity that a handler of Removing
 * has dealt with turns null in the list. */
kith_status kith_toggle_all(kith_world *world, const kith_toggle *toggle, kith_entity *entities,
                            size_t count);

#endif
