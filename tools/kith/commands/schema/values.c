#include "values.h"

#include "registry/instance_fields.h"
#include "registry/reflect/values.h"
#include "registry/type.h"

#include <inttypes.h>

static const char bool_spellings[] =
    "\"pattern\": \"^([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy][Ee][Ss]|[Nn][Oo]|[Oo][Nn]|[Oo][Ff]"
    "[Ff])$\", \"patternErrorMessage\": \"Expected true or false.\"";

/* 0xff, 010, 1_000 and 1e3, but no plain number: as text that was quoted, which is a mistake. */
static const char number_spellings[] =
    "\"pattern\": "
    "\"^(?!-?(0|[1-9][0-9]*)([.][0-9]+)?$)[-+]?(0[xXoObB][0-9a-fA-F_]+|[.]?[0-9][0-9_.]*"
    "([eE][-+]?[0-9_]+)?)$\", \"patternErrorMessage\": \"Expected a number.\"";

static const char color_spellings[] =
    "\"pattern\": \"^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$\", \"patternErrorMessage\": "
    "\"Expected \\\"#rgb\\\", \\\"#rrggbb\\\" or \\\"#rrggbbaa\\\".\", \"format\": \"color-hex\"";

/* A property, and the keywords that let an operand be a constant. */
#define CONSTANT "\"$const\": {\"$ref\": \"#/definitions/constant\"}"
#define OR_CONSTANT                                                                                \
    "\"properties\": {" CONSTANT "}, \"additionalProperties\": false, \"minProperties\": 1"

static void write_value(kith_editor_writer *writer, const char *key, kith_value value) {
    kith_text_format(writer->out, "\"%s\": ", key);
    kith_write_json(writer->out, value, &(kith_json_style){.registry = writer->registry});
}

/* Opens `properties` with the operators that every type has. */
static void open_mapping(kith_editor_writer *writer, const kith_type *type) {
    kith_text_add(writer->out, "\"properties\": {\"$replace\": {\"description\": \"Starts from the "
                               "default, ignoring what was inherited.\", \"allOf\": [");
    kith_editor_refer(writer, type);
    kith_text_add(writer->out, "]}, " CONSTANT);
}

static void close_mapping(kith_editor_writer *writer) {
    kith_text_add(writer->out, "}, \"additionalProperties\": false");
}

static void write_scalar(kith_editor_writer *writer, const kith_type *type, const char *looks,
                         const char *spellings) {
    kith_text_format(writer->out,
                     "\"type\": [%s, \"null\", \"object\"], \"minProperties\": 1, %s, ", looks,
                     spellings);
    open_mapping(writer, type);
}

/* A number or a range. */
static void write_number(kith_editor_writer *writer, const kith_type *type) {
    const kith_type *number = type->element ? type->element : type;
    const bool integer = kith_kind_is_integer(number->kind);
    if (type->element) {
        kith_text_add(writer->out, "\"minItems\": 2, \"maxItems\": 2, \"items\": ");
        kith_editor_refer(writer, number);
        kith_text_add(writer->out, ", ");
    }
    if (integer) {
        const bool is_signed = kith_kind_is_signed(number->kind);
        const uint64_t most = UINT64_MAX >> (64 - 8 * number->size + is_signed);
        kith_text_format(writer->out, "\"minimum\": %s%" PRIu64 ", \"maximum\": %" PRIu64 ", ",
                         is_signed ? "-" : "", is_signed ? most + 1 : 0, most);
    }
    /* To an editor, 30.0 and 1e3 are not of type integer. */
    kith_text_add(writer->out, integer ? "\"multipleOf\": 1, " : "");
    write_scalar(writer, type,
                 type->element ? "\"array\", \"number\", \"string\"" : "\"number\", \"string\"",
                 number_spellings);
    static const char *const operators[][2] = {{"$mul", "Multiplies the inherited value."},
                                               {"$add", "Adds to it, after any $mul."}};
    for (size_t i = 0; i < KITH_COUNT(operators); i++) {
        kith_text_format(writer->out,
                         ", \"%s\": {\"description\": \"%s\", \"type\": [\"number\", \"string\", "
                         "\"object\"], %s, " OR_CONSTANT "}",
                         operators[i][0], operators[i][1], number_spellings);
    }
}

