/* The help, written from the commands' own descriptions. */
#ifndef KITH_CLI_HELP_H
#define KITH_CLI_HELP_H

#include "command.h"

void kith_cli_print_overview(kith_text *text);
void kith_cli_print_help(kith_text *text, const kith_cli_command *command);

#endif
