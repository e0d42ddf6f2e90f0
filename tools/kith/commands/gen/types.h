/* The enums and structs, and the assertions on their layout. */
#ifndef KITH_CLI_GEN_TYPES_H
#define KITH_CLI_GEN_TYPES_H

#include "plan.h"

void kith_gen_write_types(kith_gen_header *header, const kith_registry *registry);
void kith_gen_write_layout(kith_gen_header *header);

/* A comment of a type's doc and options, and of its name in the data if C has another. */
void kith_gen_write_doc(kith_gen_header *header, int indent, const kith_type *type,
                        const char *name_or_null);

#endif
