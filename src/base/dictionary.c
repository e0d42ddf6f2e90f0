#include "base/dictionary.h"

static uint32_t find(const kith_dictionary *dictionary, kith_key key, uint32_t hash) {
    kith_probe probe = kith_table_probe(&dictionary->table, hash);
    for (uint32_t number; (number = kith_table_next(&dictionary->table, &probe));) {
        const kith_key known = dictionary->keys.items[number - 1];
        if (known.length == key.length && memcmp(known.text, key.text, key.length) == 0) {
            return number;
        }
    }
    return 0;
}

uint32_t kith_dictionary_find(const kith_dictionary *dictionary, const char *text, size_t length) {
    return find(dictionary, (kith_key){text, length}, kith_hash_bytes(text, length));
}

uint32_t kith_dictionary_add(const kith_allocator *allocator, kith_dictionary *dictionary,
                             const char *text, size_t length) {
    const kith_key key = {text, length};
    const uint32_t hash = kith_hash_bytes(text, length);
    const uint32_t known = find(dictionary, key, hash);
    if (known) {
        return known;
    }
    if (!kith_table_reserve(allocator, &dictionary->table, 1) ||
        !KITH_PUSH(allocator, &dictionary->keys, key)) {
        return 0;
    }
    kith_table_insert(&dictionary->table, hash, (uint32_t)dictionary->keys.count);
    return (uint32_t)dictionary->keys.count;
}

void kith_dictionary_release(const kith_allocator *allocator, kith_dictionary *dictionary) {
    kith_table_release(allocator, &dictionary->table);
    KITH_VECTOR_RELEASE(allocator, &dictionary->keys);
}
