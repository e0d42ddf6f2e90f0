/* Handles, and the slot that each one points at. */
#ifndef KITH_WORLD_STORAGE_SLOT_H
#define KITH_WORLD_STORAGE_SLOT_H

#include <kith/types.h>

/* A handle, from the top: 12 bits of world tag, 22 of generation, 30 of index. */
enum {
    KITH_INDEX_BITS = 30,
    KITH_GENERATION_BITS = 22,
    KITH_TAG_SHIFT = KITH_INDEX_BITS + KITH_GENERATION_BITS,
    KITH_MAX_ENTITIES = 1 << KITH_INDEX_BITS,
    KITH_LAST_GENERATION = (1 << KITH_GENERATION_BITS) - 1,
    KITH_ARCHETYPE_BITS = 18,
    KITH_MAX_ARCHETYPES = 1 << KITH_ARCHETYPE_BITS,
    KITH_GENERATION_SHIFT = 64 - KITH_GENERATION_BITS
};

/* The state says what the slot's number means. */
typedef enum kith_slot_state {
    KITH_SLOT_SETTLED, /* alive: its row */
    KITH_SLOT_WAITING, /* alive, but changed inside a loop: its place in the world's `waiting` */
    KITH_SLOT_DEAD,    /* dead, and not yet free: after a death in a loop, the row to remove */
    KITH_SLOT_FREE     /* the next free slot; while pending, as for one of the first two */
} kith_slot_state;

/* With the handle in the entity column, an entity costs 20 bytes. */
#pragma pack(push, 4)
typedef struct kith_slot {
    /* From the top: 22 bits of generation, 24 of StaticDataID, 18 of archetype. A doomed slot has
     * the next doomed one in place of the first two; its generation is in the entity column. */
    uint64_t identity;
    uint32_t place; /* 2 bits of state, 30 of number */
} kith_slot;
#pragma pack(pop)

static inline uint32_t kith_entity_index(kith_entity entity) {
    return (uint32_t)entity.bits & (KITH_MAX_ENTITIES - 1);
}

static inline uint32_t kith_entity_generation(kith_entity entity) {
    return (uint32_t)(entity.bits >> KITH_INDEX_BITS) & KITH_LAST_GENERATION;
}

static inline kith_slot_state kith_state_of(const kith_slot *slot) {
    return (kith_slot_state)(slot->place >> KITH_INDEX_BITS);
}

static inline uint32_t kith_slot_number(const kith_slot *slot) {
    return slot->place & (KITH_MAX_ENTITIES - 1);
}

static inline uint32_t kith_packed_place(kith_slot_state state, uint32_t number) {
    return (uint32_t)state << KITH_INDEX_BITS | number;
}

static inline void kith_slot_place(kith_slot *slot, kith_slot_state state, uint32_t number) {
    slot->place = kith_packed_place(state, number);
}

static inline uint32_t kith_slot_generation(const kith_slot *slot) {
    return (uint32_t)(slot->identity >> KITH_GENERATION_SHIFT);
}

static inline uint32_t kith_slot_archetype(const kith_slot *slot) {
    return (uint32_t)slot->identity & (KITH_MAX_ARCHETYPES - 1);
}

static inline kith_static_id kith_slot_origin(const kith_slot *slot) {
    return (kith_static_id){(uint32_t)(slot->identity << KITH_GENERATION_BITS >>
                                       (KITH_GENERATION_BITS + KITH_ARCHETYPE_BITS))};
}

static inline uint64_t kith_identity(uint32_t generation, kith_static_id origin,
                                     uint32_t archetype) {
    return (uint64_t)generation << KITH_GENERATION_SHIFT |
           (uint64_t)origin.index << KITH_ARCHETYPE_BITS | archetype;
}

static inline void kith_slot_set_archetype(kith_slot *slot, uint32_t archetype) {
    slot->identity = (slot->identity & ~(uint64_t)(KITH_MAX_ARCHETYPES - 1)) | archetype;
}

static inline void kith_slot_set_origin(kith_slot *slot, kith_static_id origin) {
    slot->identity = kith_identity(kith_slot_generation(slot), origin, kith_slot_archetype(slot));
}

#endif
