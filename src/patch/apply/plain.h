/* The usual diffs, which only change values that own nothing. They cannot fail, so nothing is built
 * aside and the commit writes straight into the rows. */
#ifndef KITH_PATCH_APPLY_PLAIN_H
#define KITH_PATCH_APPLY_PLAIN_H

#include "patch/apply/patcher.h"

void kith_commit_plain(kith_patcher *patcher);

/* A whole switch of modes by a direct diff, with its messages, if the entity is the usual one:
 * the switch has nothing to remember about it. Otherwise `*done` is false and
 * nothing has changed. Reports its failure. */
kith_status kith_switch_directly(kith_world *world, kith_entity entity, kith_diff *diff,
                                 bool *done);

#endif
