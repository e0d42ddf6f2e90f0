/* What the steps that finish a definition share, and the errors that they add. */
#ifndef KITH_LOADER_RESOLVE_FINISHING_H
#define KITH_LOADER_RESOLVE_FINISHING_H

#include "loader/internal.h"

/* The way from the root to the entity being finished. */
typedef struct kith_finishing {
    kith_project *project;
    kith_definition *definition;
    const kith_resolved *resolved[KITH_MAX_DEPTH];
    const char *ids[KITH_MAX_DEPTH];
    const char *names[KITH_MAX_DEPTH]; /* names[n] leads from resolved[n] to resolved[n + 1] */
    size_t depth;
    const kith_entry *mode; /* that resolved[depth] is in, or NULL */
    size_t first_hash;      /* of that entity's errors */
    bool abstract;          /* and no field takes it as it is, so it need not be whole */
    KITH_VECTOR(uint64_t) error_hashes;
    kith_table children; /* of the entities that paths lead through, if they have many */
    KITH_VECTOR(const kith_entry *) indexed;
} kith_finishing;

/* What mistakes already reported leave unknown about the entity. */
uint8_t kith_finishing_doubt(const kith_finishing *finishing);

/* An error at `site` or, if that is nowhere, at the entity's id or key unless an ancestor has the
 * same one. The message follows the entity's id. NULL if none was added. */
kith_problem *kith_add_entity_error(kith_finishing *finishing, const char *code, kith_site site,
                                    const char *format, ...) KITH_PRINTF(4, 5);

/* Hands the hashes to the definition, for its descendants. */
void kith_keep_error_hashes(kith_finishing *finishing);

#endif
