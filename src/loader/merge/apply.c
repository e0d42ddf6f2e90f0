#include "loader/merge/apply.h"

#include "loader/internal.h"
#include "loader/merge/arithmetic.h"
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

/* The elements or entries of the result. All are interned with zeroed padding, so equal ones have
 * equal bytes. */
typedef struct collection {
    kith_cursor cursor;
    const kith_value_state **states;
} collection;

static bool collect_up_to(kith_project *project, collection *self, const kith_type *type,
                          size_t count) {
    *self = (collection){.states = KITH_SCRATCH(project, const kith_value_state *, count)};
    kith_cursor_begin(&self->cursor, &project->scratch, type->element);
    return kith_check_memory(
        project, self->states && kith_cursor_reserve(&self->cursor, count,
                                                     kith_kind_is(type->kind, KITH_TRAIT_KEYED)));
}

static void collect(collection *self, const char *key, const void *value,
                    const kith_value_state *state) {
    self->states[self->cursor.count] = state;
    void *part = kith_cursor_add(&self->cursor, key);
    KITH_ASSERT(part); /* room was reserved */
    memcpy(part, value, self->cursor.part_size);
}

/* Writes the container to `data`, and returns its state. */
static const kith_value_state *finish_collection(kith_applying *applying, const collection *self,
                                                 const kith_edit *edit, const kith_type *type,
                                                 void *data, const kith_value_state *before) {
    kith_project *project = applying->project;
    project->out_of_memory |= !kith_cursor_finish(&self->cursor, project->registry, type, data);
    const kith_value_state state = {
        .parts = self->states,
        .removals = kith_removals_add(applying, before ? before->removals : NULL,
                                      (kith_edits){edit->edits, edit->count})};
    return project->out_of_memory
               ? NULL
               : kith_state_keep(project, applying->arena, state, self->cursor.count);
}

/* A map is deliberate as a whole only after a mistake, which may have cost it the entry. */
static const kith_value_state *new_entry_state(kith_applying *applying, const kith_type *element,
                                               const kith_value_state *map) {
    return map && map->deliberate ? &kith_state_deliberate : kith_unset_state(applying, element);
}

static const kith_value_state *merge_map(kith_applying *applying, const kith_edit *edit,
                                         kith_field_context where, void *data,
                                         const kith_value_state *state) {
    kith_field_context element = kith_field_context_of(where.type->element, where.field);
    const kith_contents map = kith_contents_of((kith_value){where.type, data});
    collection result;
    if (!collect_up_to(applying->project, &result, where.type, map.count + edit->count)) {
        return NULL;
    }
    kith_cursor *cursor = &result.cursor;
    size_t old = 0;
    for (size_t i = 0; i <= edit->count; i++) {
        const kith_edit *entry = i < edit->count ? &edit->edits[i] : NULL;
        for (; old < map.count && (!entry || strcmp(map.keys[old], entry->key) <= 0); old++) {
            collect(&result, map.keys[old], kith_contents_at(&map, old).data,
                    kith_state_part(state, old));
        }
        if (!entry) {
            break;
        }
        const bool present = cursor->count && cursor->keys[cursor->count - 1] == entry->key;
        if (entry->kind == KITH_EDIT_REMOVE) {
            cursor->count -= present;
            kith_note_removal(applying, entry, entry->key,
                              present || (i && entry[-1].key == entry->key),
                              state ? state->removals : NULL);
            continue;
        }
        if (!present) {
            collect(&result, entry->key, element.initial,
                    new_entry_state(applying, element.type, state));
        }
        const size_t last = cursor->count - 1;
        element.key = entry->key;
        result.states[last] =
            kith_edit_apply(applying, entry, element, cursor->parts + last * cursor->part_size,
                            result.states[last]);
    }
    return finish_collection(applying, &result, edit, where.type, data, state);
}

static void collect_remaining(kith_applying *applying, collection *result, kith_edits removals,
                              const kith_contents *list, const kith_value_state *state) {
    kith_project *project = applying->project;
    const size_t size = list->element->size;
    kith_dictionary unwanted = {0};
    bool *found = KITH_SCRATCH(project, bool, removals.count + 1);
    for (size_t i = 0; i < removals.count; i++) {
        kith_project_add_key(project, &unwanted, removals.items[i].key, size);
    }
    for (size_t i = 0; found && i < list->count; i++) {
        const char *bytes = kith_contents_at(list, i).data;
        const uint32_t number = kith_dictionary_find(&unwanted, bytes, size);
        found[number] = true;
        if (number == 0) {
            collect(result, NULL, bytes, kith_state_part(state, i));
        }
    }
    for (size_t i = 0; found && i < removals.count; i++) {
        const kith_edit *removal = &removals.items[i];
        kith_note_removal(applying, removal, NULL,
                          found[kith_dictionary_find(&unwanted, removal->key, size)],
                          state ? state->removals : NULL);
    }
    kith_dictionary_release(project->allocator, &unwanted);
}

static const kith_value_state *merge_list(kith_applying *applying, const kith_edit *edit,
                                          kith_field_context where, void *data,
                                          const kith_value_state *state) {
    KITH_ASSERT(edit->count && edit->edits[edit->count - 1].kind == KITH_EDIT_SET_WHOLE);
    const kith_whole *whole = edit->edits[edit->count - 1].whole;
    const kith_contents list = kith_contents_of((kith_value){where.type, data});
    const kith_contents added = kith_contents_of((kith_value){where.type, whole->bytes});
    collection result;
    if (!collect_up_to(applying->project, &result, where.type, list.count + added.count)) {
        return NULL;
    }
    collect_remaining(applying, &result, (kith_edits){edit->edits, edit->count - 1}, &list, state);
    for (size_t i = 0; i < added.count; i++) {
        collect(&result, NULL, kith_contents_at(&added, i).data, kith_state_part(whole->state, i));
    }
    return finish_collection(applying, &result, edit, where.type, data, state);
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
        return &kith_state_deliberate;
    }
}
