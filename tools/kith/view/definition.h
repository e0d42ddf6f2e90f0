/* Static data in the form of `kith show`, for the commands that print it too. */
#ifndef KITH_CLI_SHOW_H
#define KITH_CLI_SHOW_H

#include "view/printer.h"

/* Adds a definition and all beneath it to the printer's open group. */
void kith_cli_print_definition(kith_cli_printer *printer,
                               const kith_entity_static_data *definition);

#endif
