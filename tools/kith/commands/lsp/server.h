/* What the server holds. */
#ifndef KITH_CLI_LSP_SERVER_H
#define KITH_CLI_LSP_SERVER_H

#include "base/dictionary.h"
#include "command.h"
#include "commands/lsp/game.h"

typedef enum kith_lsp_stage {
    KITH_LSP_STARTING,
    KITH_LSP_SERVING,
    KITH_LSP_SHUT_DOWN
} kith_lsp_stage;

/* What the client has said it understands. */
typedef struct kith_lsp_client {
    kith_lsp_encoding encoding;
    bool markdown, symbol_trees, versioned_edits, action_literals, prepares_rename, notes;
} kith_lsp_client;

/* A file as answers name it. */
typedef struct kith_lsp_page {
    const char *uri;
    kith_lsp_text text;
    kith_lsp_buffer *buffer; /* NULL unless it is open */
} kith_lsp_page;

typedef struct kith_lsp_server {
    const kith_cli_call *call;
    kith_lsp_stage stage;
    bool exits;
    kith_lsp_client client;
    kith_lsp_buffers buffers;
    KITH_VECTOR(kith_lsp_game *) games;
    bool unpublished; /* some game's diagnostics are */

    kith_dictionary published;    /* the absolute paths that have had diagnostics, or been open */
    KITH_VECTOR(uint64_t) prints; /* of what each of those was last sent; 0 for nothing */
    cJSON *formats[KITH_ROLE_COUNT]; /* the JSON Schema of each kind of file, once it is needed */
    kith_arena lasting;

    /* These are forgotten after each message. */
    kith_dictionary page_paths;
    KITH_VECTOR(kith_lsp_page *) pages;
    kith_arena arena;
} kith_lsp_server;

#endif
