/* Putting a shape in its place in a tree: checking it as a whole and making its static data. */
#ifndef KITH_LOADER_RESOLVE_FINISH_H
#define KITH_LOADER_RESOLVE_FINISH_H

#include "loader/internal.h"

/* The way from the root to the entity being finished. */
typedef struct kith_finishing {
    kith_project *project;
    kith_definition *definition;
    const kith_resolved *resolved[KITH_MAX_DEPTH];
    const char *ids[KITH_MAX_DEPTH];
    const char *names[KITH_MAX_DEPTH]; /* names[n] leads from shapes[n] to shapes[n + 1] */
    size_t depth;
    bool abstract;
    KITH_VECTOR(uint64_t) error_hashes;
    kith_table children; /* of the shapes that paths lead through, if they have many */
    KITH_VECTOR(const kith_entry *) indexed;
} kith_finishing;

/* Its ancestors must be finished. */
void kith_finish_definition(kith_project *project, kith_definition *definition);

/* What mistakes already reported leave unknown about the entity. */
uint8_t kith_finishing_doubt(const kith_finishing *finishing);

/* Checks `requires`, `conflicts`, providers and former names. */
void kith_check_entity(kith_finishing *finishing);

/* Checks required fields and the results of operators. */
void kith_check_value(kith_finishing *finishing, const kith_type *type, const char *target,
                      const kith_entry *entry);

/* The shortest form of a path from the entity, which is checked to lead somewhere. `mark` may
 * tell where it was typed. NULL when memory runs out. */
const char *kith_resolve_path(kith_finishing *finishing, const char *path,
                              const kith_value_state *state);

/* The same for each `entity` in a component's data. */
const void *kith_resolve_paths(kith_finishing *finishing, const kith_type *type,
                                 const kith_entry *entry);

/* An error at the entity's id or key, unless an ancestor has the same one. The message follows the
 * entity's id. NULL if none was added. */
kith_problem *kith_add_entity_error(kith_finishing *finishing, const char *code, const char *format,
                                    ...) KITH_PRINTF(3, 4);

/* Hands the faults to the definition, for its heirs. */
void kith_keep_error_hashes(kith_finishing *finishing);

#endif
