/* The binding of each component and relation, and the one function that binds them all. */
#ifndef KITH_CLI_GEN_BINDINGS_H
#define KITH_CLI_GEN_BINDINGS_H

#include "plan.h"

void kith_gen_write_bindings(kith_gen_header *header);

#endif
