/* The two halves of kith_inspect. Each writes the members after "version". */
#ifndef KITH_PERSIST_INSPECT_PARTS_H
#define KITH_PERSIST_INSPECT_PARTS_H

#include "persist/savefile/save_file.h"

void kith_inspect_registry(const kith_registry *registry, kith_text *out);

/* Reads the rest of the file, and leaves a fault in its input. */
void kith_inspect_save(kith_save_file *file, kith_text *out);

/* `"key": `, after a comma unless `position` is 0. */
static inline void kith_json_key(kith_text *out, size_t position, const char *key) {
    kith_text_add(out, position ? ", " : "");
    kith_text_add_json(out, key);
    kith_text_add(out, ": ");
}

/* Starts the line of an item in one of the outermost lists. */
static inline void kith_json_line(kith_text *out, size_t position) {
    kith_text_add(out, position ? ",\n  " : "\n  ");
}

#endif
