#include "registry/signature.h"

#include <string.h>

static void add_number(kith_text *text, size_t number) {
    const uint32_t word = (uint32_t)number;
    kith_text_add_bytes(text, &word, sizeof word);
}

static void add_string(kith_text *text, const char *string) {
    string = string ? string : "";
    kith_text_add_bytes(text, string, strlen(string) + 1);
}

static void add_names(kith_text *text, kith_names names) {
    add_number(text, names.count);
    for (size_t i = 0; i < names.count; i++) {
        add_string(text, names.items[i]);
    }
}

static void add_value(kith_text *text, kith_value value) {
    add_number(text, value.type ? value.type->size : 0);
    if (value.type) {
        kith_text_add_bytes(text, value.data, value.type->size);
    }
}

static void add_field(kith_text *text, const kith_type_field *field) {
    add_string(text, field->name);
    add_string(text, field->doc);
    add_string(text, field->type->name);
    add_value(text, (kith_value){field->type, field->initial});
    add_value(text, field->min);
    add_value(text, field->max);
    add_names(text, field->has);
    add_names(text, field->formerly);
    add_number(text, (field->required ? 1U : 0U) | (field->owned ? 2U : 0U));
}

static void add_fields(kith_text *text, const kith_type *type) {
    add_number(text, type ? type->field_count : 0);
    for (size_t i = 0; type && i < type->field_count; i++) {
        add_field(text, &type->fields[i]);
    }
}

void kith_type_signature(kith_text *text, const kith_type *type) {
    add_number(text, type->kind);
    add_string(text, type->name);
    add_string(text, type->doc);
    add_string(text, type->provides);
    add_names(text, type->formerly);
    add_names(text, type->needs);
    add_names(text, type->conflicts);
    add_fields(text, type);
    add_number(text, type->case_count);
    for (size_t i = 0; i < type->case_count; i++) {
        add_string(text, type->cases[i].name);
        add_string(text, type->cases[i].doc);
        add_names(text, type->cases[i].formerly);
        add_fields(text, type->cases[i].type);
    }
}
