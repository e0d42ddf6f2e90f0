/* The inline part of kith_get and KITH_GET, which <kith/world.h> brings in. It is part of the
 * world's storage: nothing here is for a game to use, and any release may change it. */
#ifndef KITH_LOOKUP_H
#define KITH_LOOKUP_H

#include <kith/types.h>

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define KITH_LOOKUP_INLINE inline __attribute__((always_inline))
/* Such a definition serves only for inlining: any other use of its name is the library's. */
#define KITH_LOOKUP_EXTERN extern inline __attribute__((gnu_inline))
#define KITH_LOOKUP_FIND KITH_LOOKUP_EXTERN __attribute__((always_inline))
#define KITH_LOOKUP_LIKELY(condition) __builtin_expect(!!(condition), 1)
#else
#define KITH_LOOKUP_INLINE inline
#define KITH_LOOKUP_FIND static inline
#define KITH_LOOKUP_LIKELY(condition) (condition)
#endif

enum {
    KITH_LOOKUP_INDEX_BITS = 30,
    KITH_LOOKUP_CHUNK_BITS = 13,
    KITH_LOOKUP_ROW_BITS = 14,
    KITH_LOOKUP_PAGE_BITS = 24,
    KITH_LOOKUP_STATE_BITS = 4
};

#pragma pack(push, 4)
typedef struct kith_lookup_slot {
    uint64_t head; /* from the top: generation, state, page, row */
    uint32_t origin;
} kith_lookup_slot;
#pragma pack(pop)

/* Where one component's column starts in each page, as far as gets have found out. */
typedef struct kith_lookup_columns {
    char **by_page;
    uint32_t page_count;
    uint32_t size;
} kith_lookup_columns;

/* A world starts with this. */
typedef struct kith_lookup {
    void *const *slot_chunks;
    uint64_t tag;
    kith_lookup_columns *columns; /* by component */
    uint32_t slot_count, component_count;
} kith_lookup;

/* The component of a live entity, if it lies in a known column and is of that size, or for
 * SIZE_MAX of any. Otherwise NULL, and the library decides. Random gets wait on memory, and the
 * fewer instructions each has, the more of them can wait at once. */
KITH_LOOKUP_FIND void *kith_lookup_find(const kith_world *world, kith_entity entity,
                                        kith_component component, size_t size) {
    const kith_lookup *lookup = (const kith_lookup *)(const void *)world;
    const uint32_t index = (uint32_t)entity.bits & ((1U << KITH_LOOKUP_INDEX_BITS) - 1);
    if (!KITH_LOOKUP_LIKELY(world && index < lookup->slot_count &&
                            component.index < lookup->component_count)) {
        return NULL;
    }
    const kith_lookup_slot *chunk =
        (const kith_lookup_slot *)lookup->slot_chunks[index >> KITH_LOOKUP_CHUNK_BITS];
    const uint64_t head = chunk[index & ((1U << KITH_LOOKUP_CHUNK_BITS) - 1)].head;
    /* Another tag, another generation or any state but the usual one leaves bits above the page. */
    const uint64_t page =
        head >> KITH_LOOKUP_ROW_BITS ^
        (entity.bits ^ lookup->tag) >> KITH_LOOKUP_INDEX_BITS
                                           << (KITH_LOOKUP_STATE_BITS + KITH_LOOKUP_PAGE_BITS);
    const kith_lookup_columns *columns = &lookup->columns[component.index];
    if (!KITH_LOOKUP_LIKELY(page < columns->page_count &&
                            (size == SIZE_MAX || size == columns->size) &&
                            columns->by_page[page])) {
        return NULL;
    }
    return columns->by_page[page] + (size_t)(head & ((1U << KITH_LOOKUP_ROW_BITS) - 1)) *
                                        (size == SIZE_MAX ? columns->size : size);
}

/* The rest of a get, where kith_lookup_find gave NULL. */
KITH_API void *kith_lookup_search(kith_world *world, kith_entity entity, kith_component component,
                                  bool required);

#endif
