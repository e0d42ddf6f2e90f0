/* Reads the tables of strings and types, and values by them. Nothing in the file is trusted. */
#ifndef KITH_PERSIST_CODEC_DECODER_H
#define KITH_PERSIST_CODEC_DECODER_H

#include "base/text/number.h"
#include "persist/codec/encoding.h"
#include "persist/codec/losses.h"
#include "persist/codec/sections.h"
#include "registry/reflect/convert.h"
#include "registry/reflect/cursor.h"

typedef struct kith_file_string {
    const char *text; /* in the file, or the registry's copy once `interned` */
    uint32_t length;
    kith_static_id id; /* kept here by whoever looks it up */
    bool interned;
    bool is_name; /* has passed as one */
    bool sought;  /* `id` is the answer, even if null */
} kith_file_string;

/* A type as the file describes it, with its arrays writable. It has no layout and no defaults. */
typedef struct kith_file_type {
    kith_type type;
    kith_type_field *fields;
    kith_type_case *cases;
} kith_file_type;

typedef struct kith_decoder kith_decoder;

struct kith_decoder {
    kith_input in;
    const kith_allocator *allocator;
    kith_registry *registry;
    kith_arena arena;
    uint32_t version;
    kith_input sections[KITH_SECTION_COUNT]; /* zeroed if absent */
    kith_file_string *strings;               /* the first is the NULL string */
    size_t string_count;
    kith_file_type *types;
    size_t type_count;

    /* Static data has only finite numbers and no NULL strings, and is read into zeroed memory. */
    bool is_static;
    /* These read a value of their kind, and return false if it has no place to go. */
    bool (*read_entity)(kith_decoder *decoder, kith_entity *out);
    bool (*read_definition)(kith_decoder *decoder, kith_static_id *out);
    /* A pack's: gives a record's handle before the record is read. A save's must exist. */
    kith_record (*promise_record)(kith_decoder *decoder, const kith_type *type, const char *id);
    const kith_type_field *field; /* the innermost that is being read, or NULL */
    size_t entity_count;          /* in a save */
    size_t outside_count; /* references past the entities: UIDs in other parts of the world */
    kith_losses losses;

    /* A nested value is built by the cursor of its depth, which those within leave alone. */
    size_t depth;
    kith_cursor cursors[KITH_MAX_ENCODED_DEPTH + 1];
};

/* Opens the envelope and reads both tables. Release the decoder whatever the result. A fault in
 * what is read afterwards is left in `in`, for kith_envelope_close. */
kith_status kith_decoder_open(kith_decoder *decoder, const kith_persist_call *call,
                              kith_registry *registry, const void *bytes, size_t size);
/* The same as far as the sections, which needs no registry. */
kith_status kith_decoder_open_sections(kith_decoder *decoder, const kith_persist_call *call,
                                       const void *bytes, size_t size);
void kith_decoder_release(kith_decoder *decoder);

/* Reads the rest of one entry from the decoder's input. */
typedef void (*kith_attribute_reader)(kith_decoder *decoder, uint32_t owner);

/* Calls `read` for each entry of a section, whose owners are the positions below `owner_count`. */
void kith_decode_attributes(kith_decoder *decoder, kith_section_id section, size_t owner_count,
                            kith_attribute_reader read);

/* Zeroed memory until the release; NULL fails the input. */
void *kith_decoder_allocate(kith_decoder *decoder, size_t count, size_t size);

/* Goes one level into a value; if it succeeds, the caller decrements `depth` afterwards. */
static inline bool kith_decoder_enter(kith_decoder *decoder) {
    if (!kith_input_require(&decoder->in, decoder->depth < KITH_MAX_ENCODED_DEPTH,
                            "a value is nested too deep")) {
        return false;
    }
    decoder->depth++;
    return true;
}

/* Never NULL, but its `text` may be. */
static inline kith_file_string *kith_decode_string(kith_decoder *decoder) {
    return &decoder->strings[kith_get_below(&decoder->in, decoder->string_count,
                                            "a string's number is out of range")];
}

/* The registry's copy; NULL for the NULL string, or when memory runs out. */
const char *kith_decoder_intern(kith_decoder *decoder, kith_file_string *string);

/* A string that is not NULL, as it lies or interned; empty after a failure. */
const char *kith_decode_text(kith_decoder *decoder);
const char *kith_decode_interned(kith_decoder *decoder);

/* Refuses the input unless the string is a valid name. */
bool kith_decoder_require_name(kith_decoder *decoder, kith_file_string *string);

/* Never NULL. */
const kith_type *kith_decode_type(kith_decoder *decoder);

/* The file's record of a type, or NULL for a built-in one. */
static inline kith_file_type *kith_decoder_file_type(const kith_decoder *decoder,
                                                     const kith_type *type) {
    if (kith_is_type_reference(type->kind) || type == kith_type_identifier(decoder->registry) ||
        type == kith_type_unsaved(decoder->registry)) {
        return NULL;
    }
    return &decoder->types[(const kith_file_type *)type - decoder->types];
}

/* Reads a value written as `from` into `data`, a value of `to`, matching fields and cases by name.
 * What has no place to go is noted in `losses` and leaves its part of `data` alone; false if that
 * is the whole value. `data` may lie at any alignment. */
bool kith_decode_value(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                       void *data);

/* The same for a list, but not interned: the items last until the next value is read. */
bool kith_decode_items(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                       kith_list *out);

/* A whole value of static data, interned; NULL on failure. */
const void *kith_decode_static(kith_decoder *decoder, const kith_type *type);

/* How many elements follow in a container of that type. */
size_t kith_decode_count(kith_decoder *decoder, const kith_type *type);

kith_integer kith_decode_integer(kith_input *in, kith_kind kind);

#endif
