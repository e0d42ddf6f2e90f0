/* A hash index: finds the numbers filed under a hash, and the caller compares its own keys.
 *
 *     kith_probe probe = kith_table_probe(table, hash);
 *     for (uint32_t number; (number = kith_table_next(table, &probe));) { ... }
 *
 * Numbers are never zero. A table is valid when zeroed. */
#ifndef KITH_BASE_TABLE_H
#define KITH_BASE_TABLE_H

#include "base/hash.h"
#include "base/memory.h"

typedef struct kith_table_entry {
    uint32_t hash, number;
} kith_table_entry;

typedef struct kith_table {
    kith_table_entry *entries;
    size_t count, capacity; /* the capacity is zero or a power of two */
} kith_table;

typedef struct kith_probe {
    uint32_t hash;
    size_t position;
} kith_probe;

static inline kith_probe kith_table_probe(const kith_table *table, uint32_t hash) {
    return (kith_probe){hash, hash & (table->capacity - 1)};
}

static inline uint32_t kith_table_next(const kith_table *table, kith_probe *probe) {
    while (table->count) {
        const kith_table_entry entry = table->entries[probe->position];
        probe->position = (probe->position + 1) & (table->capacity - 1);
        if (entry.number == 0 || entry.hash == probe->hash) {
            return entry.number;
        }
    }
    return 0;
}

/* Makes room, so that `extra` insertions cannot fail. */
bool kith_table_grow(const kith_allocator *allocator, kith_table *table, size_t extra);

static inline bool kith_table_reserve(const kith_allocator *allocator, kith_table *table,
                                      size_t extra) {
    return extra <= table->capacity / 2 - table->count || kith_table_grow(allocator, table, extra);
}

/* Needs reserved room. */
void kith_table_insert(kith_table *table, uint32_t hash, uint32_t number);

/* The entry must be there. Needs no memory. */
void kith_table_remove(kith_table *table, uint32_t hash, uint32_t number);

/* Keeps its room. */
void kith_table_clear(kith_table *table);

/* Gives back spare capacity if memory allows. */
void kith_table_shrink(const kith_allocator *allocator, kith_table *table);

void kith_table_release(const kith_allocator *allocator, kith_table *table);

#endif
