#include "document/yaml/pitfalls.h"

enum {
    NEXT_LINE = 0x85
};

static const char name_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
static const char name_hint[] = "a name after '&' or '*' has only ASCII letters, digits, '_' and "
                                "'-'; text that starts with either needs quotes";
static const char separator_hint[] =
    "replace it with a space or an ordinary line end, or escape it between double quotes";

/* The code point at `text` if it ends a line in YAML 1.1 alone, else 0. */
static unsigned separator_at(const char *text) {
    if (text[0] == '\xc2' && text[1] == '\x85') {
        return NEXT_LINE;
    }
    if (text[0] != '\xe2' || text[1] != '\x80') {
        return 0;
    }
    return text[2] == '\xa8' ? 0x2028 : text[2] == '\xa9' ? 0x2029 : 0;
}

static bool hides_more(const char *text, unsigned separator) {
    text += separator == NEXT_LINE ? 2 : 3;
    return !strchr("#\n", text[strspn(text, " \t")]);
}

/* Within a scalar, only U+0085 is changed into something else. */
static void warn_of_separators(kith_yaml_parser *yaml, size_t end, bool in_scalar) {
    const char *source = yaml->parser->document->source;
    for (; yaml->searched < end; yaml->searched++) {
        const char *at = source + yaml->searched;
        const unsigned separator = separator_at(at);
        if (separator && (in_scalar ? separator == NEXT_LINE : hides_more(at, separator))) {
            kith_parser_warn(yaml->parser, (kith_extent){(uint32_t)yaml->searched, 1},
                             "the invisible character U+%04X is read as the end of a line",
                             separator);
            kith_parser_hint(yaml->parser, separator_hint);
        }
    }
}

/* libyaml ends a name at some punctuation, and reads the rest of the word as what follows it. */
static bool is_cut_short(const char *sign) {
    const char *end = sign + 1 + strspn(sign + 1, name_characters);
    return end > sign + 1 && *end && strchr("?:%@`", *end) &&
           (*end != ':' || !strchr(" \t\n", end[1]));
}

static kith_extent word_at(const char *source, size_t offset) {
    return kith_extent_between(offset, offset + strcspn(source + offset, " \t\n,]}"));
}

static void warn_of_anchor(kith_parser *parser, const char *name, size_t offset) {
    const char *source = parser->document->source;
    offset += strcspn(source + offset, "&"); /* a tag may come first */
    if (source[offset] && is_cut_short(source + offset)) {
        kith_parser_warn(parser, word_at(source, offset),
                         "this anchor is named '%s', and the rest of the word is read as a value",
                         name);
        kith_parser_hint(parser, name_hint);
    }
}

void kith_yaml_warn_of_pitfalls(kith_yaml_parser *yaml, const yaml_event_t *event,
                                kith_extent where) {
    const bool scalar = event->type == YAML_SCALAR_EVENT;
    if (!yaml->ascii) {
        warn_of_separators(yaml, where.offset, false);
        warn_of_separators(yaml, scalar ? (size_t)where.offset + where.span : 0, true);
    }
    /* The rest of a word is always a scalar, so no other node can have such an anchor. */
    if (scalar && event->data.scalar.anchor) {
        warn_of_anchor(yaml->parser, (const char *)event->data.scalar.anchor, where.offset);
    }
}

bool kith_yaml_fail_anchor(kith_parser *parser, size_t offset) {
    const char *source = parser->document->source;
    kith_parser_fail(parser, "syntax", word_at(source, offset), "this is no name for an %s",
                     source[offset] == '&' ? "anchor" : "alias");
    return kith_parser_hint(parser, name_hint);
}

bool kith_yaml_report_pitfall(kith_parser *parser, size_t start, size_t end) {
    const char *source = parser->document->source;
    char before = ':'; /* the last character that is no space */
    for (size_t at = start; at < end && !strchr("\"'", source[at]); at++) {
        const unsigned separator = separator_at(source + at);
        if (separator) {
            kith_parser_fail(parser, "syntax", (kith_extent){(uint32_t)at, 1},
                             "the invisible character U+%04X is read as the end of a line",
                             separator);
            kith_parser_hint(parser, separator_hint);
            return true;
        }
        if (strchr("&*", source[at]) && strchr(":-,[{", before) && is_cut_short(source + at)) {
            kith_yaml_fail_anchor(parser, at);
            return true;
        }
        if (source[at] != ' ') {
            before = source[at];
        }
    }
    return false;
}
