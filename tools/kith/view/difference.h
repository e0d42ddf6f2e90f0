/* What an edit did to a definition or a record, for people to read. */
#ifndef KITH_CLI_DIFFERENCE_H
#define KITH_CLI_DIFFERENCE_H

#include "base/text/text.h"

#include <kith/registry.h>

/* One indented line for each field, component, mode, child or relation that differs. `before` is
 * NULL for a new definition, `after` for a deleted one. */
void kith_cli_print_difference(kith_text *out, const kith_registry *registry,
                               const kith_entity_static_data *before,
                               const kith_entity_static_data *after);

#endif
