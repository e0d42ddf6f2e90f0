/* A pack's ComponentStaticData, each of which is written once. */
#ifndef KITH_PERSIST_PACK_ENTRIES_H
#define KITH_PERSIST_PACK_ENTRIES_H

#include "persist/pack/read.h"

void kith_pack_read_entries(kith_pack_reader *reader);

/* Reads an entry's number; it must be of that kind. NULL on failure. */
const kith_packed_entry *kith_pack_read_entry(kith_pack_reader *reader, kith_kind kind,
                                              kith_component_static_data *out);

/* The position of one of the file's components or relations, as an entry has it; and the schema's
 * type at such a position. */
uint32_t kith_pack_entry_position(kith_pack_reader *reader, const kith_type *type);
const kith_type *kith_pack_entry_type(const kith_pack_reader *reader, size_t position);

#endif
