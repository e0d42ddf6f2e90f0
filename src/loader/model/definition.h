/* A name that the project declares or mentions, with what it resolves to. */
#ifndef KITH_LOADER_MODEL_DEFINITION_H
#define KITH_LOADER_MODEL_DEFINITION_H

#include "loader/model/resolved.h"

typedef struct kith_problem kith_problem;

struct kith_definition {
    kith_static_id id;
    uint32_t vertex; /* while dirty */
    const kith_entity_static_data *data;
    const char *name;
    kith_use *users;
    const kith_item *declaration; /* NULL if it is only mentioned */
    const kith_item **items;      /* the declaration, then its patches */
    size_t item_count;
    const kith_item *abstract; /* that makes it so, or NULL */
    kith_definition **parents; /* as its patches leave them */
    uint32_t parent_count;
    const kith_resolved *resolved; /* NULL if undeclared, or on or below a cycle or a limit */
    const kith_use *former_claim;  /* the first `formerly` that names it */
    const struct kith_former_id *former_ids; /* the children's ids that its tree claims */
    kith_problem *problems;
    const uint64_t *error_hashes; /* sorted; descendants do not repeat these errors */
    size_t error_hash_count;
    kith_definition *next_dirty;
    uint64_t stamp;
    bool dirty, declared_twice;
    bool reparented; /* a patch changes its parents */
    kith_arena arena;
};

/* Finds or makes it. NULL when memory runs out. */
kith_definition *kith_definition_named(kith_project *project, const char *name, size_t length);

/* NULL if the project never mentioned it. */
kith_definition *kith_definition_of(const kith_project *project, kith_static_id id);

kith_arena *kith_definition_arena(kith_project *project, kith_definition *definition);

/* Has the next resolution redo it and all that depends on it. */
void kith_definition_mark_dirty(kith_project *project, kith_definition *definition);

#endif
