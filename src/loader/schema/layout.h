/* Laying the types out, each after the structs that it holds by value. */
#ifndef KITH_LOADER_SCHEMA_LAYOUT_H
#define KITH_LOADER_SCHEMA_LAYOUT_H

#include "loader/read/reading.h"

void kith_schemas_lay_out(kith_reading *reading);

#endif
