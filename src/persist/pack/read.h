/* A pack to the registry. Each step of reading it leaves a failure in the decoder's input. */
#ifndef KITH_PERSIST_PACK_READ_H
#define KITH_PERSIST_PACK_READ_H

#include "persist/codec/decoder.h"
#include "registry/schema.h"

/* What the pack says about the id of one definition or record. */
typedef struct kith_packed_id {
    const kith_entity_static_data *definition; /* NULL until it is read */
    bool extended;                             /* must turn out to be a root */
    bool referred;                             /* by a field: must be a root */
    bool concrete;                             /* and by one that takes nothing abstract */
} kith_packed_id;

/* ComponentStaticData, which definitions and modes refer to by number. */
typedef struct kith_packed_entry {
    const void *data;
    uint32_t type; /* its position in the file; the two built-in ones follow the declared */
} kith_packed_entry;

typedef struct kith_packed_mode {
    uint32_t owner; /* counts definitions and children in the order of the file */
    kith_mode_static_data mode;
} kith_packed_mode;

typedef struct kith_pack_reader {
    kith_decoder decoder;
    const kith_schema *schema;
    size_t declared_count;     /* the file's first types are the declared ones */
    const kith_type **adopted; /* the schema's type for each of those */
    KITH_VECTOR(kith_packed_id) ids;
    KITH_VECTOR(const kith_entity_static_data *) roots; /* and records */
    struct definition_reader *definitions;              /* while they are read */
    kith_packed_entry *entries;
    size_t entry_count;
    KITH_VECTOR(kith_packed_mode) modes;
    size_t modes_taken;
    KITH_VECTOR(const char *) mods;
} kith_pack_reader;

/* All the steps, and the installation. */
kith_status kith_pack_read(kith_registry *registry, const kith_persist_call *call,
                           const void *bytes, size_t size);

#endif
