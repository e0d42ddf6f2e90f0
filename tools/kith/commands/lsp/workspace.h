/* Finding the projects in a workspace, and the one that a file belongs to. Paths are absolute. */
#ifndef KITH_CLI_LSP_WORKSPACE_H
#define KITH_CLI_LSP_WORKSPACE_H

#include "commands/lsp/server.h"

/* NULL if it names no local file. */
const char *kith_lsp_local_path(kith_lsp_server *server, const char *uri);

/* NULL unless it is open. */
kith_lsp_buffer *kith_lsp_buffer_of(kith_lsp_server *server, const char *uri);

/* Loads the project that the command line names, if it names one. */
void kith_lsp_load_named(kith_lsp_server *server);

/* Load the projects in a folder and a few levels below, and one above a file that reads it. */
void kith_lsp_load_below(kith_lsp_server *server, const char *folder);
void kith_lsp_load_around(kith_lsp_server *server, const char *path);

/* Drops the projects in a folder that have no file open. */
void kith_lsp_unload_below(kith_lsp_server *server, const char *folder);

/* Of those that read the file, the largest, since a mod is not whole by itself. May be NULL. */
kith_lsp_game *kith_lsp_owner_of(kith_lsp_server *server, const char *path);

/* Brings every project up to date. */
void kith_lsp_refresh(kith_lsp_server *server);

/* By the project's own path. One that cannot be read is empty. */
kith_lsp_page *kith_lsp_page_of(kith_lsp_server *server, kith_lsp_game *game, const char *path);

/* Ends the work on one message. */
void kith_lsp_forget_pages(kith_lsp_server *server);

#endif
