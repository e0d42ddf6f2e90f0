/* Text for a hover, in Markdown if the client takes it. What is added stays text. */
#ifndef KITH_CLI_LSP_MARKUP_H
#define KITH_CLI_LSP_MARKUP_H

#include "base/text/text.h"

typedef struct kith_lsp_markup {
    kith_text text;
    bool markdown;
} kith_lsp_markup;

/* Each adds a block, unless the text is empty. Code is cut after 40 lines, or 4,000 bytes. */
void kith_lsp_add_prose(kith_lsp_markup *markup, const char *text);
void kith_lsp_add_code(kith_lsp_markup *markup, const char *text);

#endif
