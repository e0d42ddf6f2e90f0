/* Sparse components. Each has a set: its entities and their values side by side, in chunks that
 * double and never move, and an index from entity to position.
 *
 * While deferring nothing in a set moves. New entries go behind the settled ones, and those that go
 * are only listed, to be taken out at the end. */
#ifndef KITH_WORLD_STORAGE_SPARSE_H
#define KITH_WORLD_STORAGE_SPARSE_H

#include "base/copy.h"
#include "world/storage/archetype.h"
#include "world/storage/slots.h"

enum {
    KITH_SPARSE_FIRST_BITS = 4,
    KITH_SPARSE_CHUNKS = KITH_INDEX_BITS - KITH_SPARSE_FIRST_BITS + 1,
    KITH_SPARSE_PAGE_BITS = 10,
    KITH_SPARSE_PAGE = 1 << KITH_SPARSE_PAGE_BITS
};

/* An entry of the index is a position above these two bits, or 0. */
enum {
    KITH_SPARSE_PRESENT = 1,
    KITH_SPARSE_LISTED = 2,
    KITH_SPARSE_FLAG_BITS = 2
};

struct kith_sparse_set {
    KITH_VECTOR(uint32_t *) index; /* in pages, NULL until needed */
    uint32_t count, capacity;
    uint32_t size;
    kith_component component;
    const kith_component_type *moving; /* its type, if that has a move hook */
    uint32_t serial;                   /* sets are numbered as they are made */
    bool needs_cleanup;
    bool outdated;
    bool touched;          /* by this deferring */
    uint32_t settled;      /* if touched: its count before that */
    uint32_t first_listed; /* a position plus 1 */
    uint32_t expected;     /* positions promised to images */
    uint32_t covered;      /* the index has all its pages before this one */
    /* Each has the values, the handles, and for each listed position the next one. */
    char *chunks[KITH_SPARSE_CHUNKS];
    kith_sparse_set *next_in_bucket, *next_touched;
    kith_sparse_set *older; /* the outdated one whose place it takes */
};

/* The entries at one position, and how many follow it in memory, itself included. */
typedef struct kith_sparse_row {
    char *value;
    kith_entity *entity;
    uint32_t *next_listed;
    uint32_t neighbours;
} kith_sparse_row;

static KITH_INLINE kith_sparse_row kith_sparse_at(const kith_sparse_set *set, uint32_t position) {
    KITH_ASSERT(position < set->capacity);
    const uint32_t shifted = position + (1U << KITH_SPARSE_FIRST_BITS);
    const uint32_t bit = kith_highest_bit(shifted);
    const size_t row = shifted ^ 1U << bit;
    char *values = set->chunks[bit - KITH_SPARSE_FIRST_BITS];
    kith_entity *entities = (kith_entity *)(void *)(values + ((size_t)set->size << bit));
    return (kith_sparse_row){values + row * set->size, entities + row,
                             (uint32_t *)(void *)(entities + ((size_t)1 << bit)) + row,
                             (1U << bit) - (uint32_t)row};
}

/* NULL if the index has no page for the entity. */
static KITH_INLINE uint32_t *kith_sparse_entry(const kith_sparse_set *set, kith_entity entity) {
    const uint32_t page = kith_entity_index(entity) >> KITH_SPARSE_PAGE_BITS;
    uint32_t *entries = page < set->index.count ? set->index.items[page] : NULL;
    return entries ? entries + (kith_entity_index(entity) & (KITH_SPARSE_PAGE - 1)) : NULL;
}

static KITH_INLINE uint32_t kith_sparse_read(const kith_sparse_set *set, kith_entity entity) {
    const uint32_t *entry = kith_sparse_entry(set, entity);
    return entry ? *entry : 0;
}

/* Of an entry that is not 0. */
static KITH_INLINE char *kith_sparse_value(const kith_world *world, const kith_sparse_set *set,
                                           uint32_t entry) {
    return set->size ? kith_sparse_at(set, entry >> KITH_SPARSE_FLAG_BITS).value : world->nothing;
}

/* How many entries it had when deferring began. */
static inline uint32_t kith_sparse_settled(const kith_sparse_set *set) {
    return set->touched ? set->settled : set->count;
}

