/* The storage interface's part for queries: runs of the entities that have some components. */
#ifndef KITH_WORLD_STORAGE_SELECTION_H
#define KITH_WORLD_STORAGE_SELECTION_H

#include "world/world.h"

#include <kith/query.h>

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

/* Sets a loop's cursor to its start. */
kith_status kith_selection_begin(kith_world *world, kith_selection *selection, kith_rows *rows);

/* Fills in the next run, but for the columns of `others`, which are NULL. */
bool kith_selection_next(const kith_world *world, const kith_selection *selection, kith_rows *rows);

/* Whether a loop visits the entity now: it is alive, it matches, and its row is where a match can
 * be. `present` says which of the others it has. */
bool kith_selection_visits(const kith_world *world, const kith_selection *selection,
                           kith_entity entity, uint32_t present);

/* Fills in a run of one entity, which a loop visits. */
void kith_selection_run_from(const kith_world *world, const kith_selection *selection,
                             kith_entity first, kith_rows *rows);

/* Whether an entity that a loop has handed out is sure to be as it was then. */
bool kith_selection_is_untouched(const kith_world *world, const kith_selection *selection,
                                 kith_entity entity);

/* For a listed one: fills in a run of as many of the entities, from the first on, as make one and
 * are sure to be as they were when deferring began. Gives their number, which may be 0. */
size_t kith_selection_run_listed(const kith_world *world, const kith_selection *selection,
                                 const kith_entity *entities, size_t count, kith_rows *rows);

/* For a listed one: adds the entities with either flag that a loop may visit, by index. Sparse
 * terms and the others are the caller's to check. False when memory runs out. */
bool kith_selection_list_flagged(const kith_world *world, const kith_selection *selection,
                                 const kith_flags *flags, kith_entities *out);

/* Whether a loop that has begun has to look at more than so many entities. */
bool kith_selection_exceeds(const kith_world *world, const kith_selection *selection,
                            const kith_rows *rows, size_t count);

/* Sorts live entities as a loop that has begun would come to them. */
uint64_t kith_selection_rank(const kith_world *world, const kith_rows *rows, kith_entity entity);

#endif
