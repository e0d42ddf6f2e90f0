/* Following entity paths through the tree that is being finished. */
#ifndef KITH_LOADER_RESOLVE_ENTITY_PATHS_H
#define KITH_LOADER_RESOLVE_ENTITY_PATHS_H

#include "loader/resolve/finishing.h"

/* The shortest form of a path from the entity, which is checked to lead somewhere. `state` may
 * tell where it was typed. NULL when memory runs out. */
const char *kith_resolve_path(kith_finishing *finishing, const char *path,
                              const kith_value_state *state);

/* The same for each `entity` in a component's data. */
const void *kith_resolve_paths(kith_finishing *finishing, const kith_type *type,
                               const kith_entry *entry);

#endif
