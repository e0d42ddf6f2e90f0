/* textDocument/completion. */
#ifndef KITH_CLI_LSP_COMPLETION_H
#define KITH_CLI_LSP_COMPLETION_H

#include "commands/lsp/request.h"

void kith_lsp_complete(kith_lsp_request *request);

#endif
