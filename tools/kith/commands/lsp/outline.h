/* The likely tree of any text that is on its way to being YAML or JSON. It reports nothing and
 * refuses nothing: a key may lack its colon, and indentation closes a bracket that was left open.
 */
#ifndef KITH_CLI_LSP_OUTLINE_H
#define KITH_CLI_LSP_OUTLINE_H

#include "commands/lsp/text.h"
#include "document/document.h"

/* Put into a text, it is part of a scalar, even where none has been typed yet. */
#define KITH_LSP_CURSOR '\x02'

typedef struct kith_lsp_node kith_lsp_node;

struct kith_lsp_node {
    kith_node_kind kind; /* a mapping, a list, empty, plain or a string */
    kith_lsp_span span;  /* with its quotes or brackets */
    const char *text;    /* empty unless it is a scalar */
    const char *anchor;  /* its name, or NULL */
    kith_lsp_node *key;  /* of a mapping's entry */
    kith_lsp_node *parent, *first, *last, *next;
    char quote;       /* that it opens with, or 0 */
    bool unclosed;    /* that quote is */
    bool lacks_colon; /* of a key */
    bool may_be_key;  /* a scalar that a colon would make a mapping's first key */
};

/* A list of the text's roots. `sound` says that it parses, so nothing need be guessed. Takes linear
 * time. */
const kith_lsp_node *kith_lsp_outline(kith_arena *arena, const char *source, kith_syntax syntax,
                                      bool sound);

/* The value whose key or own scalar touches the offset, or NULL. */
const kith_lsp_node *kith_lsp_node_at(const kith_lsp_node *top, uint32_t offset);

/* A mapping's value by its key, and the text of that if it has any. NULL otherwise. */
const kith_lsp_node *kith_lsp_node_find(const kith_lsp_node *mapping, const char *key);
const char *kith_lsp_node_text(const kith_lsp_node *mapping, const char *key);

static inline bool kith_lsp_span_touches(kith_lsp_span span, uint32_t offset) {
    return span.start <= offset && offset <= span.end;
}

/* A scalar's span without its quotes. */
static inline kith_lsp_span kith_lsp_node_inside(const kith_lsp_node *node) {
    return (kith_lsp_span){node->span.start + (node->quote != 0),
                           node->span.end - (node->quote && !node->unclosed)};
}

#endif
