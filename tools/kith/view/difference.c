#include "view/difference.h"

#include "output.h"
#include "registry/reflect/values.h"
#include "registry/store.h"

#include <string.h>

/* A component, or a relation to one target, of a definition. */
typedef struct entry_view {
    const kith_component_static_data *entry;
    const char *target; /* NULL for a component */
} entry_view;

typedef struct comparison {
    kith_text *out;
    kith_json_style style;
    kith_text before, after; /* two values as JSON, which compares across a schema edit */
} comparison;

static size_t entry_count(const kith_entity_static_data *definition) {
    return definition->component_count + definition->relation_count;
}

static entry_view entry_at(const kith_entity_static_data *definition, size_t index) {
    if (index < definition->component_count) {
        return (entry_view){&definition->components[index], NULL};
    }
    const kith_relation_static_data *relation =
        &definition->relations[index - definition->component_count];
    return (entry_view){&relation->fields, relation->target};
}

/* Each search starts at the position in the other definition, where it nearly always ends. */
static const kith_component_static_data *find_entry(const kith_entity_static_data *definition,
                                                    entry_view wanted, size_t start) {
    const size_t count = entry_count(definition);
    for (size_t i = 0; i < count; i++) {
        const entry_view view = entry_at(definition, (start + i) % count);
        if (strcmp(view.entry->type->name, wanted.entry->type->name) == 0 &&
            strcmp(view.target ? view.target : "", wanted.target ? wanted.target : "") == 0) {
            return view.entry;
        }
    }
    return NULL;
}

static const kith_entity_static_data *find_child(const kith_entity_static_data *parent,
                                                 kith_static_id id, size_t start) {
    for (size_t i = 0; i < parent->child_count; i++) {
        const kith_entity_static_data *child = parent->children[(start + i) % parent->child_count];
        if (kith_static_id_equal(child->id, id)) {
            return child;
        }
    }
    return NULL;
}

static void start_line(kith_text *out, const char *id, entry_view view) {
    kith_cli_print(out, "  %s: %s", id, view.entry->type->name);
    if (view.target) {
        kith_cli_print(out, "(%s)", view.target);
    }
}

static const char *spell(const comparison *state, kith_text *text, kith_value value) {
    kith_text_truncate(text, 0);
    if (value.type) {
        kith_write_json(text, value, &state->style);
    } else {
        kith_text_add(text, "(no such field)");
    }
    state->out->failed |= text->failed;
    return kith_text_string(text);
}

static void compare_field(comparison *state, const char *id, entry_view view,
                          const kith_component_static_data *old_entry, const char *field) {
    const char *before = spell(state, &state->before, kith_static_field(old_entry, field));
    const char *after = spell(state, &state->after, kith_static_field(view.entry, field));
    if (strcmp(before, after) != 0) {
        start_line(state->out, id, view);
        kith_cli_print(state->out, ".%s %s -> %s\n", field, before, after);
    }
}

static void compare_fields(comparison *state, const char *id, entry_view view,
                           const kith_component_static_data *old_entry) {
    const kith_type *type = view.entry->type;
    for (size_t i = 0; i < type->field_count; i++) {
        compare_field(state, id, view, old_entry, type->fields[i].name);
    }
    for (size_t i = 0; i < old_entry->type->field_count; i++) {
        const char *field = old_entry->type->fields[i].name;
        if (!kith_type_find_field(type, field)) {
            compare_field(state, id, view, old_entry, field);
        }
    }
}

static void compare_entries(comparison *state, const kith_entity_static_data *before,
                            const kith_entity_static_data *after) {
    for (size_t i = 0; i < entry_count(after); i++) {
        const entry_view view = entry_at(after, i);
        const kith_component_static_data *old_entry = find_entry(before, view, i);
        if (old_entry) {
            compare_fields(state, after->name, view, old_entry);
        } else {
            start_line(state->out, after->name, view);
            kith_text_add(state->out, " added\n");
        }
    }
    for (size_t i = 0; i < entry_count(before); i++) {
        if (!find_entry(after, entry_at(before, i), i)) {
            start_line(state->out, after->name, entry_at(before, i));
            kith_text_add(state->out, " removed\n");
        }
    }
}

/* Their lists are interned. */
static bool modes_differ(const kith_mode_static_data *before, const kith_mode_static_data *after) {
    return before->group != after->group || before->removed != after->removed ||
           before->components != after->components;
}

static void compare_modes(kith_text *out, const kith_entity_static_data *before,
                          const kith_entity_static_data *after) {
    for (size_t i = 0; i < after->mode_count; i++) {
        const kith_mode_static_data *mode = &after->modes[i];
        const kith_mode_static_data *old = kith_static_data_find_mode(before, mode->name);
        if (!old || modes_differ(old, mode)) {
            kith_cli_print(out, "  %s: mode %s %s\n", after->name, mode->name,
                           old ? "changed" : "added");
        }
    }
    for (size_t i = 0; i < before->mode_count; i++) {
        if (!kith_static_data_find_mode(after, before->modes[i].name)) {
            kith_cli_print(out, "  %s: mode %s removed\n", after->name, before->modes[i].name);
        }
    }
}

/* Recursion is bounded: trees are at most KITH_MAX_DEPTH deep. */
static void compare(comparison *state, const kith_entity_static_data *before,
                    const kith_entity_static_data *after) {
    if (before == after) {
        return;
    }
    if (!before || !after) {
        kith_cli_print(state->out, "  %s: %s\n", after ? after->name : before->name,
                       after ? "added" : "deleted");
        return;
    }
    const size_t length = state->out->length;
    compare_entries(state, before, after);
    compare_modes(state->out, before, after);
    for (size_t i = 0; i < after->child_count; i++) {
        compare(state, find_child(before, after->children[i]->id, i), after->children[i]);
    }
    for (size_t i = 0; i < before->child_count; i++) {
        if (!find_child(after, before->children[i]->id, i)) {
            compare(state, before->children[i], NULL);
        }
    }
    if (state->out->length == length) {
        kith_cli_print(state->out, "  %s: changed, with the same values\n", after->name);
    }
}

void kith_cli_print_difference(kith_text *out, const kith_registry *registry,
                               const kith_entity_static_data *before,
                               const kith_entity_static_data *after) {
    const kith_allocator *allocator = kith_registry_allocator(registry);
    comparison state = {
        out, {.registry = registry}, {.allocator = allocator}, {.allocator = allocator}};
    compare(&state, before, after);
    kith_text_release(&state.before);
    kith_text_release(&state.after);
}
