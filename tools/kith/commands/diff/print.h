/* The differences, each cause with those that follow it. */
#ifndef KITH_CLI_DIFF_PRINT_H
#define KITH_CLI_DIFF_PRINT_H

#include "commands/diff/comparison.h"

/* Text names the followers only if asked for `all`, and Markdown then names every one. */
void kith_cli_print_comparison(kith_text *out, kith_cli_comparison *comparison,
                               kith_cli_format format, bool all);

#endif
