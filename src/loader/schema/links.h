/* The options that name another field: `key` and `from`. */
#ifndef KITH_LOADER_SCHEMA_LINKS_H
#define KITH_LOADER_SCHEMA_LINKS_H

#include "loader/read/reading.h"

/* Once the types are laid out. Gives the fields those that are sound. */
void kith_link_fields(kith_reading *reading, kith_declaration *owner);

#endif
