/* Fields: their types and options. One whose type is faulty becomes `any`, which takes all. */
#ifndef KITH_LOADER_SCHEMA_FIELDS_H
#define KITH_LOADER_SCHEMA_FIELDS_H

#include "loader/read/reading.h"

void kith_declare_fields(kith_reading *reading, kith_declaration *declaration);

#endif
