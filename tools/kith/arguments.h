/* The options that every command takes, and the reading of a command line. */
#ifndef KITH_CLI_ARGUMENTS_H
#define KITH_CLI_ARGUMENTS_H

#include "command.h"

/* A command's own options, then the common ones; NULL past the end. A NULL command has only the
 * common ones. */
const kith_cli_option *kith_cli_option_at(const kith_cli_command *command, size_t index);

/* The format that it has beside text and json, or NULL. */
const char *kith_cli_further_format(const kith_cli_command *command);

/* Where the command's name stands among the arguments, past any common options; `count` if it is
 * not there. Sets `*stray` to the first option before it that is not a common one, else NULL. */
size_t kith_cli_find_command_word(char *const *arguments, size_t count, const char **stray);

/* Whether -h or --help comes before any "--". */
bool kith_cli_wants_help(char *const *arguments, size_t count);

/* Fills a call whose command is set from all arguments but the one at `skipped`, or reports wrong
 * usage. Release the call either way. */
kith_cli_exit kith_cli_parse(kith_cli_call *call, char *const *arguments, size_t count,
                             size_t skipped);
void kith_cli_call_release(kith_cli_call *call);

/* Points at the command's help after a report of wrong usage. Returns KITH_CLI_TROUBLE. */
kith_cli_exit kith_cli_usage_hint(const kith_cli_call *call);

#endif
