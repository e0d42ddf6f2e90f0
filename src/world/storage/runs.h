/* The storage interface's part for loops: runs of the entities that a selection matches. */
#ifndef KITH_WORLD_STORAGE_RUNS_H
#define KITH_WORLD_STORAGE_RUNS_H

#include "world/storage/selection.h"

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
