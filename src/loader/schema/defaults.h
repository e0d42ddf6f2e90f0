/* Making the defaults, each after those that show through it. */
#ifndef KITH_LOADER_SCHEMA_DEFAULTS_H
#define KITH_LOADER_SCHEMA_DEFAULTS_H

#include "loader/read/reading.h"

void kith_schemas_make_defaults(kith_reading *reading);

#endif