static void write_vector(kith_editor_writer *writer, const kith_type *type) {
    const kith_type *part = kith_type_primitive(writer->registry, KITH_KIND_F32);
    const size_t size = kith_vector_parts(type->kind);
    kith_text_format(writer->out,
                     "\"type\": [\"array\", \"object\", \"null\"], \"minItems\": %zu, "
                     "\"maxItems\": %zu, \"items\": ",
                     size, size);
    kith_editor_refer(writer, part);
    kith_text_add(writer->out, ", ");
    open_mapping(writer, type);
    for (size_t i = 0; i < size; i++) {
        kith_text_format(writer->out, ", \"%s\": ", kith_vector_part_names[i]);
        kith_editor_refer(writer, part);
    }
}

static void write_list(kith_editor_writer *writer, const kith_type *type) {
    kith_text_add(writer->out, "\"type\": [\"array\", \"null\", \"object\"], "
                               "\"minProperties\": 1, \"items\": ");
    kith_editor_refer(writer, type->element);
    kith_text_add(writer->out, ", ");
    open_mapping(writer, type);
    static const char *const operators[][2] = {
        {"$add", "Appends to the inherited list."},
        {"$remove",
         "Removes every equal element, or in a list with a key those keys, before any $add."},
        {"$merge", "In a list with a key: each element merges into the one that has its key."}};
    const bool structs = type->element->kind == KITH_KIND_STRUCT;
    for (size_t i = 0; i < KITH_COUNT(operators) - !structs; i++) {
        const bool keys = structs && strcmp(operators[i][0], "$remove") == 0;
        kith_text_format(
            writer->out,
            ", \"%s\": {\"description\": \"%s\", \"type\": [\"array\", \"object\"], " OR_CONSTANT
            ", \"items\": %s",
            operators[i][0], operators[i][1], keys ? "{\"anyOf\": [{}, " : "");
        kith_editor_refer(writer, type->element);
        kith_text_add(writer->out, keys ? "]}}" : "}");
    }
}

/* An enum's values are demanded, and ids only offered. */
static void write_keys(kith_editor_writer *writer, const kith_type *key) {
    kith_text_add(writer->out, ", \"allOf\": [");
    if (key->row) {
        kith_editor_offer_records(writer, key, false);
    } else if (key->kind == KITH_KIND_DEFINITION) {
        kith_editor_refer_to_ids(writer, (kith_names){0}, false);
    } else {
        kith_text_add(writer->out, "{\"anyOf\": [{\"pattern\": \"^[$]\"}, ");
        kith_editor_refer(writer, key);
        kith_text_add(writer->out, "]}");
    }
    kith_text_add_char(writer->out, ']');
}

static void write_map(kith_editor_writer *writer, const kith_type *type) {
    kith_text_add(writer->out, "\"type\": [\"object\", \"null\"], \"propertyNames\": {\"pattern\": "
                               "\"^([^$]|$|[$](remove|replace|const)$)\"");
    if (type->key) {
        write_keys(writer, type->key);
    }
    kith_text_add(writer->out, "}, ");
    open_mapping(writer, type);
    kith_text_add(writer->out, ", \"$remove\": {\"$ref\": \"#/definitions/keys\"}}, "
                               "\"additionalProperties\": ");
    kith_editor_refer(writer, type->element);
}

/* An enum or a variant: a name alone, or a mapping of one key. */
static void write_choice(kith_editor_writer *writer, const kith_type *type) {
    kith_text_add(writer->out, "\"anyOf\": [{");
    kith_editor_choices choices = kith_editor_choices_start(writer->out);
    for (size_t i = 0; i < type->case_count; i++) {
        kith_editor_choices_add(&choices, type->cases[i].name, type->cases[i].doc);
    }
    kith_editor_choices_finish(&choices);
    kith_text_add_char(writer->out, '}');
    for (size_t i = 0; i < type->case_count; i++) {
        kith_editor_write_lookalike(writer->out, type->cases[i].name);
    }
    kith_text_add(writer->out, ", {\"type\": [\"object\", \"null\"], \"minProperties\": 1, "
                               "\"maxProperties\": 1, ");
    open_mapping(writer, type);
    if (type->kind == KITH_KIND_VARIANT) {
        kith_text_add(writer->out, ", \"$merge\": {\"description\": \"Changes the inherited value, "
                                   "if it has this case.\", \"allOf\": [");
        kith_editor_refer(writer, type);
        kith_text_add(writer->out, "]}");
    }
    for (size_t i = 0; type->kind == KITH_KIND_VARIANT && i < type->case_count; i++) {
        kith_text_add(writer->out, ",\n      ");
        kith_text_add_json(writer->out, type->cases[i].name);
        kith_text_add(writer->out, ": ");
        kith_editor_refer(writer, type->cases[i].type);
    }
    close_mapping(writer);
    kith_text_add(writer->out, "}]");
}

