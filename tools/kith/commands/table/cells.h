/* Between a value and a spreadsheet's cell. */
#ifndef KITH_CLI_TABLE_CELLS_H
#define KITH_CLI_TABLE_CELLS_H

#include "base/text/text.h"

/* Whether a spreadsheet would run the text as a formula, or it is such text behind apostrophes. An
 * export puts one more apostrophe before it. */
bool kith_cli_needs_guard(const char *text);

/* Without that apostrophe. */
const char *kith_cli_unguarded(const char *cell);

typedef enum kith_cli_number_reading {
    KITH_CLI_NUMBER_READ,
    KITH_CLI_NUMBER_AMBIGUOUS, /* its one separator may mark decimals or thousands */
    KITH_CLI_NUMBER_ROUNDED    /* an integer, cut short by a spreadsheet as in 1.23E+18 */
} kith_cli_number_reading;

/* Writes a number without grouping and with a decimal point, taking a doubtful separator for that.
 * What is no such number is copied. `decimal_comma` is what the file's delimiter suggests. */
kith_cli_number_reading kith_cli_read_number(kith_text *out, const char *cell, bool decimal_comma,
                                             bool integer);

/* Whether a cell is what a spreadsheet makes of this text when it opens and saves it: without the
 * spaces around it, a number to 15 digits, TRUE for true. */
bool kith_cli_is_resaved(const char *cell, const char *exported);

#endif
