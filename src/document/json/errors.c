#include "document/json/errors.h"

#include "base/text/utf8.h"

#include <string.h>

enum {
    LONGEST_WORD = 40
};

static size_t word_size(const char *at) {
    size_t size = 0;
    while (size < LONGEST_WORD && kith_json_in_word(at[size])) {
        size++;
    }
    return size;
}

static bool is_word(const char *at, size_t size, const char *lower) {
    for (size_t i = 0; i < size; i++) {
        if ((at[i] | 0x20) != lower[i]) {
            return false;
        }
    }
    return lower[size] == '\0';
}

static const char *word_hint(const char *at, size_t size) {
    if (is_word(at, size, "true") || is_word(at, size, "false") || is_word(at, size, "null")) {
        return "JSON writes true, false and null in lower case";
    }
    if (is_word(at, size, "nan") || is_word(at, size, "infinity")) {
        return "a number must be finite";
    }
    return "JSON puts text in double quotes";
}

static const char *character_hint(uint32_t code_point) {
    if (code_point == '\'' || (code_point >= 0x2018 && code_point <= 0x201f)) {
        return "JSON puts text in straight double quotes (\")";
    }
    if (code_point == '#' || code_point == '/') {
        return "a comment starts with // or /*";
    }
    if (code_point == 0x2212 || code_point == 0x2013) {
        return "write a minus sign as '-'";
    }
    return kith_code_point_is_space(code_point) ? "this is not an ordinary space" : NULL;
}

static bool starts_value(char byte) {
    return byte == '"' || byte == '{' || byte == '[' || kith_json_in_word(byte);
}

static const char *hint_for(const kith_json_scan *scan, const char *expected, const char *opener,
                            uint32_t code_point) {
    const char *at = scan->at;
    if (!opener && scan->parser->pending.count && (*at == ',' || starts_value(*at))) {
        return "a file holds one value; put several items in a list, [ ... ]";
    }
    if (expected[1] == ',' && starts_value(*at)) {
        return "a comma is probably missing before this";
    }
    if (*at >= '0' && *at <= '9' && at - scan->source > 1 && at[-1] == ',' && at[-2] >= '0' &&
        at[-2] <= '9') {
        return "a number has a decimal point, and no commas";
    }
    return word_size(at) && expected[0] == 'a' ? word_hint(at, word_size(at))
                                               : character_hint(code_point);
}

bool kith_json_fail_unexpected(kith_json_scan *scan, const char *expected, const char *opener) {
    kith_parser *parser = scan->parser;
    const char *at = scan->at;
    size_t offset = (size_t)(at - scan->source);
    if (kith_parser_report_leftover(parser, offset)) {
        return false;
    }
    if (!*at) {
        while (offset && strchr(" \t\n", scan->source[offset - 1])) {
            offset--;
        }
        kith_parser_fail(parser, "syntax", (kith_extent){(uint32_t)offset, 0},
                         "expected %s, but the file ends", expected);
    } else {
        uint32_t code_point = 0;
        const size_t bytes =
            kith_utf8_decode(at, parser->document->source_length - offset, &code_point);
        const size_t size = word_size(at) ? word_size(at) : bytes;
        const kith_extent where = kith_json_extent(scan, at, size);
        if (code_point < ' ' || code_point > '~') {
            kith_parser_fail(parser, "syntax", where, "expected %s, found '%.*s' (U+%04X)",
                             expected, (int)size, at, (unsigned)code_point);
        } else {
            kith_parser_fail(parser, "syntax", where, "expected %s, found '%.*s'", expected,
                             (int)size, at);
        }
        const char *hint = hint_for(scan, expected, opener, code_point);
        if (hint) {
            kith_parser_hint(parser, hint);
        }
    }
    if (opener && (!*at || *at == (*opener == '{' ? ']' : '}'))) {
        kith_parser_note(parser, kith_json_extent(scan, opener, 1), "this bracket is still open");
    }
    return false;
}

bool kith_json_fail_number(kith_json_scan *scan) {
    const char *at = scan->at;
    const size_t size = word_size(at);
    if (size == 1 && *at == '-') {
        kith_parser_fail(scan->parser, "syntax", kith_json_extent(scan, at, 1),
                         "expected a value, found '-'");
        return kith_parser_hint(scan->parser, "if this is YAML, name the file .yaml");
    }
    kith_parser_fail(scan->parser, "syntax", kith_json_extent(scan, at, size),
                     "'%.*s' is not a number in JSON", (int)size, at);
    return kith_parser_hint(scan->parser,
                            "write it like 10, -0.5 or 1e3: in decimal, with no '+' or leading "
                            "zeros, and with a digit on each side of a point");
}

static bool fail_escape(kith_json_scan *scan) {
    kith_parser *parser = scan->parser;
    const char *at = scan->at;
    size_t size = 2;
    while (at[1] == 'u' && size < 6 && at[size] && strchr("0123456789abcdefABCDEF", at[size])) {
        size++;
    }
    while (kith_utf8_continues(at[size])) {
        size++;
    }
    const kith_extent where = kith_json_extent(scan, at, size);
    if (size < 6) {
        kith_parser_fail(parser, "syntax", where, "'%.*s' is not an escape", (int)size, at);
        return kith_parser_hint(parser, "write a backslash as \\\\, and use / in paths");
    }
    if (strncmp(at, "\\u0000", 6) == 0) {
        return kith_parser_fail(parser, "syntax", where, "text cannot contain the NUL character");
    }
    return kith_parser_fail(parser, "syntax", where, "'%.6s' is half of a surrogate pair", at);
}

bool kith_json_fail_in_string(kith_json_scan *scan, const char *quote) {
    const char *at = scan->at;
    const char next = at[*at == '\\'];
    if (next == '\0' || next == '\n') {
        kith_parser_fail(scan->parser, "syntax",
                         kith_json_extent(scan, quote, (size_t)(at - quote)),
                         "this text has no closing quote on its line");
        return kith_parser_hint(scan->parser, "a line break within text is written \\n");
    }
    if (*at == '\\') {
        return fail_escape(scan);
    }
    kith_parser_fail(scan->parser, "syntax", kith_json_extent(scan, at, 1),
                     "text in JSON cannot contain a raw %s",
                     *at == '\t' ? "tab" : "control character");
    kith_report_hint(scan->parser->diagnostics,
                     *at == '\t' ? "write it as \\t" : "write it as \\u%04x", (unsigned)*at);
    return false;
}
