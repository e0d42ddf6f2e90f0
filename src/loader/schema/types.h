/* The six kinds of declaration, with their values and cases. */
#ifndef KITH_LOADER_SCHEMA_TYPES_H
#define KITH_LOADER_SCHEMA_TYPES_H

#include "loader/read/reading.h"

/* Each is done for all declarations before the next, which needs to know them all. */
void kith_declare_item(kith_reading *reading, const kith_node *item);
void kith_declare_provider(kith_reading *reading, kith_declaration *declaration);
void kith_declare_parts(kith_reading *reading, kith_declaration *declaration);

/* Once the types are laid out: gives a record type its `default`. */
void kith_declare_default(kith_reading *reading, kith_declaration *declaration);

#endif
