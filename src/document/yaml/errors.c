#include "document/yaml/errors.h"

#include "base/text/utf8.h"
#include "document/yaml/pitfalls.h"
#include "document/yaml/text.h"

#include <stdlib.h>

typedef struct failure {
    kith_parser *parser;
    const char *source;
    const char *problem, *context; /* libyaml's words */
    kith_extent at, context_at;
    kith_extent open_at; /* the innermost mapping or list; has no span if there is none */
} failure;

static size_t line_start(const char *source, size_t offset) {
    while (offset && source[offset - 1] != '\n') {
        offset--;
    }
    return offset;
}

static kith_extent rest_of_line(const char *source, size_t offset) {
    return kith_extent_between(offset, offset + strcspn(source + offset, "\n"));
}

static bool has(const char *text, const char *part) {
    return strstr(text, part) != NULL;
}

static bool fail(const failure *error, kith_extent where, const char *message, const char *hint) {
    kith_parser_fail(error->parser, "syntax", where, "%s", message);
    return hint && kith_parser_hint(error->parser, hint);
}

static bool fail_missing_colon(const failure *error, size_t offset) {
    const kith_extent line = rest_of_line(error->source, offset);
    const bool has_colon = memchr(error->source + offset, ':', line.span) != NULL;
    const char *hint = has_colon ? "a colon needs a space after it" : NULL;
    if (error->source[offset] == '/' && error->source[offset + 1] == '/') {
        hint = "a comment in YAML starts with '#'";
    } else if (error->source[offset] == '-') {
        hint = "the dash of a list element needs a space after it";
    }
    const char *odd_space = strstr(error->source + offset, KITH_NO_BREAK_SPACE);
    if (odd_space && odd_space < error->source + offset + line.span) {
        hint = "the line has a no-break space (U+00A0), where YAML needs an ordinary one";
    }
    return fail(error, line, "expected 'key: value' on this line", hint);
}

/* An unquoted scalar runs on over lines, so the mistake may lie where it started. */
static bool fail_stray_colon(const failure *error, kith_extent scalar) {
    const size_t line = line_start(error->source, error->at.offset);
    if (!scalar.span || scalar.offset >= line) {
        return fail(error, error->at, "a ':' cannot start another value here",
                    "put quotes around text that contains ': ', or start a new line for a new key");
    }
    const size_t start = line_start(error->source, scalar.offset);
    const size_t first = start + strspn(error->source + start, " ");
    if (start + strspn(error->source + start, " -") >= scalar.offset) {
        return fail_missing_colon(error, scalar.offset);
    }
    if (error->source[first] == '-' && error->source[first + 1] != ' ') {
        return fail(error, (kith_extent){(uint32_t)first, 1}, "this dash is read as part of a key",
                    "the dash of a list element needs a space after it");
    }
    const size_t key = line + strspn(error->source + line, " \t");
    return fail(error, kith_extent_between(key, error->at.offset),
                "this key is indented beneath a key that already has a value",
                "line it up with the keys that it belongs with");
}

/* A '#' where a value should start, as in {tint: #f00}, hides the closing bracket. */
static const char *hint_at_comment(const failure *error) {
    const char *source = error->source;
    for (size_t at = error->context_at.offset + 1; at < error->at.offset; at++) {
        if (source[at] == '#' && source[at + 1] != ' ' &&
            (source[at - 1] == '[' || (source[at - 1] == ' ' && strchr(":,[", source[at - 2])))) {
            return "'#' starts a comment, which hides the rest of its line: put the value in "
                   "quotes";
        }
    }
    return NULL;
}

static size_t indentation_at(const char *source, size_t offset) {
    return strspn(source + line_start(source, offset), " ");
}

static const char *hint_at_open_bracket(const failure *error) {
    const char *source = error->source;
    const char *comment = hint_at_comment(error);
    if (comment) {
        return comment;
    }
    if (line_start(source, error->at.offset) > error->context_at.offset &&
        indentation_at(source, error->at.offset) <=
            indentation_at(source, error->context_at.offset)) {
        return "a closing bracket is probably missing before this line";
    }
    return source[error->at.offset] == ':' ? "a comma is probably missing before this key" : NULL;
}

