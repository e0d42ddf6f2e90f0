/* A pack's modes. They are read before the definitions, each of which then takes its own. */
#ifndef KITH_PERSIST_PACK_MODES_H
#define KITH_PERSIST_PACK_MODES_H

#include "persist/pack/read.h"

/* After the entries. */
void kith_pack_read_modes(kith_pack_reader *reader);

/* Gives the draft the modes of the definition or child at that position in the file. They last as
 * long as the decoder. */
void kith_pack_take_modes(kith_pack_reader *reader, size_t position,
                          kith_entity_static_data *draft);

#endif