static const kith_type *innermost(const kith_type *type) {
    while (type->element) {
        type = type->element;
    }
    return type;
}

static void write_bounds(kith_editor_writer *writer, const kith_type_field *field) {
    kith_text_add_char(writer->out, '{');
    if (field->min.data) {
        write_value(writer, "minimum", field->min);
    }
    if (field->max.data) {
        kith_text_add(writer->out, field->min.data ? ", " : "");
        write_value(writer, "maximum", field->max);
    }
    kith_text_add_char(writer->out, '}');
}

/* What the field asks of each number or id in it, wherever in `type` those lie. Every level repeats
 * the one beneath, so operators are followed only `operators` times, and beyond that not checked.
 */
static void write_constraints(kith_editor_writer *writer, const kith_type_field *field,
                              const kith_type *type, int operators) {
    kith_text *out = writer->out;
    type = type->kind == KITH_KIND_OPTIONAL ? type->element : type;
    kith_text_add(out, "{\"allOf\": [");
    if (type->kind == KITH_KIND_RANGE) {
        write_bounds(writer, field);
        kith_text_add(out, ", {\"items\": ");
        write_bounds(writer, field);
        kith_text_add_char(out, '}');
    } else if (type->element) {
        kith_text_add(out,
                      type->kind == KITH_KIND_LIST
                          ? "{\"items\": "
                          : "{\"properties\": {\"$remove\": {}, \"$replace\": {}, \"$const\": {}}, "
                            "\"additionalProperties\": ");
        write_constraints(writer, field, type->element, 0);
        kith_text_add_char(out, '}');
    } else if (type->kind == KITH_KIND_DEFINITION) {
        kith_editor_refer_to_ids(writer, field->has, field->abstract);
    } else if (kith_vector_parts(type->kind)) {
        kith_text_add(out, "{\"items\": ");
        write_bounds(writer, field);
        kith_text_add(out, ", \"additionalProperties\": ");
        write_bounds(writer, field);
        kith_text_add_char(out, '}');
    } else {
        write_bounds(writer, field);
    }
    kith_text_add_char(out, ']');
    if (operators) {
        kith_text_add(out, ", \"properties\": {\"$replace\": ");
        write_constraints(writer, field, type, operators - 1);
        if (type->kind == KITH_KIND_LIST) {
            kith_text_add(out, ", \"$add\": ");
            write_constraints(writer, field, type, operators - 1);
        }
        kith_text_add_char(out, '}');
    }
    kith_text_add_char(out, '}');
}

static void add_names(kith_text *text, const char *label, kith_names names) {
    for (size_t i = 0; i < names.count; i++) {
        kith_text_format(text, "%s%s", i ? ", " : label, names.items[i]);
    }
}

static void add_value(const kith_editor_writer *writer, kith_text *text, const char *label,
                      kith_value value) {
    if (value.data) {
        kith_text_add(text, label);
        kith_write_json(text, value, &(kith_json_style){.registry = writer->registry});
    }
}

/* Writes `text` as a description, and releases it. */
static void write_description(kith_editor_writer *writer, kith_text *text) {
    kith_text_add(writer->out, "\"description\": ");
    kith_text_add_json(writer->out, kith_text_string(text));
    kith_text_add(writer->out, ", ");
    writer->out->failed |= text->failed;
    kith_text_release(text);
}

