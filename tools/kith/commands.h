/* Every command, in the order of the help. X(name) stands for `kith_cli_<name>_command`, which
 * <name>.c defines. */
#ifndef KITH_CLI_COMMANDS_H
#define KITH_CLI_COMMANDS_H

#include "command.h"

/* clang-format off */
#define KITH_CLI_DATA_COMMANDS(X) \
    X(validate) \
    X(list) \
    X(show) \
    X(spawn) \
    X(explain) \
    X(watch) \
    X(serve)

#define KITH_CLI_EDITING_COMMANDS(X) \
    X(refs) \
    X(set) \
    X(rename) \
    X(table) \
    X(diff)

#define KITH_CLI_AUTHORING_COMMANDS(X) \
    X(init) \
    X(gen) \
    X(schema) \
    X(catalog) \
    X(infer) \
    X(lsp) \
    X(completion)

#define KITH_CLI_SHIPPING_COMMANDS(X) \
    X(pack) \
    X(inspect)
/* clang-format on */

#define KITH_CLI_COMMANDS(X)                                                                       \
    KITH_CLI_DATA_COMMANDS(X)                                                                      \
    KITH_CLI_EDITING_COMMANDS(X) KITH_CLI_AUTHORING_COMMANDS(X) KITH_CLI_SHIPPING_COMMANDS(X)

#define KITH_CLI_DECLARE(name) extern const kith_cli_command kith_cli_##name##_command;
KITH_CLI_COMMANDS(KITH_CLI_DECLARE)
#undef KITH_CLI_DECLARE

/* NULL past the end. */
static inline const kith_cli_command *kith_cli_command_at(size_t index) {
#define KITH_CLI_ADDRESS(name) &kith_cli_##name##_command,
    static const kith_cli_command *const commands[] = {KITH_CLI_COMMANDS(KITH_CLI_ADDRESS)};
#undef KITH_CLI_ADDRESS
    return index < KITH_COUNT(commands) ? commands[index] : NULL;
}

#endif
