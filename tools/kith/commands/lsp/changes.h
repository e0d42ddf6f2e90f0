/* Renames and quick fixes, which the editor applies to its own buffers. */
#ifndef KITH_CLI_LSP_CHANGES_H
#define KITH_CLI_LSP_CHANGES_H

#include "commands/lsp/request.h"

/* textDocument/prepareRename, textDocument/rename and textDocument/codeAction. */
void kith_lsp_prepare_rename(kith_lsp_request *request);
void kith_lsp_rename(kith_lsp_request *request);
void kith_lsp_list_fixes(kith_lsp_request *request);

#endif
