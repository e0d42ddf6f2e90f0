/* textDocument/documentSymbol and workspace/symbol. */
#ifndef KITH_CLI_LSP_SYMBOLS_H
#define KITH_CLI_LSP_SYMBOLS_H

#include "commands/lsp/request.h"

void kith_lsp_list_document_symbols(kith_lsp_request *request);
void kith_lsp_list_workspace_symbols(kith_lsp_request *request);

#endif
