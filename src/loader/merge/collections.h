/* Applying edits to maps and lists. */
#ifndef KITH_LOADER_MERGE_COLLECTIONS_H
#define KITH_LOADER_MERGE_COLLECTIONS_H

#include "loader/merge/state.h"

/* As kith_edit_apply, for a MERGE and for a SPLICE. */
const kith_value_state *kith_merge_map(kith_applying *applying, const kith_edit *edit,
                                       kith_field_context where, void *data,
                                       const kith_value_state *state);
const kith_value_state *kith_merge_list(kith_applying *applying, const kith_edit *edit,
                                        kith_field_context where, void *data,
                                        const kith_value_state *state);

#endif
