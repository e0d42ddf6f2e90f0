#include "loader/merge/apply.h"

#include "loader/internal.h"
#include "loader/merge/arithmetic.h"
#include "loader/merge/collections.h"
#include "registry/reflect/cursor.h"
#include "registry/reflect/walk.h"

static const kith_value_state *reset(kith_applying *applying, kith_field_context where,
                                     void *data) {
    if (where.initial) {
        memcpy(data, where.initial, where.type->size);
    }
    if (!where.holder) {
        return kith_unset_state(applying, where.type);
    }
    const size_t position = (size_t)(where.field - where.holder->fields);
    return kith_state_part(kith_unset_state(applying, where.holder), position);
}

static const kith_value_state **copy_parts(kith_project *project, const kith_value_state *state,
                                           size_t count) {
    const kith_value_state **parts = KITH_SCRATCH(project, const kith_value_state *, count);
    for (size_t i = 0; parts && i < count; i++) {
        parts[i] = kith_state_part(state, i);
    }
    return parts;
}

/* A copy of constant size needs no call. */
static void set_word(void *data, const uint64_t *word, size_t size) {
    KITH_ASSERT(size <= sizeof *word);
    if (size == sizeof(uint32_t)) {
        memcpy(data, word, sizeof(uint32_t));
    } else {
        memcpy(data, word, size);
    }
}

static const kith_value_state *merge_parts(kith_applying *applying, const kith_edit *edit,
                                           kith_field_context where, char *data,
                                           const kith_value_state *state) {
    const size_t count = kith_part_count(where.type);
    state = edit->unsure ? &kith_state_deliberate : state;
    const kith_value_state **parts =
        state && state->missing ? copy_parts(applying->project, state, count) : NULL;
    for (size_t i = 0; i < edit->count; i++) {
        const kith_edit *inner = &edit->edits[i];
        if (inner->kind == KITH_EDIT_SET && !inner->sets_zero && !state && where.type->fields) {
            const kith_type_field *field = &where.type->fields[inner->position];
            set_word(data + field->offset, &inner->word, field->type->size);
            continue;
        }
        const kith_value_part part = kith_part_at(applying->project, where, inner->position);
        const kith_value_state *before = kith_state_part(state, inner->position);
        const kith_value_state *after =
            kith_edit_apply(applying, inner, part.where, data + part.offset, before);
        if (after != before && !parts) {
            parts = copy_parts(applying->project, state, count);
        }
        if (parts) {
            parts[inner->position] = after;
        }
    }
    return parts ? kith_state_keep(applying->project, applying->arena,
                                   (kith_value_state){.parts = parts}, count)
                 : state;
}

/* A variant's state is that of its case's fields. */
static const kith_value_state *merge_case(kith_applying *applying, const kith_edit *edit,
                                          kith_field_context where, void *data,
                                          const kith_value_state *state) {
    kith_project *project = applying->project;
    const kith_type_case *wanted = &where.type->cases[edit->edits->position];
    const kith_value before = kith_case_fields((kith_value){where.type, data});
    if (before.type != wanted->type) {
        /* The mark of a mistake, which may be why the case is another. */
        if (state != &kith_state_deliberate) {
            (void)kith_add_remark(applying, KITH_REMARK_OTHER_CASE, edit->edits->spot,
                                  wanted->name);
        }
        return state;
    }
    kith_cursor cursor = {0};
    kith_cursor_begin(&cursor, &project->scratch, wanted->type);
    void *fields = kith_cursor_add(&cursor, NULL);
    if (!before.data || !kith_check_memory(project, fields)) {
        return state;
    }
    memcpy(fields, before.data, wanted->type->size);
    state = kith_edit_apply(applying, edit->edits, kith_field_context_of(wanted->type, NULL),
                            fields, state);
    project->out_of_memory |=
        !kith_cursor_finish_case(&cursor, project->registry, where.type, wanted, data);
    return project->out_of_memory ? NULL : state;
}

static const kith_value_state *merge_optional(kith_applying *applying, const kith_edit *edit,
                                              kith_field_context where, char *data,
                                              const kith_value_state *state) {
    kith_field_context inner = kith_field_context_of(where.type->element, where.field);
    char *present = data + inner.type->size;
    inner.key = where.key;
    if (!*present && kith_edit_is_operator(edit)) {
        if (state != &kith_state_deliberate) {
            (void)kith_add_remark(applying, KITH_REMARK_NONE, edit->spot,
                                  where.key ? where.key : kith_field_context_name(where));
        }
        return state;
    }
    const kith_value_state *part =
        *present ? kith_state_part(state, 0) : reset(applying, inner, data);
    *present = true;
    part = kith_edit_apply(applying, edit, inner, data, part);
    return kith_state_keep(applying->project, applying->arena, (kith_value_state){.parts = &part},
                           1);
}

/* The nearest allowed number keeps later operators from being blamed. */
static void keep_in_bounds(kith_field_context where, char *data) {
    const kith_type *number =
        where.type->kind == KITH_KIND_RANGE ? where.type->element : where.type;
    for (size_t at = 0; kith_kind_is(number->kind, KITH_TRAIT_NUMBER) && at < where.type->size;
         at += number->size) {
        if (!kith_number_in_bounds(number->kind, data + at, where.field)) {
            const void *bound =
                where.field->min.data ? where.field->min.data : where.field->max.data;
            memcpy(data + at, bound, number->size);
        }
    }
}

const kith_value_state *kith_edit_apply(kith_applying *applying, const kith_edit *edit,
                                        kith_field_context where, void *data,
                                        const kith_value_state *state) {
    if (edit->replace) {
        state = reset(applying, where, data);
    }
    switch (edit->kind) {
    case KITH_EDIT_SET:
        set_word(data, &edit->word, where.type->size);
        return edit->sets_zero ? &kith_state_deliberate : NULL;
    case KITH_EDIT_SET_WHOLE:
        KITH_ASSERT(where.type->size <= sizeof edit->whole->bytes);
        memcpy(data, edit->whole->bytes, where.type->size);
        return edit->whole->state;
    case KITH_EDIT_RESET:
        return reset(applying, where, data);
    case KITH_EDIT_ARITHMETIC:
        return kith_calculate(applying, edit, where, data, state);
    case KITH_EDIT_MERGE_CASE:
        return merge_case(applying, edit, where, data, state);
    case KITH_EDIT_OPTIONAL:
        return merge_optional(applying, edit->edits, where, data, state);
    case KITH_EDIT_SPLICE:
        return kith_merge_list(applying, edit, where, data, state);
    case KITH_EDIT_MERGE:
        return where.type->kind == KITH_KIND_MAP
                   ? kith_merge_map(applying, edit, where, data, state)
                   : merge_parts(applying, edit, where, data, state);
    default:
        keep_in_bounds(where, data);
        return &kith_state_deliberate;
    }
}
