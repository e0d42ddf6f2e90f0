/* The slot that each handle points at: whether its entity lives, and where. */
#ifndef KITH_WORLD_STORAGE_SLOTS_H
#define KITH_WORLD_STORAGE_SLOTS_H

#include "base/assert.h"
#include "world/world.h"

enum {
    KITH_ROW_BITS = KITH_LOOKUP_ROW_BITS,
    KITH_PAGE_BITS = KITH_LOOKUP_PAGE_BITS,
    KITH_STATE_SHIFT = KITH_ROW_BITS + KITH_PAGE_BITS,
    KITH_STATE_BITS = KITH_LOOKUP_STATE_BITS,
    KITH_GENERATION_SHIFT = KITH_STATE_SHIFT + KITH_STATE_BITS,
    KITH_ORIGIN_BITS = 24
};

_Static_assert((int)KITH_LOOKUP_INDEX_BITS == KITH_INDEX_BITS &&
                   (int)KITH_LOOKUP_CHUNK_BITS == KITH_CHUNK_BITS &&
                   KITH_GENERATION_SHIFT + KITH_GENERATION_BITS == 64,
               "the inline get reads the slots");

/* The state says what the slot's number means. */
typedef enum kith_slot_state {
    KITH_SLOT_SETTLED = 0, /* alive: its address */
    KITH_SLOT_WAITING = 1, /* alive, and changed while deferring: its position in `waiting` */
    KITH_SLOT_PENDING = 2, /* joined with one of those two: not alive yet */
    KITH_SLOT_DEAD = 4,    /* died while deferring: the address to remove */
    KITH_SLOT_GONE = 5,    /* dead and without a row, until it is forgotten */
    KITH_SLOT_FREE = 6,    /* the next free slot */
    KITH_SLOT_RETIRED = 7  /* its generation is used up */
} kith_slot_state;

/* With the handle in its page, an entity costs 20 bytes. The head ends in a number. The origin is a
 * StaticDataID, and above it a bit for each bucket of sparse sets that may have the entity; in a
 * dead slot it is the next dead one. */
typedef kith_lookup_slot kith_slot;

static KITH_INLINE kith_slot *kith_slot_at(const kith_storage *storage, uint32_t index) {
    KITH_ASSERT(index < storage->slots.capacity);
    return kith_chunks_item(&storage->slots, sizeof(kith_slot), index);
}

static KITH_INLINE kith_slot *kith_slot_of(const kith_storage *storage, kith_entity entity) {
    return kith_slot_at(storage, kith_entity_index(entity));
}

static inline uint32_t kith_slot_generation(const kith_slot *slot) {
    return (uint32_t)(slot->head >> KITH_GENERATION_SHIFT);
}

static inline kith_slot_state kith_state_of(const kith_slot *slot) {
    return (kith_slot_state)(slot->head >> KITH_STATE_SHIFT & ((1U << KITH_STATE_BITS) - 1));
}

static inline bool kith_slot_waits(const kith_slot *slot) {
    KITH_ASSERT(kith_state_of(slot) < KITH_SLOT_DEAD);
    return (kith_state_of(slot) & KITH_SLOT_WAITING) != 0;
}

static inline uint64_t kith_slot_number(const kith_slot *slot) {
    return slot->head & ((UINT64_C(1) << KITH_STATE_SHIFT) - 1);
}

static inline kith_address kith_slot_address(const kith_slot *slot) {
    return (kith_address){kith_slot_number(slot)};
}

static inline uint64_t kith_slot_head(uint32_t generation, uint32_t state, uint64_t number) {
    return (uint64_t)generation << KITH_GENERATION_SHIFT | (uint64_t)state << KITH_STATE_SHIFT |
           number;
}

static inline void kith_slot_set(kith_slot *slot, uint32_t state, uint64_t number) {
    slot->head = kith_slot_head(kith_slot_generation(slot), state, number);
}

/* The slot of a live entity of this world, or NULL. */
static KITH_INLINE kith_slot *kith_live_slot(const kith_world *world, kith_entity entity) {
    const uint32_t index = kith_entity_index(entity);
    if (KITH_UNLIKELY(!world || index >= world->storage.lookup.slot_count)) {
        return NULL;
    }
    kith_slot *slot = kith_slot_at(&world->storage, index);
    /* One comparison for the tag, the generation and all of the state but its lowest bit. */
    const uint64_t expected = (entity.bits ^ world->tag) >> KITH_INDEX_BITS
                                                                << (KITH_STATE_BITS - 1);
    return slot->head >> (KITH_STATE_SHIFT + 1) == expected ? slot : NULL;
}

static inline bool kith_slots_spare(const kith_storage *storage, size_t count) {
    return storage->free_count + (storage->slots.capacity - storage->lookup.slot_count) >= count;
}

/* Makes room, so that `count` slots can be taken. Reports its failure. */
kith_status kith_slots_grow(kith_world *world, size_t count, bool exact);

static KITH_INLINE kith_entity kith_slot_take(kith_world *world, kith_static_id origin,
                                              uint32_t state, uint64_t number) {
    kith_storage *storage = &world->storage;
    KITH_ASSERT(kith_slots_spare(storage, 1));
    const uint32_t index = storage->free_count ? storage->first_free : storage->lookup.slot_count;
    kith_slot *slot = kith_slot_at(storage, index);
    uint32_t generation = storage->first_generation;
    if (storage->free_count) {
        KITH_ASSERT(kith_state_of(slot) == KITH_SLOT_FREE);
        storage->free_count--;
        generation = kith_slot_generation(slot);
        storage->first_free = (uint32_t)kith_slot_number(slot);
        KITH_PREFETCH(kith_slot_at(storage, storage->first_free));
    } else {
        storage->lookup.slot_count++;
    }
    *slot = (kith_slot){kith_slot_head(generation, state, number), origin.index};
    const kith_entity entity = kith_entity_of(world->tag, generation, index);
    kith_news_add(&world->news, entity);
    return entity;
}

/* Ends the handle for good. */
static KITH_INLINE void kith_slot_free(kith_storage *storage, kith_slot *slot, uint32_t index) {
    const uint32_t generation = kith_slot_generation(slot);
    if (KITH_UNLIKELY(generation == KITH_LAST_GENERATION)) {
        kith_slot_set(slot, KITH_SLOT_RETIRED, 0);
        return;
    }
    slot->head = kith_slot_head(generation + 1, KITH_SLOT_FREE, storage->first_free);
    storage->first_free = index;
    storage->free_count++;
}

/* Taking many reserved slots, for one stretch of rows after another. */
typedef struct kith_slot_batch {
    kith_static_id origin;
    bool scanning; /* it passes over all the slots, and lists the free ones anew at the end */
    uint32_t scanned;
} kith_slot_batch;

kith_slot_batch kith_slot_batch_begin(const kith_storage *storage, kith_static_id origin,
                                      size_t count);
void kith_slot_batch_take(kith_world *world, kith_slot_batch *batch, kith_address first,
                          kith_entity *out, uint32_t count);
void kith_slot_batch_end(kith_storage *storage, const kith_slot_batch *batch);

/* Gives back the free slots at the end, and lists the others in order. */
void kith_slots_shrink(kith_world *world);

#endif
