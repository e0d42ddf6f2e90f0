/* Numbers distinct texts 1, 2, 3, ... in the order they arrive, so that a vector beside it can hold
 * whatever belongs to each. Keys are any bytes and are not copied. Valid when zeroed. */
#ifndef KITH_BASE_DICTIONARY_H
#define KITH_BASE_DICTIONARY_H

#include "base/table.h"

typedef struct kith_key {
    const char *text;
    size_t length;
} kith_key;

typedef struct kith_dictionary {
    kith_table table;
    KITH_VECTOR(kith_key) keys; /* number n is at n - 1 */
} kith_dictionary;

/* 0 if absent. */
uint32_t kith_dictionary_find(const kith_dictionary *dictionary, const char *text, size_t length);

/* The key's number, new or not; 0 when memory runs out. The text must outlast the dictionary. */
uint32_t kith_dictionary_add(const kith_allocator *allocator, kith_dictionary *dictionary,
                             const char *text, size_t length);

void kith_dictionary_release(const kith_allocator *allocator, kith_dictionary *dictionary);

#endif
