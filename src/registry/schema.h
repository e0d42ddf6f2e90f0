/* A set of declared types, and finding them by name. */
#ifndef KITH_REGISTRY_SCHEMA_H
#define KITH_REGISTRY_SCHEMA_H

#include <kith/registry.h>

/* An immutable set of types that lasts as long as the registry. */
typedef struct kith_schema {
    const kith_type *const *types; /* sorted by name */
    size_t count;
} kith_schema;

/* The installed schema; before any load, EntityIdentifier alone. */
const kith_schema *kith_registry_schema(const kith_registry *registry);

const kith_type *kith_schema_find(const kith_schema *schema, const char *name, size_t length);

/* Its place among the types; their count if there is none. */
size_t kith_schema_position(const kith_schema *schema, const char *name, size_t length);

/* By the present name, else by a former one. */
const kith_type *kith_schema_find_once_named(const kith_schema *schema, const char *name);

/* Whether Unsaved is the built-in tag: no type has, had or provides that name. */
bool kith_schema_leaves_unsaved(const kith_schema *schema);

#endif
