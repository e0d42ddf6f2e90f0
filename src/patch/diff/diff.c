#include "patch/diff/diff.h"

#include "binding/bindings.h"
#include "binding/layout.h"

typedef struct comparison {
    kith_diffs *edits;
    kith_diff *edit;
    kith_part_diff *parts; /* with room for every part of both sides */
    size_t count;
} comparison;

static bool find_reshaped(kith_diffs *edits, uint32_t index) {
    const kith_component_type *before = edits->old_table->entries.items[index].type;
    const kith_component_type *after = edits->new_table->entries.items[index].type;
    const kith_type *culprit = NULL;
    /* A binding's layout changes only as the first load gives its members their types. */
    const kith_status status =
        before->info.bound ? KITH_OK
                           : kith_layout_follows(edits->arena->allocator, before, after, &culprit);
    if (status != KITH_ERROR_BINDING) {
        return status == KITH_OK;
    }
    kith_part_diff *edit = KITH_ARENA_NEW(edits->arena, kith_part_diff, 1);
    if (!edit) {
        return false;
    }
    *edit = (kith_part_diff){.difference = KITH_DIFFERENCE_VALUES,
                             .component = {index},
                             .before = {before, before->mappings, NULL},
                             .after = kith_default_part(after)};
    edits->reshaped[index] = edit;
    edits->any_reshaped = true;
    kith_compare_fields(edits, edit);
    return !edits->failed;
}

bool kith_diffs_init(kith_diffs *edits, const kith_installation *installation, kith_arena *arena,
                     bool live_patching) {
    const kith_registry *registry = installation->registry;
    const size_t components = installation->components->entries.count;
    *edits = (kith_diffs){
        .installation = installation,
        .old_table = kith_registry_components(registry),
        .new_table = installation->components,
        .arena = arena,
        .live_patching = live_patching,
        .schema_changed = installation->changes.schema != kith_registry_schema(registry),
        .by_id = KITH_ARENA_NEW(arena, kith_diff *, kith_static_id_limit(registry)),
        .reshaped = KITH_ARENA_NEW(arena, const kith_part_diff *, components),
        .positions = KITH_ARENA_NEW(arena, uint32_t, components)};
    bool done = edits->by_id && edits->reshaped && edits->positions &&
                kith_succession_find(&edits->succession, installation, arena);
    for (uint32_t i = 1; done && edits->schema_changed && i < edits->old_table->entries.count;
         i++) {
        done = find_reshaped(edits, i);
    }
    return done;
}

/* Also finds what an entry of a deleted definition built, though its type has left the schema. */
static kith_parts parts_of(kith_diffs *edits, const kith_component_table *table,
                           const kith_component_static_data *entry) {
    kith_parts parts = {0};
    edits->failed =
        edits->failed || !kith_parts_of(edits->installation->registry, table, entry, &parts);
    const kith_component_type *type =
        parts.count
            ? NULL
            : table->entries.items[kith_table_meaning(table, entry->type->name).component].type;
    if (type && type->mappings->defaults && type->mappings->defaults->type == entry->type) {
        parts = (kith_parts){{{type, type->mappings, entry}}, 1};
    }
    return parts;
}

static kith_part_diff *add_part(comparison *work, kith_difference difference, kith_part part) {
    kith_part_diff *edit = &work->parts[work->count++];
    *edit = (kith_part_diff){.difference = difference, .component = part.type->handle};
    *(difference == KITH_DIFFERENCE_LOST ? &edit->before : &edit->after) = part;
    return edit;
}

static void pair_up(kith_part_diff *edit, kith_part after) {
    const bool same_binding =
        edit->before.mapping - edit->before.type->mappings == after.mapping - after.type->mappings;
    edit->after = after;
    edit->difference = same_binding ? KITH_DIFFERENCE_VALUES : KITH_DIFFERENCE_PROVIDER;
}

/* Most entries are the same and at the same place on both sides, and need no looking into. */
static bool stays_put(const comparison *work, size_t position) {
    const kith_entity_static_data *before = work->edit->before;
    const kith_entity_static_data *after = work->edit->after;
    return !work->edits->schema_changed && position < before->component_count &&
           position < after->component_count &&
           before->components[position].type == after->components[position].type &&
           before->components[position].data == after->components[position].data;
}

