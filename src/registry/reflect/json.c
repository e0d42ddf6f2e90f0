#include "registry/reflect/json.h"

#include "registry/reflect/values.h"
#include "registry/reflect/walk.h"
#include "registry/store.h"

#include <inttypes.h>
#include <kith/record.h>
#include <string.h>

static void write_name(kith_text *text, const char *name) {
    if (name) {
        kith_text_add_json(text, name);
    } else {
        kith_text_add(text, "null");
    }
}

static void write_key(kith_text *text, size_t index, const char *key) {
    kith_text_add(text, index ? ", " : "");
    if (key) {
        kith_text_add_json(text, key);
        kith_text_add(text, ": ");
    }
}

static void write_any(kith_text *text, const kith_any *any) {
    const kith_any_kind kind = kith_any_kind_of(any);
    if (kind == KITH_ANY_LIST || kind == KITH_ANY_MAP) {
        kith_text_add_char(text, kind == KITH_ANY_MAP ? '{' : '[');
        for (size_t i = 0; i < any->count; i++) {
            write_key(text, i, kind == KITH_ANY_MAP ? any->keys[i] : NULL);
            write_any(text, any->as.items[i]);
        }
        kith_text_add_char(text, kind == KITH_ANY_MAP ? '}' : ']');
    } else if (kind == KITH_ANY_BOOL) {
        kith_text_add(text, any->as.boolean ? "true" : "false");
    } else if (kind == KITH_ANY_INT) {
        kith_text_format(text, "%" PRId64, any->as.integer);
    } else if (kind == KITH_ANY_UINT) {
        kith_text_format(text, "%" PRIu64, any->as.large);
    } else if (kind == KITH_ANY_FLOAT) {
        kith_text_add_f64(text, any->as.number);
    } else {
        write_name(text, kind == KITH_ANY_STRING ? any->as.string : NULL);
    }
}

static void write_parts(kith_text *text, kith_value value, const kith_json_style *style) {
    const kith_contents contents = kith_contents_of(value);
    const bool list = contents.element && !kith_kind_is(value.type->kind, KITH_TRAIT_KEYED);
    kith_text_add_char(text, list ? '[' : '{');
    for (size_t i = 0; i < contents.count; i++) {
        write_key(text, i, kith_contents_key(&contents, i));
        kith_write_json(text, kith_contents_at(&contents, i), style);
    }
    kith_text_add_char(text, list ? ']' : '}');
}

static void write_case(kith_text *text, kith_value value, const kith_json_style *style) {
    const kith_type_case *chosen = NULL;
    if (!kith_value_case(value, &chosen) || !chosen || value.type->kind == KITH_KIND_ENUM) {
        write_name(text, chosen ? chosen->name : NULL);
        return;
    }
    kith_text_add_char(text, '{');
    write_key(text, 0, chosen->name);
    write_parts(text, value, style);
    kith_text_add_char(text, '}');
}

/* An f32 alone, a vector as a list. */
static void write_floats(kith_text *text, kith_value value) {
    float parts[4];
    const size_t count = value.type->size / sizeof(float);
    memcpy(parts, value.data, value.type->size);
    kith_text_add(text, count > 1 ? "[" : "");
    for (size_t i = 0; i < count; i++) {
        write_key(text, i, NULL);
        kith_text_add_f32(text, parts[i]);
    }
    kith_text_add(text, count > 1 ? "]" : "");
}

static void write_entity(kith_text *text, kith_value value, const kith_json_style *style) {
    kith_entity entity;
    memcpy(&entity, value.data, sizeof entity);
    if (entity.bits == 0 || kith_entity_is_path(entity)) {
        write_name(text, kith_stored_path(style->registry, entity));
    } else if (style->write_entity) {
        style->write_entity(text, entity, style->context);
    } else {
        kith_text_format(text, "%" PRIu64, entity.bits);
    }
}

static void write_scalar(kith_text *text, kith_value value, const kith_json_style *style) {
    bool truth = false;
    double number = 0;
    const char *string = NULL;
    kith_color color;
    kith_static_id id = {0};
    kith_record record;
    const kith_any *any = NULL;
    if (kith_kind_is_integer(kith_value_kind(value))) {
        const kith_integer integer = kith_integer_load(value.type->kind, value.data);
        kith_text_format(text, "%s%" PRIu64, integer.negative ? "-" : "", integer.magnitude);
    } else if (kith_value_bool(value, &truth)) {
        kith_text_add(text, truth ? "true" : "false");
    } else if (kith_value_number(value, &number)) {
        kith_text_add_f64(text, number);
    } else if (kith_value_string(value, &string)) {
        kith_text_add_json(text, string ? string : "");
    } else if (kith_value_color(value, &color)) {
        kith_text_format(text, "\"#%02x%02x%02x%02x\"", color.r, color.g, color.b, color.a);
    } else if (kith_value_any(value, &any)) {
        write_any(text, any);
    } else if (kith_value_mode(value, &string)) {
        write_name(text, string);
    } else if (kith_value_record(value, &record)) {
        write_name(text,
                   kith_record_name(style->registry, kith_record_current(style->registry, record)));
    } else {
        (void)kith_value_definition(value, &id);
        write_name(text, kith_static_id_name(style->registry, id));
    }
}

void kith_write_json(kith_text *text, kith_value value, const kith_json_style *style) {
    const kith_kind kind = kith_value_kind(value);
    if (kind == KITH_KIND_OPTIONAL) {
        kith_write_json(text, kith_value_at(value, 0), style);
    } else if (kith_kind_is(kind, KITH_TRAIT_CONTAINER | KITH_TRAIT_FIELDS)) {
        write_parts(text, value, style);
    } else if (kith_kind_is(kind, KITH_TRAIT_CASES)) {
        write_case(text, value, style);
    } else if (kind == KITH_KIND_F32 || kith_kind_is_vector(kind)) {
        write_floats(text, value);
    } else if (kind == KITH_KIND_ENTITY) {
        write_entity(text, value, style);
    } else {
        write_scalar(text, value, style);
    }
}

size_t kith_value_format(const kith_registry *registry, kith_value value, char *buffer,
                         size_t size) {
    kith_text text = {.capacity = buffer ? size : 0};
    text.bytes = buffer;
    kith_write_json(&text, value, &(kith_json_style){.registry = registry});
    return text.length;
}
