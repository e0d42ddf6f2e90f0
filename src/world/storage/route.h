/* Adding and removing several components with one move of a row, along a way that is known. */
#ifndef KITH_WORLD_STORAGE_ROUTE_H
#define KITH_WORLD_STORAGE_ROUTE_H

#include "world/world.h"

/* Data or a tag that is only bytes, and not sparse. */
typedef struct kith_route_part {
    kith_component component;
    uint32_t size;
    const char *value; /* what it is added with; NULL if it goes */
} kith_route_part;

/* It remembers where it last led. */
typedef struct kith_route {
    const kith_route_part *parts;
    size_t count;
    struct kith_move_part *moves; /* room for as many */
    kith_archetype *from, *to;    /* the rest is private, and starts zeroed */
    uint64_t epoch;
} kith_route;

/* Moves a live entity, if it has what goes and lacks what comes; `*taken` says whether. Reports its
 * failure. */
kith_status kith_route_take(kith_world *world, kith_entity entity, kith_route *route, bool *taken);

#endif
