/* From bytes as they were saved to UTF-8 with plain line ends. A faulty file is still decoded to
 * its end, by the best guess, so that its lines can be shown and the names in it found. */
#ifndef KITH_DOCUMENT_ENCODING_H
#define KITH_DOCUMENT_ENCODING_H

#include "document/parser.h"

/* Sets the document's source and landmarks, also if it then finds fault with the encoding. */
bool kith_parser_decode(kith_parser *parser, const void *bytes, size_t size);

#endif
