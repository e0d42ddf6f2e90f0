/* A child that the project has dropped goes on following what it extended. What it had in common
 * with a base when it was dropped counts as inherited, and the rest as its own. */
#ifndef KITH_PATCH_DIFF_HERITAGE_H
#define KITH_PATCH_DIFF_HERITAGE_H

#include "patch/diff/diff.h"

/* The child's data after the reload, with what its slot must keep for the next in `*heritage`.
 * NULL when memory runs out. */
const kith_entity_static_data *kith_follow_bases(kith_diffs *diffs,
                                                 const kith_entity_static_data *child,
                                                 const kith_heritage **heritage);

#endif
