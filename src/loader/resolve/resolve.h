/* Redoing what an edit reaches, parents first. */
#ifndef KITH_LOADER_RESOLVE_RESOLVE_H
#define KITH_LOADER_RESOLVE_RESOLVE_H

#include "loader/model/item.h"

/* Redoes the dirty definitions. False if the project is past KITH_MAX_RESOLVED; then `*last` is
 * where it got to. */
bool kith_resolve_dirty(kith_project *project, const kith_definition **last);

#endif
