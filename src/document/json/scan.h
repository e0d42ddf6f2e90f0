/* The scan ahead of cJSON, which keeps no positions, knows no comments, and lets through text that
 * is not JSON or quietly changes it. */
#ifndef KITH_DOCUMENT_JSON_SCAN_H
#define KITH_DOCUMENT_JSON_SCAN_H

#include "document/parser.h"

/* An item is an element of the list that the file holds, or else the file's one value. Taking them
 * one at a time keeps cJSON's tree, which is many times the size of its text, small and in the
 * cache. */
typedef struct kith_json_scan {
    kith_parser *parser;
    bool (*add_item)(const struct kith_json_scan *scan); /* adds the item as a pending node */
    const char *source, *at;
    KITH_VECTOR(kith_extent) tokens; /* of the item: its keys and values, as they start */
    /* The item as strict JSON. Each number is `null` here and is read from the source: cJSON
     * would round it, in the process's locale. There is always room for the rest of the source. */
    KITH_VECTOR(char) clean;
} kith_json_scan;

/* Starts with `parser` and `add_item` set and all else zeroed. The caller releases both vectors. */
bool kith_json_scan_source(kith_json_scan *scan);

static inline kith_extent kith_json_extent(const kith_json_scan *scan, const char *start,
                                           size_t span) {
    return (kith_extent){(uint32_t)(start - scan->source), (uint32_t)span};
}

/* Whether a number or a word could go on with this byte. */
static inline bool kith_json_in_word(char byte) {
    const int lower = byte | 0x20;
    return (byte >= '0' && byte <= '9') || (lower >= 'a' && lower <= 'z') || byte == '_' ||
           byte == '.' || byte == '-' || byte == '+' || byte == '$';
}

#endif
