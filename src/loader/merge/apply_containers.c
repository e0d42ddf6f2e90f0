/* Edits of lists and maps. All they hold is interned with zeroed padding, so equal elements have
 * equal bytes. */
#include "loader/internal.h"

const kith_removals *kith_removals_add(kith_applying *applying, const kith_removals *earlier,
                                       kith_edits edits) {
    for (size_t i = 0; i < edits.count; i++) {
        if (edits.items[i].kind == KITH_EDIT_REMOVE) {
            kith_removals *removals =
                KITH_NEW(applying->project, applying->arena, kith_removals, 1);
            if (removals) {
                *removals = (kith_removals){edits, earlier};
            }
            return removals;
        }
    }
    return earlier;
}

void kith_note_miss(kith_applying *applying, const kith_edit *removal, const char *name,
                    const kith_removals *earlier) {
    if (!applying->notes_misses) {
        return;
    }
    for (; earlier; earlier = earlier->earlier) {
        for (size_t i = 0; i < earlier->edits.count; i++) {
            const kith_edit *edit = &earlier->edits.items[i];
            if (edit->kind == KITH_EDIT_REMOVE && edit->key == removal->key) {
                return;
            }
        }
    }
    kith_miss *miss = KITH_SCRATCH(applying->project, kith_miss, 1);
    if (miss) {
        *miss = (kith_miss){removal->spot, name, applying->misses};
        applying->misses = miss;
    }
}

/* The elements or entries of the result. */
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
    return kith_state_keep(applying, (kith_value_state){.parts = self->states, .removals = removals},
                           self->count);
}

const kith_value_state *kith_edit_map(kith_applying *applying, const kith_edit *edit,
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
        project->out_of_memory |= !kith_dictionary_add(project->allocator, &unwanted,
                                                       removals.items[i].key, result->size);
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

const kith_value_state *kith_edit_list(kith_applying *applying, const kith_edit *edit,
                                       kith_field_context where, kith_list *list,
                                       const kith_value_state *state) {
    kith_project *project = applying->project;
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
