/* The tables of strings and types. Both are numbered in order of first use, so the bytes depend on
 * the content alone and never on addresses. */
#include "persist/codec/encoder.h"

void kith_encoder_init(kith_encoder *encoder, const kith_allocator *allocator,
                       const kith_registry *registry) {
    *encoder = (kith_encoder){.allocator = allocator,
                              .registry = registry,
                              .arena = {.allocator = allocator},
                              .shapes = {.allocator = allocator}};
}

void kith_encoder_release(kith_encoder *encoder) {
    kith_arena_release(&encoder->arena);
    kith_dictionary_release(encoder->allocator, &encoder->strings);
    kith_numbering_release(encoder->allocator, &encoder->type_numbers);
    KITH_VECTOR_RELEASE(encoder->allocator, &encoder->types);
    kith_output_release(&encoder->shapes);
}

uint32_t kith_encoder_string(kith_encoder *encoder, const char *text) {
    if (!text) {
        return 0;
    }
    const size_t length = strlen(text);
    uint32_t number = kith_dictionary_find(&encoder->strings, text, length);
    if (!number) {
        const char *copy = kith_arena_string(&encoder->arena, text, length);
        number =
            copy ? kith_dictionary_add(encoder->allocator, &encoder->strings, copy, length) : 0;
        kith_encoder_allocated(encoder, number != 0);
    }
    return number;
}

void kith_encode_string(kith_encoder *encoder, kith_output *out, const char *text) {
    kith_put_varint(out, kith_encoder_string(encoder, text));
}

/* Recursive, but a type's name nests at most KITH_MAX_DEPTH containers. */
uint32_t kith_encoder_type(kith_encoder *encoder, const kith_type *type) {
    if (type->kind <= KITH_KIND_ANY) {
        return (uint32_t)type->kind;
    }
    if (type == kith_type_identifier(encoder->registry)) {
        return KITH_TYPE_REFERENCE_IDENTIFIER;
    }
    const uint64_t identity = kith_kind_is_container(type->kind)
                                  ? kith_encoder_type(encoder, type->element)
                                  : (uintptr_t)type;
    const uint32_t number =
        KITH_RESERVE(encoder->allocator, &encoder->types, 1)
            ? kith_numbering_add(encoder->allocator, &encoder->type_numbers, type->kind, identity)
            : 0;
    if (!kith_encoder_allocated(encoder, number != 0)) {
        return 0;
    }
    if (number > encoder->types.count) {
        encoder->types.items[encoder->types.count++] = type;
    }
    return KITH_TYPE_REFERENCE_TABLE + number - 1;
}

static void write_shape(kith_encoder *encoder, const kith_type *type) {
    kith_output *out = &encoder->shapes;
    kith_put_varint(out, type->kind);
    kith_encode_string(encoder, out, type->name);
    if (kith_kind_is_container(type->kind)) {
        kith_put_varint(out, kith_encoder_type(encoder, type->element));
        return;
    }
    kith_put_varint(out, type->field_count + type->case_count);
    for (size_t i = 0; i < type->field_count; i++) {
        kith_encode_string(encoder, out, type->fields[i].name);
        kith_put_varint(out, kith_encoder_type(encoder, type->fields[i].type));
    }
    for (size_t i = 0; i < type->case_count; i++) {
        kith_encode_string(encoder, out, type->cases[i].name);
        if (type->kind == KITH_KIND_VARIANT) {
            kith_put_varint(out, kith_encoder_type(encoder, type->cases[i].type));
        }
    }
}

void kith_encoder_close_types(kith_encoder *encoder) {
    while (encoder->shape_count < encoder->types.count) {
        write_shape(encoder, encoder->types.items[encoder->shape_count++]);
    }
}

kith_status kith_encoder_finish(kith_encoder *encoder, const kith_persist_call *call,
                                const kith_output *const *parts, size_t count, kith_buffer *out) {
    kith_encoder_close_types(encoder);
    if (encoder->out_of_memory) {
        return KITH_ERROR_MEMORY;
    }
    kith_output tables = {.allocator = encoder->allocator};
    kith_put_varint(&tables, encoder->strings.keys.count);
    for (size_t i = 0; i < encoder->strings.keys.count; i++) {
        const kith_key *string = &encoder->strings.keys.items[i];
        kith_put_bytes(&tables, string->text, string->length + 1);
    }
    kith_put_varint(&tables, encoder->types.count);
    kith_put_output(&tables, &encoder->shapes);

    const kith_output *all[7] = {&tables};
    for (size_t i = 0; i < count; i++) {
        all[i + 1] = parts[i];
    }
    const kith_status status = kith_envelope_seal(call, all, count + 1, out);
    kith_output_release(&tables);
    return status;
}
