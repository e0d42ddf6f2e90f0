/* An array that grows a chunk at a time, so that no growth copies more than one chunk. Only the
 * items of a last chunk that is not whole ever move. Valid when zeroed. */
#ifndef KITH_BASE_CHUNKS_H
#define KITH_BASE_CHUNKS_H

#include "base/compiler.h"
#include "base/tape.h"

enum {
    KITH_CHUNK_BITS = 13,
    KITH_CHUNK_ITEMS = 1 << KITH_CHUNK_BITS
};

typedef struct kith_chunks {
    KITH_VECTOR(void *) list;
    size_t capacity; /* in items */
} kith_chunks;

static KITH_INLINE void *kith_chunks_item(const kith_chunks *chunks, size_t item_size,
                                          uint32_t index) {
    return (char *)chunks->list.items[index >> KITH_CHUNK_BITS] +
           (size_t)(index & (KITH_CHUNK_ITEMS - 1)) * item_size;
}

/* Gives it room for exactly that many, keeping the items that fit. New ones are zeroed if `zeroed`.
 * On failure it has the room that it had. */
bool kith_chunks_resize(const kith_allocator *allocator, kith_chunks *chunks, size_t item_size,
                        size_t capacity, bool zeroed);

/* The capacity to grow to for `needed` items: twice as much at first, and then whole chunks. */
size_t kith_chunks_roomy(const kith_chunks *chunks, size_t needed);

/* The first `count` items, for which it has room. */
void kith_chunks_write(const kith_chunks *chunks, size_t item_size, size_t count, kith_tape *tape);
void kith_chunks_read(const kith_chunks *chunks, size_t item_size, size_t count, kith_tape *tape);

void kith_chunks_release(const kith_allocator *allocator, kith_chunks *chunks);

#endif
