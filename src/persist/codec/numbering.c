#include "persist/codec/numbering.h"

static uint32_t hash_of(uint64_t first, uint64_t second) {
    return kith_hash_word(kith_mix(first) + second);
}

uint32_t kith_numbering_find(const kith_numbering *numbering, uint64_t first, uint64_t second) {
    kith_probe probe = kith_table_probe(&numbering->table, hash_of(first, second));
    for (uint32_t number; (number = kith_table_next(&numbering->table, &probe));) {
        const kith_word_pair *key = &numbering->keys.items[number - 1];
        if (key->first == first && key->second == second) {
            return number;
        }
    }
    return 0;
}

uint32_t kith_numbering_add(const kith_allocator *allocator, kith_numbering *numbering,
                            uint64_t first, uint64_t second) {
    const uint32_t found = kith_numbering_find(numbering, first, second);
    if (found || !kith_table_reserve(allocator, &numbering->table, 1) ||
        !KITH_PUSH(allocator, &numbering->keys, (kith_word_pair){first, second})) {
        return found;
    }
    const uint32_t number = (uint32_t)numbering->keys.count;
    kith_table_insert(&numbering->table, hash_of(first, second), number);
    return number;
}

void kith_numbering_release(const kith_allocator *allocator, kith_numbering *numbering) {
    kith_table_release(allocator, &numbering->table);
    KITH_VECTOR_RELEASE(allocator, &numbering->keys);
}
