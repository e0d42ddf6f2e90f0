/* The names that may be written where a shape is expected. */
#ifndef KITH_CLI_LSP_OFFERS_H
#define KITH_CLI_LSP_OFFERS_H

#include "commands/lsp/shape.h"

/* The protocol's CompletionItemKind. */
typedef enum kith_lsp_offer_kind {
    KITH_LSP_OFFER_FIELD = 5,
    KITH_LSP_OFFER_TYPE = 7,
    KITH_LSP_OFFER_LITERAL = 12, /* which is never quoted */
    KITH_LSP_OFFER_KEYWORD = 14,
    KITH_LSP_OFFER_FILE = 17,
    KITH_LSP_OFFER_ID = 18,
    KITH_LSP_OFFER_FOLDER = 19,
    KITH_LSP_OFFER_CASE = 20,
    KITH_LSP_OFFER_CONSTANT = 21,
    KITH_LSP_OFFER_MODE = 23,
    KITH_LSP_OFFER_OPERATOR = 24
} kith_lsp_offer_kind;

typedef struct kith_lsp_offer {
    const char *name;
    const char *detail, *doc; /* either may be NULL */
    kith_lsp_offer_kind kind;
    bool is_key;
} kith_lsp_offer;

typedef struct kith_lsp_offers {
    kith_lsp_request *request;
    const char *stem; /* the scalar's text before the name being typed: "list<", "../" */
    KITH_VECTOR(kith_lsp_offer) list;
    bool keys; /* are being added */
} kith_lsp_offers;

/* `mapping` holds the keys that are there already, and may be NULL. */
void kith_lsp_offer_keys(kith_lsp_offers *offers, kith_lsp_shape shape,
                         const kith_lsp_node *mapping);
void kith_lsp_offer_values(kith_lsp_offers *offers, kith_lsp_shape shape);

/* The characters that end a stem where this shape's value is typed, or its key. */
const char *kith_lsp_stem_ends(kith_lsp_shape shape, bool key);

#endif
