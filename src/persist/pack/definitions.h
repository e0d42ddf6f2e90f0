/* A pack's ComponentStaticData and definitions, each checked by itself. */
#ifndef KITH_PERSIST_PACK_DEFINITIONS_H
#define KITH_PERSIST_PACK_DEFINITIONS_H

#include "persist/pack/read.h"

/* Reads them into `ids` and `roots`. */
void kith_pack_read_definitions(kith_pack_reader *reader);

#endif
