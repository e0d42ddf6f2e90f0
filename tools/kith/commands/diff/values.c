#include "commands/diff/values.h"

#include "registry/records.h"
#include "registry/reflect/convert.h"
#include "registry/reflect/entity_path.h"
#include "registry/reflect/values.h"
#include "registry/reflect/walk.h"
#include "registry/store.h"

#include <string.h>

void kith_cli_note_difference(kith_cli_comparing *comparing, kith_cli_difference_kind kind) {
    kith_cli_comparison *comparison = comparing->comparison;
    kith_cli_difference difference = comparing->where;
    difference.kind = kind;
    difference.path = kith_text_string(&comparing->path);
    difference.old_path = kith_text_string(&comparing->old_path);
    difference.before = comparing->before.length ? comparing->before.bytes : NULL;
    difference.after = comparing->after.length ? comparing->after.bytes : NULL;
    comparison->failed |= comparing->path.failed || comparing->old_path.failed ||
                          comparing->before.failed || comparing->after.failed;
    kith_cli_difference plain = difference;
    plain.mode = NULL;
    const uint32_t number =
        difference.mode ? kith_cli_comparison_find(comparison, &plain, plain.entity) : 0;
    if (!comparison->failed &&
        !(number && kith_cli_same_values(&comparison->list.items[number - 1], &difference))) {
        kith_cli_comparison_add(comparison, difference);
    }
    kith_text_truncate(&comparing->before, 0);
    kith_text_truncate(&comparing->after, 0);
}

static void spell(kith_cli_comparing *self, kith_value before, kith_value after) {
    if (before.type) {
        kith_write_json(&self->before, before, &(kith_json_style){.registry = self->pairs.old});
    }
    if (after.type) {
        kith_write_json(&self->after, after, &(kith_json_style){.registry = self->pairs.new});
    }
}

static bool texts_agree(kith_cli_comparing *self) {
    const bool same = strcmp(kith_text_string(&self->before), kith_text_string(&self->after)) == 0;
    kith_text_truncate(&self->before, 0);
    kith_text_truncate(&self->after, 0);
    return same;
}

static const char *name_now(const kith_cli_comparing *self, kith_static_id old) {
    const kith_entity_static_data *now = kith_cli_paired(&self->pairs.successors, old);
    return now ? now->name : NULL;
}

static const char *key_now(const kith_cli_comparing *self, const kith_type *old,
                           const kith_type *new, const char *key) {
    const char *now = NULL;
    if (old->key && old->key->kind != KITH_KIND_ENUM) {
        const char *record_type = old->key->row ? old->key->name : NULL;
        now = name_now(self, kith_stored_id(self->pairs.old, record_type, key, strlen(key)));
    } else if (old->key && new->key) {
        const size_t position = (size_t)(kith_type_find_case(old->key, key) - old->key->cases);
        const kith_type_case *match = kith_convert_match_case(old->key, position, new->key);
        now = match ? match->name : NULL;
    }
    return now ? now : key;
}

bool kith_cli_same_target(kith_cli_comparing *comparing, const char *before, const char *after) {
    const bool found =
        kith_entity_path_target(&comparing->before, comparing->where.old_entity->name, before);
    const char *now = found ? name_now(comparing, kith_static_id_find(comparing->pairs.old,
                                                                      comparing->before.bytes))
                            : NULL;
    kith_text_truncate(&comparing->before, 0);
    kith_text_add(&comparing->before, now ? now : "");
    const bool leads =
        kith_entity_path_target(&comparing->after, comparing->where.entity->name, after);
    return texts_agree(comparing) && leads;
}

static bool is_renamed(kith_cli_comparing *self, kith_value before, kith_value after) {
    kith_static_id ids[2];
    kith_record records[2];
    const char *names[2] = {NULL, NULL};
    const kith_entity_static_data *entity = self->where.entity;
    if (kith_value_record(before, &records[0]) && kith_value_record(after, &records[1])) {
        ids[0] = kith_id_of_record(records[0]);
        ids[1] = kith_id_of_record(records[1]);
    } else if (!kith_value_definition(before, &ids[0]) || !kith_value_definition(after, &ids[1])) {
        if (entity && kith_value_mode(before, &names[0]) && kith_value_mode(after, &names[1])) {
            const kith_mode_static_data *mode = kith_static_data_find_mode(entity, names[0]);
            return mode && names[1] && strcmp(mode->name, names[1]) == 0;
        }
        return entity && kith_value_path(self->pairs.old, before, &names[0]) && names[0] &&
               kith_value_path(self->pairs.new, after, &names[1]) && names[1] &&
               kith_cli_same_target(self, names[0], names[1]);
    }
    const kith_entity_static_data *now = kith_cli_paired(&self->pairs.successors, ids[0]);
    return now && kith_static_id_equal(now->id, ids[1]);
}

static bool compare(kith_cli_comparing *self, kith_value before, kith_value after, bool notes);

