#include "registry/maps.h"

#include "registry/registry.h"

#include <stdlib.h>

/* Behind the names come their handles in the same order, and then these, sorted by handle. */
typedef struct filed_key {
    uint32_t handle, position;
} filed_key;

static const uint32_t *handles_of(kith_map map) {
    return (const uint32_t *)(const void *)(map.keys + map.count);
}

static int compare_filed(const void *left, const void *right) {
    const filed_key *ours = left;
    const filed_key *theirs = right;
    return ours->handle != theirs->handle ? (ours->handle > theirs->handle ? 1 : -1)
                                          : (ours->position > theirs->position ? 1 : -1);
}

static uint32_t handle_of(const kith_registry *registry, const kith_type *key, const char *name) {
    if (key->kind == KITH_KIND_ENUM) {
        const kith_type_case *value = kith_type_find_case(key, name);
        return value ? (uint32_t)(value - key->cases) : UINT32_MAX;
    }
    const char *record_type = key->kind == KITH_KIND_RECORD ? key->name : NULL;
    return kith_stored_id(registry, record_type, name, strlen(name)).index;
}

static const char *const *store_keys(kith_registry *registry, const kith_type *key,
                                     const char *const *names, size_t count) {
    const size_t each = sizeof *names + sizeof(uint32_t) + sizeof(filed_key);
    const char **block = (const char **)kith_allocate_zeroed(&registry->allocator, count, each);
    if (!block) {
        return NULL;
    }
    uint32_t *handles = (uint32_t *)(void *)(block + count);
    filed_key *filed = (filed_key *)(void *)(handles + count);
    for (size_t i = 0; i < count; i++) {
        block[i] = names[i];
        handles[i] = handle_of(registry, key, names[i]);
        filed[i] = (filed_key){handles[i], (uint32_t)i};
    }
    qsort(filed, count, sizeof *filed, compare_filed);
    const void *stored = kith_store_bytes(registry, (const void *)block, count * each);
    kith_release(&registry->allocator, (void *)block);
    return (const char *const *)stored;
}

bool kith_store_map(kith_registry *registry, const kith_type *type, const char *const *keys,
                    const void *values, size_t count, kith_map *out) {
    bool failed = false;
    kith_map map = {.count = count};
    map.values = kith_store_array(registry, values, count, type->element->size, &failed);
    if (type->key && count && !failed) {
        map.keys = store_keys(registry, type->key, keys, count);
        failed = !map.keys;
    } else {
        map.keys = (const char *const *)kith_store_array(registry, (const void *)keys, count,
                                                         sizeof *keys, &failed);
    }
    if (!failed) {
        *out = map;
    }
    return !failed;
}

uint32_t kith_map_key_at(kith_map map, size_t index) {
    return index < map.count ? handles_of(map)[index] : 0;
}

const void *kith_map_find_enum(kith_map map, uint32_t key, size_t value_size) {
    if (map.count == 0) {
        return NULL;
    }
    const filed_key *filed = (const filed_key *)(const void *)(handles_of(map) + map.count);
    for (size_t left = map.count; left > 1; left -= left / 2) {
        filed += filed[left / 2].handle <= key ? left / 2 : 0;
    }
    return filed->handle == key ? (const char *)map.values + filed->position * value_size : NULL;
}

/* Only after a reload has renamed something may the key, or the map, have an old id. */
const void *kith_map_find_definition(const kith_registry *registry, kith_map map,
                                     kith_static_id key, size_t value_size) {
    const void *found = kith_map_find_enum(map, key.index, value_size);
    if (found || !registry || !registry->any_renamed) {
        return found;
    }
    const kith_static_id current = kith_static_id_current(registry, key);
    for (size_t i = 0; i < map.count; i++) {
        const kith_static_id id = {handles_of(map)[i]};
        if (kith_static_id_equal(kith_static_id_current(registry, id), current)) {
            return (const char *)map.values + i * value_size;
        }
    }
    return NULL;
}

const void *kith_map_find_record(const kith_registry *registry, kith_map map, kith_record key,
                                 size_t value_size) {
    return kith_map_find_definition(registry, map, (kith_static_id){key.index}, value_size);
}
