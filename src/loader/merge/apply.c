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
        const kith_field_context slot = {
            kith_type_primitive(project->registry, KITH_KIND_F32),
            whole.initial ? (const char *)whole.initial + offset : NULL, whole.field, NULL};
        return (kith_value_part){slot, names[position], offset};
    }
    const kith_type_field *field = &whole.type->fields[position];
    return (kith_value_part){
        {field->type, field->initial, field, whole.type}, field->name, field->offset};
}

const kith_value_state *kith_state_keep(kith_applying *applying, kith_value_state mark,
                                        size_t part_count) {
    size_t first = 0;
    while (mark.parts && first < part_count && !mark.parts[first]) {
        first++;
    }
    if (mark.parts && first < part_count) {
        mark.parts = kith_arena_copy(applying->arena, mark.parts, part_count * sizeof(void *));
        applying->project->out_of_memory |= !mark.parts;
    } else {
        mark.parts = NULL;
    }
    if (!mark.parts && !mark.removals && !mark.excess && !mark.site.item && !mark.missing) {
        return NULL;
    }
    const kith_value_state *kept = kith_arena_copy(applying->arena, &mark, sizeof mark);
    applying->project->out_of_memory |= !kept;
    return kept;
}

/* A field that has bounds but no default may start outside them. It must then be set. */
static kith_value_state unset_mark(kith_applying *applying, kith_field_context slot,
                                   const kith_value_state **parts) {
    static const kith_wide_number zero = {.whole = true};
    static const kith_value_state left_out = {.excess = &zero};
    const kith_kind kind = slot.type->kind;
    if (kith_kind_is_number(kind) && !kith_number_in_bounds(kind, slot.initial, slot.field)) {
        return left_out;
    }
    if (kith_kind_is_vector(kind)) {
        for (size_t i = 0; i < kith_part_count(slot.type); i++) {
            const void *initial = kith_part_at(applying->project, slot, i).slot.initial;
            parts[i] = kith_number_in_bounds(KITH_KIND_F32, initial, slot.field) ? NULL : &left_out;
        }
        return (kith_value_state){.parts = parts};
    }
    const kith_value_state *inner =
        slot.initial == slot.type->initial ? kith_blank_state(applying, slot.type) : NULL;
    return inner ? *inner : (kith_value_state){0};
}

static const kith_value_state *make_blank(kith_applying *applying, const kith_type *type) {
    kith_applying lasting = *applying;
    lasting.arena = &applying->blanks->arena;
    const kith_value_state **parts =
        KITH_SCRATCH(applying->project, const kith_value_state *, type->field_count);
    for (size_t i = 0; parts && i < type->field_count; i++) {
        const kith_field_context slot =
            kith_part_at(applying->project, kith_field_context_of(type, NULL), i).slot;
        const kith_value_state *vector_parts[4] = {0};
        kith_value_state mark =
            slot.initial ? unset_mark(&lasting, slot, vector_parts) : (kith_value_state){0};
        mark.missing = slot.field->required;
        parts[i] = kith_state_keep(&lasting, mark, kith_part_count(slot.type));
    }
    return kith_state_keep(&lasting, (kith_value_state){.parts = parts}, type->field_count);
}

const kith_value_state *kith_blank_state(kith_applying *applying, const kith_type *type) {
    if (type->field_count == 0) {
        return NULL;
    }
    kith_project *project = applying->project;
    kith_blanks *blanks = applying->blanks;
    const uint32_t hash = kith_hash_pointer(type);
    kith_probe probe = kith_table_probe(&blanks->table, hash);
    for (uint32_t number; (number = kith_table_next(&blanks->table, &probe));) {
        if (blanks->list.items[number - 1].type == type) {
            return blanks->list.items[number - 1].mark;
        }
    }
    const kith_value_state *mark = project->out_of_memory ? NULL : make_blank(applying, type);
    if (kith_check_memory(project, kith_table_reserve(project->allocator, &blanks->table, 1)) &&
        KITH_APPEND(project, &blanks->list, (kith_blank){type, mark})) {
        kith_table_insert(&blanks->table, hash, (uint32_t)blanks->list.count);
    }
    return mark;
}

void kith_blanks_release(kith_blanks *blanks) {
    kith_table_release(blanks->arena.allocator, &blanks->table);
    KITH_VECTOR_RELEASE(blanks->arena.allocator, &blanks->list);
    kith_arena_release(&blanks->arena);
}

