/* How each value came to be, step by step. The terms of origins.h hold here too. */
#ifndef KITH_LOADER_ORIGINS_EXPLAIN_H
#define KITH_LOADER_ORIGINS_EXPLAIN_H

#include "loader/origins/origins.h"

typedef enum kith_history_step_kind {
    KITH_STEP_DEFAULT,  /* the schema's; the place is the field's declaration */
    KITH_STEP_SET,      /* written out */
    KITH_STEP_OPERATOR, /* $mul, $add, or $remove on a list */
    KITH_STEP_RESET,    /* back to the default, by null or by a $replace around it */
    KITH_STEP_REMOVE,   /* its component, target or map entry was removed; has no value */
    KITH_STEP_FROM      /* the schema has it start as another field; the place is its declaration */
} kith_history_step_kind;

typedef struct kith_history_step {
    kith_history_step_kind kind;
    kith_origin origin;
    kith_value value;     /* after this step */
    kith_names constants; /* that it uses */
    const char *mode;     /* whose body it is in, or NULL */
} kith_history_step;

/* One value. Structs and maps are taken apart; lists, variants and vectors are not. Each component
 * or relation first comes once with an empty path: its steps, which have no values, are the bodies
 * that list it (SET), replace it (RESET) or remove it. */
typedef struct kith_history {
    const kith_type *type;          /* the component or the relation */
    const char *target;             /* of a relation, else NULL */
    const char *path;               /* "max", "stats.speed", "by.fire" */
    kith_value value;               /* the final one */
    const kith_history_step *steps; /* at least one, oldest first: each overrides the one before */
    size_t step_count;
} kith_history;

typedef void (*kith_history_visitor)(const kith_history *history, void *context);

/* Visits the values of a definition, a record or a child, without its children's, in the order of
 * its static data. KITH_ERROR_UNKNOWN if the project has no such id, or KITH_ERROR_MEMORY. */
kith_status kith_explain(kith_project *project, kith_static_id id, kith_history_visitor visit,
                         void *context);

/* The same for static data in a set of its modes, as kith_static_data_in_modes gives it. */
kith_status kith_explain_in_modes(kith_project *project, const kith_entity_static_data *data,
                                  kith_history_visitor visit, void *context);

#endif
