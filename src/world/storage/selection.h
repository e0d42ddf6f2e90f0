/* The storage interface's part for queries: the pages that can match some components. */
#ifndef KITH_WORLD_STORAGE_SELECTION_H
#define KITH_WORLD_STORAGE_SELECTION_H

#include "world/storage/archetype.h"
#include "world/world.h"

#include <kith/query.h>

/* In place of a column's offset. The handles are at 0, and a column is aligned. */
enum {
    KITH_OFFSET_ABSENT = 0,
    KITH_OFFSET_TAG = 1
};

/* A query's terms, and the pages that can match them. Bit n of each mask is for term n. */
typedef struct kith_selection {
    kith_component components[KITH_MAX_TERMS];
    uint32_t term_count;
    uint32_t all, none, any;
    uint32_t others; /* what the caller judges, such as relations and links */
    kith_disabled disabled;
    bool listed; /* its loops go through lists of entities */

    /* Private. Within an epoch, pages only ever join the end of the storage's list. */
    uint64_t epoch, type_epoch;
    uint32_t sparse;
    uint32_t sizes[KITH_MAX_TERMS];
    bool by_row; /* no page is taken whole */
    uint32_t pages_seen;
    KITH_VECTOR(uint32_t) matches; /* for each: its number, then each term's offset in its block */
    KITH_VECTOR(uint32_t) match_of_page; /* if sparse or listed: a position in those, from 1 */
} kith_selection;

void kith_selection_init(kith_selection *selection, const kith_term *terms, size_t count,
                         uint32_t others);

/* Gives back its memory; it starts over when it is next used. */
void kith_selection_forget(kith_world *world, kith_selection *selection);

/* The pages from that number on have gone, or are others now. */
void kith_selection_keep_pages(kith_selection *selection, uint32_t count);

size_t kith_selection_bytes(const kith_selection *selection);

/* Takes in the pages and types that have come or gone since. False when memory runs out. */
bool kith_selection_update(kith_world *world, kith_selection *selection);

/* Whether an entity with just those terms matches. */
static inline bool kith_selection_satisfied(const kith_selection *selection, uint32_t present) {
    return (present & selection->all) == selection->all && !(present & selection->none) &&
           (!selection->any || present & selection->any);
}

/* The terms whose components it has. */
static inline uint32_t kith_selection_terms_in(const kith_selection *selection,
                                               const kith_archetype *archetype) {
    uint32_t present = 0;
    for (uint32_t i = 0; i < selection->term_count; i++) {
        present |= (uint32_t)kith_archetype_has(archetype, selection->components[i]) << i;
    }
    return present;
}

/* The caller's terms, each given the benefit of the doubt. */
static inline uint32_t kith_selection_hoped_for(const kith_selection *selection) {
    return selection->others & ~selection->none;
}

#endif
