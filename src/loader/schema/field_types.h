/* A field's type, as it is written: `i32`, `list<Drop>`, `map<Reagent, range<f32>>`. */
#ifndef KITH_LOADER_SCHEMA_FIELD_TYPES_H
#define KITH_LOADER_SCHEMA_FIELD_TYPES_H

#include "loader/read/reading.h"

/* A draft or a primitive type. NULL after a mistake. */
const kith_type *kith_read_field_type(kith_reading *reading, const kith_node *node);

#endif
