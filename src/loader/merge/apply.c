/* Edits of numbers, vectors and structs, and the marks that they leave. */
#include "loader/internal.h"

size_t kith_part_count(const kith_type *type) {
    return kith_kind_is_vector(type->kind) ? type->size / sizeof(float) : type->field_count;
}

kith_value_part kith_part_at(const kith_project *project, kith_field_context whole,
                             size_t position) {
    if (kith_kind_is_vector(whole.type->kind)) {
        static const char *const names[] = {"x", "y", "z", "w"};
        const size_t offset = position * sizeof(float);
        const kith_field_context where = {
            kith_type_primitive(project->registry, KITH_KIND_F32),
            whole.initial ? (const char *)whole.initial + offset : NULL, whole.field, NULL};
        return (kith_value_part){where, names[position], offset};
    }
    const kith_type_field *field = &whole.type->fields[position];
    return (kith_value_part){
        {field->type, field->initial, field, whole.type}, field->name, field->offset};
}

const kith_value_state *kith_state_keep(kith_applying *applying, kith_value_state state,
                                        size_t part_count) {
    size_t first = 0;
    while (state.parts && first < part_count && !state.parts[first]) {
        first++;
    }
    if (state.parts && first < part_count) {
        state.parts = kith_arena_copy(applying->arena, state.parts, part_count * sizeof(void *));
        applying->project->out_of_memory |= !state.parts;
    } else {
        state.parts = NULL;
    }
    if (!state.parts && !state.removals && !state.out_of_range && !state.site.item && !state.missing) {
        return NULL;
    }
    const kith_value_state *kept = kith_arena_copy(applying->arena, &state, sizeof state);
    applying->project->out_of_memory |= !kept;
    return kept;
}

/* A field that has bounds but no default may start outside them. It must then be set. */
static kith_value_state unset_field_state(kith_applying *applying, kith_field_context where,
                                   const kith_value_state **parts) {
    static const kith_wide_number zero = {.whole = true};
    static const kith_value_state left_out = {.out_of_range = &zero};
    const kith_kind kind = where.type->kind;
    if (kith_kind_is_number(kind) && !kith_number_in_bounds(kind, where.initial, where.field)) {
        return left_out;
    }
    if (kith_kind_is_vector(kind)) {
        for (size_t i = 0; i < kith_part_count(where.type); i++) {
            const void *initial = kith_part_at(applying->project, where, i).where.initial;
            parts[i] = kith_number_in_bounds(KITH_KIND_F32, initial, where.field) ? NULL : &left_out;
        }
        return (kith_value_state){.parts = parts};
    }
    const kith_value_state *inner =
        where.initial == where.type->initial ? kith_unset_state(applying, where.type) : NULL;
    return inner ? *inner : (kith_value_state){0};
}

static const kith_value_state *make_unset_state(kith_applying *applying, const kith_type *type) {
    kith_applying lasting = *applying;
    lasting.arena = &applying->unset_states->arena;
    const kith_value_state **parts =
        KITH_SCRATCH(applying->project, const kith_value_state *, type->field_count);
    for (size_t i = 0; parts && i < type->field_count; i++) {
        const kith_field_context where =
            kith_part_at(applying->project, kith_field_context_of(type, NULL), i).where;
        const kith_value_state *vector_parts[4] = {0};
        kith_value_state state =
            where.initial ? unset_field_state(&lasting, where, vector_parts) : (kith_value_state){0};
        state.missing = where.field->required;
        parts[i] = kith_state_keep(&lasting, state, kith_part_count(where.type));
    }
    return kith_state_keep(&lasting, (kith_value_state){.parts = parts}, type->field_count);
}

const kith_value_state *kith_unset_state(kith_applying *applying, const kith_type *type) {
    if (type->field_count == 0) {
        return NULL;
    }
    kith_project *project = applying->project;
    kith_unset_states *unset_states = applying->unset_states;
    const uint32_t hash = kith_hash_pointer(type);
    kith_probe probe = kith_table_probe(&unset_states->table, hash);
    for (uint32_t number; (number = kith_table_next(&unset_states->table, &probe));) {
        if (unset_states->list.items[number - 1].type == type) {
            return unset_states->list.items[number - 1].state;
        }
    }
    const kith_value_state *state = project->out_of_memory ? NULL : make_unset_state(applying, type);
    if (kith_check_memory(project, kith_table_reserve(project->allocator, &unset_states->table, 1)) &&
        KITH_APPEND(project, &unset_states->list, (kith_unset_entry){type, state})) {
        kith_table_insert(&unset_states->table, hash, (uint32_t)unset_states->list.count);
    }
    return state;
}

void kith_unset_states_release(kith_unset_states *unset_states) {
    kith_table_release(unset_states->arena.allocator, &unset_states->table);
    KITH_VECTOR_RELEASE(unset_states->arena.allocator, &unset_states->list);
    kith_arena_release(&unset_states->arena);
}

static const kith_value_state *reset(kith_applying *applying, kith_field_context where, void *data) {
    if (where.initial) {
        memcpy(data, where.initial, where.type->size);
    }
    if (!where.holder) {
        return kith_unset_state(applying, where.type);
    }
    const size_t position = (size_t)(where.field - where.holder->fields);
    return kith_state_part(kith_unset_state(applying, where.holder), position);
}

static const kith_value_state *calculate(kith_applying *applying, const kith_edit *edit,
                                         kith_field_context where, void *data,
                                         const kith_value_state *state) {
    const kith_kind kind = where.type->kind;
    const kith_wide_number value =
        state && state->out_of_range ? *state->out_of_range : kith_wide_load(kind, data);
    const kith_wide_number result =
        kith_wide_scale(kind, value, edit->operands[0], edit->operands[1]);
    if (kith_wide_store(kind, result, data) && kith_number_in_bounds(kind, data, where.field)) {
        return NULL;
    }
    const kith_value_state out_of_range = {.out_of_range =
                                         kith_arena_copy(applying->arena, &result, sizeof result),
                                     .site = {applying->item, edit->spot}};
    applying->project->out_of_memory |= !out_of_range.out_of_range;
    return kith_state_keep(applying, out_of_range, 0);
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
    state = edit->unsure ? NULL : state;
    const kith_value_state **parts =
        state && state->missing ? copy_parts(applying->project, state, count) : NULL;
    for (size_t i = 0; i < edit->count; i++) {
        const kith_edit *inner = &edit->edits[i];
        if (inner->kind == KITH_EDIT_SET && !state && where.type->fields) {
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
    return parts ? kith_state_keep(applying, (kith_value_state){.parts = parts}, count) : state;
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
        return NULL;
    case KITH_EDIT_SET_WHOLE:
        memcpy(data, edit->whole->bytes, where.type->size);
        return edit->whole->state;
    case KITH_EDIT_RESET:
        return reset(applying, where, data);
    case KITH_EDIT_ARITHMETIC:
        return calculate(applying, edit, where, data, state);
    case KITH_EDIT_SPLICE:
        return kith_edit_list(applying, edit, where, data, state);
    case KITH_EDIT_MERGE:
        return where.type->kind == KITH_KIND_MAP ? kith_edit_map(applying, edit, where, data, state)
                                                : merge_parts(applying, edit, where, data, state);
    default:
        /* The nearest allowed number keeps later operators from being blamed. */
        if (kith_kind_is_number(where.type->kind) &&
            !kith_number_in_bounds(where.type->kind, data, where.field)) {
            const void *bound = where.field->min.data ? where.field->min.data : where.field->max.data;
            memcpy(data, bound, where.type->size);
        }
        return NULL;
    }
}
