/* An archetype: the entities that have one set of data and tags, in contiguous columns. */
#ifndef KITH_WORLD_STORAGE_ARCHETYPE_H
#define KITH_WORLD_STORAGE_ARCHETYPE_H

#include "base/compiler.h"
#include "base/find.h"
#include "binding/component.h"

enum {
    KITH_KEYED_FROM = 10, /* components: fewer are searched in line */
    KITH_SHORTCUTS = 4
};

/* One component's column. A tag's has size 0 and points at the world's `nothing`. */
typedef struct kith_cells {
    char *data;
    uint32_t size;
    uint32_t component;
} kith_cells;

/* Where adding or removing a component led last time. */
typedef struct kith_shortcut {
    uint32_t component;
    uint16_t position; /* of its column, in whichever of the two has it */
    bool adds;
    struct kith_archetype *target;
} kith_shortcut;

typedef struct kith_archetype {
    kith_shortcut shortcuts[KITH_SHORTCUTS];
    uint64_t key; /* of the set: the sum of its components' hashes */
    bool needs_cleanup;

    /* While rows wait for a loop to end. */
    bool listed; /* in the world's list of unsettled archetypes */
    struct kith_archetype *next_unsettled;
    void *next_block; /* takes over then, since the columns cannot move before */
    uint32_t next_capacity;
    uint32_t expected;                     /* rows promised to entities on their way here */
    uint32_t disturbed_from, disturbed_to; /* the rows among which some have died or changed */

    uint32_t index; /* in the world's list, from 1 */
    uint32_t count, capacity;
    uint32_t data_count;   /* the columns with data come first, then the tags, each by component */
    kith_entity *entities; /* starts the one block that holds every column */
    const uint16_t *keyed; /* open addressing: positions from 1; NULL below KITH_KEYED_FROM */
    uint32_t keyed_mask;
    uint32_t component_count;
    uint8_t low_bytes[KITH_FIND_WIDTH]; /* without `keyed`: of each column's component */
    kith_cells columns[];
} kith_archetype;

static inline uint32_t kith_keyed_start(uint32_t component) {
    return (component * UINT32_C(0x9e3779b1)) >> 16;
}

/* NULL if the archetype lacks the component. */
static KITH_INLINE const kith_cells *kith_archetype_cells(const kith_archetype *archetype,
                                                          kith_component component) {
    if (!archetype->keyed) {
        /* No column before the first with the same low byte can be the one. */
        for (size_t i = kith_find_byte(archetype->low_bytes, (uint8_t)component.index);
             i < archetype->component_count; i++) {
            if (!KITH_UNLIKELY(archetype->columns[i].component != component.index)) {
                return &archetype->columns[i];
            }
        }
        return NULL;
    }
    for (uint32_t at = kith_keyed_start(component.index);; at++) {
        const size_t position = archetype->keyed[at & archetype->keyed_mask];
        if (!position) {
            return NULL;
        }
        if (archetype->columns[position - 1].component == component.index) {
            return &archetype->columns[position - 1];
        }
    }
}

/* The first step of that search alone, which nearly always finds a component that is there. */
static KITH_INLINE const kith_cells *kith_archetype_guess(const kith_archetype *archetype,
                                                          kith_component component) {
    const size_t position =
        archetype->keyed
            ? (size_t)archetype->keyed[kith_keyed_start(component.index) & archetype->keyed_mask] -
                  1
            : kith_find_byte(archetype->low_bytes, (uint8_t)component.index);
    return position < archetype->component_count &&
                   archetype->columns[position].component == component.index
               ? &archetype->columns[position]
               : NULL;
}

static inline char *kith_cell(const kith_cells *cells, size_t row) {
    return cells->data + row * cells->size;
}

/* The archetype of these distinct data and tags, in any order, made if it is new. This and the
 * next give NULL after reporting that memory ran out or a limit was passed. */
kith_archetype *kith_archetype_of(kith_world *world, const kith_component *components,
                                  size_t count);

/* The archetype with the component added if it is absent, or else removed. */
kith_archetype *kith_archetype_search_toggled(kith_world *world, kith_archetype *archetype,
                                              kith_component component);

static inline kith_archetype *kith_archetype_toggled(kith_world *world, kith_archetype *archetype,
                                                     kith_component component) {
    const kith_shortcut *shortcut = &archetype->shortcuts[component.index % KITH_SHORTCUTS];
    return shortcut->component == component.index
               ? shortcut->target
               : kith_archetype_search_toggled(world, archetype, component);
}

/* An archetype that no world lists, without rows, laid out by `table`. NULL when memory runs out.
 */
kith_archetype *kith_archetype_make(kith_world *world, const kith_component_table *table,
                                    const kith_component *components, size_t count);
void kith_archetype_release(kith_world *world, kith_archetype *archetype);

/* After component types have changed. One without rows takes on their new sizes. */
void kith_archetype_refresh(kith_world *world, kith_archetype *archetype);

/* Without its block. */
size_t kith_archetype_bytes(const kith_archetype *archetype);

#endif
