/* Pieces of memory laid one after another in a block, and found again in the same order. Writing
 * to a tape without a block measures the block that it needs. */
#ifndef KITH_BASE_TAPE_H
#define KITH_BASE_TAPE_H

#include "base/memory.h"

#include <string.h>

typedef struct kith_tape {
    char *block;
    size_t position;
} kith_tape;

/* The next piece, to read or to write; NULL while measuring. */
static inline void *kith_tape_next(kith_tape *tape, size_t size) {
    const size_t start = tape->position;
    tape->position += kith_align_up(size, KITH_PLAIN_ALIGN);
    return tape->block ? tape->block + start : NULL;
}

static inline void kith_tape_write(kith_tape *tape, const void *bytes, size_t size) {
    void *piece = kith_tape_next(tape, size);
    if (piece && size) {
        memcpy(piece, bytes, size);
    }
}

static inline void kith_tape_read(kith_tape *tape, void *bytes, size_t size) {
    const void *piece = kith_tape_next(tape, size);
    if (piece && size) {
        memcpy(bytes, piece, size);
    }
}

#endif
