/* Making and removing relations and links, with their messages. */
#ifndef KITH_WORLD_ENTITY_RELATIONS_H
#define KITH_WORLD_ENTITY_RELATIONS_H

#include "world/events/messages.h"

static inline bool kith_hears_of_removals(const kith_world *world) {
    return kith_is_heard(world, KITH_TOPIC_REMOVED) || kith_is_heard(world, KITH_TOPIC_REMOVING);
}

/* Removes every pair that these live entities have of a relation or link, and then sends the
 * messages. Reports its failure. */
kith_status kith_remove_pairs(kith_world *world, const kith_entity *entities, size_t count,
                              kith_component component);

/* Removes a pair, and tells of it if its source is alive. */
void kith_pair_remove_announced(kith_world *world, uint32_t number);

#endif
