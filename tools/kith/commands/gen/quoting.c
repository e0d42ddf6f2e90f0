#include "quoting.h"

#include "base/text/utf8.h"

#include <string.h>

enum {
    LINE_WIDTH = 100,
    LITERAL_WIDTH = 64
};

static const char blanks[] = " \t\r\n";

/* A space parts what would open or close a comment, or start a trigraph. */
static bool must_part(const char *at) {
    return (at[0] == '*' && at[1] == '/') || (at[0] == '/' && at[1] == '*') ||
           (at[0] == '?' && at[1] == '?' && at[2] && strchr("=/'()!<>-", at[2]));
}

/* `word` is followed by a blank or the terminator. */
static void add_word(kith_text *out, const char *word, size_t length) {
    for (size_t at = 0; at < length;) {
        uint32_t point = 0;
        size_t size = kith_utf8_decode(word + at, length - at, &point);
        size = size ? size : 1;
        char character[5] = {0};
        memcpy(character, word + at, size);
        kith_text_add_printable(out, character);
        if (must_part(word + at)) {
            kith_text_add_char(out, ' ');
        }
        at += size;
    }
}

/* Keeps the text's own line breaks if it wraps at all. */
static void add_words(kith_text *out, int indent, bool wrap, const char *text) {
    size_t column = (size_t)indent + 2;
    bool may_break = false;
    for (;;) {
        const size_t gap = strspn(text, blanks);
        const bool new_line = memchr(text, '\n', gap) != NULL;
        text += gap;
        const size_t length = strcspn(text, blanks);
        if (length == 0) {
            return;
        }
        if (may_break && (new_line || column + length + 4 > LINE_WIDTH)) {
            kith_text_format(out, "\n%*s *", indent, "");
            column = (size_t)indent + 2;
        }
        kith_text_add_char(out, ' ');
        add_word(out, text, length);
        column += length + 1;
        text += length;
        may_break = wrap && text[-1] != '\\'; /* a backslash would join the lines */
    }
}

void kith_gen_comment(kith_text *out, int indent, const char *text) {
    if (text[strspn(text, blanks)]) {
        kith_text_format(out, "%*s/*", indent, "");
        add_words(out, indent, true, text);
        kith_text_add(out, " */\n");
    }
}

void kith_gen_remark(kith_text *out, const char *text) {
    if (text[strspn(text, blanks)]) {
        kith_text_add(out, " /*");
        add_words(out, 0, false, text);
        kith_text_add(out, " */");
    }
    kith_text_add_char(out, '\n');
}

void kith_gen_literal(kith_text *out, int indent, const char *text) {
    kith_text_add_char(out, '"');
    size_t line_start = out->length;
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        if (byte == '"' || byte == '\\' || byte == '?') {
            kith_text_format(out, "\\%c", byte);
        } else if (byte < ' ' || byte > '~') {
            kith_text_format(out, "\\%03o", byte);
        } else {
            kith_text_add_char(out, *text);
        }
        if (byte == ' ' && out->length - line_start > LITERAL_WIDTH) {
            kith_text_format(out, "\"\n%*s\"", indent, "");
            line_start = out->length;
        }
    }
    kith_text_add_char(out, '"');
}