static void write_field(kith_editor_writer *writer, const kith_type_field *field) {
    const kith_value initial = {field->type, field->required ? NULL : field->initial};
    const bool plain = !kith_kind_has_fields(field->type->kind);
    kith_text text = {.allocator = writer->arena.allocator};
    kith_text_format(&text, "%s%s%s%s", field->doc, *field->doc ? "\n\n" : "", field->type->name,
                     field->required ? ", required" : "");
    add_value(writer, &text, ", default ", plain ? initial : (kith_value){0});
    add_value(writer, &text, ", min ", field->min);
    add_value(writer, &text, ", max ", field->max);
    add_names(&text, ", must have ", field->has);
    add_names(&text, ", by ", (kith_names){&field->key, field->key != NULL});
    kith_text_add(&text, field->unique ? ", unique" : "");

    kith_text_add(writer->out, ",\n      ");
    kith_text_add_json(writer->out, field->name);
    kith_text_add(writer->out, ": {");
    write_description(writer, &text);
    /* An editor inserts the default, and a struct's would override all that is inherited. */
    if (plain && initial.data) {
        write_value(writer, "default", initial);
        kith_text_add(writer->out, ", ");
    }
    kith_text_add(writer->out, "\"allOf\": [");
    kith_editor_refer(writer, field->type);
    if (field->min.data || field->max.data ||
        innermost(field->type)->kind == KITH_KIND_DEFINITION) {
        kith_text_add(writer->out, ", ");
        write_constraints(writer, field, field->type, 1);
    }
    kith_text_add(writer->out, "]}");
}

static void write_fields(kith_editor_writer *writer, const kith_type *type) {
    kith_text_add(writer->out, "\"type\": [\"object\", \"null\"], ");
    open_mapping(writer, type);
    for (size_t i = 0; i < type->field_count; i++) {
        if (!kith_field_is_instances(&type->fields[i])) {
            write_field(writer, &type->fields[i]);
        }
    }
}

static void describe_type(kith_editor_writer *writer, const kith_type *type) {
    kith_text text = {.allocator = writer->arena.allocator};
    kith_text_format(&text, "%s%s%s", type->doc, *type->doc ? "\n\n" : "", type->name);
    add_names(&text, "; requires ", type->needs);
    add_names(&text, "; conflicts with ", type->conflicts);
    add_names(&text, "; provides ", (kith_names){&type->provides, type->provides != NULL});
    write_description(writer, &text);
}

/* Those whose mapping form has a fixed set of keys, up to the last of them. */
static void write_closed(kith_editor_writer *writer, const kith_type *type) {
    if (kith_kind_has_fields(type->kind)) {
        write_fields(writer, type);
    } else if (type->kind == KITH_KIND_LIST) {
        write_list(writer, type);
    } else if (kith_vector_parts(type->kind)) {
        write_vector(writer, type);
    } else if (type->kind == KITH_KIND_BOOL) {
        write_scalar(writer, type, "\"boolean\", \"string\"", bool_spellings);
    } else if (kith_kind_is(type->kind, KITH_TRAIT_NUMBER) || type->kind == KITH_KIND_RANGE) {
        write_number(writer, type);
    } else if (type->kind == KITH_KIND_COLOR) {
        write_scalar(writer, type, "\"string\"", color_spellings);
    } else {
        /* Listing the types instead would have editors offer true and false. */
        kith_text_add(writer->out, "\"not\": {\"type\": \"array\"}, \"errorMessage\": "
                                   "\"Expected text.\", \"minProperties\": 1, ");
        open_mapping(writer, type);
    }
}

void kith_editor_write_type(kith_editor_writer *writer, const kith_type *type) {
    kith_text_add_char(writer->out, '{');
    if (kith_kind_is(type->kind, KITH_TRAIT_DECLARED)) {
        describe_type(writer, type);
    }
    if (type->row) {
        kith_text_add(writer->out, "\"allOf\": [");
        kith_editor_offer_records(writer, type, false);
        kith_text_add(writer->out, "], ");
    }
    if (type->kind == KITH_KIND_OPTIONAL) {
        kith_text_add(writer->out, "\"allOf\": [");
        kith_editor_refer(writer, type->element);
        kith_text_add_char(writer->out, ']');
    } else if (kith_kind_is(type->kind, KITH_TRAIT_CASES)) {
        write_choice(writer, type);
    } else if (type->kind == KITH_KIND_MAP) {
        write_map(writer, type);
    } else if (type->kind != KITH_KIND_ANY) {
        write_closed(writer, type);
        close_mapping(writer);
    }
    kith_text_add_char(writer->out, '}');
}
