#include "persist/inspect/pack.h"

#include "persist/inspect/json.h"
#include "registry/records.h"
#include "registry/reflect/kind.h"
#include "registry/reflect/values.h"

typedef struct printer {
    kith_text *out;
    kith_json_style style;
} printer;

/* Each of these starts with a comma, and writes nothing if there is nothing to say. */

static void write_text(kith_text *out, const char *key, const char *text) {
    kith_json_text(out, key, text && *text ? text : NULL);
}

static void write_flag(kith_text *out, const char *key, bool set) {
    if (set) {
        kith_json_key(out, 1, key);
        kith_text_add(out, "true");
    }
}

static void write_names(kith_text *out, const char *key, kith_names names) {
    for (size_t i = 0; i < names.count; i++) {
        if (i == 0) {
            kith_json_key(out, 1, key);
        }
        kith_text_add(out, i ? ", " : "[");
        kith_text_add_json(out, names.items[i]);
    }
    kith_text_add(out, names.count ? "]" : "");
}

static void write_value(const printer *print, const char *key, kith_value value) {
    if (value.type) {
        kith_json_key(print->out, 1, key);
        kith_write_json(print->out, value, &print->style);
    }
}

static void write_fields(const printer *print, const kith_type *type) {
    kith_text *out = print->out;
    kith_text_add(out, ", \"fields\": {");
    for (size_t i = 0; i < type->field_count; i++) {
        const kith_type_field *field = &type->fields[i];
        kith_json_key(out, i, field->name);
        kith_text_add(out, "{\"type\": ");
        kith_text_add_json(out, field->type->name);
        write_value(print, "default",
                    (kith_value){field->from ? NULL : field->type, field->initial});
        write_flag(out, "required", field->required);
        write_flag(out, "owned", field->owned);
        write_flag(out, "unique", field->unique);
        write_flag(out, "abstract", field->abstract);
        write_flag(out, "state", field->state);
        write_text(out, "key", field->key);
        write_text(out, "from", field->from);
        write_value(print, "min", field->min);
        write_value(print, "max", field->max);
        write_names(out, "has", field->has);
        write_text(out, "doc", field->doc);
        write_names(out, "formerly", field->formerly);
        kith_text_add_char(out, '}');
    }
    kith_text_add_char(out, '}');
}

static void write_cases(const printer *print, const kith_type *type) {
    kith_text *out = print->out;
    kith_text_add(out, type->kind == KITH_KIND_ENUM ? ", \"values\": [" : ", \"cases\": [");
    for (size_t i = 0; i < type->case_count; i++) {
        const kith_type_case *choice = &type->cases[i];
        kith_text_add(out, i ? ", {\"name\": " : "{\"name\": ");
        kith_text_add_json(out, choice->name);
        write_text(out, "doc", choice->doc);
        write_names(out, "formerly", choice->formerly);
        if (choice->type) {
            write_fields(print, choice->type);
        }
        kith_text_add_char(out, '}');
    }
    kith_text_add_char(out, ']');
}

static void write_type(const printer *print, const kith_type *type) {
    kith_text *out = print->out;
    kith_text_format(out, "{\"kind\": \"%s\"", kith_traits_of(type->kind)->name);
    write_text(out, "doc", type->doc);
    write_names(out, "formerly", type->formerly);
    write_names(out, "requires", type->needs);
    write_names(out, "conflicts", type->conflicts);
    write_text(out, "provides", type->provides);
    write_text(out, "storage", type->storage == KITH_STORAGE_SPARSE ? "sparse" : NULL);
    write_flag(out, "exclusive", type->exclusive);
    write_flag(out, "despawn_with_target", type->despawn_with_target);
    if (type->row) {
        write_value(print, "default", (kith_value){type, type->initial});
        write_fields(print, type->row);
    } else if (kith_kind_has_fields(type->kind)) {
        write_fields(print, type);
    } else {
        write_cases(print, type);
    }
    kith_text_add_char(out, '}');
}

static void write_relations(const printer *print, const kith_entity_static_data *definition) {
    kith_text *out = print->out;
    for (size_t i = 0; i < definition->relation_count; i++) {
        const kith_relation_static_data *relation = &definition->relations[i];
        const bool continues = i > 0 && relation[-1].fields.type == relation->fields.type;
        if (!continues) {
            kith_text_add(out, i ? "}" : ", \"relations\": {");
            kith_json_key(out, i, relation->fields.type->name);
            kith_text_add_char(out, '{');
        }
        kith_json_key(out, continues, relation->target);
        kith_write_json(out, kith_static_value(&relation->fields), &print->style);
    }
    kith_text_add(out, definition->relation_count ? "}}" : "");
}

