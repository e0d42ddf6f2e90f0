/* Each file is a template from embedded/, with the project's entries in place of its marker. Ids
 * and type names are offered but never demanded: one typed a moment ago is not in the file yet. */
#include "files.h"

#include "embedded.h"
#include "registry/reflect/kind.h"
#include "registry/schema.h"
#include "registry/type.h"
#include "writer.h"

static const char marker[] = "\"@project\": true";

/* The templates' own switches are booleans like any other. */
static void write_flag(kith_editor_writer *writer) {
    kith_text_add(writer->out, "\"flag\": ");
    kith_editor_refer(writer, kith_type_primitive(writer->registry, KITH_KIND_BOOL));
}

/* The built-in tag, if `components` may list it; else NULL. */
static const kith_type *unsaved_tag(const kith_editor_writer *writer, kith_kind kind) {
    return kind == KITH_KIND_COMPONENT &&
                   kith_schema_leaves_unsaved(kith_registry_schema(writer->registry))
               ? kith_type_unsaved(writer->registry)
               : NULL;
}

static void write_names_of(kith_editor_writer *writer, kith_kind kind) {
    kith_text_add(writer->out, "\"anyOf\": [{");
    kith_editor_choices choices = kith_editor_choices_start(writer->out);
    for (size_t i = 0; i < kith_type_count(writer->registry); i++) {
        const kith_type *type = kith_type_at(writer->registry, i);
        if (type->kind == kind) {
            kith_editor_choices_add(&choices, type->name, type->doc);
        }
    }
    const kith_type *unsaved = unsaved_tag(writer, kind);
    if (unsaved) {
        kith_editor_choices_add(&choices, unsaved->name, unsaved->doc);
    }
    kith_editor_choices_finish(&choices);
    kith_text_add_char(writer->out, '}');
    for (size_t i = 0; i < kith_type_count(writer->registry); i++) {
        const kith_type *type = kith_type_at(writer->registry, i);
        if (type->kind == kind) {
            kith_editor_write_lookalike(writer->out, type->name);
        }
    }
    kith_text_add_char(writer->out, ']');
}

static void write_targets(kith_editor_writer *writer, const kith_type *relation) {
    kith_text_add(writer->out, "{\"description\": ");
    kith_text_add_json(writer->out, relation->doc);
    kith_text_add(
        writer->out,
        ", \"type\": [\"object\", \"null\"], \"properties\": {\"$remove\": "
        "{\"$ref\": \"#/definitions/keys\"}, \"$replace\": {\"type\": "
        "[\"object\", \"null\"], \"properties\": {\"$remove\": {}}, \"additionalProperties\": ");
    kith_editor_refer(writer, relation);
    kith_text_add(writer->out, "}}, \"additionalProperties\": ");
    kith_editor_refer(writer, relation);
    kith_text_add_char(writer->out, '}');
}

/* A body's `components` or `relations`. */
static void write_entries(kith_editor_writer *writer, kith_kind kind, const char *key,
                          const char *doc) {
    kith_text *out = writer->out;
    kith_text_format(out,
                     ",\n    \"%s\": {\"description\": \"%s\", \"type\": [\"object\", \"null\"], "
                     "\"properties\": {\n      \"$remove\": {\"description\": \"Inherited %s to "
                     "drop.\", \"anyOf\": [{\"type\": [\"array\", \"null\"], \"items\": {",
                     key, doc, key);
    write_names_of(writer, kind);
    kith_text_add(out, "}}, {\"doNotSuggest\": true, ");
    write_names_of(writer, kind);
    kith_text_add(out, "}]}");
    for (size_t i = 0; i < kith_type_count(writer->registry); i++) {
        const kith_type *type = kith_type_at(writer->registry, i);
        if (type->kind != kind) {
            continue;
        }
        kith_text_add(out, ",\n      ");
        kith_text_add_json(out, type->name);
        kith_text_add(out, ": ");
        if (kind == KITH_KIND_RELATION) {
            write_targets(writer, type);
        } else {
            kith_editor_refer(writer, type);
        }
    }
    if (unsaved_tag(writer, kind)) {
        kith_text_add(out, ",\n      \"" KITH_UNSAVED_NAME "\": ");
        kith_editor_refer(writer, unsaved_tag(writer, kind));
    }
    kith_text_add(out, "}, \"additionalProperties\": false}");
}

static void write_parents(kith_editor_writer *writer) {
    kith_text_add(writer->out,
                  ",\n    \"parent\": {\"anyOf\": [{\"$ref\": \"#/definitions/name\"}, {");
    kith_editor_choices choices = kith_editor_choices_start(writer->out);
    for (size_t i = 0; i < kith_static_id_count(writer->registry); i++) {
        const kith_entity_static_data *definition =
            kith_static_data(writer->registry, kith_static_id_at(writer->registry, i));
        kith_editor_choices_add(&choices, definition->name, definition->doc);
    }
    kith_editor_choices_finish(&choices);
    kith_text_add(writer->out, "}]}");
}

