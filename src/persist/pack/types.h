/* A pack's types to a schema. It must be one that the loader could have made, since all that uses
 * types relies on that. */
#ifndef KITH_PERSIST_PACK_TYPES_H
#define KITH_PERSIST_PACK_TYPES_H

#include "persist/pack/read.h"

/* Lays out the file's types, reads their details, and adopts them as `schema`. */
void kith_pack_read_types(kith_pack_reader *reader);

/* Lasts as long as the decoder. */
kith_names kith_pack_read_names(kith_decoder *decoder);

#endif
