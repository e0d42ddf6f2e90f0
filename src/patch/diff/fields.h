/* Which fields of one component a reload reaches. */
#ifndef KITH_PATCH_DIFF_FIELDS_H
#define KITH_PATCH_DIFF_FIELDS_H

#include "patch/diff/diff.h"

/* Fills in the fields of a diff that has both its parts. */
void kith_compare_fields(kith_diffs *diffs, kith_part_diff *diff);

#endif