static void compare_components(comparison *work) {
    kith_diffs *edits = work->edits;
    const kith_entity_static_data *before = work->edit->before;
    const kith_entity_static_data *after = work->edit->after;
    for (size_t i = 0; i < before->component_count; i++) {
        const kith_parts parts = stays_put(work, i)
                                     ? (kith_parts){0}
                                     : parts_of(edits, edits->old_table, &before->components[i]);
        for (size_t j = 0; j < parts.count; j++) {
            uint32_t *position = &edits->positions[parts.items[j].type->handle.index];
            if (!*position) {
                add_part(work, KITH_DIFFERENCE_LOST, parts.items[j]);
                *position = (uint32_t)work->count;
            }
        }
    }
    for (size_t i = 0; i < after->component_count; i++) {
        const kith_parts parts = stays_put(work, i)
                                     ? (kith_parts){0}
                                     : parts_of(edits, edits->new_table, &after->components[i]);
        for (size_t j = 0; j < parts.count; j++) {
            uint32_t *position = &edits->positions[parts.items[j].type->handle.index];
            if (!*position) {
                add_part(work, KITH_DIFFERENCE_GAINED, parts.items[j]);
                *position = (uint32_t)work->count;
            } else if (!work->parts[*position - 1].after.type) {
                pair_up(&work->parts[*position - 1], parts.items[j]);
            }
        }
    }
    for (size_t i = 0; i < work->count; i++) {
        edits->positions[work->parts[i].component.index] = 0;
    }
}

/* The id, after any rename, of what a path from the holder leads to; null if there is none. */
static kith_static_id target_of(kith_diffs *edits, const kith_entity_static_data *holder,
                                const char *path) {
    size_t length = strlen(holder->name);
    char *name = kith_arena_allocate(edits->arena, length + strlen(path) + 1);
    if (!name) {
        edits->failed = true;
        return (kith_static_id){0};
    }
    memcpy(name, holder->name, length);
    while (*path) {
        const size_t step = strcspn(path, "/");
        if (step == 2 && memcmp(path, "..", 2) == 0) {
            while (length && name[--length] != '/') {
            }
        } else if (step != 1 || *path != '.') {
            name[length++] = '/';
            memcpy(name + length, path, step);
            length += step;
        }
        path += step + (path[step] == '/');
    }
    const kith_static_id id = {
        kith_dictionary_find(&edits->installation->registry->id_names, name, length)};
    const kith_entity_static_data *heir = kith_heir_of(&edits->succession, id);
    return heir ? heir->id : id;
}

/* Pairs are the same if their relation and the entity that they lead to are. */
static void compare_pairs(comparison *work, const kith_entity_static_data *side, bool old,
                          kith_dictionary *seen, size_t first) {
    kith_diffs *edits = work->edits;
    for (size_t i = 0; !edits->failed && i < side->relation_count; i++) {
        const kith_relation_static_data *relation = &side->relations[i];
        const kith_parts parts =
            parts_of(edits, old ? edits->old_table : edits->new_table, &relation->fields);
        if (parts.count == 0) {
            continue;
        }
        const uint32_t pair[] = {parts.items[0].type->handle.index,
                                 target_of(edits, side, relation->target).index};
        const char *key = kith_arena_copy(edits->arena, pair, sizeof pair);
        const uint32_t number =
            key ? kith_dictionary_add(edits->arena->allocator, seen, key, sizeof pair) : 0;
        edits->failed = edits->failed || !number;
        if (first + number > work->count) {
            add_part(work, old ? KITH_DIFFERENCE_LOST : KITH_DIFFERENCE_GAINED, parts.items[0]);
        } else if (number && !old && !work->parts[first + number - 1].after.type) {
            pair_up(&work->parts[first + number - 1], parts.items[0]);
        }
        if (number) {
            kith_part_diff *edit = &work->parts[first + number - 1];
            *(old ? &edit->old_target : &edit->target) = relation->target;
        }
    }
}

static bool same_data(const kith_part *before, const kith_part *after) {
    return before->data == after->data ||
           (before->data && after->data && before->data->type == after->data->type &&
            before->data->data == after->data->data);
}

/* Whether instances have anything to do about it, given how much of the edit they follow. */
static bool settle(comparison *work, kith_part_diff *part) {
    kith_diffs *edits = work->edits;
    const bool following = edits->live_patching && !work->edit->orphaned;
    if (!part->before.type || !part->after.type) {
        return following;
    }
    if (!edits->reshaped[part->component.index] &&
        (!following || same_data(&part->before, &part->after))) {
        return false;
    }
    part->before.data = following ? part->before.data : NULL;
    kith_compare_fields(edits, part);
    return true;
}

static bool children_differ(const kith_diffs *edits, const kith_diff *edit) {
    bool differ = edit->before->child_count != edit->after->child_count;
    for (size_t i = 0; !differ && i < edit->before->child_count; i++) {
        differ = kith_heir_of(&edits->succession, edit->before->children[i]->id) !=
                 edit->after->children[i];
    }
    return differ;
}