/* What an item's `record` says of its other keys. */
static void write_records(kith_editor_writer *writer) {
    kith_text *out = writer->out;
    kith_text_add(out, ",\n    \"record\": {\"anyOf\": [{\"$ref\": \"#/definitions/name\"}, {");
    write_names_of(writer, KITH_KIND_RECORD);
    kith_text_add(out, "}]},\n    \"records\": {\"allOf\": [{}");
    for (size_t i = 0; i < kith_type_count(writer->registry); i++) {
        const kith_type *type = kith_type_at(writer->registry, i);
        if (!type->row) {
            continue;
        }
        kith_text_add(out, ",\n      {\"if\": {\"required\": [\"record\"], \"properties\": "
                           "{\"record\": {\"const\": ");
        kith_text_add_json(out, type->name);
        kith_text_add(out, "}}}, \"then\": {\"properties\": {\"fields\": ");
        kith_editor_refer(writer, type->row);
        kith_text_add(out, "}, \"patternProperties\": {\"^(extends|patch)$\": ");
        kith_editor_offer_records(writer, type, true);
        kith_text_add(out, "}}}");
    }
    kith_text_add(out, "]}");
}

static void write_definition_schema(kith_text *out, const kith_registry *registry) {
    const char *rest = kith_cli_write_until(out, kith_cli_definition_schema_json, marker);
    kith_editor_writer writer = kith_editor_start(out, registry);
    write_flag(&writer);
    write_entries(&writer, KITH_KIND_COMPONENT, "components", "The parts that it is made of.");
    write_entries(&writer, KITH_KIND_RELATION, "relations",
                  "Each relation's targets, by their paths within the tree.");
    write_parents(&writer);
    write_records(&writer);
    kith_editor_finish(&writer);
    kith_text_add(out, rest);
}

static void write_field_types(kith_editor_writer *writer) {
    kith_text_add(writer->out, ",\n    \"type\": {\"description\": \"A built-in or declared type, "
                               "list<T>, map<T>, map<K, V>, range<T> or optional<T>.\", \"not\": "
                               "{\"type\": [\"array\", \"object\", \"null\"]}, "
                               "\"errorMessage\": \"Expected a type.\", \"anyOf\": [{}, {");
    kith_editor_choices choices = kith_editor_choices_start(writer->out);
    for (kith_kind kind = KITH_KIND_NONE; (int)kind != KITH_KIND_LIMIT; kind++) {
        const char *name = kith_traits_of(kind)->name;
        if (kith_kind_is(kind, KITH_TRAIT_PRIMITIVE) &&
            kith_type_find(writer->registry, name)->kind == kind) {
            kith_editor_choices_add(&choices, name, "");
        }
    }
    kith_editor_choices_add(&choices, "list<string>", "A list, of any type.");
    kith_editor_choices_add(&choices, "map<string>", "A mapping from text to any type.");
    kith_editor_choices_add(&choices, "range<i32>", "A low and a high end, of any number type.");
    kith_editor_choices_add(&choices, "optional<i32>", "A value of any type, or null.");
    for (size_t i = 0; i < kith_type_count(writer->registry); i++) {
        const kith_type *type = kith_type_at(writer->registry, i);
        if (!kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY)) {
            kith_editor_choices_add(&choices, type->name, type->doc);
        }
    }
    kith_editor_choices_finish(&choices);
    kith_text_add(writer->out, "}]}");
}

static void write_schema_schema(kith_text *out, const kith_registry *registry) {
    const char *rest = kith_cli_write_until(out, kith_cli_schema_schema_json, marker);
    kith_editor_writer writer = kith_editor_start(out, registry);
    write_flag(&writer);
    write_field_types(&writer);
    kith_text_add(out, ",\n    \"component\": {\"anyOf\": [{\"$ref\": \"#/definitions/name\"}, {");
    write_names_of(&writer, KITH_KIND_COMPONENT);
    kith_text_add(out, "}]}");
    kith_editor_finish(&writer);
    kith_text_add(out, rest);
}

static void write_manifest_schema(kith_text *out, const kith_registry *registry) {
    (void)registry;
    kith_text_add(out, kith_cli_manifest_schema_json);
}

const kith_editor_file kith_editor_files[KITH_EDITOR_FILE_COUNT] = {
    {"definition.schema.json", write_definition_schema},
    {"schema.schema.json", write_schema_schema},
    {"manifest.schema.json", write_manifest_schema},
};
