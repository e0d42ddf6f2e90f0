/* Laying the types out, each after the structs that it holds by value. */
#ifndef KITH_LOADER_SCHEMA_LAYOUT_H
#define KITH_LOADER_SCHEMA_LAYOUT_H

#include "loader/read/reading.h"

void kith_schemas_lay_out(kith_reading *reading);

/* Reports each field of a record type that holds a mode, at any depth. Needs the adopted types. */
void kith_check_record_modes(kith_reading *reading, kith_declaration *declaration);

#endif
