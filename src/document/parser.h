/* What the parts of kith_document_parse share. A function that returns false has reported why and
 * set `status`, and reading stops. */
#ifndef KITH_DOCUMENT_PARSER_H
#define KITH_DOCUMENT_PARSER_H

#include "document/document.h"

/* Bytes of the source. */
typedef struct kith_extent {
    uint32_t offset, span;
} kith_extent;

typedef struct kith_parser {
    const kith_allocator *allocator;
    kith_document *document;
    kith_diagnostics *diagnostics;
    kith_status status;
    bool as_written;
    KITH_VECTOR(kith_node) pending; /* roots, then the children so far of each open node */
    KITH_VECTOR(uint32_t) slots;    /* for finding repeated keys */
} kith_parser;

static inline kith_extent kith_extent_between(size_t start, size_t end) {
    return (kith_extent){(uint32_t)start, (uint32_t)(end - start)};
}

static inline kith_extent kith_node_extent(const kith_node *node) {
    return (kith_extent){node->offset, node->span};
}

/* Each returns false. */
bool kith_parser_no_memory(kith_parser *parser);
bool kith_parser_too_deep(kith_parser *parser, kith_extent where);
bool kith_parser_fail(kith_parser *parser, const char *code, kith_extent where, const char *format,
                      ...) KITH_PRINTF(4, 5);

/* An error after which reading goes on. */
void kith_parser_report(kith_parser *parser, const char *code, kith_extent where,
                        const char *format, ...) KITH_PRINTF(4, 5);

/* An `ambiguous` warning. */
void kith_parser_warn(kith_parser *parser, kith_extent where, const char *format, ...)
    KITH_PRINTF(3, 4);

/* These add to the last error, and return false for the convenience of a caller that gives up. */
bool kith_parser_hint(kith_parser *parser, const char *hint);
bool kith_parser_note(kith_parser *parser, kith_extent where, const char *note);

/* Whether what went wrong at `offset` is due to a merge conflict or a Markdown fence that was left
 * in the file. If so, it has been reported. */
bool kith_parser_report_leftover(kith_parser *parser, size_t offset);

static inline bool kith_parser_push(kith_parser *parser, kith_node node) {
    return KITH_PUSH(parser->allocator, &parser->pending, node) || kith_parser_no_memory(parser);
}

/* Adds a scalar with a copy of the text. */
static inline bool kith_parser_add_scalar(kith_parser *parser, kith_node_kind kind,
                                          kith_extent where, const char *text, size_t length) {
    const char *copy = kith_arena_string(&parser->document->arena, text, length);
    if (!copy || !KITH_RESERVE(parser->allocator, &parser->pending, 1)) {
        return kith_parser_no_memory(parser);
    }
    parser->pending.items[parser->pending.count++] = (kith_node){.text = copy,
                                                                 .length = (uint32_t)length,
                                                                 .offset = where.offset,
                                                                 .span = where.span,
                                                                 .kind = kind};
    return true;
}

/* Of the pending keys and values from `first` on, drops each entry whose key came before. */
bool kith_parser_drop_repeats(kith_parser *parser, size_t first, bool report);

/* Replaces the pending nodes from `first` on by a mapping or a list of them. */
bool kith_parser_close(kith_parser *parser, kith_node_kind kind, kith_extent where, size_t first);

#endif
