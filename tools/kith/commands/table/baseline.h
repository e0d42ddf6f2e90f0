/* A hidden copy of a sheet, as it was last exported or imported. It tells a cell that was edited
 * from one that the project has since left behind. */
#ifndef KITH_CLI_TABLE_BASELINE_H
#define KITH_CLI_TABLE_BASELINE_H

#include "base/dictionary.h"
#include "command.h"
#include "commands/table/names.h"
#include "commands/table/sheet.h"

/* Valid when zeroed, as that of a sheet without one. */
typedef struct kith_cli_baseline {
    kith_cli_sheet sheet;
    const char **columns; /* as in the header, with today's names; empty for the id and notes */
    kith_dictionary ids;  /* today's */
    const kith_cli_row **rows; /* by the number of the id, less one */
    /* One of each that may since have been renamed in a way that cannot be followed, or NULL. */
    const char *lost_column, *lost_id, *relation_column;
} kith_cli_baseline;

/* Both take the sheet's own path. The second reports a failure. */
bool kith_cli_baseline_exists(const kith_cli_call *call, const char *path);
kith_cli_exit kith_cli_baseline_write(const kith_cli_call *call, const char *path,
                                      const void *bytes, size_t size);

/* A sheet that has none is no failure. Release it whatever the result. */
kith_status kith_cli_baseline_read(kith_cli_baseline *baseline, const kith_cli_call *call,
                                   const char *path, kith_cli_names *names);
void kith_cli_baseline_release(kith_cli_baseline *baseline, const kith_allocator *allocator);

/* The position of a column, found in any letter case if not in its own; SIZE_MAX if it has none. */
size_t kith_cli_baseline_column(const kith_cli_baseline *baseline, const char *name);

/* As in the file, with any guard. NULL if it has no such cell. */
const char *kith_cli_baseline_cell(const kith_cli_baseline *baseline, const char *id,
                                   size_t column);

#endif
