/* What patches make of a definition beyond its body: its parents, and whether it is abstract. */
#ifndef KITH_LOADER_RESOLVE_PATCHES_H
#define KITH_LOADER_RESOLVE_PATCHES_H

#include "loader/model/item.h"

/* Once the definition has its items. Marks the uses of removed parents as dropped. */
void kith_apply_patch_heads(kith_project *project, kith_definition *definition);

#endif
