/* An archetype: one set of data and tags, and where each has its column. */
#ifndef KITH_WORLD_STORAGE_ARCHETYPE_H
#define KITH_WORLD_STORAGE_ARCHETYPE_H

#include "base/find.h"
#include "world/world.h"

enum {

    KITH_KEYED_FROM = 10, /* components: fewer are searched in line */
    KITH_SHORTCUTS = 4,
    KITH_NO_COLUMN = UINT16_MAX
};

typedef struct kith_column_type {
    uint32_t size; /* 0 for a tag, which takes no room */
    kith_component component;
} kith_column_type;

/* Where adding or removing a component led last time. */
typedef struct kith_shortcut {
    kith_component component;
    uint16_t column; /* in whichever of the two has it */
    bool adds;
    kith_archetype *target;
} kith_shortcut;

struct kith_archetype {
    kith_shortcut shortcuts[KITH_SHORTCUTS];
    uint64_t key; /* of the set: the sum of its components' hashes */
    uint32_t index;
    uint32_t row_size; /* with the handle */
    /* Pages: those up to `last_with_block` have blocks, and those before `tail` are full. */
    uint32_t first, last_with_block;
    uint32_t expected; /* rows promised to entities on their way here */
    bool outdated;     /* its layout is not its components' any more, so nothing finds it */
    bool imaged;       /* an image may point at it, so it stays though empty */
    bool reserved;     /* the game asked for room in it, so its pages stay too */
    bool needs_cleanup;
    bool careful; /* moving a row takes more than its bytes: a move hook, or a page that may hide */
    bool watched; /* it has a component whose changes are wanted */

    uint32_t tail;
    uint32_t count, capacity; /* of all its pages */
    uint16_t data_count;      /* the columns with data come first, then the tags, each by index */
    uint16_t component_count;
    const uint16_t *keyed; /* open addressing: columns from 1; NULL below KITH_KEYED_FROM */
    uint32_t keyed_mask;
    uint8_t low_bytes[KITH_FIND_WIDTH]; /* without `keyed`: of each column's component */
    kith_column_type columns[];
};

static inline uint32_t kith_keyed_start(kith_component component) {
    return (component.index * UINT32_C(0x9e3779b1)) >> 16;
}

/* KITH_NO_COLUMN if the archetype lacks the component. */
static KITH_INLINE uint32_t kith_column_of(const kith_archetype *archetype,
                                           kith_component component) {
    if (!archetype->keyed) {
        /* No column before the first with the same low byte can be the one. */
        for (size_t i = kith_find_byte(archetype->low_bytes, (uint8_t)component.index);
             i < archetype->component_count; i++) {
            if (!KITH_UNLIKELY(archetype->columns[i].component.index != component.index)) {
                return (uint32_t)i;
            }
        }
        return KITH_NO_COLUMN;
    }
    for (uint32_t at = kith_keyed_start(component);; at++) {
        const uint32_t position = archetype->keyed[at & archetype->keyed_mask];
        if (!position) {
            return KITH_NO_COLUMN;
        }
        if (archetype->columns[position - 1].component.index == component.index) {
            return position - 1;
        }
    }
}

static inline bool kith_archetype_has(const kith_archetype *archetype, kith_component component) {
    return kith_column_of(archetype, component) != KITH_NO_COLUMN;
}

/* NULL if nothing has ever stored the component. */
static inline kith_holders *kith_holders_of(const kith_storage *storage, kith_component component) {
    return component.index < storage->holders.count ? &storage->holders.items[component.index]
                                                    : NULL;
}

/* The same, made if need be; NULL when memory runs out. */
kith_holders *kith_holders_ensure(kith_world *world, kith_component component);

/* A row goes from that archetype to another, for the sake of a column that one of them has. */
static inline void kith_count_move(const kith_storage *storage, const kith_archetype *from,
                                   kith_component component) {
    KITH_ASSERT(component.index < storage->holders.count);
    storage->holders.items[component.index].moves++;
    storage->holders.items[component.index].moved_bytes += from->row_size;
}

/* Walks those that have the component, newest first: start from NULL, and end at NULL. */
kith_archetype *kith_next_holder(const kith_storage *storage, kith_component component,
                                 const kith_archetype *previous);

/* Puts it at the end of the storage's list, and in the indexes, which have room. */
void kith_archetype_enlist(kith_storage *storage, kith_archetype *archetype);

/* Reports that an entity would have too many components. */
kith_status kith_too_many_components(kith_world *world);

/* The archetype of these distinct data and tags, none of them sparse, in any order, made if it is
 * new. NULL after reporting that memory ran out or a limit was passed. */
kith_archetype *kith_archetype_of(kith_world *world, const kith_component *components,
                                  size_t count);

/* The way to the archetype with the component added if it is absent, or else removed. NULL if that
 * archetype does not exist yet. */
const kith_shortcut *kith_shortcut_search(const kith_storage *storage, kith_archetype *archetype,
                                          kith_component component);

static inline const kith_shortcut *kith_shortcut_find(const kith_storage *storage,
                                                      kith_archetype *archetype,
                                                      kith_component component) {
    const kith_shortcut *known = &archetype->shortcuts[component.index % KITH_SHORTCUTS];
    return known->component.index == component.index
               ? known
               : kith_shortcut_search(storage, archetype, component);
}

/* After component types have changed. One whose columns do not fit them now is outdated. */
void kith_archetype_refresh(kith_storage *storage, kith_archetype *archetype);

/* Without its pages. */
size_t kith_archetype_bytes(const kith_archetype *archetype);

#endif
