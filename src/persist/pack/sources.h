/* Finding the sources that a moddable pack carries. */
#ifndef KITH_PERSIST_PACK_SOURCES_H
#define KITH_PERSIST_PACK_SOURCES_H

#include <kith/pack.h>

/* Points into `bytes`. KITH_ERROR_ABSENT if the pack has none; else it fails as a load does on the
 * envelope, without a diagnostic. */
kith_status kith_pack_find_sources(const void *bytes, size_t size, const void **sources,
                                   size_t *sources_size);

#endif
