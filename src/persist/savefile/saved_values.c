#include "persist/savefile/saved_values.h"

static const char *const item_names[] = {
    [KITH_KIND_BOOL] = "bool",     [KITH_KIND_I64] = "int",
    [KITH_KIND_U64] = "uint",      [KITH_KIND_F64] = "number",
    [KITH_KIND_STRING] = "string", [KITH_KIND_OF_BYTES] = "bytes",
    [KITH_KIND_ENTITY] = "entity", [KITH_KIND_DEFINITION] = "definition"};

bool kith_read_next_field(kith_decoder *decoder, const kith_type *type, kith_saved_field *at) {
    const size_t count = type->field_count;
    const size_t reasons = decoder->version > 1 ? KITH_REASON_COUNT : 1;
    size_t number = count ? kith_get_below(&decoder->in, reasons * count + 1,
                                           "a field's number is out of range")
                          : 0;
    if (number == 0) {
        return false;
    }
    unsigned reason = KITH_REASON_PLAY;
    for (; number > count; number -= count) {
        reason++;
    }
    const kith_type_field *previous = at->field;
    *at = (kith_saved_field){&type->fields[number - 1], (kith_saved_reason)reason};
    return kith_input_require(&decoder->in, !previous || at->field > previous,
                              "fields are out of order");
}

size_t kith_read_item_count(kith_decoder *decoder) {
    return kith_get_count(&decoder->in, 2);
}

const char *kith_item_kind_name(kith_kind kind) {
    return item_names[kind];
}

kith_kind kith_read_item_kind(kith_decoder *decoder) {
    static const char unknown[] = "a hook's item is of no known kind";
    const uint32_t kind = kith_get_below(&decoder->in, KITH_COUNT(item_names), unknown);
    return kith_input_require(&decoder->in, item_names[kind] != NULL, unknown) ? (kith_kind)kind
                                                                               : KITH_KIND_NONE;
}

void kith_scan_item(kith_decoder *decoder, kith_kind kind, kith_text *json) {
    if (kind != KITH_KIND_OF_BYTES) {
        kith_scan_value(decoder, kith_type_primitive(decoder->registry, kind), json);
        return;
    }
    const size_t size = kith_get_count(&decoder->in, 1);
    const uint8_t *bytes = kith_get_bytes(&decoder->in, size);
    if (json) {
        kith_text_add_char(json, '"');
        for (size_t i = 0; i < size; i++) {
            kith_text_format(json, "%02x", bytes[i]);
        }
        kith_text_add_char(json, '"');
    }
}

void kith_skip_items(kith_decoder *decoder, size_t count) {
    for (kith_kind kind; count-- && (kind = kith_read_item_kind(decoder)) != KITH_KIND_NONE;) {
        kith_scan_item(decoder, kind, NULL);
    }
}

bool kith_skip_values(kith_decoder *decoder, const kith_saved_component *component) {
    bool any_field = false;
    for (kith_saved_field at = {0}; kith_read_next_field(decoder, component->type, &at);) {
        kith_scan_value(decoder, at.field->type, NULL);
        any_field |= at.reason == KITH_REASON_PLAY;
    }
    const size_t items = component->has_items ? kith_read_item_count(decoder) : 0;
    kith_skip_items(decoder, items);
    return any_field || items > 0;
}
