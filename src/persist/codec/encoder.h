/* Writes values, and gathers the tables of strings and types that they refer to. */
#ifndef KITH_PERSIST_CODEC_ENCODER_H
#define KITH_PERSIST_CODEC_ENCODER_H

#include "base/dictionary.h"
#include "persist/codec/encoding.h"
#include "persist/codec/envelope.h"
#include "persist/codec/losses.h"
#include "persist/codec/numbering.h"
#include "persist/codec/sections.h"

typedef struct kith_encoder kith_encoder;

struct kith_encoder {
    const kith_allocator *allocator;
    const kith_registry *registry;
    kith_arena arena;
    /* Gives the number to write for an `entity`. */
    uint64_t (*number_entity)(kith_encoder *encoder, kith_entity entity);

    /* Optional: gives the id to write for a `definition`. */
    kith_static_id (*vet_definition)(kith_encoder *encoder, kith_static_id id);

    kith_losses *losses; /* optional: warned of a record that no longer exists */

    kith_output sections[KITH_SECTION_COUNT];
    kith_dictionary strings;
    kith_numbering type_numbers;
    KITH_VECTOR(const kith_type *) types;
    kith_output type_table;
    size_t written_count; /* of the types, how many are in `type_table` */
    size_t depth;
    bool out_of_memory;
    const char *problem; /* the first value that cannot be written: "holds ..." */
};

void kith_encoder_init(kith_encoder *encoder, const kith_allocator *allocator,
                       const kith_registry *registry);
void kith_encoder_release(kith_encoder *encoder);

/* Passes on `allocated`, and remembers a failure. */
static inline bool kith_encoder_allocated(kith_encoder *encoder, bool allocated) {
    encoder->out_of_memory |= !allocated;
    return allocated;
}

/* A string's number, from 1; 0 for NULL. The text is copied. */
uint32_t kith_encoder_string(kith_encoder *encoder, const char *text);

/* The number by which to refer to a type, which must last as long as the encoder. */
uint32_t kith_encoder_type(kith_encoder *encoder, const kith_type *type);

/* Adds to the table all that the types so far reach. */
void kith_encoder_close_types(kith_encoder *encoder);

void kith_encode_string(kith_encoder *encoder, kith_output *out, const char *text);
void kith_encode_definition(kith_encoder *encoder, kith_output *out, kith_static_id id);

/* `data` may lie at any alignment, and need not be interned. */
void kith_encode_value(kith_encoder *encoder, kith_output *out, const kith_type *type,
                       const void *data);

/* Starts an entry about the thing at that position, and gives the output for the rest of it. */
kith_output *kith_encode_attribute(kith_encoder *encoder, kith_section_id section, size_t owner);

/* Makes the file: the strings, the sections and the types, then up to six parts. */
kith_status kith_encoder_finish(kith_encoder *encoder, const kith_persist_call *call,
                                const kith_output *const *parts, size_t count, kith_buffer *out);

#endif
