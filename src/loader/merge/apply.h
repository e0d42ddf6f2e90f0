/* Applying edits to values. A value is plain bytes in the schema's layout; what bytes cannot say
 * is kept in a mark beside it. */
#ifndef KITH_LOADER_MERGE_APPLY_H
#define KITH_LOADER_MERGE_APPLY_H

#include "base/table.h"
#include "loader/model/item.h"

/* Earlier edits that removed something. To remove the same again is no mistake. */
typedef struct kith_removals {
    kith_edits edits;
    const struct kith_removals *earlier;
} kith_removals;

/* Immutable, and shared with descendants. Nearly always NULL: nothing to say. */
struct kith_value_state {
    const kith_value_state *const *parts; /* by field, element or entry; may be NULL */
    const kith_removals *removals;
    const kith_wide_number
        *out_of_range;    /* a number out of range, which a later operator may bring back */
    kith_site site; /* of that operator, an entity's path or a list's element */
    bool missing;   /* required and not set */
};

static inline const kith_value_state *kith_state_part(const kith_value_state *state,
                                                      size_t position) {
    return state && state->parts ? state->parts[position] : NULL;
}

typedef struct kith_unset_entry {
    const kith_type *type;
    const kith_value_state *state;
} kith_unset_entry;

/* The marks of values that nothing has been set in, by type. */
typedef struct kith_unset_states {
    kith_table table;
    KITH_VECTOR(kith_unset_entry) list;
    kith_arena arena;
} kith_unset_states;

void kith_unset_states_release(kith_unset_states *unset_states);

/* A removal that found nothing to remove. */
typedef struct kith_miss {
    kith_spot spot;
    const char *name; /* NULL for a list's element */
    struct kith_miss *next;
} kith_miss;

typedef struct kith_applying {
    kith_project *project;
    kith_unset_states *unset_states;
    kith_arena *arena;     /* for marks */
    const kith_item *item; /* that the edits are from */
    bool notes_misses;
    kith_miss *misses; /* in the project's scratch memory */
} kith_applying;

/* Where a value lives. */
typedef struct kith_field_context {
    const kith_type *type;
    const void *initial;
    const kith_type_field *field; /* that it is, or is in; may be NULL */
    const kith_type *holder;      /* if it is the field itself */
} kith_field_context;

/* For a value that is no field, such as a component or an element. */
static inline kith_field_context kith_field_context_of(const kith_type *type,
                                                       const kith_type_field *field) {
    return (kith_field_context){type, type->initial, field, NULL};
}

static inline const char *kith_field_context_name(kith_field_context where) {
    return where.field ? where.field->name : where.type->name;
}

static inline bool kith_kind_is_vector(kith_kind kind) {
    return kind >= KITH_KIND_VEC2 && kind <= KITH_KIND_VEC4;
}

/* A struct's field or a vector's part. */
typedef struct kith_value_part {
    kith_field_context where;
    const char *name;
    size_t offset;
} kith_value_part;

size_t kith_part_count(const kith_type *type);
kith_value_part kith_part_at(const kith_project *project, kith_field_context whole,
                             size_t position);

const kith_value_state *kith_unset_state(kith_applying *applying, const kith_type *type);

/* Changes `data` and returns its new mark. */
const kith_value_state *kith_edit_apply(kith_applying *applying, const kith_edit *edit,
                                        kith_field_context where, void *data,
                                        const kith_value_state *state);

/* The same for a MERGE of a map and a SPLICE of a list. */
const kith_value_state *kith_edit_map(kith_applying *applying, const kith_edit *edit,
                                      kith_field_context where, kith_map *map,
                                      const kith_value_state *state);
const kith_value_state *kith_edit_list(kith_applying *applying, const kith_edit *edit,
                                       kith_field_context where, kith_list *list,
                                       const kith_value_state *state);

/* A lasting copy, or NULL if the mark says nothing. `parts` may be temporary. */
const kith_value_state *kith_state_keep(kith_applying *applying, kith_value_state state,
                                        size_t part_count);

/* Adds the edits to the earlier ones, if any of them removes something. */
const kith_removals *kith_removals_add(kith_applying *applying, const kith_removals *earlier,
                                       kith_edits edits);

/* Notes a removal that found nothing, unless an earlier one took it away. */
void kith_note_miss(kith_applying *applying, const kith_edit *removal, const char *name,
                    const kith_removals *earlier);

typedef enum kith_flaw_kind {
    KITH_FLAW_MISSING,
    KITH_FLAW_LEFT_OUT_OF_RANGE, /* not set, and the type's own default is out of range */
    KITH_FLAW_OUT_OF_RANGE
} kith_flaw_kind;

typedef struct kith_flaw {
    kith_flaw_kind kind;
    const char *path;    /* "Loot.drops[2].item" */
    const char *problem; /* "is required, but not set" */
    kith_site site;      /* the operator or the list's element, if any */
} kith_flaw;

typedef void (*kith_flaw_visitor)(const kith_flaw *flaw, void *context);

/* Visits what keeps a value from being final. `name` starts each path. */
void kith_visit_flaws(kith_project *project, const char *name, kith_field_context where,
                      const void *data, const kith_value_state *state, kith_flaw_visitor visit,
                      void *context);

#endif
