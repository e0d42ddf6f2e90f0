/* textDocument/hover: what a name is, its doc, and how the value there came to be. */
#ifndef KITH_CLI_LSP_HOVER_H
#define KITH_CLI_LSP_HOVER_H

#include "commands/lsp/request.h"

void kith_lsp_hover(kith_lsp_request *request);

#endif
