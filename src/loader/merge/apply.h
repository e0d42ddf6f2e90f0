/* Applying edits to values. */
#ifndef KITH_LOADER_MERGE_APPLY_H
#define KITH_LOADER_MERGE_APPLY_H

#include "loader/merge/state.h"
#include "loader/model/field_context.h"

/* Changes `data` and returns its new state. */
const kith_value_state *kith_edit_apply(kith_applying *applying, const kith_edit *edit,
                                        kith_field_context where, void *data,
                                        const kith_value_state *state);

#endif
