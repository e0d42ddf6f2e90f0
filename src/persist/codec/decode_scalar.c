/* Bytes to values without parts. A number takes any other number type that it fits. */
#include "persist/codec/decoder.h"

#include "registry/reflect/values.h"

#include <float.h>
#include <math.h>

static bool is_float(kith_kind kind) {
    return kind == KITH_KIND_F32 || kind == KITH_KIND_F64;
}

static bool is_number(kith_kind kind) {
    return kith_kind_is_integer(kind) || is_float(kind);
}

static bool is_text(kith_kind kind) {
    return kind == KITH_KIND_STRING || kind == KITH_KIND_ASSET;
}

bool kith_decode_wrong_type(kith_decoder *decoder, const kith_type *from, const kith_type *to) {
    kith_scan_value(decoder, from, NULL);
    return kith_record_loss(&decoder->losses, "wrong-type", "a saved %s cannot become %s",
                            from->name, to->name);
}

static bool out_of_range(kith_decoder *decoder, const kith_type *from, const kith_type *to) {
    return kith_record_loss(&decoder->losses, "out-of-range", "the saved %s does not fit %s",
                            from->name, to->name);
}

kith_integer kith_decode_integer(kith_input *in, kith_kind kind) {
    const uint64_t word = kith_get_varint(in);
    const bool is_signed = kith_kind_is_signed(kind);
    /* Folding the sign into the lowest bit keeps a number within the bits of its type. */
    const unsigned bits = 8U << (kind - (is_signed ? KITH_KIND_I8 : KITH_KIND_U8));
    if (word > UINT64_MAX >> (64 - bits)) {
        kith_input_refuse(in, "a number does not fit its type");
        return (kith_integer){0, false};
    }
    return is_signed ? (kith_integer){(word >> 1) + (word & 1), word & 1}
                     : (kith_integer){word, false};
}

static bool store_double(kith_kind kind, double number, void *data) {
    if (kind == KITH_KIND_F64) {
        memcpy(data, &number, sizeof number);
        return true;
    }
    if (kind == KITH_KIND_F32) {
        if (isfinite(number) && fabs(number) > FLT_MAX) {
            return false;
        }
        const float narrow = (float)number;
        memcpy(data, &narrow, sizeof narrow);
        return true;
    }
    return fabs(number) < 0x1p64 && number == floor(number) &&
           kith_integer_store(kind, (kith_integer){(uint64_t)fabs(number), number < 0}, data);
}

static bool convert_number(kith_input *in, kith_kind from, kith_kind to, void *data) {
    if (is_float(from)) {
        return store_double(to, from == KITH_KIND_F32 ? kith_get_f32(in) : kith_get_f64(in), data);
    }
    const kith_integer integer = kith_decode_integer(in, from);
    if (is_float(to)) {
        const double magnitude = (double)integer.magnitude;
        return store_double(to, integer.negative ? -magnitude : magnitude, data);
    }
    return kith_integer_store(to, integer, data);
}

static const char not_finite[] = "a number is not finite";

/* Floats move as bits, so that a NaN comes back as it was. */
static bool copy_floats(kith_decoder *decoder, size_t count, void *data) {
    const uint32_t exponent = UINT32_C(0x7f800000);
    const uint8_t *bytes = kith_get_bytes(&decoder->in, count * sizeof(float));
    for (size_t i = 0; bytes && i < count; i++) {
        const uint32_t bits = kith_load_u32(bytes + i * sizeof bits);
        if (KITH_UNLIKELY((bits & exponent) == exponent) && decoder->is_static) {
            return kith_input_refuse(&decoder->in, not_finite);
        }
        memcpy((char *)data + i * sizeof bits, &bits, sizeof bits);
    }
    return bytes != NULL;
}

static bool copy_double(kith_decoder *decoder, void *data) {
    const uint64_t exponent = UINT64_C(0x7ff0000000000000);
    const uint64_t bits = kith_get_u64(&decoder->in);
    memcpy(data, &bits, sizeof bits);
    return kith_input_require(&decoder->in, (bits & exponent) != exponent || !decoder->is_static,
                              not_finite);
}

/* A longer vector keeps its further parts; a shorter one may drop only zeros. */
static bool convert_vector(kith_decoder *decoder, size_t from, size_t to, void *data) {
    float parts[4] = {0};
    copy_floats(decoder, from, parts);
    for (size_t i = to; i < from; i++) {
        if (parts[i] != 0) {
            return false;
        }
    }
    memcpy(data, parts, (from < to ? from : to) * sizeof(float));
    return true;
}

static bool read_string(kith_decoder *decoder, void *data) {
    const char *text = decoder->is_static
                           ? kith_decode_interned(decoder)
                           : kith_decoder_intern(decoder, kith_decode_string(decoder));
    memcpy(data, (const void *)&text, sizeof text);
    return true;
}

static bool read_handle(kith_decoder *decoder, const kith_type *type, void *data) {
    union {
        const kith_any *any;
        kith_static_id id;
        kith_entity entity;
    } value = {0};
    bool placed = true;
    if (type->kind == KITH_KIND_DEFINITION) {
        placed = decoder->read_definition(decoder, &value.id);
    } else if (type->kind == KITH_KIND_ENTITY) {
        placed = decoder->read_entity(decoder, &value.entity);
    } else {
        value.any = kith_decode_any(decoder);
    }
    if (placed) {
        memcpy(data, &value, type->size);
    }
    return placed;
}

static bool read_same(kith_decoder *decoder, const kith_type *type, void *data) {
    kith_input *in = &decoder->in;
    switch (type->kind) {
    case KITH_KIND_BOOL:
        *(bool *)data = kith_get_below(in, 2, "a bool is neither 0 nor 1") != 0;
        return true;
    case KITH_KIND_F32:
    case KITH_KIND_VEC2:
    case KITH_KIND_VEC3:
    case KITH_KIND_VEC4:
        return copy_floats(decoder, type->size / sizeof(float), data);
    case KITH_KIND_F64:
        return copy_double(decoder, data);
    case KITH_KIND_COLOR: {
        const uint8_t *bytes = kith_get_bytes(in, sizeof(kith_color));
        return bytes && memcpy(data, bytes, sizeof(kith_color));
    }
    case KITH_KIND_STRING:
    case KITH_KIND_ASSET:
        return read_string(decoder, data);
    case KITH_KIND_DEFINITION:
    case KITH_KIND_ENTITY:
    case KITH_KIND_ANY:
        return read_handle(decoder, type, data);
    default:
        return kith_integer_store(type->kind, kith_decode_integer(in, type->kind), data);
    }
}

bool kith_decode_scalar(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                        void *data) {
    if (from->kind == to->kind || (is_text(from->kind) && is_text(to->kind))) {
        return read_same(decoder, to, data);
    }
    if (is_number(from->kind) && is_number(to->kind)) {
        return convert_number(&decoder->in, from->kind, to->kind, data) ||
               out_of_range(decoder, from, to);
    }
    if (kith_kind_is_vector(from->kind) && kith_kind_is_vector(to->kind)) {
        return convert_vector(decoder, kith_vector_parts(from->kind), kith_vector_parts(to->kind),
                              data) ||
               out_of_range(decoder, from, to);
    }
    return kith_decode_wrong_type(decoder, from, to);
}
