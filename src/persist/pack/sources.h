/* A moddable pack: one that also carries the bytes from which the loader can make it again. Loading
 * the pack passes over them. */
#ifndef KITH_PERSIST_PACK_SOURCES_H
#define KITH_PERSIST_PACK_SOURCES_H

#include <kith/pack.h>

/* As kith_pack_write_memory. `sources` may be NULL. */
kith_status kith_pack_write_with_sources(const kith_registry *registry, const void *sources,
                                         size_t size, kith_buffer *out,
                                         kith_diagnostics **problems);

/* Points into `bytes`. KITH_ERROR_ABSENT if the pack has none; else it fails as a load does on the
 * envelope, without a diagnostic. */
kith_status kith_pack_find_sources(const void *bytes, size_t size, const void **sources,
                                   size_t *sources_size);

#endif
