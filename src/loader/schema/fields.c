#include "loader/schema/fields.h"

#include "loader/read/keys.h"
#include "loader/read/misplaced.h"
#include "loader/read/names.h"
#include "loader/read/occurrences.h"
#include "loader/read/punctuation.h"
#include "loader/read/scalars.h"
#include "loader/schema/names.h"

enum {
    KEY_TYPE,
    KEY_DEFAULT,
    KEY_REQUIRED,
    KEY_MIN,
    KEY_MAX,
    KEY_HAS,
    KEY_DOC,
    KEY_FORMERLY,
    KEY_OWNED,
    KEY_COUNT
};

static const char *const option_names[KEY_COUNT] = {"type", "default", "required", "min",  "max",
                                                    "has",  "doc",     "formerly", "owned"};

/* What other languages call Kith's types. */
static const char *familiar_name(const char *name) {
    static const char *const pairs[][2] = {
        {"int", "i32"},      {"integer", "i32"},   {"uint", "u32"},     {"long", "i64"},
        {"short", "i16"},    {"byte", "u8"},       {"float", "f32"},    {"double", "f64"},
        {"number", "f64"},   {"boolean", "bool"},  {"str", "string"},   {"text", "string"},
        {"list", "list<T>"}, {"array", "list<T>"}, {"map", "map<T>"},   {"dict", "map<T>"},
        {"int8_t", "i8"},    {"int16_t", "i16"},   {"int32_t", "i32"},  {"int64_t", "i64"},
        {"uint8_t", "u8"},   {"uint16_t", "u16"},  {"uint32_t", "u32"}, {"uint64_t", "u64"},
        {"unsigned", "u32"}, {"vector2", "vec2"},  {"vector3", "vec3"}, {"vector4", "vec4"}};
    return kith_translate(pairs, KITH_COUNT(pairs), name);
}

static const kith_type *find_named_type(kith_reading *reading, const kith_node *node,
                                        const char *name) {
    kith_schemas *schemas = &reading->project->schemas;
    const kith_type *type =
        kith_type_find_primitive(reading->project->registry, name, strlen(name));
    const kith_declaration *found = type ? NULL : kith_schemas_find(schemas, name, strlen(name));
    if (type ||
        (found && !found->is_case && !kith_kind_is(found->type.kind, KITH_TRAIT_ON_ENTITY))) {
        return type ? type : &found->type;
    }
    if (found && !found->is_case) {
        kith_read_error(reading, "unknown-type", node, "'%s' is %s, which a field cannot hold",
                        name, kith_kind_phrase(found->type.kind));
        kith_report_hint(reading->diagnostics, "declare a struct for it");
    } else if (!kith_words_contain(&schemas->unsure, name)) {
        kith_read_error(reading, "unknown-type", node, "there is no type '%s'", name);
        if (strpbrk(name, "<>[],")) {
            kith_report_hint(reading->diagnostics, "containers are written list<T> and map<T>");
        } else if (familiar_name(name)) {
            kith_report_suggestion(reading->diagnostics, familiar_name(name));
        } else if (*name && strchr("-0123456789", *name)) {
            kith_report_hint(reading->diagnostics, "a default is written {type: f32, default: %s}",
                             name);
        } else if (!kith_punctuation_hint_in_name(name) ||
                   !kith_hint_value_punctuation(reading, node)) {
            kith_hint_name(reading, &schemas->field_types, name);
        }
    }
    return NULL;
}

static char *trim(char *text) {
    text += strspn(text, " \t\n");
    for (size_t length = strlen(text); length && strchr(" \t\n", text[length - 1]);) {
        text[--length] = '\0';
    }
    return text;
}

/* Takes `list<` and `>`, or the same of a map, off the text. */
static kith_kind unwrap(char **text) {
    const bool list = strncmp(*text, "list", 4) == 0;
    if (!list && strncmp(*text, "map", 3) != 0) {
        return KITH_KIND_NONE;
    }
    char *open = *text + (list ? 4 : 3);
    open += strspn(open, " ");
    char *last = open + strlen(open) - 1;
    if (*open != '<' || *last != '>') {
        return KITH_KIND_NONE;
    }
    *last = '\0';
    *text = trim(open + 1);
    return list ? KITH_KIND_LIST : KITH_KIND_MAP;
}

