/* From an id or a type back to what was written. */
#ifndef KITH_LOADER_ORIGINS_ORIGINS_H
#define KITH_LOADER_ORIGINS_ORIGINS_H

#include "loader/internal.h"
#include "loader/origins/explain.h"

/* The shape of a definition or a child, and its root; NULL if there is none. */
const kith_resolved *kith_resolved_named(const kith_project *project, const char *id,
                                      const kith_definition **root);

kith_origin kith_origin_of(kith_project *project, kith_site site);

/* Where a type or one of its fields is declared; nowhere if it is built in. */
kith_site kith_declaration_site(const kith_project *project, const char *type_name,
                                const char *field_name_or_null);

/* For kith_revision, with the project as its context. */
bool kith_project_locate(const kith_subject *subject, kith_place *place, void *context);

#endif