/* A mode's components have only the fields that it sets. */
static void write_mode(const printer *print, const kith_mode_static_data *mode) {
    kith_text *out = print->out;
    kith_text_add(out, "{\"components\": {");
    for (size_t i = 0; i < mode->component_count; i++) {
        const kith_mode_component *component = &mode->components[i];
        const kith_value value = kith_static_value(&component->value);
        kith_json_key(out, i, value.type->name);
        kith_text_add_char(out, '{');
        for (size_t at = 0; at < component->field_count; at++) {
            kith_json_key(out, at, kith_value_key(value, component->fields[at]));
            kith_write_json(out, kith_value_at(value, component->fields[at]), &print->style);
        }
        kith_text_add_char(out, '}');
    }
    kith_text_add_char(out, '}');
    for (size_t i = 0; i < mode->removed_count; i++) {
        kith_text_add(out, i ? ", " : ", \"removes\": [");
        kith_text_add_json(out, mode->removed[i]->name);
    }
    kith_text_add(out, mode->removed_count ? "]" : "");
    write_text(out, "group", mode->group);
    write_text(out, "doc", mode->doc);
    write_names(out, "formerly", mode->formerly);
    kith_text_add_char(out, '}');
}

/* What definitions and records end with. */
static void write_end(const printer *print, const kith_entity_static_data *definition) {
    kith_text *out = print->out;
    write_flag(out, "abstract", definition->abstract && !definition->child_name);
    for (size_t i = 0; i < definition->parent_count; i++) {
        kith_text_add(out, i ? ", " : ", \"extends\": [");
        kith_text_add_json(out, kith_static_id_name(print->style.registry, definition->parents[i]));
    }
    kith_text_add(out, definition->parent_count ? "]" : "");
    write_text(out, "doc", definition->doc);
    write_names(out, "formerly", definition->formerly);
    kith_text_add_char(out, '}');
}

/* Recursive, but trees are at most KITH_MAX_DEPTH deep. */
static void write_definition(const printer *print, const kith_entity_static_data *definition) {
    kith_text *out = print->out;
    kith_text_add(out, "{\"components\": {");
    for (size_t i = 0; i < definition->component_count; i++) {
        kith_json_key(out, i, definition->components[i].type->name);
        kith_write_json(out, kith_static_value(&definition->components[i]), &print->style);
    }
    kith_text_add_char(out, '}');
    for (size_t i = 0; i < definition->child_count; i++) {
        kith_text_add(out, i ? "" : ", \"children\": {");
        kith_json_key(out, i, definition->children[i]->child_name);
        write_definition(print, definition->children[i]);
    }
    kith_text_add(out, definition->child_count ? "}" : "");
    write_relations(print, definition);
    for (size_t i = 0; i < definition->mode_count; i++) {
        kith_text_add(out, i ? "" : ", \"modes\": {");
        kith_json_key(out, i, definition->modes[i].name);
        write_mode(print, &definition->modes[i]);
    }
    kith_text_add(out, definition->mode_count ? "}" : "");
    write_end(print, definition);
}

/* Nothing for a project without record types. */
static void write_records(const printer *print) {
    const kith_registry *registry = print->style.registry;
    size_t written = 0;
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        const kith_type *type = kith_type_at(registry, i);
        if (!type->row) {
            continue;
        }
        kith_text_add(print->out, written ? "" : ",\n \"records\": {");
        kith_json_line(print->out, written++);
        kith_json_key(print->out, 0, type->name);
        kith_text_add_char(print->out, '{');
        const kith_records records = kith_records_of(registry, type->name);
        for (size_t at = 0; at < records.count; at++) {
            const kith_entity_static_data *record =
                kith_installed_data(registry, kith_id_of_record(records.items[at]));
            kith_json_line(print->out, at);
            kith_json_key(print->out, 0, record->name);
            kith_text_add(print->out, "{\"fields\": ");
            kith_write_json(print->out, kith_static_value(record->components), &print->style);
            write_end(print, record);
        }
        kith_text_add_char(print->out, '}');
    }
    kith_text_add(print->out, written ? "}" : "");
}

void kith_inspect_registry(const kith_registry *registry, kith_text *out) {
    const printer print = {out, {.registry = registry}};
    kith_text_add(out, ",\n \"types\": {");
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        const kith_type *type = kith_type_at(registry, i);
        kith_json_line(out, i);
        kith_json_key(out, 0, type->name);
        write_type(&print, type);
    }
    kith_text_add(out, "},\n \"definitions\": {");
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        const kith_entity_static_data *root =
            kith_static_data(registry, kith_static_id_at(registry, i));
        kith_json_line(out, i);
        kith_json_key(out, 0, root->name);
        write_definition(&print, root);
    }
    kith_text_add_char(out, '}');
    write_records(&print);
    write_names(out, "mods", kith_registry_mods(registry));
}
