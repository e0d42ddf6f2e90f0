/* Sending diagnostics. */
#ifndef KITH_CLI_LSP_PUBLISH_H
#define KITH_CLI_LSP_PUBLISH_H

#include "commands/lsp/server.h"

/* Brings the projects up to date, and sends the diagnostics of each file in which they or the open
 * text have changed. */
void kith_lsp_publish(kith_lsp_server *server);

void kith_lsp_write_diagnostic(kith_text *out, kith_lsp_server *server, kith_lsp_game *game,
                               const kith_diagnostic *diagnostic);

#endif
