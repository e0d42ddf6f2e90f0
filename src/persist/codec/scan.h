/* Passing over the values of a save, with nothing but the save's own types to go by. The JSON is
 * that of `kith show`, with an entity as its number in the save. */
#ifndef KITH_PERSIST_CODEC_SCAN_H
#define KITH_PERSIST_CODEC_SCAN_H

#include "persist/codec/decoder.h"

/* How a save refers to an entity. */
enum {
    KITH_REFERENCE_NULL,
    KITH_REFERENCE_NOT_SAVED,
    KITH_REFERENCE_FIRST /* plus its position in the save */
};

static inline uint32_t kith_decode_reference(kith_decoder *decoder) {
    return kith_get_below(&decoder->in,
                          KITH_REFERENCE_FIRST + decoder->entity_count + decoder->outside_count,
                          "an entity's number is out of range");
}

/* Checks a value of a save and passes over it, writing it as JSON unless `json` is NULL. */
void kith_scan_value(kith_decoder *decoder, const kith_type *type, kith_text *json);

#endif