static void compare_children(kith_diffs *edits, kith_diff *edit) {
    const kith_entity_static_data *after = edit->after;
    if (!edits->child_positions) {
        const size_t limit = kith_static_id_limit(edits->installation->registry);
        edits->child_positions = KITH_ARENA_NEW(edits->arena, uint32_t, limit);
    }
    bool *is_new = KITH_ARENA_NEW(edits->arena, bool, after->child_count);
    edit->child_is_new = is_new;
    edit->child_nodes = KITH_ARENA_NEW(edits->arena, uint32_t, after->child_count);
    if (!edits->child_positions || !is_new || !edit->child_nodes) {
        edits->failed = true;
        return;
    }
    for (uint32_t i = 0; i < after->child_count; i++) {
        edits->child_positions[after->children[i]->id.index] = i + 1;
        is_new[i] = true;
    }
    for (size_t i = 0; i < edit->before->child_count; i++) {
        const uint32_t position = kith_child_position(edits, edit, edit->before->children[i]->id);
        if (position) {
            is_new[position - 1] = false;
        }
    }
}

uint32_t kith_child_position(const kith_diffs *edits, const kith_diff *edit, kith_static_id id) {
    const kith_entity_static_data *heir = kith_heir_of(&edits->succession, id);
    const uint32_t position = heir ? edits->child_positions[heir->id.index] : 0;
    return position && position <= edit->after->child_count &&
                   edit->after->children[position - 1] == heir
               ? position
               : 0;
}

static void compare(kith_diffs *edits, kith_diff *edit) {
    const size_t room = 2 * (edit->before->component_count + edit->after->component_count) +
                        edit->before->relation_count + edit->after->relation_count;
    const kith_allocator *allocator = edits->arena->allocator;
    comparison work = {edits, edit, kith_allocate(allocator, (room + 1) * sizeof *work.parts), 0};
    if (!work.parts) {
        edits->failed = true;
        return;
    }
    compare_components(&work);
    kith_dictionary seen = {0};
    const size_t first = work.count;
    compare_pairs(&work, edit->before, true, &seen, first);
    compare_pairs(&work, edit->after, false, &seen, first);
    kith_dictionary_release(allocator, &seen);

    for (size_t i = 0; !edits->failed && i < work.count; i++) {
        if (settle(&work, &work.parts[i])) {
            work.parts[edit->part_count++] = work.parts[i];
        }
    }
    edit->parts = kith_arena_copy(edits->arena, work.parts, edit->part_count * sizeof *work.parts);
    edits->failed = edits->failed || !edit->parts;
    if (edits->live_patching && !edit->orphaned && children_differ(edits, edit)) {
        compare_children(edits, edit);
    }
    kith_release(allocator, work.parts);
}

static bool is_plain_part(const kith_diffs *edits, const kith_part_diff *part) {
    bool plain = part->difference == KITH_DIFFERENCE_VALUES && !part->target &&
                 !part->after.mapping->reload && !edits->reshaped[part->component.index];
    for (size_t i = 0; plain && i < part->field_count; i++) {
        const kith_field_diff *field = &part->fields[i];
        plain = !field->initializer->derive && field->before.type && !field->member->owned &&
                !field->member->type->holds_entities;
    }
    return plain;
}

static bool is_plain(const kith_diffs *edits, const kith_diff *edit) {
    bool plain = !edit->orphaned && !edit->child_is_new &&
                 kith_static_id_equal(edit->before->id, edit->after->id);
    for (size_t i = 0; plain && i < edit->part_count; i++) {
        plain = is_plain_part(edits, &edit->parts[i]);
    }
    return plain;
}

kith_diff *kith_diff_of(kith_diffs *edits, kith_static_id id) {
    if (edits->by_id[id.index]) {
        return edits->by_id[id.index];
    }
    kith_diff *edit = KITH_ARENA_NEW(edits->arena, kith_diff, 1);
    if (!edit) {
        return NULL;
    }
    edit->before = kith_static_data_last(edits->installation->registry, id);
    edit->after = kith_heir_of(&edits->succession, id);
    edit->orphaned = !edit->after;
    if (edit->orphaned) {
        edit->after =
            edits->schema_changed ? kith_orphan_migrate(edits, edit->before) : edit->before;
    }
    if (edit->after && (edit->after != edit->before || edits->schema_changed)) {
        compare(edits, edit);
    }
    if (!edit->after || edits->failed) {
        return NULL;
    }
    edit->plain = is_plain(edits, edit);
    edits->by_id[id.index] = edit;
    return edit;
}

kith_diff *kith_birth_of(kith_diffs *edits, const kith_entity_static_data *child) {
    static const kith_entity_static_data nothing = {.name = ""};
    if (!edits->births) {
        const size_t limit = kith_static_id_limit(edits->installation->registry);
        edits->births = KITH_ARENA_NEW(edits->arena, kith_diff *, limit);
    }
    if (!edits->births || edits->births[child->id.index]) {
        return edits->births ? edits->births[child->id.index] : NULL;
    }
    kith_diff *edit = KITH_ARENA_NEW(edits->arena, kith_diff, 1);
    if (edit) {
        *edit = (kith_diff){.before = &nothing, .after = child};
        compare(edits, edit);
    }
    edits->births[child->id.index] = edits->failed ? NULL : edit;
    return edits->births[child->id.index];
}
