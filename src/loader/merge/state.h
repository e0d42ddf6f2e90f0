/* The states that applying edits leaves beside values: what is unset, and what was removed. */
#ifndef KITH_LOADER_MERGE_STATE_H
#define KITH_LOADER_MERGE_STATE_H

#include "loader/model/value_state.h"

/* A removal that found nothing to remove. */
typedef struct kith_miss {
    kith_spot spot;
    const char *name; /* NULL for a list's element */
    struct kith_miss *next;
} kith_miss;

typedef struct kith_applying {
    kith_project *project;
    kith_unset_states *unset_states;
    kith_arena *arena;     /* for states */
    const kith_item *item; /* that the edits are from */
    bool notes_misses;
    kith_miss *misses; /* in the project's scratch memory */
} kith_applying;

/* A lasting copy, or NULL if the state says nothing. `parts` may be temporary. */
const kith_value_state *kith_state_keep(kith_project *project, kith_arena *arena,
                                        kith_value_state state, size_t part_count);

/* The state of a value that nothing has been set in. */
const kith_value_state *kith_unset_state(kith_applying *applying, const kith_type *type);
void kith_unset_states_release(kith_unset_states *unset_states);

/* Adds the edits to the earlier ones, if any of them removes something. */
const kith_removals *kith_removals_add(kith_applying *applying, const kith_removals *earlier,
                                       kith_edits edits);

/* Notes a removal that found nothing, unless an earlier one took it away. */
void kith_note_miss(kith_applying *applying, const kith_edit *removal, const char *name,
                    const kith_removals *earlier);

#endif
