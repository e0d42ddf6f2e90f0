#include "base/interner.h"

#include "base/hash.h"

void kith_interner_init(kith_interner *interner, const kith_allocator *allocator) {
    *interner = (kith_interner){.arena = {.allocator = allocator}};
    kith_mutex_init(&interner->mutex);
}

void kith_interner_release(kith_interner *interner) {
    kith_release(interner->arena.allocator, interner->entries);
    kith_arena_release(&interner->arena);
    kith_mutex_destroy(&interner->mutex);
}

static bool make_room(kith_interner *interner, size_t extra) {
    size_t capacity = interner->capacity ? interner->capacity : 64;
    while (capacity / 4 * 3 < interner->count + extra) {
        capacity *= 2;
    }
    if (capacity == interner->capacity) {
        return true;
    }
    const kith_allocator *allocator = interner->arena.allocator;
    kith_interned *entries = kith_allocate_zeroed(allocator, capacity, sizeof *entries);
    if (!entries) {
        return false;
    }
    for (size_t i = 0; i < interner->capacity; i++) {
        if (interner->entries[i].bytes) {
            size_t position = interner->entries[i].hash & (capacity - 1);
            while (entries[position].bytes) {
                position = (position + 1) & (capacity - 1);
            }
            entries[position] = interner->entries[i];
        }
    }
    kith_release(allocator, interner->entries);
    interner->entries = entries;
    interner->capacity = capacity;
    return true;
}

/* The entry that holds these bytes, or the empty one where they belong. */
static kith_interned *entry_for(const kith_interner *interner, kith_interned wanted) {
    const size_t mask = interner->capacity - 1;
    for (size_t position = wanted.hash & mask;; position = (position + 1) & mask) {
        kith_interned *entry = &interner->entries[position];
        if (!entry->bytes || (entry->hash == wanted.hash && entry->size == wanted.size &&
                              memcmp(entry->bytes, wanted.bytes, wanted.size) == 0)) {
            return entry;
        }
    }
}

static const void *find_or_add(kith_interner *interner, kith_interned wanted) {
    if (!make_room(interner, 1)) {
        return NULL;
    }
    kith_interned *entry = entry_for(interner, wanted);
    if (!entry->bytes) {
        char *copy = kith_arena_allocate(&interner->arena, (size_t)wanted.size + 1);
        if (!copy) {
            return NULL;
        }
        memcpy(copy, wanted.bytes, wanted.size);
        copy[wanted.size] = '\0';
        *entry = (kith_interned){copy, wanted.hash, wanted.size};
        interner->count++;
    }
    return entry->bytes;
}

const void *kith_intern(kith_interner *interner, const void *bytes, size_t size) {
    if (size >= UINT32_MAX) {
        return NULL;
    }
    const kith_interned wanted = {size ? bytes : "", kith_hash_bytes(bytes, size), (uint32_t)size};
    kith_mutex_lock(&interner->mutex);
    const void *copy = find_or_add(interner, wanted);
    kith_mutex_unlock(&interner->mutex);
    return copy;
}

void kith_interner_expect(kith_interner *interner, size_t count) {
    kith_mutex_lock(&interner->mutex);
    (void)make_room(interner, count < INT32_MAX / 8 ? count : 0);
    kith_mutex_unlock(&interner->mutex);
}