/* NULL for a component that is not sparse, or that no entity has had. */
static KITH_INLINE kith_sparse_set *kith_sparse_set_of(const kith_storage *storage,
                                                       kith_component component) {
    const kith_holders *holders = kith_holders_of(storage, component);
    return holders ? holders->sparse : NULL;
}

/* The bit of a slot's origin for the component's bucket. */
static inline uint32_t kith_sparse_bit(kith_component component) {
    return 1U << (KITH_ORIGIN_BITS + component.index % KITH_SPARSE_BUCKETS);
}

/* The set that has the entity now, or NULL. */
static inline kith_sparse_set *kith_sparse_holding(const kith_storage *storage, kith_entity entity,
                                                   kith_component component) {
    kith_sparse_set *set = kith_sparse_set_of(storage, component);
    while (set && !(kith_sparse_read(set, entity) & KITH_SPARSE_PRESENT)) {
        set = set->older;
    }
    return set;
}

/* Walks the sets that have an entity, whose slot has that origin: start from NULL, and end at NULL.
 */
kith_sparse_set *kith_sparse_next(const kith_storage *storage, kith_entity entity, uint32_t origin,
                                  const kith_sparse_set *previous);

/* The set for new values of a sparse component, made if need be. NULL when memory runs out, as the
 * next three then give false. */
kith_sparse_set *kith_sparse_ensure(kith_world *world, kith_component component);

/* Makes room for that many entries beyond those that it has and expects. */
bool kith_sparse_reserve(kith_world *world, kith_sparse_set *set, size_t extra);

/* Gives the index room for one entity, or for all that have a slot reserved. */
bool kith_sparse_cover(kith_world *world, kith_sparse_set *set, uint32_t entity_index);
bool kith_sparse_cover_all(kith_world *world, kith_sparse_set *set);

/* A new last entry, for which there is room, while not deferring. Gives its value. */
static KITH_INLINE char *kith_sparse_push(kith_sparse_set *set, kith_slot *slot, kith_entity entity,
                                          uint32_t *entry) {
    KITH_ASSERT(!*entry);
    const kith_sparse_row row = kith_sparse_at(set, set->count);
    *entry = set->count++ << KITH_SPARSE_FLAG_BITS | KITH_SPARSE_PRESENT;
    *row.entity = entity;
    slot->origin |= kith_sparse_bit(set->component);
    return row.value;
}

/* Fills the gap at a position with the last entry, while not deferring. */
static KITH_INLINE void kith_sparse_fill(kith_sparse_set *set, uint32_t position) {
    if (position != --set->count) {
        const kith_sparse_row gap = kith_sparse_at(set, position);
        const kith_sparse_row last = kith_sparse_at(set, set->count);
        *gap.entity = *last.entity;
        uint32_t *entry = kith_sparse_entry(set, *last.entity);
        *entry = position << KITH_SPARSE_FLAG_BITS | KITH_SPARSE_PRESENT;
        if (set->size && KITH_UNLIKELY(set->moving)) {
            kith_component_move(set->moving, gap.value, last.value);
        } else if (set->size) {
            kith_copy(gap.value, last.value, set->size);
        }
    }
}

/* While deferring: gives the entity an entry that is not present, unless it has one. Returns its
 * value, or NULL when memory runs out. */
char *kith_sparse_prepare(kith_world *world, kith_sparse_set *set, kith_entity entity);

/* While deferring, of an entity with an entry. */
void kith_sparse_mark(kith_storage *storage, kith_sparse_set *set, kith_entity entity,
                      bool present);

/* Takes an entity that is going out of all sets. Needs no memory. */
void kith_sparse_drop(kith_storage *storage, kith_entity entity, uint32_t origin);

/* When deferring has ended. */
void kith_sparse_settle(kith_storage *storage);

/* Drops the outdated sets, which are empty. */
void kith_sparse_sweep(kith_world *world);

void kith_sparse_shrink(kith_world *world, kith_sparse_set *set);
void kith_sparse_measure(const kith_sparse_set *set, kith_world_stats *stats);

/* Walks all sets. */
kith_sparse_set *kith_sparse_after(const kith_storage *storage,
                                   const kith_sparse_set *previous_or_null);

#endif
