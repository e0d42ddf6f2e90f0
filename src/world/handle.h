/* The bits of a kith_entity. From the top: 12 of world tag, 22 of generation, 30 of index. */
#ifndef KITH_WORLD_HANDLE_H
#define KITH_WORLD_HANDLE_H

#include <kith/types.h>

enum {
    KITH_INDEX_BITS = 30,
    KITH_GENERATION_BITS = 22,
    KITH_TAG_SHIFT = KITH_INDEX_BITS + KITH_GENERATION_BITS,
    KITH_MAX_ENTITIES = 1 << KITH_INDEX_BITS,
    KITH_LAST_GENERATION = (1 << KITH_GENERATION_BITS) - 1
};

/* Live entities have distinct ones, below kith_storage_limit, so they can index an array. */
static inline uint32_t kith_entity_index(kith_entity entity) {
    return (uint32_t)entity.bits & (KITH_MAX_ENTITIES - 1);
}

static inline uint32_t kith_entity_generation(kith_entity entity) {
    return (uint32_t)(entity.bits >> KITH_INDEX_BITS) & KITH_LAST_GENERATION;
}

static inline kith_entity kith_entity_of(uint64_t tag, uint32_t generation, uint32_t index) {
    return (kith_entity){tag | (uint64_t)generation << KITH_INDEX_BITS | index};
}

#endif
