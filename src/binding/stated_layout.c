#include "binding/stated_layout.h"

#include "binding/field.h"

static bool is_named(const char *name, kith_names formerly, const char *text, size_t length) {
    return kith_name_compare(name, text, length) == 0 ||
           kith_names_contain_text(formerly, text, length);
}

/* A name may itself hold a colon, so each one is tried as the separator. */
static bool field_matches(const kith_fitting *fitting, const kith_type_field *field,
                          const char *word, size_t length) {
    for (size_t colon = 0; colon < length; colon++) {
        if (word[colon] == ':' && is_named(field->name, field->formerly, word, colon) &&
            kith_parse_type(fitting, word + colon + 1, length - colon - 1) == field->type) {
            return true;
        }
    }
    return false;
}

/* C sees a record's fields only through a pointer, so more may follow those that it knows. */
static bool matches(const kith_fitting *fitting, const kith_type *type, const char *layout,
                    bool row) {
    size_t position = 0;
    for (; *(layout += strspn(layout, " ")); position++) {
        const size_t length = strcspn(layout, " ");
        const bool same = position < type->case_count
                              ? is_named(type->cases[position].name, type->cases[position].formerly,
                                         layout, length)
                              : position < type->field_count &&
                                    field_matches(fitting, &type->fields[position], layout, length);
        if (!same) {
            return false;
        }
        layout += length;
    }
    return row || position >= type->field_count;
}

/* A declared type, or a case's struct such as "Effect.Heal"; `*declared` gets the former. */
static const kith_type *find(const kith_schema *schema, const char *name,
                             const kith_type **declared) {
    *declared = kith_schema_find_once_named(schema, name);
    if (*declared) {
        return (*declared)->row ? (*declared)->row : *declared;
    }
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        *declared = kith_schema_find(schema, name, (size_t)(dot - name));
        const kith_type_case *chosen =
            *declared ? kith_type_case_once_named(*declared, dot + 1) : NULL;
        if (chosen) {
            return chosen->type;
        }
    }
    return NULL;
}

static void describe(kith_text *text, const kith_type *type) {
    for (size_t i = 0; i < type->case_count; i++) {
        kith_text_format(text, "%s%s", i ? " " : "", type->cases[i].name);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        kith_text_format(text, "%s%s:%s", i ? " " : "", type->fields[i].name,
                         type->fields[i].type->name);
    }
}

/* A type that the schema no longer has is no error by itself: a field that uses it is. */
void kith_check_layout(const kith_fitting *fitting, const kith_kept_layout *layout) {
    const kith_type *declared = NULL;
    const kith_type *type = find(fitting->schema, layout->type_name, &declared);
    if (type && !matches(fitting, type, layout->layout, type == declared->row)) {
        char found[200] = "";
        describe(&(kith_text){.bytes = found, .capacity = sizeof found}, type);
        kith_binding_error(fitting, (kith_subject){.type_name = declared->name},
                           "C lays out '%s' as \"%.200s\", but the schema has %s\"%s\"",
                           layout->type_name, layout->layout,
                           declared->row ? "a record type with the fields " : "", found);
    }
}
