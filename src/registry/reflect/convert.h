/* Carrying a value from its type in one schema to its type in the next: fields, enum values and
 * cases by name or `formerly`, and numbers by what they are worth. */
#ifndef KITH_REGISTRY_REFLECT_CONVERT_H
#define KITH_REGISTRY_REFLECT_CONVERT_H

#include "base/arena.h"

#include <kith/registry.h>

typedef struct kith_migration {
    kith_registry *registry; /* interns the new lists, maps and variants */
    kith_arena *scratch;
    size_t lost; /* counts the values that the new types cannot hold */
    bool failed; /* memory ran out */
} kith_migration;

/* `out` holds a value of `type`, and keeps those parts that `value` has nothing for or does not
 * fit. An element or an entry that does not fit is left out. False if none of the value fits. */
bool kith_migrate(kith_migration *migration, kith_value value, const kith_type *type, void *out);

/* The same from a list to a list that is to be owned: its items lie in the scratch arena. */
bool kith_migrate_items(kith_migration *migration, kith_value value, const kith_type *type,
                        kith_list *out);

#endif
