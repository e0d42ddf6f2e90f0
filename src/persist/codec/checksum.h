#ifndef KITH_PERSIST_CODEC_CHECKSUM_H
#define KITH_PERSIST_CODEC_CHECKSUM_H

#include <kith/types.h>

/* XXH64 with a seed of zero: the same on every platform, and about as fast as reading memory. */
uint64_t kith_checksum(const void *data, size_t size);

#endif
