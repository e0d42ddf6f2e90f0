/* Tarjan's algorithm, with a stack of its own. */
#include "loader/model/graph.h"

static const uint32_t finished = UINT32_MAX;

typedef struct progress {
    size_t next_edge;
    uint32_t number, lowest; /* the order of arrival, from 1; the lowest that it reaches */
    uint32_t caller;
    bool loops;
} progress;

typedef struct search {
    const kith_graph *graph;
    progress *vertices;
    uint32_t *open;
    size_t open_count;
    uint32_t arrivals;
    bool (*visit)(kith_group group, void *context);
    void *context;
} search;

void kith_graph_add_vertex(kith_graph *graph) {
    graph->failed |= !KITH_PUSH(graph->allocator, &graph->starts, graph->edges.count);
}

void kith_graph_add_edge(kith_graph *graph, uint32_t to) {
    KITH_ASSERT(graph->starts.count || graph->failed);
    graph->failed |= !KITH_PUSH(graph->allocator, &graph->edges, to);
}

static uint32_t enter(search *self, uint32_t vertex, uint32_t caller) {
    self->arrivals++;
    self->vertices[vertex] = (progress){self->graph->starts.items[vertex], self->arrivals,
                                        self->arrivals, caller, false};
    self->open[self->open_count++] = vertex;
    return vertex;
}

static bool close_group(search *self, uint32_t root) {
    const size_t end = self->open_count;
    do {
        self->vertices[self->open[--self->open_count]].number = finished;
    } while (self->open[self->open_count] != root);
    const size_t count = end - self->open_count;
    const bool cyclic = count > 1 || self->vertices[root].loops;
    return self->visit((kith_group){self->open + self->open_count, count, cyclic}, self->context);
}

static void lower(progress *at, uint32_t number) {
    at->lowest = number < at->lowest ? number : at->lowest;
}

static bool search_from(search *self, uint32_t start) {
    for (uint32_t vertex = enter(self, start, finished); vertex != finished;) {
        progress *at = &self->vertices[vertex];
        if (at->next_edge < kith_graph_edges_end(self->graph, vertex)) {
            const uint32_t to = self->graph->edges.items[at->next_edge++];
            at->loops |= to == vertex;
            if (self->vertices[to].number) {
                lower(at, self->vertices[to].number);
            } else {
                vertex = enter(self, to, vertex);
            }
            continue;
        }
        if (at->lowest != at->number) {
            lower(&self->vertices[at->caller], at->lowest);
        } else if (!close_group(self, vertex)) {
            return false;
        }
        vertex = at->caller;
    }
    return true;
}

bool kith_graph_order(kith_graph *graph, bool (*visit)(kith_group group, void *context),
                      void *context) {
    const size_t count = graph->starts.count;
    search self = {.graph = graph, .visit = visit, .context = context};
    self.vertices = kith_allocate_zeroed(graph->allocator, count, sizeof *self.vertices);
    self.open = kith_allocate_zeroed(graph->allocator, count, sizeof *self.open);
    graph->failed |= !self.vertices || !self.open;
    bool going = self.vertices && self.open && !graph->failed;
    for (uint32_t vertex = 0; going && vertex < count; vertex++) {
        going = self.vertices[vertex].number || search_from(&self, vertex);
    }
    kith_release(graph->allocator, self.vertices);
    kith_release(graph->allocator, self.open);
    KITH_VECTOR_RELEASE(graph->allocator, &graph->starts);
    KITH_VECTOR_RELEASE(graph->allocator, &graph->edges);
    return !graph->failed;
}
