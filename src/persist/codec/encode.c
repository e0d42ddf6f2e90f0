/* Values to bytes. What a game put in a component may be anything, so it is checked on the way: a
 * save that is written can be read. */
#include "persist/codec/encoder.h"

#include "registry/reflect/values.h"

/* The recursion below is bounded by KITH_MAX_ENCODED_DEPTH. */

static bool require(kith_encoder *encoder, bool condition, const char *problem) {
    if (!condition && !encoder->problem) {
        encoder->problem = problem;
    }
    return !encoder->problem;
}

static bool enter(kith_encoder *encoder, const kith_output *out) {
    if (out->status != KITH_OK ||
        !require(encoder, encoder->depth < KITH_MAX_ENCODED_DEPTH, "a value nested too deep")) {
        return false;
    }
    encoder->depth++;
    return true;
}

static bool put_count(kith_encoder *encoder, kith_output *out, size_t count, bool present) {
    kith_put_varint(out, count);
    return require(encoder, present || count == 0, "a list or map whose items are NULL");
}

static void put_key(kith_encoder *encoder, kith_output *out, const char *key) {
    require(encoder, key != NULL, "a map with a NULL key");
    kith_encode_string(encoder, out, key);
}

static void put_words(kith_output *out, const void *data, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)data + i * sizeof bits, sizeof bits);
        kith_put_word(out, bits, sizeof bits);
    }
}

static void put_double(kith_output *out, const void *data) {
    uint64_t bits = 0;
    memcpy(&bits, data, sizeof bits);
    kith_put_word(out, bits, sizeof bits);
}

static void put_integer(kith_output *out, kith_kind kind, const void *data) {
    const kith_integer integer = kith_integer_load(kind, data);
    kith_put_varint(out, kith_kind_is_signed(kind) ? integer.magnitude * 2 - integer.negative
                                                   : integer.magnitude);
}

void kith_encode_definition(kith_encoder *encoder, kith_output *out, kith_static_id id) {
    const char *name = kith_static_id_name(encoder->registry, id);
    require(encoder, name || kith_static_id_is_null(id), "a definition's id that does not exist");
    kith_encode_string(encoder, out, name);
}

static void put_any(kith_encoder *encoder, kith_output *out, const kith_any *any);

static void put_any_items(kith_encoder *encoder, kith_output *out, const kith_any *any) {
    const bool keyed = any->kind == KITH_ANY_MAP;
    if (!put_count(encoder, out, any->count, any->as.items && (!keyed || any->keys)) ||
        !enter(encoder, out)) {
        return;
    }
    for (size_t i = 0; i < any->count; i++) {
        if (keyed) {
            put_key(encoder, out, any->keys[i]);
        }
        put_any(encoder, out, any->as.items[i]);
    }
    encoder->depth--;
}

static void put_any(kith_encoder *encoder, kith_output *out, const kith_any *any) {
    const kith_any_kind kind = kith_any_kind_of(any);
    kith_put_varint(out, kind);
    switch (kind) {
    case KITH_ANY_NULL:
        break;
    case KITH_ANY_BOOL:
        kith_put_varint(out, any->as.boolean);
        break;
    case KITH_ANY_INT:
        kith_put_signed(out, any->as.integer);
        break;
    case KITH_ANY_UINT:
        require(encoder, any->as.large > INT64_MAX, "a KITH_ANY_UINT that fits KITH_ANY_INT");
        kith_put_varint(out, any->as.large);
        break;
    case KITH_ANY_FLOAT:
        put_double(out, &any->as.number);
        break;
    case KITH_ANY_STRING:
        require(encoder, any->as.string != NULL, "a KITH_ANY_STRING that is NULL");
        kith_encode_string(encoder, out, any->as.string);
        break;
    case KITH_ANY_LIST:
    case KITH_ANY_MAP:
        put_any_items(encoder, out, any);
        break;
    default:
        require(encoder, false, "an `any` of no known kind");
    }
}

/* Also an owned list, which starts the same. */
static void put_list(kith_encoder *encoder, kith_output *out, const kith_type *element,
                     const void *data) {
    kith_list list;
    memcpy(&list, data, sizeof list);
    if (put_count(encoder, out, list.count, list.items || element->size == 0)) {
        const char *items = list.items ? list.items : "";
        for (size_t i = 0; i < list.count; i++) {
            kith_encode_value(encoder, out, element, items + i * element->size);
        }
    }
}

