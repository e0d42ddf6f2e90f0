/* Noting the differences that are not of values: names, options and orders. */
#ifndef KITH_CLI_DIFF_NOTES_H
#define KITH_CLI_DIFF_NOTES_H

#include "commands/diff/values.h"

/* Makes the path "name.part", or with a NULL part the name. */
void kith_cli_go_to(kith_cli_comparing *self, const char *name, const char *part);

/* Notes nothing if the two are the same. */
void kith_cli_note_texts(kith_cli_comparing *self, kith_cli_difference_kind kind,
                         const char *before, const char *after);

/* Notes that something has gone, if `after` is NULL, or has another name. */
void kith_cli_note_fate(kith_cli_comparing *self, const char *before, const char *after);

/* Notes the texts so far, if they differ, as a fact about what the path names, and empties them.
 * A space sets it apart from any field: "Wields exclusive". */
void kith_cli_note_fact(kith_cli_comparing *self, const char *fact);

/* Adds the next of a sequence, in the old order, that both projects have. */
void kith_cli_add_kept(kith_cli_comparing *self, const char *name, size_t new_position);

/* Notes the fact "order" if those have changed places, and forgets them. It lists them from the
 * first that moved to the last, so that a descendant with more of them follows its base. */
void kith_cli_note_order(kith_cli_comparing *self);

#endif
