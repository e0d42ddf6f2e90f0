/* The definitions that a command line names: "ID... | --all". */
#ifndef KITH_CLI_SELECTION_H
#define KITH_CLI_SELECTION_H

#include "command.h"

#include <kith/registry.h>

typedef KITH_VECTOR(const kith_entity_static_data *) kith_cli_selection;

#define KITH_CLI_ALL                                                                               \
    { .name = "all", .help = "every definition that is not abstract" }

/* Reports a call with neither ids nor --all, or with both. */
kith_cli_exit kith_cli_check_selection(const kith_cli_call *call);

/* Each definition once, in the order given. Reports every id that is unknown or, if they must be
 * `spawnable`, abstract or a child's. Release the vector either way. */
kith_cli_exit kith_cli_select(const kith_cli_call *call, const kith_registry *registry,
                              bool spawnable, kith_cli_selection *selection);

#endif
