#include "document/parser.h"

#include "base/hash.h"

enum {
    FEW_ENTRIES = 8 /* up to here, comparing all pairs of keys beats hashing them */
};

bool kith_parser_no_memory(kith_parser *parser) {
    kith_report_no_memory(parser->diagnostics);
    parser->status = KITH_ERROR_MEMORY;
    return false;
}

KITH_PRINTF(5, 0)
static void report_list(kith_parser *parser, kith_severity severity, const char *code,
                        kith_extent where, const char *format, va_list arguments) {
    kith_source_line source_line;
    const kith_place place =
        kith_document_place_at(parser->document, where.offset, where.span, &source_line);
    kith_report_list(parser->diagnostics, severity, code, &place, format, arguments);
}

void kith_parser_report(kith_parser *parser, const char *code, kith_extent where,
                        const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(parser, KITH_SEVERITY_ERROR, code, where, format, arguments);
    va_end(arguments);
}

void kith_parser_warn(kith_parser *parser, kith_extent where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(parser, KITH_SEVERITY_WARNING, "ambiguous", where, format, arguments);
    va_end(arguments);
}

bool kith_parser_fail(kith_parser *parser, const char *code, kith_extent where, const char *format,
                      ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(parser, KITH_SEVERITY_ERROR, code, where, format, arguments);
    va_end(arguments);
    parser->status = KITH_ERROR_DATA;
    return false;
}

bool kith_parser_too_deep(kith_parser *parser, kith_extent where) {
    return kith_parser_fail(parser, "limit", where,
                            "mappings and lists are nested more than %d deep",
                            KITH_DOCUMENT_MAX_DEPTH);
}

bool kith_parser_hint(kith_parser *parser, const char *hint) {
    kith_report_hint(parser->diagnostics, "%s", hint);
    return false;
}

bool kith_parser_note(kith_parser *parser, kith_extent where, const char *note) {
    kith_source_line source_line;
    const kith_place place =
        kith_document_place_at(parser->document, where.offset, where.span, &source_line);
    kith_report_note(parser->diagnostics, &place, "%s", note);
    return false;
}

static bool report_conflict(kith_parser *parser, size_t offset) {
    static const char marker[] = "\n<<<<<<< ";
    const char *source = parser->document->source;
    const char *found = source;
    if (strncmp(source, marker + 1, sizeof marker - 2) != 0) {
        found = strstr(source, marker);
        found = found ? found + 1 : NULL;
    }
    if (!found || found > source + offset) {
        return false;
    }
    kith_parser_fail(parser, "syntax", (kith_extent){(uint32_t)(found - source), 7},
                     "this is an unresolved merge conflict");
    kith_parser_hint(parser,
                     "keep one side, and remove the lines with <<<<<<<, ======= and >>>>>>>");
    return true;
}

bool kith_parser_report_leftover(kith_parser *parser, size_t offset) {
    if (strncmp(parser->document->source + offset, "```", 3) != 0) {
        return report_conflict(parser, offset);
    }
    kith_parser_fail(parser, "syntax", (kith_extent){(uint32_t)offset, 3},
                     "this is a Markdown code fence");
    kith_parser_hint(parser, "remove the lines with ```");
    return true;
}

static bool same_text(const kith_node *left, const kith_node *right) {
    return left->length == right->length && left->text[0] == right->text[0] &&
           memcmp(left->text, right->text, left->length) == 0;
}

static const kith_node *search_keys(const kith_node *nodes, size_t kept, const kith_node *key) {
    for (size_t i = 0; i < kept; i += 2) {
        if (same_text(&nodes[i], key)) {
            return &nodes[i];
        }
    }
    return NULL;
}

/* A new key is filed as the one that will be at `kept`. */
static const kith_node *look_up_key(kith_parser *parser, const kith_node *nodes, size_t kept,
                                    const kith_node *key) {
    uint32_t *slots = parser->slots.items;
    const size_t mask = parser->slots.count - 1;
    size_t slot = kith_hash_bytes(key->text, key->length) & mask;
    for (; slots[slot]; slot = (slot + 1) & mask) {
        if (same_text(&nodes[slots[slot] - 1], key)) {
            return &nodes[slots[slot] - 1];
        }
    }
    slots[slot] = (uint32_t)kept + 1;
    return NULL;
}

static bool clear_slots(kith_parser *parser, size_t least) {
    size_t count = 32;
    while (count < least) {
        count *= 2;
    }
    parser->slots.count = 0;
    if (!KITH_RESERVE(parser->allocator, &parser->slots, count)) {
        return kith_parser_no_memory(parser);
    }
    parser->slots.count = count;
    memset(parser->slots.items, 0, count * sizeof *parser->slots.items);
    return true;
}

static bool follows_dash(const char *source, size_t offset) {
    while (offset && source[offset - 1] == ' ') {
        offset--;
    }
    return offset && source[offset - 1] == '-';
}

bool kith_parser_drop_repeats(kith_parser *parser, size_t first, bool report) {
    const size_t count = parser->pending.count - first;
    if (count <= 2) {
        return true;
    }
    const bool many = count / 2 > FEW_ENTRIES;
    if (many && !clear_slots(parser, count)) {
        return false;
    }
    kith_node *nodes = parser->pending.items + first;
    size_t kept = 0;
    for (size_t i = 0; i < count; i += 2) {
        const kith_node *key = &nodes[i];
        const kith_node *earlier =
            many ? look_up_key(parser, nodes, kept, key) : search_keys(nodes, kept, key);
        if (!earlier) {
            if (kept != i) {
                nodes[kept] = nodes[i];
                nodes[kept + 1] = nodes[i + 1];
            }
            kept += 2;
        } else if (report) {
            kith_parser_report(parser, "duplicate-key", kith_node_extent(key),
                               "the key '%s' is given twice", key->text);
            kith_parser_note(parser, kith_node_extent(earlier), "it is first given here");
            if (earlier == nodes && follows_dash(parser->document->source, earlier->offset)) {
                kith_parser_hint(parser, "if another element starts here, it needs its own '- '");
            }
        }
    }
    parser->pending.count = first + kept;
    return true;
}

bool kith_parser_close(kith_parser *parser, kith_node_kind kind, kith_extent where, size_t first) {
    const size_t count = parser->pending.count - first;
    KITH_ASSERT(first <= parser->pending.count && (kind == KITH_NODE_LIST || count % 2 == 0));
    const kith_node *children =
        kith_arena_copy(&parser->document->arena, count ? parser->pending.items + first : NULL,
                        count * sizeof *children);
    if (!children) {
        return kith_parser_no_memory(parser);
    }
    parser->pending.count = first;
    return kith_parser_push(
        parser, (kith_node){.children = children,
                            .count = (uint32_t)(kind == KITH_NODE_MAPPING ? count / 2 : count),
                            .offset = where.offset,
                            .span = where.span,
                            .kind = kind});
}
