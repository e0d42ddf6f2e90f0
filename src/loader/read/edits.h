/* From a typed value in a body to an edit: numbers, vectors and structs. */
#ifndef KITH_LOADER_READ_EDITS_H
#define KITH_LOADER_READ_EDITS_H

#include "loader/model/field_context.h"
#include "loader/read/reading.h"

/* Fills in all of an edit but its key. The node is not empty. */
void kith_read_edit(kith_reading *reading, const kith_node *node, kith_field_context where,
                    kith_edit *edit);

/* The same for a component, a target or a case, where nothing means nothing set. */
void kith_read_fields(kith_reading *reading, const kith_node *node, const kith_type *type,
                      kith_edit *edit);

/* A value from its default and the node, written to `out`. Returns its state. */
const kith_value_state *kith_read_value(kith_reading *reading, const kith_node *node,
                                        kith_field_context where, void *out);

/* Makes the edit set these bytes. */
bool kith_edit_set(kith_reading *reading, kith_edit *edit, const void *bytes, size_t size,
                   const kith_value_state *state);

#endif
