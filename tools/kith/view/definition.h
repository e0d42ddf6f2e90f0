/* Prints resolved static data, in the form that instance.h gives a live entity. */
#ifndef KITH_CLI_DEFINITION_H
#define KITH_CLI_DEFINITION_H

#include "view/printer.h"

/* Adds a record, or a definition and all beneath it, to the printer's open group. */
void kith_cli_print_definition(kith_cli_printer *printer,
                               const kith_entity_static_data *definition);

#endif
