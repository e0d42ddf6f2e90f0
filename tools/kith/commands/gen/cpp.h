/* What a header for <kith/kith.hpp> has around the C declarations. */
#ifndef KITH_CLI_GEN_CPP_H
#define KITH_CLI_GEN_CPP_H

#include "plan.h"

/* Before the types: a typed list may name a struct that comes later. */
void kith_gen_write_cpp_declarations(kith_gen_header *header);

/* After the bindings: the tags, each type's name in the schemas, and binding by type. */
void kith_gen_write_cpp_bindings(kith_gen_header *header);

#endif
