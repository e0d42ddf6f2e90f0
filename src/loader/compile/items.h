/* The items of a data file: what each is, and whose. */
#ifndef KITH_LOADER_COMPILE_ITEMS_H
#define KITH_LOADER_COMPILE_ITEMS_H

#include "loader/read/reading.h"

/* Compiles a definition, a record or a patch into the reading's item. */
void kith_read_item(kith_reading *reading, const kith_node *node);

#endif
