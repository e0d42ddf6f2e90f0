/* Definitions, patches and children. */
#ifndef KITH_LOADER_COMPILE_BODIES_H
#define KITH_LOADER_COMPILE_BODIES_H

#include "loader/read/reading.h"

/* Compiles a definition or a patch into the reading's item. */
void kith_read_item(kith_reading *reading, const kith_node *node);

#endif
