/* From splices of a source back to the file's own bytes. */
#ifndef KITH_EDIT_TEXT_BYTES_H
#define KITH_EDIT_TEXT_BYTES_H

#include "edit/text/splices.h"

/* Adds the bytes that `document` was parsed from to `out`, spliced in their own encoding. A line
 * that is added ends as the one before it does. */
void kith_splices_apply(const kith_splices *splices, const kith_document *document,
                        const char *bytes, size_t size, kith_text *out);

#endif