static bool fail_unclosed_flow(const failure *error) {
    const bool mapping = has(error->context, "mapping");
    const bool ended = error->source[error->at.offset] == '\0';
    if (ended) {
        return fail(error, error->context_at,
                    mapping ? "this '{' is never closed" : "this '[' is never closed",
                    hint_at_comment(error));
    }
    fail(error, error->at, mapping ? "expected ',' or '}'" : "expected ',' or ']'",
         hint_at_open_bracket(error));
    return kith_parser_note(error->parser, error->context_at, "this bracket is still open");
}

static bool fail_missing_value(const failure *error) {
    if (error->source[error->at.offset]) {
        return fail(error, error->at, "expected a value", NULL);
    }
    const char bracket = error->source[error->open_at.offset];
    if (!error->open_at.span || (bracket != '{' && bracket != '[')) {
        return fail(error, error->at, "expected a value, but the file ends", NULL);
    }
    failure unclosed = *error;
    unclosed.context = bracket == '{' ? "mapping" : "sequence";
    unclosed.context_at = error->open_at;
    return fail_unclosed_flow(&unclosed);
}

static bool fail_misplaced(const failure *error) {
    const bool mapping = has(error->context, "mapping");
    const size_t line = line_start(error->source, error->at.offset);
    if (line + strspn(error->source + line, " ") < error->at.offset) {
        return fail(
            error, error->at, "the line should have ended before this",
            strchr(",;", error->source[error->at.offset])
                ? "a line of YAML does not end in ',' or ';', and a list is written in [ ]"
                : "put quotes around the whole of text that starts with a quote or a bracket");
    }
    fail(error, error->at,
         mapping ? "expected a key, indented like the others of its mapping"
                 : "expected a '-', indented like the others of its list",
         "check the indentation of this line");
    return kith_parser_note(error->parser, error->context_at,
                            mapping ? "the mapping starts here" : "the list starts here");
}

static bool fail_tight_colon(const failure *error) {
    const size_t length = error->at.offset - error->context_at.offset;
    const int shown = length < 40 ? (int)length : 40;
    const char *colon = error->source + error->at.offset;
    fail(error, error->at, "this colon needs a space after it", NULL);
    kith_report_hint(error->parser->diagnostics, "write '%.*s: %.1s'",
                     memchr(colon - length, '\n', length) || shown != (int)length ? 0 : shown,
                     colon - length, colon + 1);
    return false;
}

/* The code of the \u escape at `text`, or 0. */
static unsigned long escaped_code(const char *text) {
    char digits[5] = {0};
    if (strncmp(text, "\\u", 2) == 0 && strspn(text + 2, "0123456789abcdefABCDEF") >= 4) {
        memcpy(digits, text + 2, 4);
    }
    return strtoul(digits, NULL, 16);
}

/* JSON writes a character past U+FFFF as two escapes. libyaml points at the digits of the first. */
static bool fail_code_point(const failure *error) {
    const uint32_t start = error->at.offset - 2;
    const unsigned long high = escaped_code(error->source + start);
    const unsigned long low = high ? escaped_code(error->source + start + 6) : 0;
    if (high >> 10 != 0xd800 >> 10 || low >> 10 != 0xdc00 >> 10) {
        return fail(error, (kith_extent){start, 6}, "this escape stands for no character",
                    "U+D800 to U+DFFF are halves of surrogate pairs, and U+10FFFF is the last");
    }
    fail(error, (kith_extent){start, 12}, "YAML does not join a surrogate pair", NULL);
    kith_report_hint(error->parser->diagnostics, "write \\U%08lX, or the character itself",
                     0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)));
    return false;
}

