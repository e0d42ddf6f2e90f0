/* Where things came from, worked out on demand. All need a project whose
 * last update gave KITH_OK. What a visitor is given lasts for that call; a visitor may call these
 * functions itself. */
#ifndef KITH_LOADER_ORIGINS_EXPLAIN_H
#define KITH_LOADER_ORIGINS_EXPLAIN_H

#include "loader/project.h"

/* A place in a body. */
typedef struct kith_origin {
    const char *definition; /* the id that the body declares or patches; NULL in a schema */
    const char *mod;        /* the folder of the mod that it is in, or NULL */
    bool patch;
    kith_place place; /* its strings last until the next update, but `text` is empty */
} kith_origin;

typedef enum kith_history_step_kind {
    KITH_STEP_DEFAULT,  /* the schema's; the place is the field's declaration */
    KITH_STEP_SET,      /* written out */
    KITH_STEP_OPERATOR, /* $mul, $add, or $remove on a list */
    KITH_STEP_RESET,    /* back to the default, by null or by a $replace around it */
    KITH_STEP_REMOVE    /* its component, target or map entry was removed; has no value */
} kith_history_step_kind;

typedef struct kith_history_step {
    kith_history_step_kind kind;
    kith_origin origin;
    kith_value value; /* after this step */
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

/* Visits the values of a definition or a child, without its children's, in the order of its static
 * data. KITH_ERROR_UNKNOWN if the project has no such id, or KITH_ERROR_MEMORY. */
kith_status kith_explain(kith_project *project, kith_static_id id, kith_history_visitor visit,
                         void *context);

/* The `id` of a definition, or the key that brought a child in. Fails in the same ways. */
kith_status kith_explain_declaration(kith_project *project, kith_static_id id, kith_origin *out);

typedef enum kith_mention_kind {
    KITH_MENTION_EXTENDS,
    KITH_MENTION_CHILD_EXTENDS, /* one of the origin's children extends it */
    KITH_MENTION_REFERS,        /* in a `definition` field, or a schema's default for one */
    KITH_MENTION_PATCHES
} kith_mention_kind;

typedef void (*kith_mention_visitor)(kith_mention_kind kind, const kith_origin *origin,
                                     void *context);

/* Visits each place that names the definition, by layer, file and position. KITH_ERROR_MEMORY. */
kith_status kith_explain_mentions(kith_project *project, kith_static_id id,
                                  kith_mention_visitor visit, void *context);

#endif
