/* From schema files to the project's types. A faulty declaration still yields a type, as far as it
 * can be read, so that the definitions are checked in the same run. */
#ifndef KITH_LOADER_SCHEMA_SCHEMAS_H
#define KITH_LOADER_SCHEMA_SCHEMAS_H

#include "loader/model/item.h"

/* From the parsed schema files. */
void kith_schemas_build(kith_project *project);
void kith_schemas_release(kith_project *project);

#endif
