/* What can only be judged of an entity as a whole. */
#ifndef KITH_LOADER_RESOLVE_CHECKS_H
#define KITH_LOADER_RESOLVE_CHECKS_H

#include "loader/resolve/finishing.h"

/* Checks `requires`, `conflicts`, providers and former names, and reports remarks. */
void kith_check_entity(kith_finishing *finishing);

/* Checks required fields and the results of operators. */
void kith_check_value(kith_finishing *finishing, const kith_type *type, const char *target,
                      const kith_entry *entry);

#endif
