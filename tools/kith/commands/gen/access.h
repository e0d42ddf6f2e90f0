/* Typed access to lists, maps and variants, whose C types hold only `void` pointers. */
#ifndef KITH_CLI_GEN_ACCESS_H
#define KITH_CLI_GEN_ACCESS_H

#include "plan.h"

void kith_gen_write_access(kith_gen_header *header);

#endif
