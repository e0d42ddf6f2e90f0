/* Which fields of one component a diff reaches. */
#ifndef KITH_PATCH_DIFF_FIELDS_H
#define KITH_PATCH_DIFF_FIELDS_H

#include "patch/diff/diff.h"

/* Fills in the fields of a diff that has both its parts. With `relinks`, those that hold entities
 * are among them even if they were not edited. */
void kith_compare_fields(kith_diffs *diffs, kith_part_diff *diff, bool relinks);

/* A diff from a part to itself, in which the copied member, or each one, counts as edited, and so
 * do the fields that are derived from members. False when memory runs out. */
bool kith_list_fields(kith_arena *arena, kith_part part, const kith_member *member_or_null,
                      kith_part_diff *out);

/* Fills in the old fields that none of the diff's fields takes over. */
void kith_list_dropped_fields(kith_diffs *diffs, kith_part_diff *diff);

#endif