static const kith_value_state *reset(kith_applying *applying, kith_field_context slot, void *data) {
    if (slot.initial) {
        memcpy(data, slot.initial, slot.type->size);
    }
    if (!slot.holder) {
        return kith_blank_state(applying, slot.type);
    }
    const size_t position = (size_t)(slot.field - slot.holder->fields);
    return kith_state_part(kith_blank_state(applying, slot.holder), position);
}

static const kith_value_state *calculate(kith_applying *applying, const kith_edit *edit,
                                         kith_field_context slot, void *data,
                                         const kith_value_state *mark) {
    const kith_kind kind = slot.type->kind;
    const kith_wide_number value =
        mark && mark->excess ? *mark->excess : kith_wide_load(kind, data);
    const kith_wide_number result =
        kith_wide_scale(kind, value, edit->amounts[0], edit->amounts[1]);
    if (kith_wide_store(kind, result, data) && kith_number_in_bounds(kind, data, slot.field)) {
        return NULL;
    }
    const kith_value_state excess = {.excess =
                                         kith_arena_copy(applying->arena, &result, sizeof result),
                                     .site = {applying->item, edit->spot}};
    applying->project->out_of_memory |= !excess.excess;
    return kith_state_keep(applying, excess, 0);
}

static const kith_value_state **copy_parts(kith_project *project, const kith_value_state *mark,
                                           size_t count) {
    const kith_value_state **parts = KITH_SCRATCH(project, const kith_value_state *, count);
    for (size_t i = 0; parts && i < count; i++) {
        parts[i] = kith_state_part(mark, i);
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
                                           kith_field_context slot, char *data,
                                           const kith_value_state *mark) {
    const size_t count = kith_part_count(slot.type);
    mark = edit->unsure ? NULL : mark;
    const kith_value_state **parts =
        mark && mark->missing ? copy_parts(applying->project, mark, count) : NULL;
    for (size_t i = 0; i < edit->count; i++) {
        const kith_edit *inner = &edit->edits[i];
        if (inner->kind == KITH_EDIT_SET && !mark && slot.type->fields) {
            const kith_type_field *field = &slot.type->fields[inner->position];
            set_word(data + field->offset, &inner->word, field->type->size);
            continue;
        }
        const kith_value_part part = kith_part_at(applying->project, slot, inner->position);
        const kith_value_state *before = kith_state_part(mark, inner->position);
        const kith_value_state *after =
            kith_edit_apply(applying, inner, part.slot, data + part.offset, before);
        if (after != before && !parts) {
            parts = copy_parts(applying->project, mark, count);
        }
        if (parts) {
            parts[inner->position] = after;
        }
    }
    return parts ? kith_state_keep(applying, (kith_value_state){.parts = parts}, count) : mark;
}

const kith_value_state *kith_edit_apply(kith_applying *applying, const kith_edit *edit,
                                        kith_field_context slot, void *data,
                                        const kith_value_state *mark) {
    if (edit->replace) {
        mark = reset(applying, slot, data);
    }
    switch (edit->kind) {
    case KITH_EDIT_SET:
        set_word(data, &edit->word, slot.type->size);
        return NULL;
    case KITH_EDIT_SET_WHOLE:
        memcpy(data, edit->whole->bytes, slot.type->size);
        return edit->whole->mark;
    case KITH_EDIT_RESET:
        return reset(applying, slot, data);
    case KITH_EDIT_ARITHMETIC:
        return calculate(applying, edit, slot, data, mark);
    case KITH_EDIT_SPLICE:
        return kith_edit_list(applying, edit, slot, data, mark);
    case KITH_EDIT_MERGE:
        return slot.type->kind == KITH_KIND_MAP ? kith_edit_map(applying, edit, slot, data, mark)
                                                : merge_parts(applying, edit, slot, data, mark);
    default:
        /* The nearest allowed number keeps later operators from being blamed. */
        if (kith_kind_is_number(slot.type->kind) &&
            !kith_number_in_bounds(slot.type->kind, data, slot.field)) {
            const void *bound = slot.field->min.data ? slot.field->min.data : slot.field->max.data;
            memcpy(data, bound, slot.type->size);
        }
        return NULL;
    }
}
