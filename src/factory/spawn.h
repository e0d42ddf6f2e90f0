/* One call's spawning, from the checks to the messages. */
#ifndef KITH_FACTORY_SPAWN_H
#define KITH_FACTORY_SPAWN_H

#include "factory/factory.h"
#include "world/events/messages.h"

/* Makes room for the handles, rows and nodes of `count` spawns. Reports its failure. */
kith_status kith_plan_reserve(kith_world *world, const kith_plan *plan, size_t count);

/* Checks the overrides, spawns, and runs the hook and the messages. The world is not locked. */
kith_status kith_spawn_ordered(kith_factory *factory, const kith_spawn_order *order);

/* The usual spawn, which only copies bytes. Null if it takes more than that. */
static KITH_INLINE kith_entity kith_spawn_plain(const kith_factory *factory,
                                                const kith_plan *plan) {
    kith_world *world = factory->world;
    const uint32_t heard = world->listening & kith_topic_bit(KITH_TOPIC_SPAWNED);
    if (KITH_UNLIKELY(!plan->plain || (world->read_only_depth | heard) || factory->hook)) {
        return (kith_entity){0};
    }
    return kith_storage_try_append(world, &plan->members->image, plan->members->origin);
}

#endif
