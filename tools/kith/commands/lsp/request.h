/* One request while it is answered. */
#ifndef KITH_CLI_LSP_REQUEST_H
#define KITH_CLI_LSP_REQUEST_H

#include "commands/lsp/workspace.h"

typedef struct kith_lsp_request {
    kith_lsp_server *server;
    kith_arena *arena;
    const cJSON *params;
    kith_text *out; /* the result, as JSON; null if it is left empty */
    kith_lsp_error error;
    const char *reason;

    /* Of a request about a document. */
    kith_lsp_game *game;
    const char *file; /* the project's path */
    kith_role role;
    kith_lsp_page *page;
    const kith_lsp_buffer *buffer; /* studied; a passing one if the page is not open */
    kith_lsp_span span;            /* its range; or its position, at both ends */
} kith_lsp_request;

static inline void kith_lsp_refuse(kith_lsp_request *request, kith_lsp_error error,
                                   const char *reason) {
    request->error = error;
    request->reason = reason;
}

#endif
