/* What patches make of a definition beyond its body: its parents, and whether it is abstract. */
#ifndef KITH_LOADER_RESOLVE_PATCHES_H
#define KITH_LOADER_RESOLVE_PATCHES_H

#include "loader/model/item.h"

/* For each item that declares or patches a definition that is being redone, which may have come or
 * gone. */
void kith_reopen_item(kith_project *project, const kith_definition *definition,
                      const kith_item *item);

/* Whether a field that takes abstract definitions names it, outside patches that are skipped. */
bool kith_is_referred_to(const kith_definition *definition);

/* Once the definition has its items. Marks the uses of removed parents as dropped. */
void kith_apply_patch_heads(kith_project *project, kith_definition *definition);

#endif
