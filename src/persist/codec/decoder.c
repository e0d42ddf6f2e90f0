/* The tables of strings and types. */
#include "persist/codec/decoder.h"

#include "base/text/utf8.h"
#include "registry/store.h"

void *kith_decoder_allocate(kith_decoder *decoder, size_t count, size_t size) {
    if (!kith_input_ok(&decoder->in)) {
        return NULL;
    }
    void *memory = kith_arena_zeroed(&decoder->arena, count, size);
    kith_input_allocated(&decoder->in, memory != NULL);
    return memory;
}

void *kith_scratch_extend(kith_decoder *decoder, kith_scratch *scratch, size_t size) {
    /* The extra byte keeps the result from being NULL when the size is zero. */
    if (!kith_input_allocated(&decoder->in, KITH_RESERVE(decoder->allocator, scratch, size + 1))) {
        return NULL;
    }
    scratch->count += size;
    return scratch->items + scratch->count - size;
}

const char *kith_decoder_intern(kith_decoder *decoder, kith_file_string *string) {
    if (string->text && !string->interned) {
        const char *copy = kith_store_string(decoder->registry, string->text, string->length);
        if (!copy) {
            kith_input_fail(&decoder->in, KITH_ERROR_MEMORY);
            return NULL;
        }
        string->text = copy;
        string->interned = true;
    }
    return string->text;
}

static const char *required(kith_decoder *decoder, const char *text) {
    return kith_input_require(&decoder->in, text != NULL, "a string is missing") ? text : "";
}

const char *kith_decode_text(kith_decoder *decoder) {
    return required(decoder, kith_decode_string(decoder)->text);
}

const char *kith_decode_interned(kith_decoder *decoder) {
    return required(decoder, kith_decoder_intern(decoder, kith_decode_string(decoder)));
}

bool kith_decoder_require_name(kith_decoder *decoder, kith_file_string *string) {
    if (!string->is_name) {
        string->is_name = string->text && !kith_name_problem(string->text, string->length);
    }
    return kith_input_require(&decoder->in, string->is_name, "a name is not valid");
}

const kith_type *kith_decode_type(kith_decoder *decoder) {
    const uint32_t number =
        kith_get_below(&decoder->in, KITH_TYPE_REFERENCE_TABLE + decoder->shape_count,
                       "a type's number is out of range");
    if (number >= KITH_TYPE_REFERENCE_TABLE) {
        return &decoder->shapes[number - KITH_TYPE_REFERENCE_TABLE].type;
    }
    if (number == KITH_TYPE_REFERENCE_IDENTIFIER ||
        !kith_input_require(&decoder->in, number != KITH_KIND_NONE, "a type is missing")) {
        return kith_type_identifier(decoder->registry);
    }
    return kith_type_primitive(decoder->registry, (kith_kind)number);
}

static void read_strings(kith_decoder *decoder) {
    kith_input *in = &decoder->in;
    const size_t count = (size_t)kith_get_count(in, 1) + 1;
    kith_file_string *strings = kith_decoder_allocate(decoder, count, sizeof *strings);
    if (!strings) {
        return;
    }
    decoder->strings = strings;
    decoder->string_count = count;
    const uint8_t *first = in->at;
    for (size_t i = 1; i < count; i++) {
        const uint8_t *end = memchr(in->at, 0, kith_input_left(in));
        if (!end) {
            kith_input_refuse(in, "a string has no end");
            return;
        }
        strings[i].text = (const char *)in->at;
        strings[i].length = (uint32_t)(end - in->at);
        in->at = end + 1;
    }
    const size_t size = (size_t)(in->at - first);
    kith_input_require(
        in, !decoder->is_static || kith_utf8_valid_prefix((const char *)first, size) == size,
        "a string is not UTF-8");
}

/* Interned, so that most names match the registry's by their address. Those in a save may come from
 * C, where the rule for names does not hold. */
static const char *read_part_name(kith_decoder *decoder) {
    kith_file_string *string = kith_decode_string(decoder);
    if (decoder->is_static) {
        kith_decoder_require_name(decoder, string);
    }
    return required(decoder, kith_decoder_intern(decoder, string));
}

