/* Which ancestors a list of parents gives, and in what order, whatever their bodies hold. */
#ifndef KITH_LOADER_RESOLVE_ANCESTRY_H
#define KITH_LOADER_RESOLVE_ANCESTRY_H

#include "loader/model/resolved.h"

typedef struct kith_descent {
    kith_ancestry ancestry;     /* each ancestor once, after its own */
    const kith_resolved *first; /* the first parent that exists, or NULL */
    size_t applied;             /* how many of the ancestors that one covers */
    bool broken;                /* a parent could not be resolved, which has been reported */
    bool too_many;              /* past KITH_MAX_ANCESTORS */
} kith_descent;

/* The parents have had their turn to be resolved. */
kith_descent kith_trace_descent(kith_project *project, kith_arena *arena,
                                kith_definition *const *parents, uint32_t parent_count);

#endif
