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
    uint32_t others; /* relations and links, which the caller judges */

    /* Private. Within an epoch, pages only ever join the end of the storage's list. */
    uint64_t epoch;
    uint32_t pages_seen;
    KITH_VECTOR(uint32_t) matches; /* for each: its number, then each term's offset in its block */
} kith_selection;

void kith_selection_init(kith_selection *selection, const kith_term *terms, size_t count,
                         uint32_t others);

/* Gives back its memory; it starts over when it is next used. */
void kith_selection_forget(kith_world *world, kith_selection *selection);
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

/* How many of the entities, from the first on, lie in a row and are unchanged since deferring
 * began.
 */
size_t kith_storage_neighbours(const kith_world *world, const kith_entity *entities, size_t count);

#endif
