/* The usual diff, which only changes values that own nothing. It cannot fail, so nothing is built
 * aside and the commit writes straight into the rows. */
#ifndef KITH_PATCH_APPLY_PLAIN_H
#define KITH_PATCH_APPLY_PLAIN_H

#include "patch/apply/patcher.h"

void kith_commit_plain(kith_patcher *patcher);

#endif
