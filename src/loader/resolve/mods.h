/* Finding where one mod's patch undoes another's. Operators build on what is there, so they clash
 * only with a later mod that sets the value outright. */
#ifndef KITH_LOADER_RESOLVE_MODS_H
#define KITH_LOADER_RESOLVE_MODS_H

#include "loader/model/item.h"

/* Warns where the patches of two mods set the same thing. */
void kith_compare_patches(kith_project *project, kith_definition *definition);

#endif
