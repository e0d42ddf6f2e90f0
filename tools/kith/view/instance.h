/* Live entities in the form of `kith show`, read from component storage, the live tree and the
 * live relations. No component may be bound, so that each has the schema's layout. */
#ifndef KITH_CLI_INSTANCE_H
#define KITH_CLI_INSTANCE_H

#include "view/printer.h"

enum {
    KITH_CLI_RANGE_SEED = 1 /* fixed, so that the same project prints the same */
};

/* Adds an entity and all beneath it to the printer's open group. False when memory runs out. */
bool kith_cli_print_instance(kith_cli_printer *printer, const char *key, kith_world *world,
                             kith_entity entity);

#endif
