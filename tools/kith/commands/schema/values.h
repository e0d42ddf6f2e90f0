/* The JSON Schema of each type of value. An editor types a YAML scalar by its look, where Kith goes
 * by the schema, so each type also accepts what its spellings look like to an editor. */
#ifndef KITH_CLI_SCHEMA_VALUES_H
#define KITH_CLI_SCHEMA_VALUES_H

#include "writer.h"

/* The schema of a value as a body writes it, null and operators included. */
void kith_editor_write_type(kith_editor_writer *writer, const kith_type *type);

#endif