static void put_map(kith_encoder *encoder, kith_output *out, const kith_type *element,
                    const void *data) {
    kith_map map;
    memcpy(&map, data, sizeof map);
    put_count(encoder, out, map.count, map.keys && (map.values || element->size == 0));
    const char *values = map.values ? map.values : "";
    for (size_t i = 0; i < map.count && !encoder->problem; i++) {
        put_key(encoder, out, map.keys[i]);
        if (i > 0 && !encoder->problem) {
            require(encoder, strcmp(map.keys[i - 1], map.keys[i]) < 0,
                    "a map whose keys are not sorted");
        }
        kith_encode_value(encoder, out, element, values + i * element->size);
    }
}

static void put_variant(kith_encoder *encoder, kith_output *out, const kith_type *type,
                        const void *data) {
    kith_variant variant;
    memcpy(&variant, data, sizeof variant);
    kith_put_varint(out, variant.which);
    if (require(encoder, variant.which <= type->case_count, "a variant's case out of range") &&
        variant.which) {
        const kith_type *fields = type->cases[variant.which - 1].type;
        if (require(encoder, variant.fields || fields->size == 0, "a variant without its fields")) {
            kith_encode_value(encoder, out, fields, variant.fields ? variant.fields : "");
        }
    }
}

static void put_fields(kith_encoder *encoder, kith_output *out, const kith_type *type,
                       const char *data) {
    /* Every value takes a byte, so the work of reading a file is bounded by its size. */
    if (type->field_count == 0) {
        kith_put_varint(out, 0);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        kith_encode_value(encoder, out, type->fields[i].type, data + type->fields[i].offset);
    }
}

static void put_compound(kith_encoder *encoder, kith_output *out, const kith_type *type,
                         const void *data) {
    if (!enter(encoder, out)) {
        return;
    }
    if (type->kind == KITH_KIND_LIST) {
        put_list(encoder, out, type->element, data);
    } else if (type->kind == KITH_KIND_MAP) {
        put_map(encoder, out, type->element, data);
    } else if (type->kind == KITH_KIND_VARIANT) {
        put_variant(encoder, out, type, data);
    } else {
        put_fields(encoder, out, type, data);
    }
    encoder->depth--;
}

/* The kinds that are one pointer or one handle. */
static void put_handle(kith_encoder *encoder, kith_output *out, const kith_type *type,
                       const void *data) {
    union {
        const char *string;
        const kith_any *any;
        kith_static_id id;
        kith_entity entity;
        uint32_t position;
    } value = {0};
    memcpy(&value, data, type->size);
    if (type->kind == KITH_KIND_ANY) {
        put_any(encoder, out, value.any);
    } else if (type->kind == KITH_KIND_DEFINITION) {
        kith_encode_definition(encoder, out, value.id);
    } else if (type->kind == KITH_KIND_ENTITY) {
        kith_put_varint(out, encoder->number_entity(encoder, value.entity));
    } else if (type->kind == KITH_KIND_ENUM) {
        require(encoder, value.position < type->case_count, "an enum's value out of range");
        kith_put_varint(out, value.position);
    } else {
        kith_encode_string(encoder, out, value.string);
    }
}

void kith_encode_value(kith_encoder *encoder, kith_output *out, const kith_type *type,
                       const void *data) {
    const kith_kind kind = type->kind;
    if (kith_kind_is_integer(kind)) {
        put_integer(out, kind, data);
    } else if (kind == KITH_KIND_F32 || kith_kind_is_vector(kind)) {
        put_words(out, data, type->size / sizeof(float));
    } else if (kind == KITH_KIND_F64) {
        put_double(out, data);
    } else if (kind == KITH_KIND_BOOL) {
        kith_put_varint(out, *(const uint8_t *)data != 0);
    } else if (kind == KITH_KIND_COLOR) {
        kith_put_bytes(out, data, sizeof(kith_color));
    } else if (kind <= KITH_KIND_ANY || kind == KITH_KIND_ENUM) {
        put_handle(encoder, out, type, data);
    } else {
        put_compound(encoder, out, type, data);
    }
}
