#include "loader/schema/fields.h"

#include "loader/read/keys.h"
#include "loader/read/misplaced.h"
#include "loader/read/names.h"
#include "loader/read/occurrences.h"
#include "loader/read/punctuation.h"
#include "loader/read/scalars.h"
#include "loader/schema/field_types.h"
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
    KEY_KEY,
    KEY_UNIQUE,
    KEY_ABSTRACT,
    KEY_FROM,
    KEY_STATE,
    KEY_COUNT
};

static const char *const option_names[KEY_COUNT] = {
    "type",     "default", "required", "min",    "max",      "has",  "doc",
    "formerly", "owned",   "key",      "unique", "abstract", "from", "state"};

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

static bool names_definitions(const kith_type *type) {
    for (; type->element; type = type->element) {
        if (type->key && type->key->kind == KITH_KIND_DEFINITION) {
            return true;
        }
    }
    return type->kind == KITH_KIND_DEFINITION;
}

/* Whether the option is given as true. */
static bool is_on(kith_reading *reading, const kith_node *value_or_null) {
    bool on = false;
    return kith_read_switch(reading, value_or_null, &on) && on;
}

/* Passes on `fits`. */
static bool check_option(kith_reading *reading, const kith_node *value,
                         const kith_type_field *field, bool fits, const char *applies_to) {
    if (!fits) {
        report_wrong_option(reading, value, field, applies_to);
    }
    return fits;
}

static void read_typed_options(kith_reading *reading, const kith_node *const *values,
                               kith_type_field *field) {
    if (values[KEY_MIN]) {
        read_bound(reading, values[KEY_MIN], field, &field->min);
    }
    if (values[KEY_MAX]) {
        read_bound(reading, values[KEY_MAX], field, &field->max);
    }
    const bool refers = names_definitions(field->type);
    if (values[KEY_HAS] && check_option(reading, values[KEY_HAS], field, refers, "definitions")) {
        field->has = kith_read_component_names(reading, values[KEY_HAS]);
    }
    field->abstract = is_on(reading, values[KEY_ABSTRACT]) &&
                      check_option(reading, values[KEY_ABSTRACT], field, refers, "definitions");
}

static const char *owner_phrase(const kith_declaration *owner) {
    return kith_kind_phrase(owner->is_row ? KITH_KIND_RECORD : owner->type.kind);
}

static void read_list_options(kith_reading *reading, const kith_node *const *values,
                              kith_declaration *owner, kith_type_field *field) {
    const bool list = field->type->kind == KITH_KIND_LIST;
    field->unique = is_on(reading, values[KEY_UNIQUE]) &&
                    check_option(reading, values[KEY_UNIQUE], field, list, "lists");
    const kith_node *key = values[KEY_KEY];
    if (key &&
        check_option(reading, key, field, list && field->type->element->kind == KITH_KIND_STRUCT,
                     "lists of structs") &&
        kith_read_name(reading, key, "a field's name")) {
        owner->sources[field - owner->fields].key = key;
    }
    field->owned = is_on(reading, values[KEY_OWNED]);
    if (field->owned && check_option(reading, values[KEY_OWNED], field, list, "lists") &&
        owner->type.kind != KITH_KIND_COMPONENT) {
        kith_read_error(reading, "unknown-key", values[KEY_OWNED] - 1,
                        "only a component can own a list, and '%s' is %s", owner->type.name,
                        owner_phrase(owner));
    }
}

static void report_clash(kith_reading *reading, const kith_node *value, const kith_node *other,
                         const char *reason) {
    kith_read_error(reading, "unknown-key", value - 1, "'%s' cannot stand beside '%s'",
                    value[-1].text, other[-1].text);
    kith_report_hint(reading->diagnostics, "%s", reason);
}

/* A field counts as state until its `from` has been found sound. */
static void read_instance_options(kith_reading *reading, const kith_node *const *values,
                                  kith_declaration *owner, kith_type_field *field) {
    const kith_node *from = values[KEY_FROM];
    const kith_node *state = is_on(reading, values[KEY_STATE]) ? values[KEY_STATE] : NULL;
    const kith_node *option = from ? from : state;
    if (!option) {
        return;
    }
    if (owner->type.kind != KITH_KIND_COMPONENT) {
        kith_read_error(reading, "unknown-key", option - 1,
                        "'%s' is only for a component's fields, and '%s' is %s", option[-1].text,
                        owner->type.name, owner_phrase(owner));
        return;
    }
    if (field->required) {
        report_clash(reading, values[KEY_REQUIRED], option, "data never sets such a field");
    }
    if (from && (state || values[KEY_DEFAULT])) {
        report_clash(reading, state ? state : values[KEY_DEFAULT], from,
                     "the field starts as the one that 'from' names");
    }
    field->required = false;
    field->state = true;
    if (from && kith_read_name(reading, from, "a field's name")) {
        owner->sources[field - owner->fields].from = from;
    }
}

static void check_default(kith_reading *reading, const kith_type_field *field,
                          kith_field_source *source) {
    if (source->initial && field->type->kind == KITH_KIND_OPTIONAL) {
        kith_read_error(reading, "unknown-key", source->initial - 1,
                        "'%s' is optional, so it takes no default", field->name);
        kith_report_hint(reading->diagnostics, "it starts as none: set it in a base definition");
        source->initial = NULL;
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
    field->type = values[KEY_TYPE] ? kith_read_field_type(reading, values[KEY_TYPE]) : NULL;
    if (reading->mistakes != mistakes && values[KEY_TYPE] == key + 1) {
        (void)kith_hint_misplaced(reading, key);
    }
    owner->sources[position] = (kith_field_source){
        key, values[KEY_TYPE], field->type ? values[KEY_DEFAULT] : NULL, values[KEY_FORMERLY], NULL,
        NULL};
    if (values[KEY_REQUIRED]) {
        (void)kith_read_flag(reading, values[KEY_REQUIRED], "required", &field->required);
    }
    if (field->type) {
        read_typed_options(reading, values, field);
        read_list_options(reading, values, owner, field);
        read_instance_options(reading, values, owner, field);
        check_default(reading, field, &owner->sources[position]);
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
    const bool is_case = declaration->is_inner && !declaration->is_row;
    if (!node) {
        return;
    }
    if (!kith_read_mapping(reading, node, is_case ? declaration->name->text : "fields")) {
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
        if (kith_is_rest_of_type(reading, key)) {
            continue;
        }
        if (is_case && key->text[0] == '$') {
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
