#include "persist/codec/scan.h"

/* The recursion below is bounded by kith_decoder_enter. */

static void add(kith_text *json, const char *text) {
    if (json) {
        kith_text_add(json, text);
    }
}

static void add_string(kith_text *json, const char *text) {
    if (json && text) {
        kith_text_add_json(json, text);
    } else {
        add(json, "null");
    }
}

static void add_key(kith_text *json, size_t position, const char *key) {
    add(json, position ? ", " : "");
    if (key) {
        add_string(json, key);
        add(json, ": ");
    }
}

static void scan_integer(kith_input *in, kith_kind kind, kith_text *json) {
    const kith_integer integer = kith_decode_integer(in, kind);
    if (json) {
        kith_text_format(json, "%s%llu", integer.negative ? "-" : "",
                         (unsigned long long)integer.magnitude);
    }
}

static void scan_floats(kith_input *in, size_t count, kith_text *json) {
    add(json, count > 1 ? "[" : "");
    for (size_t i = 0; i < count; i++) {
        const float number = kith_get_f32(in);
        add_key(json, i, NULL);
        if (json) {
            kith_text_add_f32(json, number);
        }
    }
    add(json, count > 1 ? "]" : "");
}

static void scan_entity(kith_decoder *decoder, kith_text *json) {
    const uint32_t reference = kith_decode_reference(decoder);
    if (reference >= KITH_REFERENCE_FIRST && json) {
        kith_text_format(json, "%lu", (unsigned long)(reference - KITH_REFERENCE_FIRST));
    } else {
        add(json, reference == KITH_REFERENCE_NULL ? "null" : "\"not saved\"");
    }
}

static void scan_scalar(kith_decoder *decoder, kith_kind kind, kith_text *json) {
    kith_input *in = &decoder->in;
    if (kith_kind_is_integer(kind)) {
        scan_integer(in, kind, json);
    } else if (kind == KITH_KIND_BOOL) {
        add(json, kith_get_below(in, 2, "a bool is neither 0 nor 1") ? "true" : "false");
    } else if (kind == KITH_KIND_F32 || kith_kind_is(kind, KITH_TRAIT_VECTOR)) {
        scan_floats(in, kind == KITH_KIND_F32 ? 1 : kith_vector_parts(kind), json);
    } else if (kind == KITH_KIND_F64) {
        const double number = kith_get_f64(in);
        if (json) {
            kith_text_add_f64(json, number);
        }
    } else if (kind == KITH_KIND_COLOR) {
        const uint8_t *bytes = kith_get_bytes(in, sizeof(kith_color));
        if (json && bytes) {
            kith_text_format(json, "\"#%02x%02x%02x%02x\"", bytes[0], bytes[1], bytes[2], bytes[3]);
        }
    } else if (kind == KITH_KIND_ENTITY) {
        scan_entity(decoder, json);
    } else {
        add_string(json, kith_decode_string(decoder)->text);
    }
}

/* `element` is NULL within an `any`, whose keys come in any order. */
static void scan_items(kith_decoder *decoder, const kith_type *element, bool keyed,
                       kith_text *json);

static void scan_any(kith_decoder *decoder, kith_text *json) {
    static const kith_kind scalars[] = {KITH_KIND_NONE, KITH_KIND_BOOL, KITH_KIND_I64,
                                        KITH_KIND_U64,  KITH_KIND_F64,  KITH_KIND_STRING};
    const uint32_t kind =
        kith_get_below(&decoder->in, KITH_ANY_MAP + 1, "an `any` is of no known kind");
    if (kind == KITH_ANY_NULL) {
        add(json, "null");
    } else if (kind < KITH_COUNT(scalars)) {
        scan_scalar(decoder, scalars[kind], json);
    } else if (kith_decoder_enter(decoder)) {
        scan_items(decoder, NULL, kind == KITH_ANY_MAP, json);
        decoder->depth--;
    }
}

static void scan_items(kith_decoder *decoder, const kith_type *element, bool keyed,
                       kith_text *json) {
    const size_t count = kith_get_count(&decoder->in, 1);
    const char *previous = NULL;
    add(json, keyed ? "{" : "[");
    for (size_t i = 0; i < count && kith_input_ok(&decoder->in); i++) {
        const char *key = keyed ? kith_decode_text(decoder) : NULL;
        kith_input_require(&decoder->in, !element || !previous || strcmp(previous, key) < 0,
                           "a map's keys are not sorted");
        add_key(json, i, key);
        if (element) {
            kith_scan_value(decoder, element, json);
        } else {
            scan_any(decoder, json);
        }
        previous = key;
    }
    add(json, keyed ? "}" : "]");
}

static void scan_inline(kith_decoder *decoder, const kith_type *type, kith_text *json) {
    const size_t count = kith_decode_count(decoder, type);
    const bool range = type->kind == KITH_KIND_RANGE;
    add(json, range ? "[" : count ? "" : "null");
    for (size_t i = 0; i < count; i++) {
        add_key(json, i, NULL);
        kith_scan_value(decoder, type->element, json);
    }
    add(json, range ? "]" : "");
}

static void scan_variant(kith_decoder *decoder, const kith_type *type, kith_text *json) {
    const uint32_t which =
        kith_get_below(&decoder->in, type->case_count + 1, "a variant's case is out of range");
    if (which == 0) {
        add(json, "null");
        return;
    }
    add(json, "{");
    add_key(json, 0, type->cases[which - 1].name);
    kith_scan_value(decoder, type->cases[which - 1].type, json);
    add(json, "}");
}

static void scan_fields(kith_decoder *decoder, const kith_type *type, kith_text *json) {
    if (type->field_count == 0) {
        kith_get_below(&decoder->in, 1, "a value without fields is not zero");
    }
    add(json, "{");
    for (size_t i = 0; i < type->field_count && kith_input_ok(&decoder->in); i++) {
        add_key(json, i, type->fields[i].name);
        kith_scan_value(decoder, type->fields[i].type, json);
    }
    add(json, "}");
}

void kith_scan_value(kith_decoder *decoder, const kith_type *type, kith_text *json) {
    if (type->kind == KITH_KIND_ANY) {
        scan_any(decoder, json);
    } else if (kith_kind_is(type->kind, KITH_TRAIT_PRIMITIVE) || type->kind == KITH_KIND_RECORD) {
        scan_scalar(decoder, type->kind, json);
    } else if (type->kind == KITH_KIND_ENUM) {
        const uint32_t position =
            kith_get_below(&decoder->in, type->case_count, "an enum's value is out of range");
        add_string(json, kith_input_ok(&decoder->in) ? type->cases[position].name : NULL);
    } else if (kith_decoder_enter(decoder)) {
        if (kith_kind_is(type->kind, KITH_TRAIT_INLINE)) {
            scan_inline(decoder, type, json);
        } else if (kith_kind_is_container(type->kind)) {
            scan_items(decoder, type->element, kith_kind_is(type->kind, KITH_TRAIT_KEYED), json);
        } else if (type->kind == KITH_KIND_VARIANT) {
            scan_variant(decoder, type, json);
        } else {
            scan_fields(decoder, type, json);
        }
        decoder->depth--;
    }
}
