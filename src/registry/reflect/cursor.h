/* Building a container or a variant part by part, without knowing how its kind lays them out, and
 * interning it. */
#ifndef KITH_REGISTRY_REFLECT_CURSOR_H
#define KITH_REGISTRY_REFLECT_CURSOR_H

#include "base/arena.h"
#include "registry/reflect/kind.h"

#include <kith/registry.h>

typedef struct kith_renamed_entry {
    size_t position;
    const struct kith_renamed_entry *earlier;
} kith_renamed_entry;

/* Valid when zeroed. It keeps its room from one value to the next, for as long as the arena does.
 */
typedef struct kith_cursor {
    kith_arena *scratch;
    size_t part_size, count;
    char *parts;
    const char **keys;
    size_t part_room, key_room; /* in bytes, and in keys */
    const kith_renamed_entry *renamed;
} kith_cursor;

/* Starts over. `part` is a container's element, or the struct of a variant's case. */
static inline void kith_cursor_begin(kith_cursor *cursor, kith_arena *scratch,
                                     const kith_type *part) {
    cursor->scratch = scratch;
    cursor->part_size = part->size;
    cursor->count = 0;
    cursor->renamed = NULL;
}

/* Room for that many parts in all. False when memory runs out. */
bool kith_cursor_reserve(kith_cursor *cursor, size_t count, bool keyed);

/* Where to write the next part, all of whose bytes are to be set; NULL when memory runs out. It
 * moves at the next call. A map's keys are interned and come in sorted order; other keys are NULL.
 */
static inline void *kith_cursor_add(kith_cursor *cursor, const char *key) {
    const size_t count = cursor->count;
    const bool fits =
        (count + 1) * cursor->part_size < cursor->part_room && (!key || count < cursor->key_room);
    if (!fits && !kith_cursor_reserve(cursor, 2 * count + 1, key != NULL)) {
        return NULL;
    }
    if (key) {
        cursor->keys[count] = key;
    }
    return cursor->parts + cursor->count++ * cursor->part_size;
}

/* Takes back the last part. */
static inline void kith_cursor_drop(kith_cursor *cursor) {
    KITH_ASSERT(cursor->count > 0);
    cursor->count--;
}

/* The parts as a list that is not interned, for a component to own a copy of. */
static inline kith_list kith_cursor_view(const kith_cursor *cursor) {
    return (kith_list){.items = cursor->count ? cursor->parts : NULL,
                       .count = (uint32_t)cursor->count};
}

/* Writes the container to `out`, at any alignment. False, with nothing written, when memory runs
 * out. A range has two parts, and an optional one or none. The keys of a map<K, V> are an enum's
 * values, or names whose ids have been stored. */
bool kith_cursor_finish(const kith_cursor *cursor, kith_registry *registry, const kith_type *type,
                        void *out);

/* The same for an enum or a variant. Only a variant's case takes a part, its struct; a null variant
 * has no `chosen`. */
bool kith_cursor_finish_case(const kith_cursor *cursor, kith_registry *registry,
                             const kith_type *type, const kith_type_case *chosen, void *out);

/* Notes whether the last entry's key differs from the one that it had. False when memory runs out.
 */
bool kith_cursor_note_former_key(kith_cursor *cursor, const char *former);

/* Sorts a map's entries whose keys came in any order. Of those with one key, the one that was not
 * renamed stays, or else the first. The others are added to `*dropped`. False when memory runs out.
 */
bool kith_cursor_sort(kith_cursor *cursor, size_t *dropped);

#endif
