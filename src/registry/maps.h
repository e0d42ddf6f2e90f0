/* Making maps. Where the keys are not mere text, their handles lie behind their names, in the same
 * block, so that a kith_map serves for both and all that goes by name need not know. */
#ifndef KITH_REGISTRY_MAPS_H
#define KITH_REGISTRY_MAPS_H

#include <kith/registry.h>

/* Interns a map of that type, a draft or not. Keys and values must be interned already, and the
 * keys sorted bytewise. An empty map is all zero. Any thread. False when memory runs out. */
bool kith_store_map(kith_registry *registry, const kith_type *type, const char *const *keys,
                    const void *values, size_t count, kith_map *out);

#endif
