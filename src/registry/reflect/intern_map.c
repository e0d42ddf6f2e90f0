/* A map<K, V> of the game's own making. */
#include "registry/records.h"
#include "registry/reflect/cursor.h"
#include "registry/store.h"

#include <string.h>

/* NULL if the handle is none of that type. */
static const char *key_name(const kith_registry *registry, const kith_type *type, uint32_t handle) {
    if (type->kind == KITH_KIND_ENUM) {
        return handle < type->case_count ? type->cases[handle].name : NULL;
    }
    const kith_static_id id = kith_static_id_current(registry, (kith_static_id){handle});
    const char *record_type = kith_id_record_type(registry, id);
    const bool fits =
        type->row ? record_type && strcmp(record_type, type->name) == 0 : !record_type;
    return fits ? kith_static_id_name(registry, id) : NULL;
}

static kith_status fill(kith_registry *registry, kith_cursor *cursor, const kith_type *key,
                        const uint32_t *keys, const char *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *name = key_name(registry, key, keys[i]);
        if (!name) {
            return KITH_ERROR_ARGUMENT;
        }
        name = kith_store_text(registry, name);
        void *part = name ? kith_cursor_add(cursor, name) : NULL;
        if (!part) {
            return KITH_ERROR_MEMORY;
        }
        memcpy(part, values + i * cursor->part_size, cursor->part_size);
    }
    size_t repeated = 0;
    if (!kith_cursor_sort(cursor, &repeated)) {
        return KITH_ERROR_MEMORY;
    }
    return repeated ? KITH_ERROR_ARGUMENT : KITH_OK;
}

kith_status kith_intern_map(kith_registry *registry, const kith_type *type, const uint32_t *keys,
                            const void *values, size_t count, kith_map *out) {
    if (!registry || !type || !type->key || !out || (count && (!keys || !values))) {
        return KITH_ERROR_ARGUMENT;
    }
    kith_arena scratch = {.allocator = kith_registry_allocator(registry)};
    kith_cursor cursor = {0};
    kith_cursor_begin(&cursor, &scratch, type->element);
    kith_status status = fill(registry, &cursor, type->key, keys, values, count);
    if (status == KITH_OK && !kith_cursor_finish(&cursor, registry, type, out)) {
        status = KITH_ERROR_MEMORY;
    }
    kith_arena_release(&scratch);
    return status;
}