static bool explain(const failure *error, kith_extent last_plain) {
    const char *problem = error->problem;
    const char found = error->source[error->at.offset];
    if (found == '\t' || has(problem, "tab character")) {
        return fail(error, error->at, "YAML does not allow a tab for indentation",
                    "indent with spaces");
    }
    if (has(problem, "could not find expected ':'")) {
        return fail_missing_colon(error, error->context_at.offset);
    }
    if (has(problem, "mapping values are not allowed")) {
        return fail_stray_colon(error, last_plain);
    }
    if (has(problem, "found unexpected ':'")) {
        return fail_tight_colon(error);
    }
    if (has(problem, "invalid Unicode character escape")) {
        return fail_code_point(error);
    }
    if ((has(error->context, "an anchor") || has(error->context, "an alias")) &&
        !strchr(" \n", found)) {
        return kith_yaml_fail_anchor(error->parser, error->context_at.offset);
    }
    if (has(problem, "cannot start any token")) {
        return fail(error, error->at, "unquoted text cannot start with this character",
                    "put quotes around the text");
    }
    if (has(error->context, "scanning a quoted scalar")) {
        return fail(error, error->context_at, "this quote is never closed", NULL);
    }
    if (has(error->context, "parsing a quoted scalar")) {
        return fail(error, error->at, "this is not a valid escape",
                    "between double quotes, write a backslash as \\\\; or use single quotes");
    }
    if (has(error->context, "flow mapping") || has(error->context, "flow sequence")) {
        return fail_unclosed_flow(error);
    }
    if (has(error->context, "block mapping") || has(error->context, "block collection")) {
        return fail_misplaced(error);
    }
    if (has(problem, "expected node content")) {
        return fail_missing_value(error);
    }
    if (has(problem, "<document start>")) {
        return fail(error, error->at, "expected the end of the document",
                    "check the indentation, or start another document with ---");
    }
    kith_parser_fail(error->parser, "syntax", error->at, "%s%s%s", problem,
                     *error->context ? " " : "", error->context);
    return *error->context && error->source[error->context_at.offset] &&
           strchr("&*!|>%", error->source[error->context_at.offset]) &&
           kith_parser_hint(error->parser, "text that starts with one of & * ! | > % needs quotes");
}

/* The encoding is known to be sound, so what libyaml's reader refuses is a control character. */
static bool fail_control(kith_parser *parser, size_t offset) {
    const kith_document *document = parser->document;
    uint32_t code_point = 0;
    kith_utf8_decode(document->source + offset, document->source_length - offset, &code_point);
    kith_parser_fail(parser, "syntax", (kith_extent){(uint32_t)offset, 1},
                     "YAML does not allow the control character U+%04X", (unsigned)code_point);
    kith_report_hint(parser->diagnostics, "remove it, or write \\u%04x between double quotes",
                     (unsigned)code_point);
    return false;
}

bool kith_yaml_fail(kith_yaml_parser *yaml) {
    const yaml_parser_t *libyaml = &yaml->libyaml;
    kith_parser *parser = yaml->parser;
    if (libyaml->error == YAML_MEMORY_ERROR || !libyaml->problem) {
        return kith_parser_no_memory(parser);
    }
    if (libyaml->error == YAML_READER_ERROR) {
        return fail_control(parser, libyaml->problem_offset);
    }
    const failure error = {
        .parser = parser,
        .source = parser->document->source,
        .problem = libyaml->problem,
        .context = libyaml->context ? libyaml->context : "",
        .at = {(uint32_t)kith_yaml_offset(yaml, libyaml->problem_mark), 1},
        .context_at = {(uint32_t)kith_yaml_offset(yaml, libyaml->context_mark), 1},
        .open_at = {yaml->depth ? yaml->frames[yaml->depth - 1].offset : 0, yaml->depth != 0}};
    /* A missing colon is only noticed on the next line. */
    const size_t suspect =
        has(error.problem, "expected ':'") ? error.context_at.offset : error.at.offset;
    if (kith_parser_report_leftover(parser, error.at.offset) ||
        kith_yaml_report_pitfall(parser, line_start(error.source, suspect), suspect + 1)) {
        return false;
    }
    const kith_extent last = yaml->last_scalar;
    const bool quoted = yaml->last_style == YAML_SINGLE_QUOTED_SCALAR_STYLE ||
                        yaml->last_style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    explain(&error, yaml->last_style == YAML_PLAIN_SCALAR_STYLE ? last : (kith_extent){0});
    if (quoted && memchr(error.source + last.offset, '\n', last.span)) {
        kith_parser_note(parser, (kith_extent){last.offset, 1},
                         "this quote is not closed on its own line");
    }
    return false;
}
