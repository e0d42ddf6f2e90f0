#include "commands/diff/schemas.h"

#include "commands/diff/notes.h"
#include "registry/reflect/convert.h"
#include "registry/reflect/json.h"
#include "registry/type.h"

#include <string.h>

static void compare_switch(kith_cli_comparing *self, const char *option, bool old, bool new) {
    kith_text_add(&self->before, old ? "true" : "false");
    kith_text_add(&self->after, new ? "true" : "false");
    kith_cli_note_fact(self, option);
}

static void spell_name(kith_text *out, const char *name) {
    if (name) {
        kith_text_add_json(out, name);
    } else {
        kith_text_add(out, "null");
    }
}

/* Either may be NULL. */
static void compare_name(kith_cli_comparing *self, const char *option, const char *old,
                         const char *new) {
    spell_name(&self->before, old);
    spell_name(&self->after, new);
    kith_cli_note_fact(self, option);
}

static void compare_bound(kith_cli_comparing *self, const char *option, kith_value old,
                          kith_value new) {
    kith_write_json(&self->before, old, &(kith_json_style){.registry = self->pairs.old});
    kith_write_json(&self->after, new, &(kith_json_style){.registry = self->pairs.new});
    kith_cli_note_fact(self, option);
}

/* These two give what an old name has become, so that a rename is no change of an option. */
static const char *type_now(const kith_cli_comparing *self, const char *name) {
    const kith_type *type = name ? kith_cli_type_successor(&self->pairs, name) : NULL;
    return type ? type->name : name;
}

static const char *field_now(const kith_type *holder, const char *name) {
    const kith_type_field *field = holder && name ? kith_type_field_once_named(holder, name) : NULL;
    return field ? field->name : name;
}

static void spell_names(kith_text *out, kith_names names) {
    kith_text_add_char(out, '[');
    for (size_t i = 0; i < names.count; i++) {
        kith_text_add(out, i ? ", " : "");
        kith_text_add_json(out, names.items[i]);
    }
    kith_text_add_char(out, ']');
}

/* As sets. */
static void compare_components(kith_cli_comparing *self, const char *option, kith_names old,
                               kith_names new) {
    bool same = true;
    for (size_t i = 0; same && i < old.count; i++) {
        same = kith_names_contain(new, type_now(self, old.items[i]));
    }
    for (size_t i = 0; same && i < new.count; i++) {
        same = false;
        for (size_t at = 0; !same && at < old.count; at++) {
            same = strcmp(type_now(self, old.items[at]), new.items[i]) == 0;
        }
    }
    if (!same) {
        spell_names(&self->before, old);
        spell_names(&self->after, new);
        kith_cli_note_fact(self, option);
    }
}

static void compare_field_options(kith_cli_comparing *self, const kith_type_field *old,
                                  const kith_type_field *new, const kith_type *holder) {
    compare_switch(self, "required", old->required, new->required);
    compare_bound(self, "min", old->min, new->min);
    compare_bound(self, "max", old->max, new->max);
    compare_components(self, "has", old->has, new->has);
    compare_switch(self, "owned", old->owned, new->owned);
    compare_switch(self, "abstract", old->abstract, new->abstract);
    compare_name(self, "key", field_now(new->type->element, old->key), new->key);
    compare_switch(self, "unique", old->unique, new->unique);
    compare_name(self, "from", field_now(holder, old->from), new->from);
    compare_switch(self, "state", old->state, new->state);
}

static const char *storage_of(const kith_type *type) {
    return type->storage == KITH_STORAGE_SPARSE ? "sparse" : "archetype";
}

static void compare_type_options(kith_cli_comparing *self, const kith_type *old,
                                 const kith_type *new) {
    kith_cli_note_texts(self, KITH_CLI_RETYPED, kith_traits_of(old->kind)->name,
                        kith_traits_of(new->kind)->name);
    compare_components(self, "requires", old->needs, new->needs);
    compare_components(self, "conflicts", old->conflicts, new->conflicts);
    compare_name(self, "provides", type_now(self, old->provides), new->provides);
    compare_name(self, "storage", storage_of(old), storage_of(new));
    compare_switch(self, "exclusive", old->exclusive, new->exclusive);
    compare_switch(self, "despawn_with_target", old->despawn_with_target, new->despawn_with_target);
    if (old->row && new->row) {
        kith_text_add(&self->path, " default");
        kith_cli_compare_values(self, (kith_value){old, old->initial},
                                (kith_value){new, new->initial});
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
        kith_cli_go_to(self, new->name, now ? now->name : was->name);
        kith_cli_note_fate(self, was->name, now ? now->name : NULL);
        if (now && !same_type(self, was->type, now->type)) {
            kith_cli_note_texts(self, KITH_CLI_RETYPED, was->type->name, now->type->name);
        }
        if (now) {
            compare_field_options(self, was, now, new);
        }
    }
    for (size_t i = 0; i < new->field_count; i++) {
        if (!had_part(old, new->fields[i].name, new->fields[i].formerly)) {
            kith_cli_go_to(self, new->name, new->fields[i].name);
            kith_cli_note_difference(self, KITH_CLI_ADDED);
        }
    }
    kith_cli_go_to(self, new->name, NULL);
    if (old->field_count && new->field_count) {
        kith_cli_compare_values(self, (kith_value){old, old->initial},
                                (kith_value){new, new->initial});
    }
}

static void compare_cases(kith_cli_comparing *self, const kith_type *old, const kith_type *new) {
    for (size_t i = 0; i < old->case_count; i++) {
        const kith_type_case *was = &old->cases[i];
        const kith_type_case *now = kith_convert_match_case(old, i, new);
        kith_cli_go_to(self, new->name, now ? now->name : was->name);
        kith_cli_note_fate(self, was->name, now ? now->name : NULL);
        if (now && was->type && now->type) {
            compare_declared_fields(self, was->type, now->type);
        }
        if (now) {
            kith_cli_add_kept(self, now->name, (size_t)(now - new->cases));
        }
    }
    kith_cli_go_to(self, new->name, NULL);
    kith_cli_note_order(self);
    for (size_t i = 0; i < new->case_count; i++) {
        if (!had_part(old, new->cases[i].name, new->cases[i].formerly)) {
            kith_cli_go_to(self, new->name, new->cases[i].name);
            kith_cli_note_difference(self, KITH_CLI_ADDED);
        }
    }
}

void kith_cli_compare_schemas(kith_cli_comparing *self) {
    const kith_registry *before = self->pairs.old;
    for (size_t i = 0; i < kith_type_count(before); i++) {
        const kith_type *old = kith_type_at(before, i);
        const kith_type *new = kith_cli_type_successor(&self->pairs, old->name);
        kith_cli_go_to(self, new ? new->name : old->name, NULL);
        kith_cli_note_fate(self, old->name, new ? new->name : NULL);
        if (new) {
            compare_type_options(self, old, new);
            compare_declared_fields(self, old->row ? old->row : old, new->row ? new->row : new);
            compare_cases(self, old, new);
        }
    }
    for (size_t i = 0; i < kith_type_count(self->pairs.new); i++) {
        const kith_type *new = kith_type_at(self->pairs.new, i);
        if (!kith_cli_type_predecessor(&self->pairs, new)) {
            kith_cli_go_to(self, new->name, NULL);
            kith_cli_note_difference(self, KITH_CLI_ADDED);
        }
    }
}
