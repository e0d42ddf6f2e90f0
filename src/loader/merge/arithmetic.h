/* `$mul` and `$add` on a number or a range, and what rounding does to them. */
#ifndef KITH_LOADER_MERGE_ARITHMETIC_H
#define KITH_LOADER_MERGE_ARITHMETIC_H

#include "loader/merge/state.h"
#include "loader/model/field_context.h"

/* As kith_edit_apply. */
const kith_value_state *kith_calculate(kith_applying *applying, const kith_edit *edit,
                                       kith_field_context where, void *data,
                                       const kith_value_state *state);

#endif
