/* Keeps one copy of each distinct run of bytes, at an address that never changes. */
#ifndef KITH_REGISTRY_INTERNER_H
#define KITH_REGISTRY_INTERNER_H

#include "base/arena.h"
#include "base/os/thread.h"

/* Stands in the arena just before its bytes. */
typedef struct kith_interned {
    uint32_t hash, size;
} kith_interned;

typedef struct kith_interner {
    kith_mutex mutex;
    kith_arena arena;
    /* Open addressing. A load brings mostly new values, and learns that one is new from the tags
     * alone, which stay in the cache long after the entries have outgrown it. */
    const kith_interned **entries; /* unwritten where the tag is 0 */
    uint8_t *tags;                 /* 0, or a little of the entry's hash; in the same block */
    size_t count, capacity;
} kith_interner;

/* The allocator must outlast the interner. */
void kith_interner_init(kith_interner *interner, const kith_allocator *allocator);
void kith_interner_release(kith_interner *interner);

/* The copy is aligned to 8 and followed by a zero byte, so text comes back terminated. Any thread.
 * NULL when memory runs out. */
const void *kith_intern(kith_interner *interner, const void *bytes, size_t size);

enum {
    KITH_BATCH_SIZE = 16
};

typedef struct kith_batch {
    const void *pieces[KITH_BATCH_SIZE];
    uint32_t sizes[KITH_BATCH_SIZE];
    size_t count;
} kith_batch;

/* Replaces each piece by its copy, and is quicker than a call for each. False when memory runs
 * out, which leaves the pieces of no use. */
bool kith_intern_batch(kith_interner *interner, kith_batch *batch);

/* Makes room for `count` more if memory allows. */
void kith_interner_expect(kith_interner *interner, size_t count);

#endif
