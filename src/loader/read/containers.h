/* From maps and variants to edits. */
#ifndef KITH_LOADER_READ_CONTAINERS_H
#define KITH_LOADER_READ_CONTAINERS_H

#include "loader/model/field_context.h"
#include "loader/read/reading.h"

/* As kith_read_edit, once that has told the kinds apart. False if nothing could be read. */
bool kith_read_map(kith_reading *reading, const kith_node *node, kith_field_context where,
                   kith_edit *edit);
bool kith_read_variant(kith_reading *reading, const kith_node *node, kith_field_context where,
                       kith_edit *edit);

#endif
