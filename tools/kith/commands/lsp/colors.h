/* textDocument/documentColor and textDocument/colorPresentation. */
#ifndef KITH_CLI_LSP_COLORS_H
#define KITH_CLI_LSP_COLORS_H

#include "commands/lsp/request.h"

void kith_lsp_list_colors(kith_lsp_request *request);
void kith_lsp_present_color(kith_lsp_request *request);

#endif
