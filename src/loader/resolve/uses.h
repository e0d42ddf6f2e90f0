/* Checking the names that lead out of an item: ids and assets. A hint depends on every other name,
 * so an item that fails is checked again in each update. */
#ifndef KITH_LOADER_RESOLVE_USES_H
#define KITH_LOADER_RESOLVE_USES_H

#include "loader/model/item.h"

/* Checks the uses that an edit may have reached, and again those that failed before. */
void kith_check_uses(kith_project *project, kith_diagnostics *diagnostics);

#endif
