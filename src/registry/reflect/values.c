#include "registry/reflect/values.h"

#include "registry/reflect/walk.h"

#include <string.h>

static unsigned integer_bits(kith_kind kind) {
    KITH_ASSERT(kith_kind_is_integer(kind));
    return 8 * kith_traits_of(kind)->size;
}

typedef union unsigned_word {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
} unsigned_word;

kith_integer kith_integer_load(kith_kind kind, const void *data) {
    const unsigned bits = integer_bits(kind);
    unsigned_word word = {.u64 = 0};
    memcpy(&word, data, bits / 8);
    const uint64_t narrow = bits == 8 ? word.u8 : word.u16;
    const uint64_t wide = bits == 32 ? word.u32 : word.u64;
    const uint64_t raw = bits <= 16 ? narrow : wide;
    if (kith_kind_is_signed(kind) && raw >> (bits - 1)) {
        return (kith_integer){(0 - raw) & (UINT64_MAX >> (64 - bits)), true};
    }
    return (kith_integer){raw, false};
}

bool kith_integer_store(kith_kind kind, kith_integer integer, void *data) {
    const unsigned bits = integer_bits(kind);
    const bool is_signed = kith_kind_is_signed(kind);
    const uint64_t highest = UINT64_MAX >> (64 - bits + (is_signed ? 1 : 0));
    const uint64_t lowest = is_signed ? highest + 1 : 0;
    if (integer.magnitude > (integer.negative ? lowest : highest)) {
        return false;
    }
    const uint64_t raw = integer.negative ? 0 - integer.magnitude : integer.magnitude;
    unsigned_word word = {.u64 = raw};
    if (bits == 8) {
        word.u8 = (uint8_t)raw;
    } else if (bits == 16) {
        word.u16 = (uint16_t)raw;
    } else if (bits == 32) {
        word.u32 = (uint32_t)raw;
    }
    memcpy(data, &word, bits / 8);
    return true;
}

static bool texts_equal(const char *left, const char *right) {
    return left == right || strcmp(left ? left : "", right ? right : "") == 0;
}

static bool anys_equal(const kith_any *left, const kith_any *right) {
    const kith_any_kind kind = kith_any_kind_of(left);
    if (left == right || kind != kith_any_kind_of(right) || kind == KITH_ANY_NULL) {
        return kind == kith_any_kind_of(right);
    }
    if (kind == KITH_ANY_BOOL) {
        return left->as.boolean == right->as.boolean;
    }
    if (kind == KITH_ANY_STRING) {
        return texts_equal(left->as.string, right->as.string);
    }
    if (kind != KITH_ANY_LIST && kind != KITH_ANY_MAP) {
        return left->as.large == right->as.large;
    }
    bool equal = left->count == right->count;
    for (size_t i = 0; equal && i < left->count; i++) {
        equal = anys_equal(left->as.items[i], right->as.items[i]) &&
                (kind == KITH_ANY_LIST || texts_equal(left->keys[i], right->keys[i]));
    }
    return equal;
}

static bool parts_equal(kith_value left, kith_value right) {
    const kith_contents ours = kith_contents_of(left);
    const kith_contents theirs = kith_contents_of(right);
    bool equal = ours.count == theirs.count;
    for (size_t i = 0; equal && i < ours.count; i++) {
        const kith_value part = kith_contents_at(&ours, i);
        equal = texts_equal(kith_contents_key(&ours, i), kith_contents_key(&theirs, i)) &&
                kith_values_equal(part.type, part.data, kith_contents_at(&theirs, i).data);
    }
    return equal;
}

bool kith_values_equal(const kith_type *type, const void *left, const void *right) {
    if (memcmp(left, right, type->size) == 0) {
        return true;
    }
    const kith_value first = {type, left};
    const kith_value second = {type, right};
    const char *texts[2];
    const kith_any *anys[2];
    const kith_type_case *cases[2];
    if (kith_value_string(first, &texts[0]) && kith_value_string(second, &texts[1])) {
        return texts_equal(texts[0], texts[1]);
    }
    if (kith_value_mode(first, &texts[0]) && kith_value_mode(second, &texts[1])) {
        return texts_equal(texts[0], texts[1]);
    }
    if (kith_value_any(first, &anys[0]) && kith_value_any(second, &anys[1])) {
        return anys_equal(anys[0], anys[1]);
    }
    if (type->kind == KITH_KIND_VARIANT) {
        return kith_value_case(first, &cases[0]) && kith_value_case(second, &cases[1]) &&
               cases[0] == cases[1] && parts_equal(first, second);
    }
    return kith_kind_is(type->kind, KITH_TRAIT_NESTED) && parts_equal(first, second);
}

void kith_visit_entities(const kith_type *type, void *data, kith_entity_visitor visit,
                         void *context) {
    if (type->kind == KITH_KIND_ENTITY) {
        visit(data, context);
    } else if (type->holds_entities) {
        const kith_contents contents = kith_contents_of((kith_value){type, data});
        for (size_t i = 0; i < contents.count; i++) {
            const kith_value part = kith_contents_at(&contents, i);
            if (part.type->holds_entities) {
                void *writable = NULL;
                memcpy((void *)&writable, (const void *)&part.data, sizeof writable);
                kith_visit_entities(part.type, writable, visit, context);
            }
        }
    }
}
