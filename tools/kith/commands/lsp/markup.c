#include "commands/lsp/markup.h"

#include "base/text/utf8.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_LINES = 40,
    MOST_BYTES = 4000
};

void kith_lsp_add_prose(kith_lsp_markup *markup, const char *text) {
    kith_text *out = &markup->text;
    kith_text_add(out, out->length && *text ? "\n\n" : "");
    if (!markup->markdown) {
        kith_text_add(out, text);
        return;
    }
    for (bool starts_line = true; *text; text++) {
        /* Indentation would start a block of code, in which the backslashes show. */
        if (starts_line && (*text == ' ' || *text == '\t')) {
            continue;
        }
        starts_line = *text == '\n' || *text == '\r';
        const bool harmless = strchr(",;'\"?%", *text) || (*text == '.' && !text[1]);
        kith_text_add(out, ispunct((unsigned char)*text) && !harmless ? "\\" : "");
        kith_text_add_char(out, *text);
    }
}

static size_t shown_length(const char *text) {
    size_t length = 0;
    for (size_t lines = 0; text[length] && lines < MOST_LINES &&
                           (length < MOST_BYTES || kith_utf8_continues(text[length]));) {
        lines += text[length++] == '\n';
    }
    return length;
}

static void add_fence(kith_lsp_markup *markup, size_t width) {
    for (size_t i = 0; markup->markdown && i < width; i++) {
        kith_text_add_char(&markup->text, '`');
    }
}

void kith_lsp_add_code(kith_lsp_markup *markup, const char *text) {
    kith_text *out = &markup->text;
    const size_t length = shown_length(text);
    if (!length) {
        return;
    }
    size_t width = 3;
    for (size_t i = 0, run = 0; i < length; i++) {
        run = text[i] == '`' ? run + 1 : 0;
        width = run < width ? width : run + 1;
    }
    kith_text_add(out, out->length ? "\n\n" : "");
    add_fence(markup, width);
    kith_text_add(out, markup->markdown ? "text\n" : "");
    kith_text_add_bytes(out, text, length - (text[length - 1] == '\n'));
    kith_text_add(out, text[length] ? "\n..." : "");
    kith_text_add(out, markup->markdown ? "\n" : "");
    add_fence(markup, width);
}
