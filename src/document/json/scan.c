/* The source is valid UTF-8 and ends at its only NUL, so no loop here needs another bound. */
#include "document/json/scan.h"

#include "document/json/errors.h"

#include <string.h>

static KITH_NOINLINE bool skip_comments(kith_json_scan *scan) {
    for (const char *at = scan->at; at[0] == '/' && (at[1] == '/' || at[1] == '*');) {
        if (at[1] == '/') {
            at += strcspn(at, "\n");
        } else {
            for (at += 2; at[0] != '*' || at[1] != '/'; at++) {
                if (!*at) {
                    return kith_parser_fail(scan->parser, "syntax",
                                            kith_json_extent(scan, scan->at, 2),
                                            "this comment is never closed with '*/'");
                }
            }
            at += 2;
        }
        while (*at == ' ' || *at == '\n' || *at == '\t') {
            at++;
        }
        scan->at = at;
    }
    return true;
}

static KITH_INLINE bool skip_space(kith_json_scan *scan) {
    const char *at = scan->at;
    while (*at == ' ' || *at == '\n' || *at == '\t') {
        at++;
    }
    scan->at = at;
    return *at != '/' || skip_comments(scan);
}

static void put(kith_json_scan *scan, char byte) {
    scan->clean.items[scan->clean.count++] = byte;
}

/* Notes the next `span` bytes as a token, and passes them. */
static KITH_INLINE bool take_token(kith_json_scan *scan, size_t span) {
    const kith_extent token = kith_json_extent(scan, scan->at, span);
    scan->at += span;
    return KITH_PUSH(scan->parser->allocator, &scan->tokens, token) ||
           kith_parser_no_memory(scan->parser);
}

/* The UTF-16 unit that "\uXXXX" spells; 0 if it is not that. */
static uint32_t escaped_unit(const char *at) {
    if (at[0] != '\\' || at[1] != 'u') {
        return 0;
    }
    uint32_t unit = 0;
    for (size_t i = 2; i < 6; i++) {
        const int lower = at[i] | 0x20;
        const bool digit = at[i] >= '0' && at[i] <= '9';
        if (!digit && (lower < 'a' || lower > 'f')) {
            return 0;
        }
        unit = unit << 4 | (uint32_t)(digit ? at[i] - '0' : lower - 'a' + 10);
    }
    return unit;
}

/* The bytes of a valid escape; 0 for anything else. */
static size_t escape_size(const char *at) {
    if (at[0] == '\\' && at[1] && strchr("\"\\/bfnrt", at[1])) {
        return 2;
    }
    const uint32_t unit = escaped_unit(at);
    if (unit >> 11 == 0xd800 >> 11) {
        return unit < 0xdc00 && escaped_unit(at + 6) >> 10 == 0xdc00 >> 10 ? 12 : 0;
    }
    return unit ? 6 : 0;
}

static bool scan_string(kith_json_scan *scan) {
    const char *quote = scan->at;
    char *out = scan->clean.items + scan->clean.count;
    *out++ = '"';
    const char *at = quote + 1;
    for (char byte; (byte = *at) != '"';) {
        if ((unsigned char)byte >= ' ' && byte != '\\') {
            *out++ = byte;
            at++;
            continue;
        }
        const size_t size = escape_size(at);
        if (size == 0) {
            scan->at = at;
            return kith_json_fail_in_string(scan, quote);
        }
        memcpy(out, at, size);
        out += size;
        at += size;
    }
    *out = '"';
    const size_t span = (size_t)(at + 1 - quote);
    scan->clean.count += span;
    return take_token(scan, span);
}

/* NULL if there is no digit. */
static const char *skip_digits(const char *at) {
    const char *start = at;
    while (*at >= '0' && *at <= '9') {
        at++;
    }
    return at > start ? at : NULL;
}

static bool take_as(kith_json_scan *scan, size_t span, const char *word, size_t length) {
    const size_t rest = scan->parser->document->source_length - (size_t)(scan->at - scan->source);
    if (!KITH_RESERVE(scan->parser->allocator, &scan->clean, rest + length)) {
        return kith_parser_no_memory(scan->parser);
    }
    memcpy(scan->clean.items + scan->clean.count, word, length);
    scan->clean.count += length;
    return take_token(scan, span);
}

