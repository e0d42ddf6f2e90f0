/* A save as JSON, an entity or a pair to a line. */
#ifndef KITH_PERSIST_INSPECT_SAVE_H
#define KITH_PERSIST_INSPECT_SAVE_H

#include "persist/savefile/save_file.h"

/* Writes the members after "version". Reads the rest of the file, and leaves a fault in its input.
 */
void kith_inspect_save(kith_save_file *file, kith_text *out);

#endif
