/* Turning drafts into the permanent types of a schema. */
#ifndef KITH_REGISTRY_ADOPT_H
#define KITH_REGISTRY_ADOPT_H

#include "registry/schema.h"

/* Makes permanent copies of complete drafts with distinct names, without installing them. Sets
 * `holds_entities`; a NULL doc becomes empty; names need not be interned, but `initial`, `min` and
 * `max` data must be. Containers, rows and case structs are found through their holders. A type
 * that, with all it reaches, is as in the installed schema keeps its pointer, and a schema equal to
 * any earlier one is that same pointer. NULL when memory runs out. */
const kith_schema *kith_schema_adopt(kith_registry *registry, const kith_type *const *drafts,
                                     size_t count);

#endif
