/* The keys that the file formats themselves have, read from the JSON Schemas of `kith schema`. */
#ifndef KITH_CLI_LSP_KEYS_H
#define KITH_CLI_LSP_KEYS_H

#include "commands/lsp/shape.h"

typedef void (*kith_lsp_key_visitor)(const char *key, const char *doc, void *context);

/* Visits those of a form that may stand beside the mapping's own; all, if that is NULL. */
void kith_lsp_visit_keys(kith_lsp_request *request, kith_lsp_form form,
                         const kith_lsp_node *mapping, kith_lsp_key_visitor visit, void *context);

/* Of such a key or of an operator. Empty if there is none. */
const char *kith_lsp_key_doc(kith_lsp_request *request, kith_lsp_form form, const char *key);

#endif
