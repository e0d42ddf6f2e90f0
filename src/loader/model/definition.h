/* An id that the project declares or mentions, with what it resolves to. A record is a definition
 * whose only component is its fields. */
#ifndef KITH_LOADER_MODEL_DEFINITION_H
#define KITH_LOADER_MODEL_DEFINITION_H

#include "loader/model/resolved.h"
#include "loader/model/speller.h"

typedef struct kith_problem kith_problem;

struct kith_definition {
    kith_static_id id;
    uint32_t vertex; /* while dirty */
    const kith_entity_static_data *data;
    const char *name;
    const char *record_type; /* interned; NULL unless it is a record */
    kith_use *users;
    const kith_item *declaration; /* NULL if it is only mentioned */
    const kith_item **items;      /* the declaration, then its patches */
    size_t item_count;
    const kith_item *abstract; /* that makes it so, or NULL */
    kith_definition **parents; /* as its patches leave them */
    uint32_t parent_count;
    const kith_resolved *resolved; /* NULL if undeclared, or on or below a cycle or a limit */
    const kith_use *former_claim;  /* the first `formerly` that names it */
    const struct kith_id_claim *former_ids; /* the children's ids that its tree claims */
    kith_problem *problems;
    const uint64_t *error_hashes; /* sorted; descendants do not repeat these errors */
    size_t error_hash_count;
    kith_definition *next_dirty;
    uint64_t stamp;
    bool dirty, declared_twice;
    bool referred_to; /* by a field that takes abstract ones */
    bool reparented;  /* a patch changes its parents */
    kith_arena arena;
};

/* Finds or makes it. NULL when memory runs out. */
kith_definition *kith_definition_named(kith_project *project, const char *record_type_or_null,
                                       const char *name, size_t length);

/* NULL if the project never mentioned it. */
kith_definition *kith_definition_of(const kith_project *project, kith_static_id id);

/* A definition or a child, and its root; NULL if there is none. */
const kith_resolved *kith_resolved_named(const kith_project *project, const char *id,
                                         const kith_definition **root);

kith_arena *kith_definition_arena(kith_project *project, kith_definition *definition);

/* Has the next resolution redo it and all that depends on it. */
void kith_definition_mark_dirty(kith_project *project, kith_definition *definition);

/* The declared ids of the definitions, or of one type's records. */
typedef struct kith_id_speller {
    const char *record_type;
    kith_speller speller;
} kith_id_speller;

/* Of the ids that this one stands among. NULL when memory runs out. */
kith_speller *kith_speller_around(kith_project *project, const kith_definition *definition);
void kith_forget_spellers(kith_project *project);

#endif
