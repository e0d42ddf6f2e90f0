/* Which differences are edits, and which only follow from one. */
#ifndef KITH_CLI_DIFF_CAUSES_H
#define KITH_CLI_DIFF_CAUSES_H

#include "commands/diff/comparison.h"

/* A difference follows the same one in an ancestor, or in the schema's default, unless the entity's
 * own body made it, or a constant in that did. A pack does not say that, so there it follows only
 * where the values are equal.
 */
void kith_cli_find_causes(kith_cli_comparison *comparison);

/* Where the new project writes that value or entity; no line if that is not known. */
kith_place kith_cli_place_of(kith_cli_comparison *comparison,
                             const kith_cli_difference *difference);

#endif
