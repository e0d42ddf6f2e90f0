#include "commands/diff/compare.h"

#include "commands/diff/values.h"
#include "registry/modes.h"
#include "registry/reflect/convert.h"
#include "registry/revision.h"

#include <string.h>

static void go_to(kith_cli_comparing *self, const char *name, const char *part) {
    kith_text_truncate(&self->path, 0);
    kith_text_add(&self->path, name);
    if (part) {
        kith_text_format(&self->path, ".%s", part);
    }
}

static void note_texts(kith_cli_comparing *self, kith_cli_difference_kind kind, const char *before,
                       const char *after) {
    if (strcmp(before, after) != 0) {
        kith_text_add_json(&self->before, before);
        kith_text_add_json(&self->after, after);
        kith_cli_note_difference(self, kind);
    }
}

/* Notes that something has gone, if `after` is NULL, or has another name. */
static void note_fate(kith_cli_comparing *self, const char *before, const char *after) {
    if (after) {
        note_texts(self, KITH_CLI_RENAMED, before, after);
    } else {
        kith_cli_note_difference(self, KITH_CLI_REMOVED);
    }
}

static bool same_type(const kith_cli_comparing *self, const kith_type *old, const kith_type *new) {
    if (!old || !new || old->kind != new->kind) {
        return old == new;
    }
    return old->element
               ? same_type(self, old->element, new->element) && same_type(self, old->key, new->key)
               : kith_cli_type_successor(&self->pairs, old->name) == new;
}

static bool had_part(const kith_type *old, const char *name, kith_names formerly) {
    bool had = kith_type_find_field(old, name) || kith_type_find_case(old, name);
    for (size_t i = 0; !had && i < formerly.count; i++) {
        had = had_part(old, formerly.items[i], (kith_names){0});
    }
    return had;
}

static void compare_declared_fields(kith_cli_comparing *self, const kith_type *old,
                                    const kith_type *new) {
    for (size_t i = 0; i < old->field_count; i++) {
        const kith_type_field *was = &old->fields[i];
        const kith_type_field *now = kith_convert_match_field(KITH_CONVERT_EXACTLY, old, i, new);
        go_to(self, new->name, now ? now->name : was->name);
        note_fate(self, was->name, now ? now->name : NULL);
        if (now && !same_type(self, was->type, now->type)) {
            note_texts(self, KITH_CLI_RETYPED, was->type->name, now->type->name);
        }
    }
    for (size_t i = 0; i < new->field_count; i++) {
        if (!had_part(old, new->fields[i].name, new->fields[i].formerly)) {
            go_to(self, new->name, new->fields[i].name);
            kith_cli_note_difference(self, KITH_CLI_ADDED);
        }
    }
    go_to(self, new->name, NULL);
    if (old->field_count && new->field_count) {
        kith_cli_compare_values(self, (kith_value){old, old->initial},
                                (kith_value){new, new->initial});
    }
}

static void compare_cases(kith_cli_comparing *self, const kith_type *old, const kith_type *new) {
    for (size_t i = 0; i < old->case_count; i++) {
        const kith_type_case *was = &old->cases[i];
        const kith_type_case *now = kith_convert_match_case(old, i, new);
        go_to(self, new->name, now ? now->name : was->name);
        note_fate(self, was->name, now ? now->name : NULL);
        if (now && was->type && now->type) {
            compare_declared_fields(self, was->type, now->type);
        }
    }
    for (size_t i = 0; i < new->case_count; i++) {
        if (!had_part(old, new->cases[i].name, new->cases[i].formerly)) {
            go_to(self, new->name, new->cases[i].name);
            kith_cli_note_difference(self, KITH_CLI_ADDED);
        }
    }
}

static void compare_schemas(kith_cli_comparing *self) {
    const kith_registry *before = self->pairs.old;
    for (size_t i = 0; i < kith_type_count(before); i++) {
        const kith_type *old = kith_type_at(before, i);
        const kith_type *new = kith_cli_type_successor(&self->pairs, old->name);
        go_to(self, new ? new->name : old->name, NULL);
        note_fate(self, old->name, new ? new->name : NULL);
        if (new) {
            compare_declared_fields(self, old->row ? old->row : old, new->row ? new->row : new);
            compare_cases(self, old, new);
        }
    }
    for (size_t i = 0; i < kith_type_count(self->pairs.new); i++) {
        const kith_type *new = kith_type_at(self->pairs.new, i);
        bool had = kith_type_find(before, new->name) != NULL;
        for (size_t at = 0; at < new->formerly.count; at++) {
            had = had || kith_type_find(before, new->formerly.items[at]);
        }
        if (!had) {
            go_to(self, new->name, NULL);
            kith_cli_note_difference(self, KITH_CLI_ADDED);
        }
    }
}

