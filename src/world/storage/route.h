/* Adding and removing several components with one move of a settled row, without deferring. */
#ifndef KITH_WORLD_STORAGE_ROUTE_H
#define KITH_WORLD_STORAGE_ROUTE_H

#include "world/world.h"

/* Data or a tag that is only bytes, and not sparse. */
typedef struct kith_route_part {
    kith_component component;
    const char *value; /* what it is added with; NULL if it goes */
} kith_route_part;

/* It remembers where it last led. */
typedef struct kith_route {
    const kith_route_part *parts;
    size_t count;
    kith_archetype *from, *to; /* the rest is private, and starts zeroed */
    uint64_t epoch;
} kith_route;

/* Says whether a live entity can take the route now, and if so makes room for that. It must have
 * what goes and lack what comes, and the storage must not be deferring. Reports its failure. */
kith_status kith_route_open(kith_world *world, kith_entity entity, kith_route *route, bool *open);

/* Straight after it was opened. */
void kith_route_take(kith_world *world, kith_entity entity, const kith_route *route);

#endif
