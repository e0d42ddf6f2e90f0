#include "patch/diff/diff.h"

#include "binding/bindings.h"
#include "binding/fitting.h"
#include "binding/layout.h"
#include "patch/diff/fast_paths.h"
#include "patch/diff/fields.h"
#include "patch/diff/heritage.h"
#include "patch/diff/orphan.h"

const kith_entity_static_data kith_no_static_data = {.name = ""};

typedef struct comparison {
    kith_diffs *diffs;
    kith_diff *diff;
    kith_part_diff *parts; /* with room for every part of both sides */
    size_t count;
} comparison;

static bool find_retyped(kith_diffs *diffs, uint32_t index) {
    const kith_component_type *before = diffs->old_table->entries.items[index].type;
    const kith_component_type *after = diffs->new_table->entries.items[index].type;
    const kith_type *culprit = NULL;
    /* A binding's layout changes only as the first load gives its members their types. */
    const kith_status status =
        before->info.bound ? KITH_OK
                           : kith_layout_follows(diffs->arena->allocator, before, after, &culprit);
    const bool carried = status == KITH_OK && kith_is_sparse(before) != kith_is_sparse(after);
    if (status != KITH_ERROR_BINDING && !carried) {
        return status == KITH_OK;
    }
    kith_part_diff *diff = KITH_ARENA_NEW(diffs->arena, kith_part_diff, 1);
    if (!diff) {
        return false;
    }
    *diff = (kith_part_diff){.difference = KITH_DIFFERENCE_VALUES,
                             .component = {index},
                             .before = {before, before->mappings, NULL},
                             .after = kith_default_part(after)};
    (carried ? diffs->carried : diffs->reshaped)[index] = diff;
    diffs->any_retyped = true;
    if (!carried) {
        kith_compare_fields(diffs, diff, false);
    }
    return !diffs->failed;
}

static bool has_field_keyed_by_ids(const kith_type *type_or_null) {
    for (size_t i = 0; type_or_null && i < type_or_null->field_count; i++) {
        for (const kith_type *type = type_or_null->fields[i].type; type; type = type->element) {
            if (kith_map_is_keyed_by_ids(type)) {
                return true;
            }
        }
    }
    return false;
}

static bool any_map_is_keyed_by_ids(const kith_registry *registry) {
    bool found = false;
    for (size_t i = 0; !found && i < kith_type_count(registry); i++) {
        const kith_type *type = kith_type_at(registry, i);
        found = has_field_keyed_by_ids(type);
        for (size_t at = 0; !found && at < type->case_count; at++) {
            found = has_field_keyed_by_ids(type->cases[at].type);
        }
    }
    return found;
}

static kith_static_id successor_id(kith_static_id id, void *context) {
    const kith_renames *renames = context;
    const kith_entity_static_data *successor = kith_successor_of(renames, id);
    return successor ? successor->id : (kith_static_id){0};
}

kith_migration kith_diffs_migration(kith_diffs *diffs, kith_arena *scratch) {
    return (kith_migration){.registry = diffs->registry,
                            .scratch = scratch,
                            .successor = diffs->rekeying ? successor_id : NULL,
                            .context = &diffs->renames};
}

static bool start(kith_diffs *diffs, kith_registry *registry, const kith_component_table *table,
                  kith_arena *arena) {
    const size_t components = table->entries.count;
    *diffs = (kith_diffs){.registry = registry,
                          .old_table = kith_registry_components(registry),
                          .new_table = table,
                          .arena = arena,
                          .live_patching = true,
                          .renames = {.registry = registry},
                          .reshaped = KITH_ARENA_NEW(arena, const kith_part_diff *, components),
                          .carried = KITH_ARENA_NEW(arena, const kith_part_diff *, components),
                          .positions = KITH_ARENA_NEW(arena, uint32_t, components)};
    return diffs->reshaped && diffs->carried && diffs->positions;
}

bool kith_diffs_init_for_play(kith_diffs *diffs, kith_registry *registry, kith_arena *arena) {
    return start(diffs, registry, kith_registry_components(registry), arena);
}

