/* The storage interface's part for snapshots: all of the storage on a tape, and back. Values are
 * bytes here, whatever hooks they have. Nothing may be deferring.
 *
 * The pages come back too, and those made since go, because their numbers and sizes decide the
 * order of every later loop. Archetypes made since stay, without pages, so images stay good. */
#ifndef KITH_WORLD_STORAGE_REWIND_H
#define KITH_WORLD_STORAGE_REWIND_H

#include "base/tape.h"
#include "world/storage/selection.h"

void kith_storage_write_tape(const kith_world *world, kith_tape *tape);

/* What a page lacks to be as on the tape. */
typedef struct kith_page_supply {
    uint32_t number;
    uint32_t *offsets; /* NULL if it keeps its own */
    char *block;       /* the same */
} kith_page_supply;

/* Private. */
typedef struct kith_rewind {
    kith_tape tape;
    kith_archetype **archetypes; /* in the tape's order */
    KITH_VECTOR(kith_page_supply) supplies;
    uint32_t pages_kept; /* so many of the first stay what they are */
} kith_rewind;

/* The tape is of this world, whose stored components have the types that they had. */
kith_status kith_rewind_prepare(kith_world *world, kith_tape tape, kith_rewind *rewind);
void kith_rewind_cancel(kith_world *world, kith_rewind *rewind);

/* Then tell each selection. */
void kith_rewind_commit(kith_world *world, kith_rewind *rewind);

static inline void kith_selection_rewind(kith_selection *selection, const kith_rewind *rewind) {
    kith_selection_keep_pages(selection, rewind->pages_kept);
}

#endif
