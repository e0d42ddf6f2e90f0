/* The graph's part of a world: what hangs beside the rows. Trees, pairs, UIDs and subscriptions
 * hang on a node, which an entity gets when it first needs one. */
#ifndef KITH_WORLD_GRAPH_STATE_H
#define KITH_WORLD_GRAPH_STATE_H

#include "base/chunks.h"
#include "base/slab.h"
#include "base/table.h"

/* Whatever fails puts it back as it was, so that a seed deals the same either way. */
typedef struct kith_uid_dealer {
    uint64_t state[2];
    uint64_t draws; /* the state of the generator for ranges */
} kith_uid_dealer;

typedef struct kith_entity_graph {
    kith_chunks node_numbers; /* by entity index, as far as any entity has needed one */
    kith_slab nodes, pairs;
    kith_table pair_index, object_index, uid_index, name_index;
    uint32_t pair_changes, visit_mark;
    kith_uid_dealer dealer;
    kith_slab memos;
    kith_chunks memo_heads; /* by entity index, as far as any entity has needed one */
    kith_table memo_index;
} kith_entity_graph;

#endif
