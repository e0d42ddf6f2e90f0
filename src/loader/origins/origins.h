/* Where things were written, worked out on demand. With explain.h, this is all that a tool sees
 * of the loader's model. Both need a project whose last update gave KITH_OK. What a visitor is
 * given lasts for that call; a visitor may call these functions itself. */
#ifndef KITH_LOADER_ORIGINS_ORIGINS_H
#define KITH_LOADER_ORIGINS_ORIGINS_H

#include "loader/project.h"

/* A place in a body. */
typedef struct kith_origin {
    const char *definition; /* the id that the body declares or patches; NULL in a schema */
    const char *mod;        /* the folder of the mod that it is in, or NULL */
    bool patch;
    kith_place place; /* its strings last until the next update, but `text` is empty */
} kith_origin;

/* The `id` of a definition, or the key that brought a child in. KITH_ERROR_UNKNOWN if the
 * project has no such id, or KITH_ERROR_MEMORY. */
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

/* For kith_revision, with the project as its context. */
bool kith_project_locate(const kith_subject *subject, kith_place *place, void *context);

#endif
