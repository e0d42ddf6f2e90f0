/* Names, docs, ids and paths. */
#ifndef KITH_LOADER_READ_NAMES_H
#define KITH_LOADER_READ_NAMES_H

#include "loader/read/reading.h"

/* Each reports what it cannot take, and gives false, NULL or fewer names. */
bool kith_read_name(kith_reading *reading, const kith_node *node, const char *subject);
bool kith_read_key_name(kith_reading *reading, const kith_node *key, const char *subject);
const char *kith_read_doc(kith_reading *reading, const kith_node *node_or_null);
kith_names kith_read_formerly(kith_reading *reading, const kith_node *node_or_null);

/* The `formerly` of a definition or a child, which may have children's whole ids. */
void kith_read_former_ids(kith_reading *reading, const kith_node *node_or_null, kith_body *body);

/* An entity's path, shortest from the child being read, and interned. */
const char *kith_read_path(kith_reading *reading, const kith_node *node);

/* Records a use of the id that the node names: a definition's, or one of that record type's. NULL
 * if it names none. */
kith_use *kith_read_use(kith_reading *reading, const kith_node *node, kith_use_kind kind,
                        const kith_type *record_type_or_null);

/* The same for a value of type `definition` or of a record type, within a field. */
kith_use *kith_read_reference(kith_reading *reading, const kith_node *node, const kith_type *type,
                              const kith_type_field *field_or_null);

#endif
