/* The start and the end of a session. */
#ifndef KITH_CLI_LSP_LIFECYCLE_H
#define KITH_CLI_LSP_LIFECYCLE_H

#include "commands/lsp/request.h"

void kith_lsp_initialize(kith_lsp_request *request);
void kith_lsp_shut_down(kith_lsp_request *request);

void kith_lsp_server_release(kith_lsp_server *server);

#endif