bool kith_diffs_init(kith_diffs *diffs, const kith_installation *installation, kith_arena *arena,
                     bool live_patching) {
    kith_registry *registry = installation->registry;
    bool done = start(diffs, registry, installation->components, arena);
    diffs->installation = installation;
    diffs->live_patching = live_patching;
    diffs->schema_changed = installation->changes.schema != kith_registry_schema(registry);
    diffs->by_id = KITH_ARENA_NEW(arena, kith_diff *, kith_static_id_limit(registry));
    done = done && diffs->by_id && kith_renames_find(&diffs->renames, installation, arena);
    diffs->rekeying = (diffs->renames.renames || installation->changes.former_records.count) &&
                      any_map_is_keyed_by_ids(registry);
    for (uint32_t i = 1; done && diffs->schema_changed && i < diffs->old_table->entries.count;
         i++) {
        done = find_retyped(diffs, i);
    }
    return done;
}

void kith_diffs_release(kith_diffs *diffs) {
    KITH_VECTOR_RELEASE(diffs->arena->allocator, &diffs->kept);
    kith_table_release(diffs->arena->allocator, &diffs->kept_index);
}

/* Also finds what an entry of a deleted definition built, though its type has left the schema. */
static kith_parts parts_of(kith_diffs *diffs, const kith_component_table *table,
                           const kith_component_static_data *entry) {
    kith_parts parts = {0};
    diffs->failed = diffs->failed || !kith_parts_of(diffs->registry, table, entry, &parts);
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
    kith_part_diff *diff = &work->parts[work->count++];
    *diff = (kith_part_diff){.difference = difference, .component = part.type->handle};
    *(difference == KITH_DIFFERENCE_LOST ? &diff->before : &diff->after) = part;
    return diff;
}

static void pair_up(kith_part_diff *diff, kith_part after) {
    const bool same_binding =
        diff->before.mapping - diff->before.type->mappings == after.mapping - after.type->mappings;
    diff->after = after;
    diff->difference = same_binding ? KITH_DIFFERENCE_VALUES : KITH_DIFFERENCE_PROVIDER;
}

/* Most entries are the same and at the same place on both sides, and need no looking into. */
static bool stays_put(const comparison *work, size_t position) {
    const kith_entity_static_data *before = work->diff->before;
    const kith_entity_static_data *after = work->diff->after;
    return !work->diffs->schema_changed && !work->diff->relinks &&
           position < before->component_count && position < after->component_count &&
           before->components[position].type == after->components[position].type &&
           before->components[position].data == after->components[position].data;
}

static void compare_components(comparison *work) {
    kith_diffs *diffs = work->diffs;
    const kith_entity_static_data *before = work->diff->before;
    const kith_entity_static_data *after = work->diff->after;
    for (size_t i = 0; i < before->component_count; i++) {
        const kith_parts parts = stays_put(work, i)
                                     ? (kith_parts){0}
                                     : parts_of(diffs, diffs->old_table, &before->components[i]);
        for (size_t j = 0; j < parts.count; j++) {
            uint32_t *position = &diffs->positions[parts.items[j].type->handle.index];
            if (!*position) {
                add_part(work, KITH_DIFFERENCE_LOST, parts.items[j]);
                *position = (uint32_t)work->count;
            }
        }
    }
    for (size_t i = 0; i < after->component_count; i++) {
        const kith_parts parts = stays_put(work, i)
                                     ? (kith_parts){0}
                                     : parts_of(diffs, diffs->new_table, &after->components[i]);
        for (size_t j = 0; j < parts.count; j++) {
            uint32_t *position = &diffs->positions[parts.items[j].type->handle.index];
            if (!*position) {
                add_part(work, KITH_DIFFERENCE_GAINED, parts.items[j]);
                *position = (uint32_t)work->count;
            } else if (!work->parts[*position - 1].after.type) {
                pair_up(&work->parts[*position - 1], parts.items[j]);
            }
        }
    }
    for (size_t i = 0; i < work->count; i++) {
        diffs->positions[work->parts[i].component.index] = 0;
    }
}

/* The id of what a path from the holder leads to, after any rename if it is an old path; null if
 * there is none. */
