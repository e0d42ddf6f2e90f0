/* The edited cells of a sheet, which must all end at what was typed though their bases change too.
 */
#ifndef KITH_CLI_TABLE_EDITS_H
#define KITH_CLI_TABLE_EDITS_H

#include "commands/table/sheet.h"
#include "edit/set_value.h"

typedef struct kith_cli_edit {
    kith_setting setting;
    kith_placement placement; /* until it is made, only the path */
    const kith_cli_row *row;
    size_t depth; /* more than that of any entity that it inherits from */
    bool makes;   /* an element or a case, unless it turns out to inherit that */
    bool waits; /* it has that value already, so it is written only if the others would change it */
} kith_cli_edit;

typedef KITH_VECTOR(kith_cli_edit) kith_cli_edits;

/* Adds to the rewrite the edits that are needed, which then no longer wait, and checks it. Refuses,
 * at its row, each cell that would end at another value. An entity's edits lie together. */
kith_status kith_cli_make_edits(kith_rewrite *rewrite, kith_cli_sheet *sheet,
                                kith_cli_edits *edits);

#endif
