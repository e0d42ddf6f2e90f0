#include "loader/merge/collections.h"

#include "loader/internal.h"
#include "loader/merge/apply.h"
#include "registry/reflect/cursor.h"
#include "registry/reflect/walk.h"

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
        .deliberate = edit->unsure,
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

const kith_value_state *kith_merge_map(kith_applying *applying, const kith_edit *edit,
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

typedef struct splicing {
    kith_applying *applying;
    kith_field_context element;
    const kith_type_field *key; /* NULL if an element goes by all its bytes */
    collection result;
    kith_dictionary known; /* of the result, if it is keyed or a set */
    uint32_t *positions;   /* by the number in `known` */
} splicing;

static kith_key identity_of(const splicing *self, const char *element) {
    return self->key ? (kith_key){element + self->key->offset, self->key->type->size}
                     : (kith_key){element, self->element.type->size};
}

static char *element_at(const splicing *self, size_t position) {
    return self->result.cursor.parts + position * self->result.cursor.part_size;
}

static void collect_remaining(splicing *self, kith_edits removals, const kith_contents *list,
                              const kith_value_state *state) {
    kith_project *project = self->applying->project;
    const size_t size = self->key ? self->key->type->size : list->element->size;
    kith_dictionary unwanted = {0};
    bool *found = KITH_SCRATCH(project, bool, removals.count + 1);
    for (size_t i = 0; i < removals.count; i++) {
        kith_project_add_key(project, &unwanted, removals.items[i].key, size);
    }
    for (size_t i = 0; found && i < list->count; i++) {
        const char *bytes = kith_contents_at(list, i).data;
        const uint32_t number =
            kith_dictionary_find(&unwanted, identity_of(self, bytes).text, size);
        found[number] = true;
        if (number == 0) {
            collect(&self->result, NULL, bytes, kith_state_part(state, i));
        }
    }
    for (size_t i = 0; found && i < removals.count; i++) {
        const kith_edit *removal = &removals.items[i];
        kith_note_removal(self->applying, removal, NULL,
                          found[kith_dictionary_find(&unwanted, removal->key, size)],
                          state ? state->removals : NULL);
    }
    kith_dictionary_release(project->allocator, &unwanted);
}

/* The position of the first element that is known by the same bytes as this one. */
static size_t first_like(splicing *self, size_t position) {
    const kith_key identity = identity_of(self, element_at(self, position));
    const size_t count = self->known.keys.count;
    const uint32_t number =
        kith_project_add_key(self->applying->project, &self->known, identity.text, identity.length);
    if (number == 0 || number > count) {
        self->positions[number] = (uint32_t)position;
    }
    return self->positions[number];
}

/* An element's state keeps the site where it was written. */
static void merge_element(splicing *self, const kith_edit *edit, bool doubtful) {
    kith_applying *applying = self->applying;
    const uint32_t number = kith_dictionary_find(&self->known, edit->key, self->key->type->size);
    if (number == 0) {
        if (!doubtful) {
            (void)kith_add_remark(applying, KITH_REMARK_NO_ELEMENT, edit->spot, self->key->name);
        }
        return;
    }
    const kith_value_state **state = &self->result.states[self->positions[number]];
    const kith_value_state *after = kith_edit_apply(
        applying, edit, self->element, element_at(self, self->positions[number]), *state);
    if (after) {
        kith_value_state placed = *after;
        placed.site = *state && (*state)->site.item ? (*state)->site
                                                    : (kith_site){applying->item, edit->spot};
        after = kith_project_copy(applying->project, applying->arena, &placed, sizeof placed);
    }
    *state = after;
}

static void append(splicing *self, const void *element, const kith_value_state *state) {
    collect(&self->result, NULL, element, state);
    const size_t last = self->result.cursor.count - 1;
    const size_t first = self->positions ? first_like(self, last) : last;
    if (first == last) {
        return;
    }
    if (self->element.field->unique &&
        memcmp(element_at(self, first), element, self->element.type->size) == 0) {
        kith_cursor_drop(&self->result.cursor);
    } else if (state && state->site.item) {
        kith_value_state repeated = *state;
        repeated.repeated = true;
        self->result.states[last] = kith_project_copy(
            self->applying->project, self->applying->arena, &repeated, sizeof repeated);
    }
}

const kith_value_state *kith_merge_list(kith_applying *applying, const kith_edit *edit,
                                        kith_field_context where, void *data,
                                        const kith_value_state *state) {
    KITH_ASSERT(edit->count && edit->edits[edit->count - 1].kind == KITH_EDIT_SET_WHOLE);
    kith_project *project = applying->project;
    const kith_whole *whole = edit->edits[edit->count - 1].whole;
    const kith_contents list = kith_contents_of((kith_value){where.type, data});
    const kith_contents added = kith_contents_of((kith_value){where.type, whole->bytes});
    splicing self = {.applying = applying,
                     .element = kith_field_context_of(where.type->element, where.field),
                     .key = kith_list_key(where)};
    if (self.key || (kith_whole_field(where) && where.field->unique)) {
        self.positions = KITH_SCRATCH(project, uint32_t, list.count + added.count + 1);
    }
    if (project->out_of_memory ||
        !collect_up_to(project, &self.result, where.type, list.count + added.count)) {
        return NULL;
    }
    size_t next = 0;
    while (edit->edits[next].kind == KITH_EDIT_REMOVE) {
        next++;
    }
    collect_remaining(&self, (kith_edits){edit->edits, next}, &list, state);
    for (size_t i = 0; self.positions && i < self.result.cursor.count; i++) {
        (void)first_like(&self, i);
    }
    for (; self.key && next + 1 < edit->count; next++) {
        merge_element(&self, &edit->edits[next], state && state->deliberate);
    }
    for (size_t i = 0; i < added.count; i++) {
        append(&self, kith_contents_at(&added, i).data, kith_state_part(whole->state, i));
    }
    kith_dictionary_release(project->allocator, &self.known);
    return finish_collection(applying, &self.result, edit, where.type, data, state);
}
