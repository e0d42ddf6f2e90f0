/* Naming a cycle of inheritance, the same way wherever the search for it began. */
#ifndef KITH_LOADER_RESOLVE_CYCLES_H
#define KITH_LOADER_RESOLVE_CYCLES_H

#include "loader/model/item.h"

/* Reports the cycle through definitions that all need one another. */
void kith_report_cycle(kith_project *project, kith_definition *const *members, size_t count);

#endif
