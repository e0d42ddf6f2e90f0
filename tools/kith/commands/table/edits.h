/* The edited cells of a sheet, which must all end at what was typed though their bases change too.
 */
#ifndef KITH_CLI_TABLE_EDITS_H
#define KITH_CLI_TABLE_EDITS_H

#include "edit/set_value.h"

typedef struct kith_cli_edit {
    kith_setting setting;
    bool waits; /* it has that value already, so it is written only if the others would change it */
} kith_cli_edit;

typedef KITH_VECTOR(kith_cli_edit) kith_cli_edits;

/* Adds to the rewrite the edits that are needed, which then no longer wait. */
void kith_cli_make_edits(kith_rewrite *rewrite, kith_cli_edits *edits);

#endif
