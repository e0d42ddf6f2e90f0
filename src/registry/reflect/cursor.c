#include "registry/reflect/cursor.h"

#include "registry/maps.h"
#include "registry/store.h"

#include <stdlib.h>
#include <string.h>

static void *moved(kith_arena *scratch, const void *old, size_t used, size_t size) {
    void *memory = kith_arena_allocate(scratch, size);
    return memory && used ? memcpy(memory, old, used) : memory;
}

bool kith_cursor_reserve(kith_cursor *cursor, size_t count, bool keyed) {
    if (count > SIZE_MAX / (cursor->part_size + sizeof *cursor->keys)) {
        return false;
    }
    /* The extra byte gives parts without a size an address. */
    const size_t room = count * cursor->part_size + 1;
    if (room > cursor->part_room) {
        char *parts =
            moved(cursor->scratch, cursor->parts, cursor->count * cursor->part_size, room);
        if (!parts) {
            return false;
        }
        cursor->parts = parts;
        cursor->part_room = room;
    }
    if (keyed && count > cursor->key_room) {
        const char **keys =
            (const char **)moved(cursor->scratch, (const void *)cursor->keys,
                                 cursor->count * sizeof *keys, count * sizeof *keys);
        if (!keys) {
            return false;
        }
        cursor->keys = keys;
        cursor->key_room = count;
    }
    return true;
}

bool kith_cursor_finish(const kith_cursor *cursor, kith_registry *registry, const kith_type *type,
                        void *out) {
    const size_t size = cursor->part_size;
    KITH_ASSERT(type->element && type->element->size == size);
    if (type->kind == KITH_KIND_MAP) {
        kith_map map;
        return kith_store_map(registry, type, cursor->keys, cursor->parts, cursor->count, &map) &&
               memcpy(out, &map, sizeof map);
    }
    if (kith_kind_is(type->kind, KITH_TRAIT_INLINE)) {
        KITH_ASSERT(type->kind == KITH_KIND_RANGE ? cursor->count == 2 : cursor->count <= 1);
        memset(out, 0, type->size);
        if (cursor->count) {
            memcpy(out, cursor->parts, cursor->count * size);
        }
        if (type->kind == KITH_KIND_OPTIONAL) {
            ((char *)out)[size] = (char)cursor->count;
        }
        return true;
    }
    KITH_ASSERT(type->kind == KITH_KIND_LIST);
    kith_list list;
    return kith_store_list(registry, cursor->parts, cursor->count, size, &list) &&
           memcpy(out, &list, sizeof list);
}

bool kith_cursor_finish_case(const kith_cursor *cursor, kith_registry *registry,
                             const kith_type *type, const kith_type_case *chosen, void *out) {
    const uint32_t position = chosen ? (uint32_t)(chosen - type->cases) : 0;
    if (type->kind == KITH_KIND_ENUM) {
        KITH_ASSERT(chosen);
        memcpy(out, &position, sizeof position);
        return true;
    }
    kith_variant variant = {.which = chosen ? position + 1 : 0};
    if (chosen && chosen->type->field_count) {
        KITH_ASSERT(cursor->count == 1 && cursor->part_size == chosen->type->size);
        variant.fields = kith_store_bytes(registry, cursor->parts, cursor->part_size);
        if (!variant.fields) {
            return false;
        }
    }
    memcpy(out, &variant, sizeof variant);
    return true;
}

bool kith_cursor_note_former_key(kith_cursor *cursor, const char *former) {
    KITH_ASSERT(cursor->count > 0);
    if (strcmp(cursor->keys[cursor->count - 1], former) == 0) {
        return true;
    }
    const kith_renamed_entry entry = {cursor->count - 1, cursor->renamed};
    const kith_renamed_entry *kept = kith_arena_copy(cursor->scratch, &entry, sizeof entry);
    cursor->renamed = kept ? kept : cursor->renamed;
    return kept != NULL;
}

typedef struct placed_key {
    const char *key;
    size_t position;
    bool renamed;
} placed_key;

static int compare_keys(const void *left, const void *right) {
    const placed_key *ours = left;
    const placed_key *theirs = right;
    int order = strcmp(ours->key, theirs->key);
    order = order ? order : ours->renamed - theirs->renamed;
    return order ? order
                 : (ours->position > theirs->position) - (ours->position < theirs->position);
}

bool kith_cursor_sort(kith_cursor *cursor, size_t *dropped) {
    const size_t count = cursor->count;
    const size_t size = cursor->part_size;
    size_t sorted = 1;
    while (sorted < count && strcmp(cursor->keys[sorted - 1], cursor->keys[sorted]) < 0) {
        sorted++;
    }
    if (sorted >= count) {
        return true;
    }
    const kith_allocator *allocator = cursor->scratch->allocator;
    placed_key *order = kith_allocate_zeroed(allocator, count, sizeof *order + size);
    if (!order) {
        return false;
    }
    const char *parts = memcpy(order + count, cursor->parts, count * size);
    for (size_t i = 0; i < count; i++) {
        order[i] = (placed_key){cursor->keys[i], i, false};
    }
    for (; cursor->renamed; cursor->renamed = cursor->renamed->earlier) {
        order[cursor->renamed->position].renamed = true;
    }
    qsort(order, count, sizeof *order, compare_keys);
    cursor->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || strcmp(order[i - 1].key, order[i].key) != 0) {
            cursor->keys[cursor->count] = order[i].key;
            memcpy(cursor->parts + cursor->count++ * size, parts + order[i].position * size, size);
        }
    }
    *dropped += count - cursor->count;
    kith_release(allocator, order);
    return true;
}
