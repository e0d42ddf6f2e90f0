/* Comparing the types that two projects declare. */
#ifndef KITH_CLI_DIFF_SCHEMAS_H
#define KITH_CLI_DIFF_SCHEMAS_H

#include "commands/diff/values.h"

void kith_cli_compare_schemas(kith_cli_comparing *self);

#endif
