/* Telling the diffs that cannot fail, which an instance follows with nothing built aside. */
#ifndef KITH_PATCH_DIFF_FAST_PATHS_H
#define KITH_PATCH_DIFF_FAST_PATHS_H

#include "patch/diff/diff.h"

bool kith_diff_is_plain(const kith_diffs *diffs, const kith_diff *diff);

/* Sets `direct`, with the images and the route, if the diff is such. */
void kith_diff_make_direct(kith_diffs *diffs, kith_diff *diff);

#endif
