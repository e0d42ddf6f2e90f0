#include "base/table.h"

#include <string.h>

/* At most half full, which keeps linear probes short. */
static size_t capacity_for(size_t count) {
    size_t capacity = 8;
    while (capacity / 2 < count) {
        capacity *= 2;
    }
    return capacity;
}

static bool rehash(const kith_allocator *allocator, kith_table *table, size_t capacity) {
    kith_table fresh = {kith_allocate_zeroed(allocator, capacity, sizeof *fresh.entries), 0,
                        capacity};
    if (!fresh.entries) {
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->entries[i].number) {
            kith_table_insert(&fresh, table->entries[i].hash, table->entries[i].number);
        }
    }
    kith_release(allocator, table->entries);
    *table = fresh;
    return true;
}

bool kith_table_grow(const kith_allocator *allocator, kith_table *table, size_t extra) {
    return extra <= INT32_MAX - table->count && table->count + extra < SIZE_MAX / 32 &&
           rehash(allocator, table, capacity_for(table->count + extra));
}

void kith_table_insert(kith_table *table, uint32_t hash, uint32_t number) {
    KITH_ASSERT(number && table->count < table->capacity / 2);
    const size_t mask = table->capacity - 1;
    size_t position = hash & mask;
    while (table->entries[position].number) {
        position = (position + 1) & mask;
    }
    table->entries[position] = (kith_table_entry){hash, number};
    table->count++;
}

/* Later entries slide back into the gap, so removals leave no tombstones. */
void kith_table_remove(kith_table *table, uint32_t hash, uint32_t number) {
    const size_t mask = table->capacity - 1;
    kith_table_entry *entries = table->entries;
    size_t gap = hash & mask;
    while (entries[gap].number != number || entries[gap].hash != hash) {
        KITH_ASSERT(entries[gap].number);
        gap = (gap + 1) & mask;
    }
    for (size_t next = (gap + 1) & mask; entries[next].number; next = (next + 1) & mask) {
        if (((next - entries[next].hash) & mask) >= ((next - gap) & mask)) {
            entries[gap] = entries[next];
            gap = next;
        }
    }
    entries[gap] = (kith_table_entry){0, 0};
    table->count--;
}

void kith_table_clear(kith_table *table) {
    if (table->count) {
        memset(table->entries, 0, table->capacity * sizeof *table->entries);
        table->count = 0;
    }
}

void kith_table_shrink(const kith_allocator *allocator, kith_table *table) {
    if (table->count == 0) {
        kith_table_release(allocator, table);
    } else if (capacity_for(table->count) < table->capacity) {
        (void)rehash(allocator, table, capacity_for(table->count));
    }
}

void kith_table_release(const kith_allocator *allocator, kith_table *table) {
    kith_release(allocator, table->entries);
    *table = (kith_table){0};
}
