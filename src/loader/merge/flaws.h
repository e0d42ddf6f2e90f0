/* Reading a value's state for what is still wrong with it. */
#ifndef KITH_LOADER_MERGE_FLAWS_H
#define KITH_LOADER_MERGE_FLAWS_H

#include "loader/model/field_context.h"

typedef enum kith_flaw_kind {
    KITH_FLAW_MISSING,
    KITH_FLAW_LEFT_OUT_OF_RANGE, /* not set, and the type's own default is out of range */
    KITH_FLAW_OUT_OF_RANGE,
    KITH_FLAW_REPEATED_KEY
} kith_flaw_kind;

typedef struct kith_flaw {
    kith_flaw_kind kind;
    const char *path;    /* "Loot.drops[2].item" */
    const char *problem; /* "is required, but not set" */
    kith_site site;      /* the operator or the list's element, if any */
} kith_flaw;

/* The code of its diagnostic. */
const char *kith_flaw_code(kith_flaw_kind kind);

typedef void (*kith_flaw_visitor)(const kith_flaw *flaw, void *context);

/* Visits what keeps a value from being final. `name` starts each path. */
void kith_visit_flaws(kith_project *project, const char *name, kith_field_context where,
                      const void *data, const kith_value_state *state, kith_flaw_visitor visit,
                      void *context);

#endif
