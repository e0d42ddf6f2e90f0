#include "loader/merge/apply.h"

#include "loader/internal.h"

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
    const kith_value_state out_of_range = {
        .out_of_range =
            kith_project_copy(applying->project, applying->arena, &result, sizeof result),
        .site = {applying->item, edit->spot}};
    return kith_state_keep(applying->project, applying->arena, out_of_range, 0);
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
    return parts ? kith_state_keep(applying->project, applying->arena,
                                   (kith_value_state){.parts = parts}, count)
                 : state;
}

/* The elements or entries of the result. All are interned with zeroed padding, so equal ones have
 * equal bytes. */
typedef struct collection {
    const char **keys;
    char *values;
    const kith_value_state **states;
    size_t count, size;
} collection;

static bool collect_up_to(kith_project *project, collection *self, size_t count, size_t size) {
    *self = (collection){KITH_SCRATCH(project, const char *, count),
                         kith_project_new(project, &project->scratch, count, size),
                         KITH_SCRATCH(project, const kith_value_state *, count), 0, size};
    return self->keys && self->values && self->states;
}

static void collect(collection *self, const char *key, const void *values, size_t position,
                    const kith_value_state *state) {
    memcpy(self->values + self->count * self->size, (const char *)values + position * self->size,
           self->size);
    self->keys[self->count] = key;
    self->states[self->count++] = state;
}

static const kith_value_state *collected_state(kith_applying *applying, const collection *self,
                                               const kith_edit *edit,
                                               const kith_value_state *before) {
    const kith_removals *removals = kith_removals_add(applying, before ? before->removals : NULL,
                                                      (kith_edits){edit->edits, edit->count});
    return kith_state_keep(applying->project, applying->arena,
                           (kith_value_state){.parts = self->states, .removals = removals},
                           self->count);
}

static const kith_value_state *merge_map(kith_applying *applying, const kith_edit *edit,
                                         kith_field_context where, kith_map *map,
                                         const kith_value_state *state) {
    kith_project *project = applying->project;
    const kith_field_context element = kith_field_context_of(where.type->element, where.field);
    collection result;
    if (!collect_up_to(project, &result, map->count + edit->count, element.type->size)) {
        return NULL;
    }
    size_t old = 0;
    for (size_t i = 0; i <= edit->count; i++) {
        const kith_edit *entry = i < edit->count ? &edit->edits[i] : NULL;
        for (; old < map->count && (!entry || strcmp(map->keys[old], entry->key) <= 0); old++) {
            collect(&result, map->keys[old], map->values, old, kith_state_part(state, old));
        }
        if (!entry) {
            break;
        }
        const bool present = result.count && result.keys[result.count - 1] == entry->key;
        if (entry->kind == KITH_EDIT_REMOVE) {
            result.count -= present;
            if (!present && !(i && entry[-1].key == entry->key)) {
                kith_note_miss(applying, entry, entry->key, state ? state->removals : NULL);
            }
            continue;
        }
        if (!present) {
            collect(&result, entry->key, element.initial, 0,
                    kith_unset_state(applying, element.type));
        }
        const size_t last = result.count - 1;
        result.states[last] = kith_edit_apply(
            applying, entry, element, result.values + last * result.size, result.states[last]);
    }
    project->out_of_memory |= !kith_store_map(project->registry, result.keys, result.values,
                                              result.count, result.size, map);
    return project->out_of_memory ? NULL : collected_state(applying, &result, edit, state);
}

static void collect_remaining(kith_applying *applying, collection *result, kith_edits removals,
                              const kith_list *list, const kith_value_state *state) {
    kith_project *project = applying->project;
    kith_dictionary unwanted = {0};
    bool *found = KITH_SCRATCH(project, bool, removals.count + 1);
    for (size_t i = 0; i < removals.count; i++) {
        kith_project_add_key(project, &unwanted, removals.items[i].key, result->size);
    }
    for (size_t i = 0; found && i < list->count; i++) {
        const char *bytes = (const char *)list->items + i * result->size;
        const uint32_t number = kith_dictionary_find(&unwanted, bytes, result->size);
        found[number] = true;
        if (number == 0) {
            collect(result, NULL, list->items, i, kith_state_part(state, i));
        }
    }
    for (size_t i = 0; found && i < removals.count; i++) {
        if (!found[kith_dictionary_find(&unwanted, removals.items[i].key, result->size)]) {
            kith_note_miss(applying, &removals.items[i], NULL, state ? state->removals : NULL);
        }
    }
    kith_dictionary_release(project->allocator, &unwanted);
}

static const kith_value_state *merge_list(kith_applying *applying, const kith_edit *edit,
                                          kith_field_context where, kith_list *list,
                                          const kith_value_state *state) {
    kith_project *project = applying->project;
    KITH_ASSERT(edit->count && edit->edits[edit->count - 1].kind == KITH_EDIT_SET_WHOLE);
    const kith_whole *whole = edit->edits[edit->count - 1].whole;
    kith_list added;
    memcpy(&added, whole->bytes, sizeof added);
    collection result;
    if (!collect_up_to(project, &result, (size_t)list->count + added.count,
                       where.type->element->size)) {
        return NULL;
    }
    collect_remaining(applying, &result, (kith_edits){edit->edits, edit->count - 1}, list, state);
    for (size_t i = 0; i < added.count; i++) {
        collect(&result, NULL, added.items, i, kith_state_part(whole->state, i));
    }
    project->out_of_memory |=
        !kith_store_list(project->registry, result.values, result.count, result.size, list);
    return project->out_of_memory ? NULL : collected_state(applying, &result, edit, state);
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
        KITH_ASSERT(where.type->size <= sizeof edit->whole->bytes);
        memcpy(data, edit->whole->bytes, where.type->size);
        return edit->whole->state;
    case KITH_EDIT_RESET:
        return reset(applying, where, data);
    case KITH_EDIT_ARITHMETIC:
        return calculate(applying, edit, where, data, state);
    case KITH_EDIT_SPLICE:
        return merge_list(applying, edit, where, data, state);
    case KITH_EDIT_MERGE:
        return where.type->kind == KITH_KIND_MAP ? merge_map(applying, edit, where, data, state)
                                                 : merge_parts(applying, edit, where, data, state);
    default:
        /* The nearest allowed number keeps later operators from being blamed. */
        if (kith_kind_is(where.type->kind, KITH_TRAIT_NUMBER) &&
            !kith_number_in_bounds(where.type->kind, data, where.field)) {
            const void *bound =
                where.field->min.data ? where.field->min.data : where.field->max.data;
            memcpy(data, bound, where.type->size);
        }
        return NULL;
    }
}
