/* A value is plain bytes in the schema's layout. What bytes cannot say is kept in a state beside
 * it. */
#ifndef KITH_LOADER_MODEL_VALUE_STATE_H
#define KITH_LOADER_MODEL_VALUE_STATE_H

#include "base/table.h"
#include "loader/model/item.h"

/* Earlier edits that removed something. To remove the same again is no mistake. */
typedef struct kith_removals {
    kith_edits edits;
    const struct kith_removals *earlier;
} kith_removals;

/* What operators made of a number with bounds, before it was taken to be one of those. */
typedef struct kith_estimate {
    kith_wide_number value;
    double noise; /* how far rounding may have moved it from what the numbers as typed give */
} kith_estimate;

/* Immutable, and shared with descendants. Nearly always NULL: nothing to say. */
struct kith_value_state {
    const kith_value_state *const *parts; /* by field, element or entry; may be NULL */
    const kith_removals *removals;
    const kith_wide_number *out_of_range; /* a later operator may bring it back */
    const kith_estimate *estimate;
    kith_site site;  /* of that operator, an entity's path, a mode or a list's element */
    bool missing;    /* required and not set */
    bool repeated;   /* an element whose key an earlier one has */
    bool deliberate; /* a zero here or beneath was set, and is no mere default */
};

/* Says nothing but `deliberate`. */
extern const kith_value_state kith_state_deliberate;

static inline const kith_value_state *kith_state_part(const kith_value_state *state,
                                                      size_t position) {
    if (state && state->parts) {
        return state->parts[position];
    }
    return state && state->deliberate ? &kith_state_deliberate : NULL;
}

typedef struct kith_unset_entry {
    const kith_type *type;
    const kith_value_state *state;
} kith_unset_entry;

/* The states of values that nothing has been set in, by type. */
typedef struct kith_unset_states {
    kith_table table;
    KITH_VECTOR(kith_unset_entry) list;
    kith_arena arena;
} kith_unset_states;

#endif
