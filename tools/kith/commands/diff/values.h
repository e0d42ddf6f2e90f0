/* Comparing a value of the old project with one of the new. */
#ifndef KITH_CLI_DIFF_VALUES_H
#define KITH_CLI_DIFF_VALUES_H

#include "commands/diff/comparison.h"
#include "commands/diff/pairs.h"

/* One of a sequence that both projects have, by its new name and position. */
typedef struct kith_cli_kept {
    const char *name;
    size_t position;
} kith_cli_kept;

/* Where a comparison has got to. */
typedef struct kith_cli_comparing {
    kith_cli_comparison *comparison;
    kith_cli_pairs pairs;
    kith_cli_difference where; /* its entities, its mode and its key */
    kith_text path, old_path, before, after;
    KITH_VECTOR(kith_cli_kept) kept;
} kith_cli_comparing;

/* Notes a difference there, with the texts so far as its values, and empties them. In a mode, one
 * that the entity has without it too is left out. */
void kith_cli_note_difference(kith_cli_comparing *comparing, kith_cli_difference_kind kind);

/* Notes what differs, taking structs and maps apart. Either may be no value. A name that was only
 * renamed is no difference. */
void kith_cli_compare_values(kith_cli_comparing *comparing, kith_value before, kith_value after);

/* Whether an old and a new path lead from the entity to the same one, though that was renamed. */
bool kith_cli_same_target(kith_cli_comparing *comparing, const char *before, const char *after);

#endif
