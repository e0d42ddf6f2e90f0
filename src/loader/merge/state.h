/* The states that applying edits leaves beside values: what is unset, and what was removed. */
#ifndef KITH_LOADER_MERGE_STATE_H
#define KITH_LOADER_MERGE_STATE_H

#include "loader/model/field_context.h"
#include "loader/model/remark.h"
#include "loader/model/value_state.h"

typedef struct kith_applying {
    kith_project *project;
    kith_unset_states *unset_states;
    kith_arena *arena;     /* for states */
    const kith_item *item; /* that the edits are from */
    bool notes_removals;
    bool in_mixin;        /* notes those that work too */
    kith_remark *remarks; /* in the project's scratch memory */
} kith_applying;

/* A lasting copy, or NULL if the state says nothing. `parts` may be temporary. */
const kith_value_state *kith_state_keep(kith_project *project, kith_arena *arena,
                                        kith_value_state state, size_t part_count);

/* The state of a value that nothing has been set in. */
const kith_value_state *kith_unset_state(kith_applying *applying, const kith_type *type);
const kith_value_state *kith_unset_field_state(kith_applying *applying, kith_field_context where);
void kith_unset_states_release(kith_unset_states *unset_states);

/* Adds the edits to the earlier ones, if any of them removes something. */
const kith_removals *kith_removals_add(kith_applying *applying, const kith_removals *earlier,
                                       kith_edits edits);

/* Notes a remark on the edit at `spot`. NULL when memory runs out. */
kith_remark *kith_add_remark(kith_applying *applying, kith_remark_kind kind, kith_spot spot,
                             const char *name);

/* Notes how a removal went. To remove what an earlier one took away counts as working. */
void kith_note_removal(kith_applying *applying, const kith_edit *removal, const char *name,
                       bool found, const kith_removals *earlier);

#endif