static kith_static_id target_of(kith_diffs *diffs, const kith_entity_static_data *holder,
                                const char *path, bool old) {
    size_t length = strlen(holder->name);
    char *name = kith_arena_allocate(diffs->arena, length + strlen(path) + 1);
    if (!name) {
        diffs->failed = true;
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
    const kith_static_id id = {kith_dictionary_find(&diffs->registry->id_names, name, length)};
    const kith_entity_static_data *successor = kith_successor_of(&diffs->renames, id);
    return successor && old ? successor->id : id;
}

/* Pairs are the same if their relation and the entity that they lead to are. */
static void compare_pairs(comparison *work, const kith_entity_static_data *side, bool old,
                          kith_dictionary *seen, size_t first) {
    kith_diffs *diffs = work->diffs;
    for (size_t i = 0; !diffs->failed && i < side->relation_count; i++) {
        const kith_relation_static_data *relation = &side->relations[i];
        const kith_parts parts =
            parts_of(diffs, old ? diffs->old_table : diffs->new_table, &relation->fields);
        if (parts.count == 0) {
            continue;
        }
        const uint32_t pair[] = {parts.items[0].type->handle.index,
                                 target_of(diffs, side, relation->target, old).index};
        const char *key = kith_arena_copy(diffs->arena, pair, sizeof pair);
        const uint32_t number =
            key ? kith_dictionary_add(diffs->arena->allocator, seen, key, sizeof pair) : 0;
        diffs->failed = diffs->failed || !number;
        if (first + number > work->count) {
            add_part(work, old ? KITH_DIFFERENCE_LOST : KITH_DIFFERENCE_GAINED, parts.items[0]);
        } else if (number && !old && !work->parts[first + number - 1].after.type) {
            pair_up(&work->parts[first + number - 1], parts.items[0]);
        }
        if (number) {
            kith_part_diff *diff = &work->parts[first + number - 1];
            *(old ? &diff->old_target : &diff->target) = relation->target;
        }
    }
}

static bool same_data(const kith_part *before, const kith_part *after) {
    return before->data == after->data ||
           (before->data && after->data && before->data->type == after->data->type &&
            before->data->data == after->data->data);
}

/* Whether instances have anything to do about it, given how much of the diff they follow. */
static bool settle(comparison *work, kith_part_diff *part) {
    kith_diffs *diffs = work->diffs;
    const bool following = diffs->live_patching;
    if (!part->before.type || !part->after.type) {
        if (following && part->before.type) {
            kith_list_dropped_fields(diffs, part);
        }
        return following;
    }
    const bool relinks =
        work->diff->relinks && (part->target || part->after.mapping->holds_entities);
    part->edited = !same_data(&part->before, &part->after);
    if (!diffs->reshaped[part->component.index] && !(following && (part->edited || relinks))) {
        return false;
    }
    part->before.data = following ? part->before.data : NULL;
    kith_compare_fields(diffs, part, relinks);
    return true;
}

static bool children_differ(const kith_diffs *diffs, const kith_diff *diff) {
    bool differ = diff->before->child_count != diff->after->child_count;
    for (size_t i = 0; !differ && i < diff->before->child_count; i++) {
        differ = kith_successor_of(&diffs->renames, diff->before->children[i]->id) !=
                 diff->after->children[i];
    }
    return differ;
}

static void compare_children(kith_diffs *diffs, kith_diff *diff) {
    const kith_entity_static_data *after = diff->after;
    if (!diffs->child_positions) {
        const size_t limit = kith_static_id_limit(diffs->registry);
        diffs->child_positions = KITH_ARENA_NEW(diffs->arena, uint32_t, limit);
    }
    bool *is_new = KITH_ARENA_NEW(diffs->arena, bool, after->child_count);
    bool *stays = KITH_ARENA_NEW(diffs->arena, bool, diff->before->child_count);
    diff->child_is_new = is_new;
    diff->child_stays = stays;
    diff->child_nodes = KITH_ARENA_NEW(diffs->arena, uint32_t, after->child_count);
    if (!diffs->child_positions || !is_new || !stays || !diff->child_nodes) {
        diffs->failed = true;
        return;
    }
    for (uint32_t i = 0; i < after->child_count; i++) {
        diffs->child_positions[after->children[i]->id.index] = i + 1;
        is_new[i] = true;
    }
    /* An instance has one of each child, so of those that merge only one stays: the one that has
     * the name already, else the first. */
    const size_t count = diff->before->child_count;
    for (size_t turn = 0; turn < 2 * count; turn++) {
        const kith_entity_static_data *child = diff->before->children[turn % count];
        const uint32_t position = kith_child_position(diffs, diff, child->id);
        if (position && is_new[position - 1] &&
            (turn >= count ||
             strcmp(child->child_name, after->children[position - 1]->child_name) == 0)) {
            is_new[position - 1] = false;
            stays[turn % count] = true;
        }
    }
}

uint32_t kith_child_position(const kith_diffs *diffs, const kith_diff *diff, kith_static_id id) {
    const kith_entity_static_data *successor = kith_successor_of(&diffs->renames, id);
    const uint32_t position = successor ? diffs->child_positions[successor->id.index] : 0;
    return position && position <= diff->after->child_count &&
                   diff->after->children[position - 1] == successor
               ? position
               : 0;
}

static void compare(kith_diffs *diffs, kith_diff *diff, bool whole) {
    const size_t room = 2 * (diff->before->component_count + diff->after->component_count) +
                        diff->before->relation_count + diff->after->relation_count;
    const kith_allocator *allocator = diffs->arena->allocator;
    comparison work = {diffs, diff, kith_allocate(allocator, (room + 1) * sizeof *work.parts), 0};
    if (!work.parts) {
        diffs->failed = true;
        return;
    }
    compare_components(&work);
    kith_dictionary seen = {0};
    const size_t first = work.count;
    if (whole) {
        compare_pairs(&work, diff->before, true, &seen, first);
        compare_pairs(&work, diff->after, false, &seen, first);
    }
    kith_dictionary_release(allocator, &seen);

    for (size_t i = 0; !diffs->failed && i < work.count; i++) {
        if (settle(&work, &work.parts[i])) {
            work.parts[diff->part_count++] = work.parts[i];
        }
    }
    diff->parts = kith_arena_copy(diffs->arena, work.parts, diff->part_count * sizeof *work.parts);
    diffs->failed = diffs->failed || !diff->parts;
    if (whole && diffs->live_patching && !diff->orphaned && children_differ(diffs, diff)) {
        compare_children(diffs, diff);
    }
    kith_release(allocator, work.parts);
}

static uint32_t hash_of(kith_diff_key key) {
    const uint64_t name = key.name ? kith_hash_bytes(key.name, strlen(key.name)) : 0;
    return kith_hash_word((uintptr_t)key.from + (uint64_t)(uintptr_t)key.to * 31 + (name << 32));
}

kith_diff *kith_diff_find(const kith_diffs *diffs, kith_diff_key key) {
    kith_probe probe = kith_table_probe(&diffs->kept_index, hash_of(key));
    for (uint32_t number; (number = kith_table_next(&diffs->kept_index, &probe));) {
        const kith_kept_diff *kept = &diffs->kept.items[number - 1];
        if (kept->key.from == key.from && kept->key.to == key.to &&
            (kept->key.name == key.name ||
             (kept->key.name && key.name && strcmp(kept->key.name, key.name) == 0))) {
            return kept->diff;
        }
    }
    return NULL;
}

kith_diff *kith_diff_make(kith_diffs *diffs, kith_diff_key key, kith_diff draft, bool whole) {
    const kith_allocator *allocator = diffs->arena->allocator;
    kith_diff *diff = kith_arena_copy(diffs->arena, &draft, sizeof draft);
    if (!diff || !KITH_RESERVE(allocator, &diffs->kept, 1) ||
        !kith_table_reserve(allocator, &diffs->kept_index, 1)) {
        return NULL;
    }
    compare(diffs, diff, whole);
    if (!diffs->failed && !diffs->installation) {
        kith_diff_make_direct(diffs, diff);
    }
    if (diffs->failed) {
        return NULL;
    }
    diffs->kept.items[diffs->kept.count++] = (kith_kept_diff){key, diff};
    kith_table_insert(&diffs->kept_index, hash_of(key), (uint32_t)diffs->kept.count);
    return diff;
}

/* Where the set as a whole breaks a rule, the modes are taken in order as far as each keeps it. */
bool kith_carry_modes(kith_registry *registry, const kith_component_table *table,
                      kith_diff *draft) {
    const kith_entity_static_data *plain = draft->after;
    const kith_entity_static_data *before = draft->before;
    const uint64_t wanted = kith_modes_carried(before, before->active_modes, plain);
    kith_status status =
        kith_buildable_in_modes(registry, table, plain, wanted, &draft->after, NULL);
    const bool refused = status != KITH_OK;
    draft->after = refused ? plain : draft->after;
    for (size_t i = 0; refused && status != KITH_ERROR_MEMORY && i < plain->mode_count; i++) {
        const uint64_t set = draft->after->active_modes | (wanted & UINT64_C(1) << i);
        const kith_entity_static_data *next = NULL;
        status = kith_buildable_in_modes(registry, table, plain, set, &next, NULL);
        draft->after = status == KITH_OK ? next : draft->after;
    }
    for (size_t i = 0; !draft->lost_mode && i < before->mode_count; i++) {
        const uint64_t bit = before->active_modes & UINT64_C(1) << i;
        if (bit && !(kith_modes_carried(before, bit, plain) & draft->after->active_modes)) {
            draft->lost_mode = before->modes[i].name;
        }
    }
    return status != KITH_ERROR_MEMORY;
}

kith_diff *kith_diff_keeping_modes(kith_diffs *diffs, kith_diff draft) {
    const kith_diff_key key = {draft.before, draft.after, NULL};
    kith_diff *known = kith_diff_find(diffs, key);
    return known || !kith_carry_modes(diffs->registry, diffs->new_table, &draft)
               ? known
               : kith_diff_make(diffs, key, draft, true);
}

kith_diff *kith_diff_of(kith_diffs *diffs, kith_static_id id) {
    if (diffs->by_id[id.index]) {
        return diffs->by_id[id.index];
    }
    kith_diff *diff = KITH_ARENA_NEW(diffs->arena, kith_diff, 1);
    if (!diff) {
        return NULL;
    }
    diff->before = kith_static_data_last(diffs->registry, id);
    diff->after = kith_successor_of(&diffs->renames, id);
    diff->orphaned = !diff->after;
    if (diff->orphaned) {
        diffs->any_orphaned = true;
        diff->after = diff->before->child_name
                          ? kith_follow_bases(diffs, diff->before, &diff->heritage)
                          : kith_orphan_migrate(diffs, diff->before);
    } else {
        /* Its paths may have dangled, or it may have moved. */
        diff->relinks = diff->before->abstract || diff->after->abstract ||
                        !kith_static_data_own(diffs->registry, id) ||
                        (diffs->renames.movers && !kith_static_id_equal(id, diff->after->id));
    }
    if (diff->after && (diff->after != diff->before || diffs->schema_changed || diff->relinks)) {
        compare(diffs, diff, true);
    }
    if (!diff->after || diffs->failed) {
        return NULL;
    }
    diff->plain = kith_diff_is_plain(diffs, diff);
    diffs->by_id[id.index] = diff;
    return diff;
}

kith_diff *kith_source_diff_of(kith_diffs *diffs, kith_static_id id) {
    const size_t limit = kith_static_id_limit(diffs->registry);
    diffs->sources =
        diffs->sources ? diffs->sources : KITH_ARENA_NEW(diffs->arena, kith_diff *, limit);
    if (!diffs->sources || diffs->sources[id.index]) {
        return diffs->sources ? diffs->sources[id.index] : NULL;
    }
    const kith_diff *own = kith_diff_of(diffs, id);
    const kith_entity_static_data *lent = kith_static_slot_at(diffs->registry, id)->lent;
    const kith_entity_static_data *before =
        own ? kith_with_leftovers(diffs, own->before, lent) : NULL;
    const kith_entity_static_data *kept = before ? kith_orphan_migrate(diffs, before) : NULL;
    const kith_entity_static_data *after =
        kept ? kith_with_leftovers(diffs, own->after, kept) : NULL;
    kith_diff *diff = after ? KITH_ARENA_NEW(diffs->arena, kith_diff, 1) : NULL;
    if (diff) {
        *diff = (kith_diff){.before = before, .after = after, .orphaned = own->orphaned};
        compare(diffs, diff, true);
    }
    diffs->sources[id.index] = diffs->failed ? NULL : diff;
    return diffs->sources[id.index];
}

void kith_diffs_commit(const kith_diffs *diffs) {
    kith_registry *registry = diffs->registry;
    const size_t limit = diffs->any_orphaned || diffs->sources ? kith_static_id_limit(registry) : 0;
    for (uint32_t index = 1; index < limit; index++) {
        const kith_diff *diff = diffs->by_id[index];
        if (diff && diff->orphaned) {
            kith_static_slot *slot = kith_static_slot_at(registry, diff->after->id);
            slot->last = diff->after;
            slot->heritage = diff->heritage;
            registry->any_heritage = registry->any_heritage || diff->heritage;
        }
        const kith_diff *source = diffs->sources ? diffs->sources[index] : NULL;
        if (source) {
            kith_static_slot_at(registry, source->after->id)->lent = source->after;
        }
    }
    kith_renames_commit(&diffs->renames, registry);
}

kith_diff *kith_birth_of(kith_diffs *diffs, const kith_entity_static_data *child) {
    return kith_diff_keeping_modes(diffs,
                                   (kith_diff){.before = &kith_no_static_data, .after = child});
}
