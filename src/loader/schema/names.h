/* Lists of names in a schema: former ones, and those of components. */
#ifndef KITH_LOADER_SCHEMA_NAMES_H
#define KITH_LOADER_SCHEMA_NAMES_H

#include "loader/read/reading.h"

/* Adds a `formerly` to those of its siblings, which are `taken`, and checks it against them and
 * against the present names. */
void kith_claim_former_names(kith_reading *reading, const kith_node *node_or_null,
                             const kith_dictionary *present, kith_dictionary *taken);

/* Reads `requires`, `conflicts` or `has`, keeping the names that are components or provided. */
kith_names kith_read_component_names(kith_reading *reading, const kith_node *node);

/* The present name of the type that had this one, or NULL. It takes from the budget for hints. */
const char *kith_present_type_name(kith_reading *reading, const char *former);

#endif
