/* The punctuation that the JSON of packs and of saves share. */
#ifndef KITH_PERSIST_INSPECT_JSON_H
#define KITH_PERSIST_INSPECT_JSON_H

#include "base/text/text.h"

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

/* `, "key": "text"`, or nothing for NULL. */
static inline void kith_json_text(kith_text *out, const char *key, const char *text) {
    if (text) {
        kith_json_key(out, 1, key);
        kith_text_add_json(out, text);
    }
}

#endif
