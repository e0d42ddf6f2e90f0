/* Looking into packs and saves without their project. */
#ifndef KITH_PERSIST_INSPECT_INSPECT_H
#define KITH_PERSIST_INSPECT_INSPECT_H

#include "base/text/text.h"
#include "persist/codec/envelope.h"

#include <kith/diagnostics.h>

/* Writes a pack's or a save's content as one JSON object, without a final line break. The whole
 * file is checked first, so a bad one writes nothing. Statuses and `problems` are as for
 * kith_pack_load. The allocator is not NULL, but may be zeroed. */
kith_status kith_inspect(const kith_allocator *allocator, const char *path, kith_text *out,
                         kith_diagnostics **problems);
kith_status kith_inspect_memory(const kith_allocator *allocator, const void *bytes, size_t size,
                                kith_text *out, kith_diagnostics **problems);

#endif