/* The components and then the relations, each as a relation that may have no target. */
static kith_relation_static_data entry_at(const kith_entity_static_data *entity, size_t index) {
    return index < entity->component_count
               ? (kith_relation_static_data){NULL, entity->components[index]}
               : entity->relations[index - entity->component_count];
}

static bool became(kith_cli_comparing *self, kith_relation_static_data old,
                   kith_relation_static_data new) {
    const kith_type *type = kith_cli_type_successor(&self->pairs, old.fields.type->name);
    if (!type || strcmp(type->name, new.fields.type->name) != 0 || !old.target != !new.target) {
        return false;
    }
    return !old.target || strcmp(old.target, new.target) == 0 ||
           kith_cli_same_target(self, old.target, new.target);
}

/* An entry's match among the other entity's. The search starts where it nearly always ends. */
static kith_value match_of(kith_cli_comparing *self, kith_relation_static_data *entry, size_t index,
                           const kith_entity_static_data *other, bool other_is_new) {
    const size_t count = other->component_count + other->relation_count;
    for (size_t i = 0; i < count; i++) {
        const kith_relation_static_data found = entry_at(other, (index + i) % count);
        if (other_is_new ? became(self, *entry, found) : became(self, found, *entry)) {
            return (kith_value){found.fields.type, found.fields.data};
        }
    }
    return (kith_value){0};
}

static void go_to_entry(kith_cli_comparing *self, kith_relation_static_data entry) {
    go_to(self, entry.fields.type->name, NULL);
    if (entry.target) {
        kith_text_format(&self->path, "(%s)", entry.target);
    }
}

static void compare_entries(kith_cli_comparing *self, const kith_entity_static_data *old,
                            const kith_entity_static_data *new) {
    for (size_t i = 0; i < new->component_count + new->relation_count; i++) {
        kith_relation_static_data entry = entry_at(new, i);
        go_to_entry(self, entry);
        kith_cli_compare_values(self, match_of(self, &entry, i, old, false),
                                kith_static_value(&entry.fields));
    }
    for (size_t i = 0; i < old->component_count + old->relation_count; i++) {
        kith_relation_static_data entry = entry_at(old, i);
        if (!match_of(self, &entry, i, new, true).type) {
            go_to_entry(self, entry);
            kith_cli_compare_values(self, kith_static_value(&entry.fields), (kith_value){0});
        }
    }
}

static void compare_mode(kith_cli_comparing *self, const kith_mode_static_data *was,
                         const kith_mode_static_data *now) {
    const kith_entity_static_data *old = self->where.old_entity;
    const kith_entity_static_data *new = self->where.entity;
    go_to(self, "group", NULL);
    note_texts(self, KITH_CLI_CHANGED, was->group ? was->group : "", now->group ? now->group : "");
    if (kith_static_data_in_modes(self->comparison->old->registry, old, kith_mode_bit(old, was),
                                  &old, NULL) == KITH_OK &&
        kith_static_data_in_modes(self->comparison->new->registry, new, kith_mode_bit(new, now),
                                  &new, NULL) == KITH_OK) {
        compare_entries(self, old, new);
    } else {
        self->comparison->failed = true;
    }
}

static void compare_modes(kith_cli_comparing *self, const kith_entity_static_data *old,
                          const kith_entity_static_data *new) {
    uint64_t kept = 0;
    for (size_t i = 0; i < old->mode_count; i++) {
        const kith_mode_static_data *now = kith_static_data_find_mode(new, old->modes[i].name);
        self->where.mode = now ? now->name : old->modes[i].name;
        go_to(self, "", NULL);
        note_fate(self, old->modes[i].name, now ? now->name : NULL);
        if (now) {
            kept |= kith_mode_bit(new, now);
            compare_mode(self, &old->modes[i], now);
        }
    }
    for (size_t i = 0; i < new->mode_count; i++) {
        if (!(kept & kith_mode_bit(new, &new->modes[i]))) {
            self->where.mode = new->modes[i].name;
            go_to(self, "", NULL);
            kith_cli_note_difference(self, KITH_CLI_ADDED);
        }
    }
}

