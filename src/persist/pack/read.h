/* A pack to the registry. Each step of reading it leaves a failure in the decoder's input. */
#ifndef KITH_PERSIST_PACK_READ_H
#define KITH_PERSIST_PACK_READ_H

#include "persist/codec/decoder.h"
#include "registry/schema.h"

/* What the pack says about one StaticDataID. */
typedef struct kith_packed_id {
    const kith_entity_static_data *definition; /* NULL until it is read */
    bool extended;                             /* must turn out to be a root */
    bool referred;                             /* by a field: must be a root and not abstract */
} kith_packed_id;

typedef struct kith_pack_reader {
    kith_decoder decoder;
    const kith_schema *schema;
    size_t declared_count;     /* the file's first types are the declared ones */
    const kith_type **adopted; /* the schema's type for each of those */
    KITH_VECTOR(kith_packed_id) ids;
    KITH_VECTOR(const kith_entity_static_data *) roots;
} kith_pack_reader;

/* All the steps, and the installation. */
kith_status kith_pack_read(kith_registry *registry, const kith_persist_call *call,
                           const void *bytes, size_t size);

#endif
