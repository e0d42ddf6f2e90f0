/* Children and paths. An entity is known for a definition's child by its own StaticDataID, so it
 * does not matter what the game has named it. */
#ifndef KITH_PATCH_APPLY_CHILDREN_H
#define KITH_PATCH_APPLY_CHILDREN_H

#include "patch/apply/patcher.h"

/* Whether the entity stands under the parent that its definition gives it. */
bool kith_is_own_child(const kith_patcher *patcher, kith_entity entity);

/* Where a path leads from an instance, in the tree as it was or as it will be; null if the game has
 * taken a part of the way apart. */
kith_entity kith_follow_path(const kith_patcher *patcher, const kith_instance *instance,
                             const char *path, bool before);

/* Drops the children that the diff removes, and adds those it gains to the instances, pending. */
kith_status kith_prepare_children(kith_patcher *patcher, kith_instance instance);

/* Puts children in their new order, and lifts what the game put beneath dropped ones. */
void kith_commit_children(kith_patcher *patcher);

#endif
