/* Finding the differences: the schemas', then those of each definition and record. */
#ifndef KITH_CLI_DIFF_COMPARE_H
#define KITH_CLI_DIFF_COMPARE_H

#include "commands/diff/comparison.h"

void kith_cli_compare(kith_cli_comparison *comparison);

#endif
