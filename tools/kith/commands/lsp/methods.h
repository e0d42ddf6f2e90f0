/* From a message to the function that handles it. */
#ifndef KITH_CLI_LSP_METHODS_H
#define KITH_CLI_LSP_METHODS_H

#include "commands/lsp/server.h"

/* Answers a request, with the protocol's error if need be. A bad notification is logged. */
void kith_lsp_handle(kith_lsp_server *server, const cJSON *message);

#endif
