/* Deciding, for one entity, which of a diff's components and pairs are the definition's to change
 * and which are the game's. */
#ifndef KITH_PATCH_APPLY_PARTS_H
#define KITH_PATCH_APPLY_PARTS_H

#include "patch/apply/patcher.h"

/* The components and pairs of an instance. */
kith_status kith_prepare_parts(kith_patcher *patcher, const kith_instance *instance);

/* The components from kith_add_from. */
kith_status kith_prepare_added_from(kith_patcher *patcher);

/* Every value of a changed layout that no definition has accounted for, and of a changed storage.
 */
kith_status kith_prepare_other_reshapes(kith_patcher *patcher);

#endif
