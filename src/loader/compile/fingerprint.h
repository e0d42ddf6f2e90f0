/* Telling whether nodes are as they were. */
#ifndef KITH_LOADER_COMPILE_FINGERPRINT_H
#define KITH_LOADER_COMPILE_FINGERPRINT_H

#include "document/document.h"

/* Covers the nodes' places within the first too, as sites are kept with what is compiled. */
uint64_t kith_fingerprint(const kith_document *document, const kith_node *node);

#endif
