/* From an id or a type back to where it was written. Private to this folder. */
#ifndef KITH_LOADER_ORIGINS_SITES_H
#define KITH_LOADER_ORIGINS_SITES_H

#include "loader/model/item.h"
#include "loader/origins/origins.h"

/* A definition, a child or a record, and its root; NULL if there is none. */
const kith_resolved *kith_resolved_of(const kith_project *project, kith_static_id id,
                                      const kith_definition **root);

kith_origin kith_origin_of(kith_project *project, kith_site site);

/* Where a type or one of its fields is declared; nowhere if it is built in. */
kith_site kith_declaration_site(const kith_project *project, const char *type_name,
                                const char *field_name_or_null);

#endif