/* A field or a map's entry. */
typedef struct part {
    const char *old_name, *name;
    const char *key; /* of a keyed list */
} part;

static bool compare_part(kith_cli_comparing *self, part names, kith_value before, kith_value after,
                         bool notes) {
    const size_t old_length = self->old_path.length;
    const size_t length = self->path.length;
    const char *key = self->where.key;
    kith_text_add_char(&self->old_path, '.');
    kith_text_add(&self->old_path, names.old_name);
    kith_text_add_char(&self->path, '.');
    kith_text_add(&self->path, names.name);
    self->where.key = names.key;
    const bool same = compare(self, before, after, notes);
    self->where.key = key;
    kith_text_truncate(&self->old_path, old_length);
    kith_text_truncate(&self->path, length);
    return same;
}

/* A field that comes or goes is the schema's difference, unless the data sets it. */
static bool compare_fields(kith_cli_comparing *self, kith_value before, kith_value after,
                           bool notes) {
    bool same = true;
    for (size_t i = 0; i < after.type->field_count; i++) {
        const kith_type_field *field = &after.type->fields[i];
        const kith_value now = kith_value_at(after, i);
        part names = {field->name, field->name, field->key};
        kith_value was = kith_value_field(before, field->name);
        for (size_t at = 0; !was.type && at < field->formerly.count; at++) {
            names.old_name = field->formerly.items[at];
            was = kith_value_field(before, names.old_name);
        }
        if (!field->from && (was.type || !kith_values_equal(now.type, now.data, field->initial))) {
            same &= compare_part(self, names, was, now, notes);
        }
    }
    return same;
}

static bool compare_entries(kith_cli_comparing *self, kith_value before, kith_value after,
                            bool notes) {
    const kith_allocator *allocator = self->pairs.allocator;
    kith_dictionary known = {0};
    bool same = true;
    for (size_t i = 0; i < kith_value_count(before); i++) {
        const char *old_key = kith_value_key(before, i);
        const char *key = key_now(self, before.type, after.type, old_key);
        self->comparison->failed |= !kith_dictionary_add(allocator, &known, key, strlen(key));
        same &= compare_part(self, (part){old_key, key, NULL}, kith_value_at(before, i),
                             kith_value_field(after, key), notes);
    }
    for (size_t i = 0; i < kith_value_count(after); i++) {
        const char *key = kith_value_key(after, i);
        if (!kith_dictionary_find(&known, key, strlen(key))) {
            same &= compare_part(self, (part){key, key, NULL}, (kith_value){0},
                                 kith_value_at(after, i), notes);
        }
    }
    kith_dictionary_release(allocator, &known);
    return same;
}

/* Of two values that are reported as a whole. */
static bool are_same(kith_cli_comparing *self, kith_value before, kith_value after) {
    const kith_kind kind =
        before.type->kind == after.type->kind ? after.type->kind : KITH_KIND_NONE;
    const kith_type_case *cases[2] = {NULL, NULL};
    if (kith_kind_is(kind, KITH_TRAIT_NUMBER | KITH_TRAIT_VECTOR)) {
        return memcmp(before.data, after.data, after.type->size) == 0;
    }
    if (kith_kind_is_container(kind)) {
        bool same = kith_value_count(before) == kith_value_count(after);
        for (size_t i = 0; same && i < kith_value_count(after); i++) {
            same = compare(self, kith_value_at(before, i), kith_value_at(after, i), false);
        }
        return same;
    }
    if (kind && kith_value_case(before, &cases[0]) && kith_value_case(after, &cases[1]) &&
        cases[0]) {
        const size_t position = (size_t)(cases[0] - before.type->cases);
        return cases[1] && kith_convert_match_case(before.type, position, after.type) == cases[1] &&
               (kind == KITH_KIND_ENUM ||
                compare_fields(self, kith_case_fields(before), kith_case_fields(after), false));
    }
    spell(self, before, after);
    return texts_agree(self) || is_renamed(self, before, after);
}

static bool compare(kith_cli_comparing *self, kith_value before, kith_value after, bool notes) {
    const kith_kind old = kith_value_kind(before);
    const kith_kind new = kith_value_kind(after);
    if (kith_kind_has_fields(old) && kith_kind_has_fields(new)) {
        return compare_fields(self, before, after, notes);
    }
    if (old == KITH_KIND_MAP && new == KITH_KIND_MAP) {
        return compare_entries(self, before, after, notes);
    }
    const bool same = old && new &&are_same(self, before, after);
    if (!same && notes) {
        spell(self, before, after);
        kith_cli_note_difference(self, !old  ? KITH_CLI_ADDED
                                       : new ? KITH_CLI_CHANGED
                                             : KITH_CLI_REMOVED);
    }
    return same;
}

void kith_cli_compare_values(kith_cli_comparing *comparing, kith_value before, kith_value after) {
    (void)compare(comparing, before, after, true);
}
