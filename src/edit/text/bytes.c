#include "edit/text/bytes.h"

#include "base/text/utf8.h"

/* The same place in the source and in the bytes. */
typedef struct cursor {
    const kith_document *document;
    const char *bytes;
    size_t size;
    size_t offset, byte;
    const char *line_end; /* the last that was passed */
} cursor;

static void add_unit(kith_text *out, const kith_document *document, uint32_t unit) {
    for (size_t i = 0; i < document->unit; i++) {
        const size_t position = document->big_endian ? document->unit - 1 - i : i;
        kith_text_add_char(out, (char)(unit >> 8 * position));
    }
}

static void add_encoded(kith_text *out, const kith_document *document, const char *text,
                        size_t length) {
    if (document->unit == 1) {
        kith_text_add_bytes(out, text, length);
        return;
    }
    uint32_t code_point = 0;
    for (size_t size; (size = kith_utf8_decode(text, length, &code_point)); length -= size) {
        if (document->unit == 2 && code_point > 0xffff) {
            add_unit(out, document, 0xd800 + ((code_point - 0x10000) >> 10));
            code_point = 0xdc00 + (code_point & 0x3ff);
        }
        add_unit(out, document, code_point);
        text += size;
    }
}

/* Passes one character in the bytes, if it comes next. */
static bool pass(cursor *at, const char *character) {
    char buffer[8];
    kith_text encoded = {.bytes = buffer, .capacity = sizeof buffer};
    add_encoded(&encoded, at->document, character, strlen(character));
    const bool found = at->size - at->byte >= encoded.length &&
                       memcmp(at->bytes + at->byte, buffer, encoded.length) == 0;
    at->byte += found ? encoded.length : 0;
    return found;
}

static void advance(cursor *at, size_t offset) {
    const size_t unit = at->document->unit;
    for (; at->offset < offset; at->offset++) {
        const char byte = at->document->source[at->offset];
        if (byte == '\n') {
            const bool returns = pass(at, "\r");
            at->line_end = !pass(at, "\n") ? "\r" : returns ? "\r\n" : "\n";
        } else if (unit == 1 || !kith_utf8_continues(byte)) {
            at->byte += unit == 2 && (unsigned char)byte >= 0xf0 ? 4 : unit;
        }
    }
}

static void add_text(kith_text *out, const cursor *at, const char *text, size_t length) {
    for (const char *end; (end = memchr(text, '\n', length)); text = end + 1) {
        add_encoded(out, at->document, text, (size_t)(end - text));
        add_encoded(out, at->document, at->line_end, strlen(at->line_end));
        length -= (size_t)(end + 1 - text);
    }
    add_encoded(out, at->document, text, length);
}

void kith_splices_apply(const kith_splices *splices, const kith_document *document,
                        const char *bytes, size_t size, kith_text *out) {
    cursor at = {.document = document, .bytes = bytes, .size = size, .line_end = "\n"};
    while (pass(&at, "\xef\xbb\xbf")) {
    }
    size_t copied = 0;
    for (size_t i = 0; i < splices->list.count; i++) {
        const kith_splice *splice = &splices->list.items[i];
        advance(&at, splice->start);
        kith_text_add_bytes(out, bytes + copied, at.byte - copied);
        add_text(out, &at, kith_text_string(&splices->text) + splice->text, splice->length);
        advance(&at, splice->end);
        copied = at.byte;
    }
    kith_text_add_bytes(out, bytes + copied, size - copied);
}
