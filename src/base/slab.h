/* Equal items that keep their number while others come and go, and lists threaded through them.
 * Numbers start at 1. Items move when the slab grows, so keep numbers rather than pointers. */
#ifndef KITH_BASE_SLAB_H
#define KITH_BASE_SLAB_H

#include "base/memory.h"

#include <string.h>

/* Valid when zeroed but for `item_size`, which is at least 4. A free item is zero but for its
 * first four bytes, which name the next free one. */
typedef struct kith_slab {
    char *items;
    size_t count, capacity; /* of items, free ones included */
    size_t item_size;
    size_t used;
    uint32_t first_free;
} kith_slab;

static inline void *kith_slab_item(const kith_slab *slab, uint32_t number) {
    KITH_ASSERT(number > 0 && number <= slab->count);
    return slab->items + (size_t)(number - 1) * slab->item_size;
}

/* Makes room, so that `extra` more can be taken without failing. */
bool kith_slab_grow(const kith_allocator *allocator, kith_slab *slab, size_t extra);

static inline bool kith_slab_reserve(const kith_allocator *allocator, kith_slab *slab,
                                     size_t extra) {
    return slab->capacity - slab->used >= extra || kith_slab_grow(allocator, slab, extra);
}

/* Needs reserved room. The caller fills the whole item. */
static inline uint32_t kith_slab_take(kith_slab *slab) {
    KITH_ASSERT(slab->used < slab->capacity);
    const uint32_t number = slab->first_free;
    slab->used++;
    if (!number) {
        return (uint32_t)++slab->count;
    }
    memcpy(&slab->first_free, kith_slab_item(slab, number), sizeof slab->first_free);
    return number;
}

/* The caller has zeroed the item. */
static inline void kith_slab_give(kith_slab *slab, uint32_t number) {
    KITH_ASSERT(slab->used > 0);
    memcpy(kith_slab_item(slab, number), &slab->first_free, sizeof slab->first_free);
    slab->first_free = number;
    if (--slab->used == 0) {
        slab->count = slab->first_free = 0; /* so the next ones are neighbours again */
    }
}

/* Gives back what lies behind the last item in use, if memory allows. */
void kith_slab_shrink(const kith_allocator *allocator, kith_slab *slab);
void kith_slab_release(const kith_allocator *allocator, kith_slab *slab);

/* An item's place in a list. The first item's `previous` is the last; the last has no `next`. */
typedef struct kith_chain {
    uint32_t next, previous;
} kith_chain;

static inline kith_chain *kith_chain_of(const kith_slab *slab, size_t offset, uint32_t number) {
    return (kith_chain *)(void *)((char *)kith_slab_item(slab, number) + offset);
}

/* `offset` is that of the chain within the item. */
static inline void kith_chain_append(const kith_slab *slab, size_t offset, uint32_t *first,
                                     uint32_t number) {
    kith_chain *chain = kith_chain_of(slab, offset, number);
    if (!*first) {
        *chain = (kith_chain){0, number};
        *first = number;
        return;
    }
    kith_chain *head = kith_chain_of(slab, offset, *first);
    *chain = (kith_chain){0, head->previous};
    kith_chain_of(slab, offset, head->previous)->next = number;
    head->previous = number;
}

/* Puts it ahead of `next`, which is in the list. */
static inline void kith_chain_insert(const kith_slab *slab, size_t offset, uint32_t *first,
                                     uint32_t number, uint32_t next) {
    kith_chain *after = kith_chain_of(slab, offset, next);
    *kith_chain_of(slab, offset, number) = (kith_chain){next, after->previous};
    *(*first == next ? first : &kith_chain_of(slab, offset, after->previous)->next) = number;
    after->previous = number;
}

static inline void kith_chain_remove(const kith_slab *slab, size_t offset, uint32_t *first,
                                     uint32_t number) {
    KITH_ASSERT(*first);
    const kith_chain chain = *kith_chain_of(slab, offset, number);
    kith_chain_of(slab, offset, chain.next ? chain.next : *first)->previous = chain.previous;
    if (*first == number) {
        *first = chain.next;
    } else {
        kith_chain_of(slab, offset, chain.previous)->next = chain.next;
    }
}

#endif
