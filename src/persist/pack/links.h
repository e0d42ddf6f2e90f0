/* What the definitions of a pack say about each other: ids, ancestry and paths. */
#ifndef KITH_PERSIST_PACK_LINKS_H
#define KITH_PERSIST_PACK_LINKS_H

#include "persist/pack/read.h"

/* Checks all of it, once every definition is read. */
void kith_pack_check_links(kith_pack_reader *reader);

/* The decoder's callbacks. */
bool kith_pack_read_path(kith_decoder *decoder, kith_entity *out);
bool kith_pack_read_referred(kith_decoder *decoder, kith_static_id *out);
kith_record kith_pack_promise_record(kith_decoder *decoder, const kith_type *type, const char *id);

/* The id that a string names, among a type's records or among definitions; null on failure. It
 * has an item in the reader's `ids`. */
kith_static_id kith_pack_id(kith_pack_reader *reader, const kith_type *record_type_or_null,
                            kith_file_string *name);

/* Refuses the input unless the string is a normalised path. */
bool kith_pack_require_path(kith_decoder *decoder, const kith_file_string *path);

#endif