static void read_fields(kith_decoder *decoder, kith_file_type *shape) {
    const size_t count = kith_get_count(&decoder->in, 2);
    shape->fields = count ? kith_decoder_allocate(decoder, count, sizeof *shape->fields) : NULL;
    shape->type.fields = shape->fields;
    shape->type.field_count = shape->fields ? count : 0;
    for (size_t i = 0; i < shape->type.field_count; i++) {
        shape->fields[i].name = read_part_name(decoder);
        shape->fields[i].type = kith_decode_type(decoder);
    }
}

static void read_cases(kith_decoder *decoder, kith_file_type *shape) {
    const size_t count = kith_get_count(&decoder->in, 1);
    shape->cases = count ? kith_decoder_allocate(decoder, count, sizeof *shape->cases) : NULL;
    shape->type.cases = shape->cases;
    shape->type.case_count = shape->cases ? count : 0;
    for (size_t i = 0; i < shape->type.case_count; i++) {
        shape->cases[i].name = read_part_name(decoder);
        if (shape->type.kind == KITH_KIND_VARIANT) {
            shape->cases[i].type = kith_decode_type(decoder);
        }
    }
}

static void read_shape(kith_decoder *decoder, kith_file_type *shape) {
    static const char unknown[] = "a type is of no known kind";
    const kith_kind kind = (kith_kind)kith_get_below(&decoder->in, KITH_KIND_RELATION + 1, unknown);
    if (!kith_input_require(&decoder->in, kind > KITH_KIND_ANY, unknown)) {
        return;
    }
    shape->type.kind = kind;
    shape->type.name = read_part_name(decoder);
    if (kith_kind_is_container(kind)) {
        shape->type.element = kith_decode_type(decoder);
    } else if (kith_kind_has_fields(kind)) {
        read_fields(decoder, shape);
    } else {
        read_cases(decoder, shape);
    }
}

static bool is_value_type(const kith_type *type) {
    return type->kind != KITH_KIND_COMPONENT && type->kind != KITH_KIND_RELATION;
}

static bool parts_fit(const kith_type *type) {
    bool fit = !type->element || is_value_type(type->element);
    for (size_t i = 0; i < type->field_count; i++) {
        fit &= is_value_type(type->fields[i].type);
    }
    for (size_t i = 0; i < type->case_count; i++) {
        fit &= !type->cases[i].type || type->cases[i].type->kind == KITH_KIND_STRUCT;
    }
    return fit;
}

static void read_shapes(kith_decoder *decoder) {
    kith_input *in = &decoder->in;
    const size_t count = kith_get_count(in, 3);
    decoder->shapes = kith_decoder_allocate(decoder, count, sizeof *decoder->shapes);
    decoder->shape_count = decoder->shapes ? count : 0;
    for (size_t i = 0; i < count && kith_input_ok(in); i++) {
        read_shape(decoder, &decoder->shapes[i]);
    }
    for (size_t i = 0; i < count && kith_input_ok(in); i++) {
        kith_input_require(in, parts_fit(&decoder->shapes[i].type),
                           "a type has a part of the wrong kind");
    }
}

kith_status kith_decoder_open(kith_decoder *decoder, const kith_persist_call *call,
                              kith_registry *registry, const void *bytes, size_t size) {
    memset(decoder, 0, sizeof *decoder);
    decoder->allocator = call->allocator;
    decoder->arena.allocator = call->allocator;
    decoder->losses.arena.allocator = call->allocator;
    decoder->registry = registry;
    decoder->is_static = call->format == KITH_FORMAT_PACK;
    const kith_status status = kith_envelope_open(call, bytes, size, &decoder->in);
    if (status != KITH_OK) {
        return status;
    }
    read_strings(decoder);
    read_shapes(decoder);
    return kith_envelope_close(call, &decoder->in);
}

void kith_decoder_release(kith_decoder *decoder) {
    for (size_t i = 0; i < KITH_COUNT(decoder->levels); i++) {
        KITH_VECTOR_RELEASE(decoder->allocator, &decoder->levels[i].items);
        KITH_VECTOR_RELEASE(decoder->allocator, &decoder->levels[i].keys);
    }
    kith_losses_release(&decoder->losses);
    kith_arena_release(&decoder->arena);
}
