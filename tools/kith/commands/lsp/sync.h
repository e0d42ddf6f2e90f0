/* The notifications that say what is open, and what has changed. */
#ifndef KITH_CLI_LSP_SYNC_H
#define KITH_CLI_LSP_SYNC_H

#include "commands/lsp/request.h"

void kith_lsp_did_open(kith_lsp_request *request);
void kith_lsp_did_change(kith_lsp_request *request);
void kith_lsp_did_save(kith_lsp_request *request);
void kith_lsp_did_close(kith_lsp_request *request);
void kith_lsp_did_change_files(kith_lsp_request *request);
void kith_lsp_did_change_folders(kith_lsp_request *request);

/* Loads the projects in an array of WorkspaceFolder. */
void kith_lsp_add_folders(kith_lsp_server *server, const cJSON *folders);

#endif