static bool scan_number(kith_json_scan *scan) {
    const char *at = scan->at + (*scan->at == '-');
    at = *at == '0' ? at + 1 : skip_digits(at);
    if (at && *at == '.') {
        at = skip_digits(at + 1);
    }
    if (at && (*at == 'e' || *at == 'E')) {
        at = skip_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    }
    if (!at || kith_json_in_word(*at)) {
        return kith_json_fail_number(scan);
    }
    return take_as(scan, (size_t)(at - scan->at), "null", 4);
}

static bool scan_word(kith_json_scan *scan, const char *opener) {
    const char *word = *scan->at == 't' ? "true" : "false";
    word = *scan->at == 'n' ? "null" : word;
    const size_t length = strlen(word);
    if (strncmp(scan->at, word, length) != 0 || kith_json_in_word(scan->at[length])) {
        return kith_json_fail_unexpected(scan, "a value", opener);
    }
    return take_as(scan, length, word, length);
}

static bool scan_key(kith_json_scan *scan, const char *opener) {
    if (*scan->at != '"') {
        return kith_json_fail_unexpected(scan, "a key in double quotes", opener);
    }
    if (!scan_string(scan) || !skip_space(scan)) {
        return false;
    }
    if (*scan->at != ':') {
        return kith_json_fail_unexpected(scan, "':' after the key", opener);
    }
    put(scan, *scan->at++);
    return skip_space(scan);
}

static bool scan_value(kith_json_scan *scan, const char *opener, int depth);

static bool scan_item(kith_json_scan *scan, const char *opener, int depth) {
    scan->tokens.count = scan->clean.count = 0;
    return scan_value(scan, opener, depth) && scan->add_item(scan);
}

/* Stops at the closing bracket. A comma is only written once something follows it. */
static bool scan_members(kith_json_scan *scan, const char *opener, int depth) {
    const bool object = *opener == '{';
    const char closer = object ? '}' : ']';
    const bool items = depth == 1 && !object;
    for (bool first = true; skip_space(scan); first = false) {
        if (*scan->at == closer) {
            return true;
        }
        if (!first) {
            put(scan, ',');
        }
        if ((object && !scan_key(scan, opener)) ||
            !(items ? scan_item(scan, opener, depth) : scan_value(scan, opener, depth)) ||
            !skip_space(scan)) {
            return false;
        }
        if (*scan->at == ',') {
            scan->at++;
        } else if (*scan->at != closer) {
            return kith_json_fail_unexpected(scan, object ? "',' or '}'" : "',' or ']'", opener);
        }
    }
    return false;
}

static bool scan_container(kith_json_scan *scan, int depth) {
    const char *opener = scan->at;
    if (depth > KITH_DOCUMENT_MAX_DEPTH) {
        return kith_parser_too_deep(scan->parser, kith_json_extent(scan, opener, 1));
    }
    const size_t token = scan->tokens.count;
    put(scan, *opener);
    if (!take_token(scan, 1) || !scan_members(scan, opener, depth)) {
        return false;
    }
    put(scan, *scan->at++);
    scan->tokens.items[token].span = (uint32_t)(scan->at - opener);
    return true;
}

static bool scan_value(kith_json_scan *scan, const char *opener, int depth) {
    const char first = *scan->at;
    if (first == '"') {
        return scan_string(scan);
    }
    if (first == '{' || first == '[') {
        return scan_container(scan, depth + 1);
    }
    if ((first >= '0' && first <= '9') || first == '-' || first == '+' || first == '.') {
        return scan_number(scan);
    }
    return scan_word(scan, opener);
}

static bool scan_root(kith_json_scan *scan) {
    const char *start = scan->at;
    if (*start != '[') {
        return scan_item(scan, NULL, 0);
    }
    scan->at++;
    if (!scan_members(scan, start, 1)) {
        return false;
    }
    scan->at++;
    return kith_parser_close(scan->parser, KITH_NODE_LIST,
                             kith_json_extent(scan, start, (size_t)(scan->at - start)), 0);
}

bool kith_json_scan_source(kith_json_scan *scan) {
    const size_t length = scan->parser->document->source_length;
    scan->at = scan->source = scan->parser->document->source;
    if (!KITH_RESERVE(scan->parser->allocator, &scan->clean, length + 256)) {
        return kith_parser_no_memory(scan->parser);
    }
    if (!skip_space(scan) || (*scan->at && !scan_root(scan)) || !skip_space(scan)) {
        return false;
    }
    return !*scan->at || kith_json_fail_unexpected(scan, "the end of the file", NULL);
}
