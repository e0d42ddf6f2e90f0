/* What surrounds a pack or a save: signature, version, size and checksum. Also the way between such
 * bytes and a file, and the diagnostics for all that can go wrong with them. */
#ifndef KITH_PERSIST_CODEC_ENVELOPE_H
#define KITH_PERSIST_CODEC_ENVELOPE_H

#include "base/diagnostics/diagnostics.h"
#include "persist/codec/wire.h"

#include <kith/buffer.h>

typedef enum kith_format {
    KITH_FORMAT_OTHER,
    KITH_FORMAT_PACK,
    KITH_FORMAT_SAVE
} kith_format;

/* By the signature alone, so a damaged pack is still a pack. What cannot be read is OTHER. */
kith_format kith_format_of(const void *bytes, size_t size);
kith_format kith_format_of_file(const char *path);

enum {
    KITH_FORMAT_VERSION = 2,
    KITH_SIGNATURE_SIZE = 8,
    KITH_HEADER_SIZE = 20,
    KITH_CHECKSUM_SIZE = 8
};

/* One public call, from its diagnostics being made until they are handed over. */
typedef struct kith_persist_call {
    const kith_allocator *allocator;
    kith_format format;
    kith_place place; /* the file, if there is one */
    kith_diagnostics *diagnostics;
} kith_persist_call;

/* `path` may be NULL, and `allocator` for the C library's. False if memory runs out; end the call
 * all the same. */
bool kith_persist_call_begin(kith_persist_call *call, const kith_allocator *allocator,
                             kith_format format, const char *path);

/* The same for a call on a registry, which is refused if it is NULL. */
kith_status kith_persist_call_begin_pack(kith_persist_call *call, const kith_registry *registry,
                                         const char *path);

/* Returns `status`, or KITH_ERROR_MEMORY for a failure whose diagnostic could not be kept. */
kith_status kith_persist_call_end(kith_persist_call *call, kith_status status,
                                  kith_diagnostics **problems);

/* Reports an error and returns `status`. */
kith_status kith_persist_call_fail(const kith_persist_call *call, kith_status status,
                                   const char *code, const char *format, ...) KITH_PRINTF(4, 5);

/* Reports that the named argument is NULL. */
kith_status kith_persist_call_lacks(const kith_persist_call *call, const char *argument);

/* The call's file, whole. Release the buffer whatever the result. */
kith_status kith_persist_call_read(const kith_persist_call *call, kith_buffer *out);
kith_status kith_persist_call_write(const kith_persist_call *call, const kith_buffer *buffer);

/* Checks the envelope and points `in` at the content. */
kith_status kith_envelope_open(const kith_persist_call *call, const void *bytes, size_t size,
                               kith_input *in);

/* Reports what an input failed with, if its content is at fault, and returns its status. */
kith_status kith_envelope_close(const kith_persist_call *call, const kith_input *in);

/* Joins the parts into the content of a new file. */
kith_status kith_envelope_seal(const kith_persist_call *call, const kith_output *const *parts,
                               size_t count, kith_buffer *out);

#endif
