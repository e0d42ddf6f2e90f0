#include "registry/interner.h"

#include "base/compiler.h"
#include "base/hash.h"

enum {
    AHEAD = 32 /* entries that are fetched before their turn */
};

void kith_interner_init(kith_interner *interner, const kith_allocator *allocator) {
    *interner = (kith_interner){.arena = {.allocator = allocator}};
    kith_mutex_init(&interner->mutex);
}

void kith_interner_release(kith_interner *interner) {
    kith_release(interner->arena.allocator, (void *)interner->entries);
    kith_arena_release(&interner->arena);
    kith_mutex_destroy(&interner->mutex);
}

static uint8_t tag_of(uint32_t hash) {
    return (uint8_t)(hash >> 25 | 0x80);
}

static bool rehash(kith_interner *interner, size_t capacity) {
    const kith_allocator *allocator = interner->arena.allocator;
    const size_t each = sizeof(void *) + sizeof(uint8_t);
    const kith_interned **entries =
        capacity < SIZE_MAX / each ? kith_allocate(allocator, capacity * each) : NULL;
    if (!entries) {
        return false;
    }
    uint8_t *tags = memset((void *)(entries + capacity), 0, capacity);
    for (size_t i = 0; i < interner->capacity; i++) {
        if (i + AHEAD < interner->capacity && interner->tags[i + AHEAD]) {
            KITH_PREFETCH(interner->entries[i + AHEAD]);
        }
        if (interner->tags[i]) {
            size_t position = interner->entries[i]->hash & (capacity - 1);
            while (tags[position]) {
                position = (position + 1) & (capacity - 1);
            }
            tags[position] = interner->tags[i];
            entries[position] = interner->entries[i];
        }
    }
    kith_release(allocator, (void *)interner->entries);
    interner->entries = entries;
    interner->tags = tags;
    interner->capacity = capacity;
    return true;
}

static KITH_INLINE bool make_room(kith_interner *interner, size_t extra) {
    size_t capacity = interner->capacity ? interner->capacity : 64;
    while (capacity / 4 * 3 < interner->count + extra) {
        capacity *= 2;
    }
    return capacity == interner->capacity || rehash(interner, capacity);
}

/* Needs room. */
static const void *find_or_add(kith_interner *interner, const void *bytes, kith_interned wanted) {
    const size_t mask = interner->capacity - 1;
    const uint8_t tag = tag_of(wanted.hash);
    size_t position = wanted.hash & mask;
    KITH_PREFETCH(&interner->entries[position]);
    for (; interner->tags[position]; position = (position + 1) & mask) {
        const kith_interned *entry =
            interner->tags[position] == tag ? interner->entries[position] : NULL;
        if (entry && entry->size == wanted.size && memcmp(entry + 1, bytes, wanted.size) == 0) {
            return entry + 1;
        }
    }
    kith_interned *entry = kith_arena_allocate(&interner->arena, sizeof *entry + wanted.size + 1);
    if (!entry) {
        return NULL;
    }
    *entry = wanted;
    char *copy = memcpy(entry + 1, bytes, wanted.size);
    copy[wanted.size] = '\0';
    interner->tags[position] = tag;
    interner->entries[position] = entry;
    interner->count++;
    return copy;
}

const void *kith_intern(kith_interner *interner, const void *bytes, size_t size) {
    if (size >= INT32_MAX) {
        return NULL;
    }
    const kith_interned wanted = {kith_hash_bytes(bytes, size), (uint32_t)size};
    kith_mutex_lock(&interner->mutex);
    const void *copy =
        make_room(interner, 1) ? find_or_add(interner, size ? bytes : "", wanted) : NULL;
    kith_mutex_unlock(&interner->mutex);
    return copy;
}

/* A large table misses the cache at every step. In stages, the pieces wait for memory together. */
static void fetch_ahead(const kith_interner *interner, const kith_interned *wanted, size_t count) {
    const size_t mask = interner->capacity - 1;
    for (size_t i = 0; i < count; i++) {
        KITH_PREFETCH(&interner->tags[wanted[i].hash & mask]);
        KITH_PREFETCH(&interner->entries[wanted[i].hash & mask]);
    }
    for (size_t i = 0; i < count; i++) {
        if (interner->tags[wanted[i].hash & mask] == tag_of(wanted[i].hash)) {
            KITH_PREFETCH(interner->entries[wanted[i].hash & mask]);
        }
    }
}

bool kith_intern_batch(kith_interner *interner, kith_batch *batch) {
    kith_interned wanted[KITH_BATCH_SIZE];
    const size_t count = batch->count;
    for (size_t i = 0; i < count; i++) {
        KITH_ASSERT(batch->sizes[i] < INT32_MAX);
        wanted[i] =
            (kith_interned){kith_hash_bytes(batch->pieces[i], batch->sizes[i]), batch->sizes[i]};
    }
    kith_mutex_lock(&interner->mutex);
    bool done = make_room(interner, count);
    if (done) {
        fetch_ahead(interner, wanted, count);
    }
    for (size_t i = 0; done && i < count; i++) {
        batch->pieces[i] = find_or_add(interner, batch->pieces[i], wanted[i]);
        done = batch->pieces[i] != NULL;
    }
    kith_mutex_unlock(&interner->mutex);
    return done;
}

void kith_interner_expect(kith_interner *interner, size_t count) {
    kith_mutex_lock(&interner->mutex);
    (void)make_room(interner, count < INT32_MAX / 8 ? count : 0);
    kith_mutex_unlock(&interner->mutex);
}
