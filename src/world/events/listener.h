/* One subscription. It is in its topic's list, or in that of its entity's node. */
#ifndef KITH_WORLD_EVENTS_LISTENER_H
#define KITH_WORLD_EVENTS_LISTENER_H

#include "world/graph/node.h"

#include <kith/messages.h>

typedef struct kith_listener {
    kith_chain chain;
    uint64_t serial; /* the subscription's bits: they order listeners, and never come again */
    kith_handler handler;
    void *context;
    kith_topic topic;
    kith_component component;
    uint32_t node; /* whose list it is in; 0 for its topic's */
} kith_listener;

static inline kith_listener *kith_listener_at(const kith_world *world, uint32_t number) {
    return kith_slab_item(&world->listeners, number);
}

/* False when memory runs out. */
static inline bool kith_listeners_reserve(kith_world *world, size_t count) {
    return kith_slab_reserve(&world->allocator, &world->listeners, count) &&
           kith_table_reserve(&world->allocator, &world->listener_index, count);
}

/* At the end of its list; needs reserved room. */
void kith_listener_add(kith_world *world, const kith_listener *listener);

#endif
