/* Numbers distinct pairs of words 1, 2, 3, ... in the order they arrive. Valid when zeroed. */
#ifndef KITH_PERSIST_CODEC_NUMBERING_H
#define KITH_PERSIST_CODEC_NUMBERING_H

#include "base/table.h"

typedef struct kith_word_pair {
    uint64_t first, second;
} kith_word_pair;

typedef struct kith_numbering {
    kith_table table;
    KITH_VECTOR(kith_word_pair) keys;
} kith_numbering;

/* 0 if absent. */
uint32_t kith_numbering_find(const kith_numbering *numbering, uint64_t first, uint64_t second);

/* The pair's number, new or not; 0 when memory runs out. */
uint32_t kith_numbering_add(const kith_allocator *allocator, kith_numbering *numbering,
                            uint64_t first, uint64_t second);
void kith_numbering_release(const kith_allocator *allocator, kith_numbering *numbering);

#endif
