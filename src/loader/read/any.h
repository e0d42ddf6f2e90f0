/* Data without a schema, typed as the YAML 1.2 core schema has it. */
#ifndef KITH_LOADER_READ_ANY_H
#define KITH_LOADER_READ_ANY_H

#include "loader/read/reading.h"

const kith_any *kith_read_any(kith_reading *reading, const kith_node *node);

#endif