static void spell_parents(kith_text *out, const kith_entity_static_data *entity) {
    kith_text_add_char(out, '[');
    for (size_t i = 0; i < entity->parent_count; i++) {
        kith_text_add(out, i ? ", " : "");
        kith_text_add_json(out, kith_installed_data(entity->registry, entity->parents[i])->name);
    }
    kith_text_add_char(out, ']');
}

static void compare_standing(kith_cli_comparing *self, const kith_entity_static_data *old,
                             const kith_entity_static_data *new) {
    bool same = old->parent_count == new->parent_count;
    for (size_t i = 0; same && i < old->parent_count; i++) {
        const kith_entity_static_data *now =
            kith_cli_paired(&self->pairs.successors, old->parents[i]);
        same = now && kith_static_id_equal(now->id, new->parents[i]);
    }
    if (!same) {
        go_to(self, "extends", NULL);
        spell_parents(&self->before, old);
        spell_parents(&self->after, new);
        kith_cli_note_difference(self, KITH_CLI_CHANGED);
    }
    if (old->abstract != new->abstract && !new->child_name) {
        go_to(self, "abstract", NULL);
        kith_text_add(&self->before, old->abstract ? "true" : "false");
        kith_text_add(&self->after, new->abstract ? "true" : "false");
        kith_cli_note_difference(self, KITH_CLI_CHANGED);
    }
}

/* A child that comes or goes is a difference of its holder, so that descendants follow it. */
static void note_child(kith_cli_comparing *self, const kith_entity_static_data *old,
                       const kith_entity_static_data *new) {
    go_to(self, "children", new ? new->child_name : old->child_name);
    if (old) {
        note_fate(self, old->child_name, new ? new->child_name : NULL);
    } else {
        kith_cli_note_difference(self, KITH_CLI_ADDED);
    }
}

static void compare_entities(kith_cli_comparing *self, const kith_entity_static_data *old,
                             const kith_entity_static_data *new) {
    self->where = (kith_cli_difference){.old_entity = old, .entity = new};
    compare_standing(self, old, new);
    compare_entries(self, old, new);
    for (size_t i = 0; i < old->child_count; i++) {
        note_child(self, old->children[i],
                   kith_cli_paired(&self->pairs.successors, old->children[i]->id));
    }
    for (size_t i = 0; i < new->child_count; i++) {
        if (!kith_cli_paired(&self->pairs.predecessors, new->children[i]->id)) {
            note_child(self, NULL, new->children[i]);
        }
    }
    compare_modes(self, old, new);
    for (size_t i = 0; i < new->child_count; i++) {
        const kith_entity_static_data *was =
            kith_cli_paired(&self->pairs.predecessors, new->children[i]->id);
        if (was) {
            compare_entities(self, was, new->children[i]);
        }
    }
}

static void compare_roots(kith_cli_comparing *self) {
    const kith_cli_pairs *pairs = &self->pairs;
    for (size_t i = 0; i < pairs->old_roots.count; i++) {
        const kith_entity_static_data *old = pairs->old_roots.items[i];
        const kith_entity_static_data *new = kith_cli_paired(&pairs->successors, old->id);
        self->where = (kith_cli_difference){.old_entity = old, .entity = new};
        go_to(self, "", NULL);
        note_fate(self, old->name, new ? new->name : NULL);
    }
    for (size_t i = 0; i < pairs->new_roots.count; i++) {
        const kith_entity_static_data *new = pairs->new_roots.items[i];
        const kith_entity_static_data *old = kith_cli_paired(&pairs->predecessors, new->id);
        if (old) {
            compare_entities(self, old, new);
        } else {
            self->where = (kith_cli_difference){.entity = new};
            go_to(self, "", NULL);
            kith_cli_note_difference(self, KITH_CLI_ADDED);
        }
    }
}

void kith_cli_compare(kith_cli_comparison *comparison) {
    const kith_allocator *allocator = comparison->arena.allocator;
    const kith_text empty = {.allocator = allocator};
    kith_cli_comparing self = {.comparison = comparison,
                               .pairs = {.allocator = allocator,
                                         .old = comparison->old->registry,
                                         .new = comparison->new->registry},
                               .path = empty,
                               .before = empty,
                               .after = empty};
    if (kith_cli_pairs_make(&self.pairs)) {
        compare_schemas(&self);
        compare_roots(&self);
    } else {
        comparison->failed = true;
    }
    kith_cli_pairs_release(&self.pairs);
    kith_text_release(&self.path);
    kith_text_release(&self.before);
    kith_text_release(&self.after);
}
