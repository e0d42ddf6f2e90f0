/* Which definition, child or record of the new project each of the old one has become. */
#ifndef KITH_CLI_DIFF_PAIRS_H
#define KITH_CLI_DIFF_PAIRS_H

#include "base/memory.h"

#include <kith/registry.h>

typedef KITH_VECTOR(const kith_entity_static_data *) kith_cli_entities;

/* Valid with all but the first three members zeroed. */
typedef struct kith_cli_pairs {
    const kith_allocator *allocator;
    const kith_registry *old, *new;
    kith_cli_entities old_roots, new_roots;     /* the definitions, then the records */
    kith_cli_entities successors, predecessors; /* by the index of an id */
} kith_cli_pairs;

/* False when memory runs out. */
bool kith_cli_pairs_make(kith_cli_pairs *pairs);
void kith_cli_pairs_release(kith_cli_pairs *pairs);

/* From `successors` or `predecessors`; NULL if it has none. */
static inline const kith_entity_static_data *kith_cli_paired(const kith_cli_entities *by_id,
                                                             kith_static_id id) {
    return id.index < by_id->count ? by_id->items[id.index] : NULL;
}

/* The type of the new project that has, or formerly had, a type's name; or NULL. */
const kith_type *kith_cli_type_successor(const kith_cli_pairs *pairs, const char *name);

/* The type of the old project that had a new type's name, or a former one; or NULL. */
const kith_type *kith_cli_type_predecessor(const kith_cli_pairs *pairs, const kith_type *new);

#endif
