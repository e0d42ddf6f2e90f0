/* The steps of reading a pack. Each leaves a failure in the decoder's input. */
#ifndef KITH_PERSIST_PACK_READ_H
#define KITH_PERSIST_PACK_READ_H

#include "persist/codec/decoder.h"

/* What the pack says about one StaticDataID. */
typedef struct kith_packed_id {
    const kith_entity_static_data *definition; /* NULL until it is read */
    bool extended;                             /* must turn out to be a root */
    bool referred;                             /* by a field: must be a root and not abstract */
} kith_packed_id;

typedef struct kith_pack_reader {
    kith_decoder decoder;
    const kith_schema *schema;
    size_t declared_count;     /* the first shapes are the declared types */
    const kith_type **adopted; /* the schema's type for each of those */
    KITH_VECTOR(kith_packed_id) ids;
    KITH_VECTOR(const kith_entity_static_data *) roots;
} kith_pack_reader;

/* All the steps, and the installation. */
kith_status kith_pack_read(kith_registry *registry, const kith_persist_call *call,
                           const void *bytes, size_t size);

/* Lays out the shapes, reads their details, and adopts them as `schema`. */
void kith_pack_read_types(kith_pack_reader *reader);

/* Reads the ComponentStaticData and the definitions into `ids` and `roots`. */
void kith_pack_read_definitions(kith_pack_reader *reader);

/* Checks what definitions say about each other: ancestry, ids in fields, and paths. */
void kith_pack_check_links(kith_pack_reader *reader);

/* The decoder's two callbacks. */
bool kith_pack_read_path(kith_decoder *decoder, kith_entity *out);
bool kith_pack_read_referred(kith_decoder *decoder, kith_static_id *out);

/* The record of the id that a string names; NULL on failure. It moves when another id is new. */
kith_packed_id *kith_pack_id(kith_pack_reader *reader, kith_file_string *name);

/* Refuses the input unless the string is a normalised path. */
bool kith_pack_require_path(kith_decoder *decoder, const kith_file_string *path);

/* Interned; NULL on failure. */
const void *kith_pack_read_value(kith_decoder *decoder, const kith_type *type);

/* Lasts as long as the decoder. */
kith_names kith_pack_read_names(kith_decoder *decoder);

#endif
