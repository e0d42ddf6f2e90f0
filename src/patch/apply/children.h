/* The children that instances lose, gain and move within their trees. */
#ifndef KITH_PATCH_APPLY_CHILDREN_H
#define KITH_PATCH_APPLY_CHILDREN_H

#include "patch/apply/patcher.h"

/* Drops the children that the diffs remove, and adds those they gain to the instances, pending. */
kith_status kith_prepare_children(kith_patcher *patcher);

/* Puts children in their new places and order, and lifts what the game put beneath dropped ones. */
void kith_commit_children(kith_patcher *patcher);

#endif
