/* The definitions that a command line names: "ID... | --all". */
#ifndef KITH_CLI_SELECTION_H
#define KITH_CLI_SELECTION_H

#include "command.h"

#include <kith/registry.h>

typedef KITH_VECTOR(const kith_entity_static_data *) kith_cli_selection;

#define KITH_CLI_ALL                                                                               \
    { .name = "all", .help = "every definition that is not abstract" }

#define KITH_CLI_RECORD                                                                            \
    { .name = "record", .value = "TYPE", .help = "records of this type, in place of definitions" }

#define KITH_CLI_MODE                                                                              \
    {                                                                                              \
        .name = "mode", .value = "NAME", .help = "with this mode entered; repeatable",             \
        .repeatable = true                                                                         \
    }

/* Reports a --record that names no record type. */
kith_cli_exit kith_cli_check_record_type(const kith_cli_call *call, const kith_registry *registry);

/* All the definitions or, with a --record that has been checked, all those records, sorted by id.
 * NULL past the end. */
const kith_entity_static_data *kith_cli_candidate_at(const kith_cli_call *call,
                                                     const kith_registry *registry, size_t index);

/* The one of those, or the child, that a user typed. Reports an unknown one, and gives NULL. */
const kith_entity_static_data *
kith_cli_find_candidate(const kith_cli_call *call, const kith_registry *registry, const char *id);

/* Whether the definition has each --mode. */
bool kith_cli_has_modes(const kith_cli_call *call, const kith_entity_static_data *definition);

/* The definition after entering each --mode in turn. Reports why not, and gives NULL. */
const kith_entity_static_data *kith_cli_in_modes(const kith_cli_call *call, kith_registry *registry,
                                                 const kith_entity_static_data *definition);

/* Reports a call with neither ids nor --all, or with both. */
kith_cli_exit kith_cli_check_selection(const kith_cli_call *call);

/* Each definition or record once, in the order given. Reports every id that is unknown or, if they
 * must be `spawnable`, abstract or a child's. Release the vector either way. */
kith_cli_exit kith_cli_select(const kith_cli_call *call, const kith_registry *registry,
                              bool spawnable, kith_cli_selection *selection);

#endif
