/* An outline written out as a text that parses, so that the loader can read a file in the middle of
 * an edit. Each scalar stays on its line. */
#ifndef KITH_CLI_LSP_MEND_H
#define KITH_CLI_LSP_MEND_H

#include "commands/lsp/outline.h"

typedef struct kith_lsp_mended_scalar {
    uint32_t offset;
    const kith_lsp_node *node;
} kith_lsp_mended_scalar;

typedef struct kith_lsp_mended {
    kith_text text;
    KITH_VECTOR(kith_lsp_mended_scalar) scalars; /* in order */
} kith_lsp_mended;

kith_lsp_mended kith_lsp_mend(const kith_lsp_node *top, const kith_lsp_text *typed,
                              kith_syntax syntax);
void kith_lsp_mended_release(kith_lsp_mended *mended);

/* Where the scalar at an offset of the mended text was typed. Takes logarithmic time. */
kith_lsp_span kith_lsp_span_as_typed(const kith_lsp_mended *mended, uint32_t offset);

/* Whether YAML reads the text as itself without quotes, also within brackets. */
bool kith_lsp_is_plain(const char *text);

#endif