static const kith_type *read_type(kith_reading *reading, const kith_node *node) {
    kith_project *project = reading->project;
    if (!kith_node_is_text(node)) {
        kith_read_error_type(reading, node, "type", "the name of a type, such as i32 or list<f32>");
        return NULL;
    }
    char *text = kith_arena_string(&project->scratch, node->text, node->length);
    if (!kith_check_memory(project, text)) {
        return NULL;
    }
    const char *const start = text;
    text = trim(text);
    kith_kind containers[KITH_MAX_DEPTH];
    size_t depth = 0;
    for (kith_kind kind; (kind = unwrap(&text)); containers[depth++] = kind) {
        if (depth == KITH_MAX_DEPTH) {
            kith_read_error(reading, "limit", node, "types may be nested at most %d deep",
                            KITH_MAX_DEPTH);
            return NULL;
        }
    }
    const kith_type *type = find_named_type(reading, node, text);
    if (!type || kith_kind_is(type->kind, KITH_TRAIT_DECLARED)) {
        kith_note_name_within(reading, (kith_name_use){KITH_NAME_TYPE, KITH_NAME_USES, NULL}, node,
                              (size_t)(text - start), strlen(text));
    }
    while (type && depth) {
        type = kith_type_draft_container(reading->arena, containers[--depth], type);
        project->out_of_memory |= !type;
    }
    return type;
}

static const kith_type *innermost(const kith_type *type) {
    while (type->element) {
        type = type->element;
    }
    return type;
}

static void report_wrong_option(kith_reading *reading, const kith_node *value,
                                const kith_type_field *field, const char *applies_to) {
    kith_read_error(reading, "unknown-key", value - 1,
                    "'%s' is only for %s, and '%s' is of type %s", value[-1].text, applies_to,
                    field->name, field->type->name);
}

static void read_bound(kith_reading *reading, const kith_node *node, kith_type_field *field,
                       kith_value *bound) {
    kith_registry *registry = reading->project->registry;
    const kith_type *type = innermost(field->type);
    type = kith_kind_is(type->kind, KITH_TRAIT_VECTOR)
               ? kith_type_primitive(registry, KITH_KIND_F32)
               : type;
    if (!kith_kind_is(type->kind, KITH_TRAIT_NUMBER)) {
        report_wrong_option(reading, node, field, "numbers and vectors");
        return;
    }
    /* The minimum comes first, and is a bound on the maximum. */
    const kith_type_field option = {.name = node[-1].text, .min = field->min};
    uint64_t number = 0;
    if (kith_read_scalar(reading, node, kith_field_context_of(type, &option), &number)) {
        const void *stored = kith_project_bytes(reading->project, &number, type->size);
        *bound = (kith_value){stored ? type : NULL, stored};
    }
}

static void read_typed_options(kith_reading *reading, const kith_node *const *values,
                               const kith_declaration *owner, kith_type_field *field) {
    if (values[KEY_MIN]) {
        read_bound(reading, values[KEY_MIN], field, &field->min);
    }
    if (values[KEY_MAX]) {
        read_bound(reading, values[KEY_MAX], field, &field->max);
    }
    if (values[KEY_HAS] && innermost(field->type)->kind != KITH_KIND_DEFINITION) {
        report_wrong_option(reading, values[KEY_HAS], field, "definitions");
    } else if (values[KEY_HAS]) {
        field->has = kith_read_component_names(reading, values[KEY_HAS]);
    }
    if (!values[KEY_OWNED] || !kith_read_flag(reading, values[KEY_OWNED], "owned", &field->owned) ||
        !field->owned) {
        return;
    }
    if (field->type->kind != KITH_KIND_LIST) {
        report_wrong_option(reading, values[KEY_OWNED], field, "lists");
    } else if (owner->type.kind != KITH_KIND_COMPONENT) {
        kith_read_error(reading, "unknown-key", values[KEY_OWNED] - 1,
                        "only a component can own a list, and '%s' is %s", owner->type.name,
                        kith_kind_phrase(owner->type.kind));
    }
}

