/* Disabled entities. A node has its entity's own state, and the storage hides the entity if that or
 * an ancestor's is set. kith_node_attach keeps the two in step. Nothing here sends a message. */
#ifndef KITH_WORLD_GRAPH_DISABLED_H
#define KITH_WORLD_GRAPH_DISABLED_H

#include "world/graph/node.h"

/* The own state of a live or pending entity; kith_is_hidden gives the inherited one. */
static inline bool kith_disabled_of(const kith_world *world, kith_entity entity) {
    const uint32_t node = kith_node_of(world, entity);
    return node && kith_node_at(world, node)->disabled;
}

/* Sets it, and hides or shows what is beneath. Only disabling can fail, and reports that. */
kith_status kith_disabled_set(kith_world *world, kith_entity entity, bool disabled);

/* Walks `root` and what is beneath it, parents first, and ends at 0. It passes over each node that
 * is itself disabled, with all beneath that. */
uint32_t kith_next_enabled(const kith_world *world, uint32_t root, uint32_t node);

#endif
