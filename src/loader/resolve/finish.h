/* Putting a resolved entity in its place in a tree: checking it as a whole and making its static
 * data. */
#ifndef KITH_LOADER_RESOLVE_FINISH_H
#define KITH_LOADER_RESOLVE_FINISH_H

#include "loader/model/item.h"

/* Its ancestors must be finished. */
void kith_finish_definition(kith_project *project, kith_definition *definition);

#endif
