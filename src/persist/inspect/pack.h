/* A loaded pack as JSON: types as a schema file has them, definitions as `kith show` prints them,
 * with all else that the pack keeps. */
#ifndef KITH_PERSIST_INSPECT_PACK_H
#define KITH_PERSIST_INSPECT_PACK_H

#include "base/text/text.h"

#include <kith/registry.h>

/* Writes the members after "version". */
void kith_inspect_registry(const kith_registry *registry, kith_text *out);

#endif