static void read_options(kith_reading *reading, const kith_node *key, const kith_node **values) {
    const kith_node *node = key + 1;
    if (node->kind != KITH_NODE_MAPPING) {
        values[KEY_TYPE] = kith_read_error_empty(reading, key, node) ? NULL : node;
        if (!values[KEY_TYPE] && !kith_hint_punctuation(reading, key)) {
            kith_report_hint(reading->diagnostics, "give it a type, such as i32 or string");
        }
        return;
    }
    if (kith_read_keys(reading, node, (kith_keys){"a field", option_names, KEY_COUNT}, values) &&
        !values[KEY_TYPE]) {
        kith_read_error(reading, "missing-key", key, "the field '%s' has no 'type'", key->text);
    }
    for (size_t i = 0; i < KEY_COUNT; i++) {
        const bool may_be_empty = i == KEY_DOC || i == KEY_FORMERLY || i == KEY_HAS;
        if (values[i] &&
            ((!may_be_empty && kith_read_error_empty(reading, values[i] - 1, values[i])) ||
             (i != KEY_TYPE && kith_node_is_nothing(values[i])))) {
            values[i] = NULL;
        }
    }
}

static void declare_field(kith_reading *reading, kith_declaration *owner, const kith_node *key) {
    const size_t position = owner->type.field_count++;
    kith_type_field *field = &owner->fields[position];
    const kith_node *values[KEY_COUNT] = {0};
    read_options(reading, key, values);
    kith_note_name(reading, (kith_name_use){KITH_NAME_FIELD, KITH_NAME_DECLARES, owner->type.name},
                   key);
    kith_note_names(reading, (kith_name_use){KITH_NAME_FIELD, KITH_NAME_FORMERLY, owner->type.name},
                    values[KEY_FORMERLY]);
    field->name = key->text;
    field->doc = kith_read_doc(reading, values[KEY_DOC]);
    field->formerly = kith_read_formerly(reading, values[KEY_FORMERLY]);
    const size_t mistakes = reading->mistakes;
    field->type = values[KEY_TYPE] ? read_type(reading, values[KEY_TYPE]) : NULL;
    if (reading->mistakes != mistakes && values[KEY_TYPE] == key + 1) {
        (void)kith_hint_misplaced(reading, key);
    }
    owner->sources[position] = (kith_field_source){
        key, values[KEY_TYPE], field->type ? values[KEY_DEFAULT] : NULL, values[KEY_FORMERLY]};
    if (values[KEY_REQUIRED]) {
        (void)kith_read_flag(reading, values[KEY_REQUIRED], "required", &field->required);
    }
    if (field->type) {
        read_typed_options(reading, values, owner, field);
    } else {
        field->type = kith_type_primitive(reading->project->registry, KITH_KIND_ANY);
    }
}

static void check_former_names(kith_reading *reading, const kith_declaration *owner) {
    kith_project *project = reading->project;
    kith_dictionary present = {0};
    kith_dictionary taken = {0};
    for (size_t i = 0; i < owner->type.field_count; i++) {
        const kith_node *name = owner->sources[i].name;
        kith_project_add_key(project, &present, name->text, name->length);
    }
    for (size_t i = 0; i < owner->type.field_count; i++) {
        kith_claim_former_names(reading, owner->sources[i].formerly, &present, &taken);
    }
    kith_dictionary_release(project->allocator, &present);
    kith_dictionary_release(project->allocator, &taken);
}

void kith_declare_fields(kith_reading *reading, kith_declaration *declaration) {
    static const char *const case_keys[] = {"$doc", "$formerly"};
    kith_project *project = reading->project;
    const kith_node *node = declaration->parts;
    if (!node) {
        return;
    }
    if (!kith_read_mapping(reading, node,
                           declaration->is_case ? declaration->name->text : "fields")) {
        kith_report_hint(reading->diagnostics, "write each field as 'name: type', without a dash");
        declaration->partial = true;
        return;
    }
    declaration->fields = KITH_NEW(project, reading->arena, kith_type_field, node->count);
    declaration->sources = KITH_NEW(project, reading->arena, kith_field_source, node->count);
    declaration->type.fields = declaration->fields;
    bool renamed = false;
    for (size_t i = 0; i < node->count && !project->out_of_memory; i++) {
        const kith_node *key = kith_node_key(node, i);
        if (declaration->is_case && key->text[0] == '$') {
            if (!kith_node_is(key, case_keys[0]) && !kith_node_is(key, case_keys[1])) {
                kith_read_error_key(reading, key, (kith_keys){"a case", case_keys, 2});
            }
        } else if (kith_read_key_name(reading, key, "a field's name")) {
            declare_field(reading, declaration, key);
            renamed |= declaration->sources[declaration->type.field_count - 1].formerly != NULL;
            declaration->partial |= key[1].kind == KITH_NODE_EMPTY;
        } else {
            declaration->partial = true;
        }
    }
    if (renamed) {
        check_former_names(reading, declaration);
    }
}
