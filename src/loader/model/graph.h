/* Ordering things that depend on one another, and finding the cycles among them. */
#ifndef KITH_LOADER_MODEL_GRAPH_H
#define KITH_LOADER_MODEL_GRAPH_H

#include "base/memory.h"

/* Valid when zeroed but for `allocator`. Vertices are numbered from 0 as they are added, and an
 * edge leads from the newest one to what it needs. Running out of memory sticks in `failed`. */
typedef struct kith_graph {
    const kith_allocator *allocator;
    KITH_VECTOR(size_t) starts; /* of each vertex's edges */
    KITH_VECTOR(uint32_t) edges;
    bool failed;
} kith_graph;

void kith_graph_add_vertex(kith_graph *graph);
void kith_graph_add_edge(kith_graph *graph, uint32_t to);

static inline size_t kith_graph_edges_end(const kith_graph *graph, uint32_t vertex) {
    return vertex + 1 < graph->starts.count ? graph->starts.items[vertex + 1] : graph->edges.count;
}

/* One vertex or, if `cyclic`, all those that need one another. */
typedef struct kith_group {
    const uint32_t *vertices;
    size_t count;
    bool cyclic;
} kith_group;

/* Visits each group after all that it needs, until the visitor returns false. Does not recurse.
 * Then releases the graph. False if memory ran out at any time. */
bool kith_graph_order(kith_graph *graph, bool (*visit)(kith_group group, void *context),
                      void *context);

#endif
