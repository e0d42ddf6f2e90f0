/* The enums and structs, and the assertions on their layout. */
#ifndef KITH_CLI_GEN_TYPES_H
#define KITH_CLI_GEN_TYPES_H

#include "plan.h"

void kith_gen_write_types(kith_gen_header *header, const kith_registry *registry);
void kith_gen_write_layout(kith_gen_header *header);

#endif
