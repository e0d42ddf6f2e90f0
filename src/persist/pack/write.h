/* Writing a pack. */
#ifndef KITH_PERSIST_PACK_WRITE_H
#define KITH_PERSIST_PACK_WRITE_H

#include <kith/pack.h>

/* As kith_pack_write_memory, for a moddable pack: one that also carries the bytes from which the
 * loader can make it again. Loading the pack passes over them. `sources` may be NULL. */
kith_status kith_pack_write_with_sources(const kith_registry *registry, const void *sources,
                                         size_t size, kith_buffer *out,
                                         kith_diagnostics **problems);

#endif
