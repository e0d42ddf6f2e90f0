/* Between a value and a spreadsheet's cell. */
#ifndef KITH_CLI_TABLE_CELLS_H
#define KITH_CLI_TABLE_CELLS_H

#include "base/text/text.h"

/* Whether a spreadsheet may run the text as a formula, take it for a number, a date or a truth
 * value, or drop its first apostrophe. An export puts an apostrophe before it. */
bool kith_cli_needs_guard(const char *text);

/* Without that apostrophe. */
const char *kith_cli_unguarded(const char *cell);

/* Whether a cell may be a spreadsheet's conversion of an earlier one that had no guard. Both are as
 * in the file. */
bool kith_cli_may_be_converted(const char *cell, const char *earlier);

typedef enum kith_cli_number_reading {
    KITH_CLI_NUMBER_READ,
    KITH_CLI_NUMBER_AMBIGUOUS, /* its one separator may mark decimals or thousands */
    KITH_CLI_NUMBER_ROUNDED    /* an integer, cut short by a spreadsheet as in 1.23E+18 */
} kith_cli_number_reading;

/* Writes a number without grouping and with a decimal point, taking a doubtful separator for that.
 * What is no such number is copied. `decimal_comma` is what the file's delimiter suggests. */
kith_cli_number_reading kith_cli_read_number(kith_text *out, const char *cell, bool decimal_comma,
                                             bool integer);

/* Whether a cell is this text without the spaces around it. */
bool kith_cli_is_trimmed(const char *cell, const char *exported);

/* Whether a cell is what a spreadsheet makes of this text when it opens and saves it: without the
 * spaces around it, a number to 15 digits, TRUE for true. */
bool kith_cli_is_resaved(const char *cell, const char *exported);

#endif
