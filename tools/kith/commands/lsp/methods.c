#include "commands/lsp/methods.h"

#include "commands/lsp/changes.h"
#include "commands/lsp/colors.h"
#include "commands/lsp/completion.h"
#include "commands/lsp/hover.h"
#include "commands/lsp/lifecycle.h"
#include "commands/lsp/names.h"
#include "commands/lsp/publish.h"
#include "commands/lsp/symbols.h"
#include "commands/lsp/sync.h"

/* What a method is about, and how it sees the project. */
enum {
    NOTIFICATION = 1 << 0,
    DOCUMENT = 1 << 1,
    POSITION = 1 << 2,
    RANGE = 1 << 3,
    AS_TYPED = 1 << 4, /* and not mended */
    NEVER_NULL = 1 << 5
};

typedef struct method {
    const char *name;
    void (*handle)(kith_lsp_request *request);
    unsigned traits;
} method;

static const method methods[] = {
    {"initialize", kith_lsp_initialize, 0},
    {"shutdown", kith_lsp_shut_down, 0},
    {"textDocument/didOpen", kith_lsp_did_open, NOTIFICATION},
    {"textDocument/didChange", kith_lsp_did_change, NOTIFICATION},
    {"textDocument/didSave", kith_lsp_did_save, NOTIFICATION},
    {"textDocument/didClose", kith_lsp_did_close, NOTIFICATION},
    {"workspace/didChangeWatchedFiles", kith_lsp_did_change_files, NOTIFICATION},
    {"workspace/didChangeWorkspaceFolders", kith_lsp_did_change_folders, NOTIFICATION},
    {"workspace/symbol", kith_lsp_list_workspace_symbols, 0},
    {"textDocument/completion", kith_lsp_complete, DOCUMENT | POSITION},
    {"textDocument/hover", kith_lsp_hover, DOCUMENT | POSITION},
    {"textDocument/definition", kith_lsp_find_definition, DOCUMENT | POSITION},
    {"textDocument/references", kith_lsp_find_references, DOCUMENT | POSITION},
    {"textDocument/prepareRename", kith_lsp_prepare_rename, DOCUMENT | POSITION | AS_TYPED},
    {"textDocument/rename", kith_lsp_rename, DOCUMENT | POSITION | AS_TYPED},
    {"textDocument/codeAction", kith_lsp_list_fixes, DOCUMENT | RANGE | AS_TYPED},
    {"textDocument/documentSymbol", kith_lsp_list_document_symbols, DOCUMENT},
    {"textDocument/documentColor", kith_lsp_list_colors, DOCUMENT | NEVER_NULL},
    {"textDocument/colorPresentation", kith_lsp_present_color, DOCUMENT | RANGE | NEVER_NULL},
};

static const method *find_method(const char *name, bool notification) {
    for (size_t i = 0; i < KITH_COUNT(methods); i++) {
        if (strcmp(methods[i].name, name) == 0 &&
            (methods[i].traits & NOTIFICATION) == notification) {
            return &methods[i];
        }
    }
    return NULL;
}

static bool read_span(kith_lsp_request *request, const kith_lsp_text *text, unsigned traits) {
    kith_lsp_span *span = &request->span;
    if (traits & POSITION) {
        const bool good = kith_lsp_read_position(text, kith_lsp_member(request->params, "position"),
                                                 &span->start);
        span->end = span->start;
        return good;
    }
    return !(traits & RANGE) ||
           kith_lsp_read_range(text, kith_lsp_member(request->params, "range"), span);
}

static void handle_in_buffer(kith_lsp_request *request, const method *called,
                             kith_lsp_buffer *buffer) {
    kith_lsp_game *game = request->game;
    if (!read_span(request, &buffer->text, called->traits)) {
        kith_lsp_refuse(request, KITH_LSP_INVALID_PARAMS,
                        called->traits & RANGE ? "expected a range" : "expected a position");
    } else if (game) {
        request->role = kith_lsp_game_file(game, buffer->path)->role;
        request->file = kith_lsp_game_path(game, request->arena, buffer->path);
        kith_lsp_game_prepare(game, !(called->traits & AS_TYPED));
        request->page = kith_lsp_page_of(request->server, game, request->file);
        called->handle(request);
    }
}

/* A document need not be open. One that is not gets a buffer for this request alone. */
static void handle_in_document(kith_lsp_request *request, const method *called) {
    kith_lsp_server *server = request->server;
    const char *uri = kith_lsp_string(request->params, "textDocument.uri");
    if (!uri) {
        kith_lsp_refuse(request, KITH_LSP_INVALID_PARAMS, "expected a textDocument with a uri");
        return;
    }
    const char *path = kith_lsp_local_path(server, uri);
    kith_lsp_game *game = request->game = path ? kith_lsp_owner_of(server, path) : NULL;
    kith_lsp_buffer *open = kith_lsp_buffer_of(server, uri);
    kith_lsp_buffer *buffer =
        open ? open : kith_lsp_buffer_create(uri, path, server->client.encoding);
    if (!open && game) {
        const char *file = kith_lsp_game_path(game, request->arena, path);
        kith_lsp_buffer_replace(buffer, (kith_lsp_span){0},
                                kith_lsp_page_of(server, game, file)->text.source);
    }
    kith_lsp_buffer_study(buffer);
    request->buffer = buffer;
    handle_in_buffer(request, called, buffer);
    if (!open) {
        kith_lsp_buffer_destroy(buffer);
    }
}

static void handle_request(kith_lsp_request *request, const cJSON *id, const char *name) {
    kith_lsp_server *server = request->server;
    const method *called = find_method(name, false);
    if (server->stage == KITH_LSP_STARTING && strcmp(name, "initialize") != 0) {
        kith_lsp_refuse(request, KITH_LSP_NOT_INITIALIZED, "the first request must be initialize");
    } else if (server->stage == KITH_LSP_SHUT_DOWN) {
        kith_lsp_refuse(request, KITH_LSP_INVALID_REQUEST, "the server has been shut down");
    } else if (!called) {
        kith_lsp_refuse(request, KITH_LSP_METHOD_NOT_FOUND,
                        kith_lsp_format(request->arena, "there is no method '%s'", name));
    } else {
        kith_lsp_publish(server);
        if (called->traits & DOCUMENT) {
            handle_in_document(request, called);
        } else {
            called->handle(request);
        }
    }
    if (request->error) {
        kith_lsp_send_error(id, request->error, request->reason);
    } else if (request->out->length) {
        kith_lsp_send_result(id, request->out->bytes);
    } else {
        kith_lsp_send_result(id, called && called->traits & NEVER_NULL ? "[]" : "null");
    }
}

static void handle_notification(kith_lsp_request *request, const char *name) {
    const method *called = find_method(name, true);
    request->server->exits |= strcmp(name, "exit") == 0;
    if (called && request->server->stage == KITH_LSP_SERVING) {
        called->handle(request);
    }
    if (request->error) {
        kith_text_add(request->out, "{\"type\":1");
        kith_lsp_write_member(request->out, "message",
                              kith_lsp_format(request->arena, "%s: %s", name, request->reason));
        kith_text_add_char(request->out, '}');
        kith_lsp_notify("window/logMessage", request->out->bytes);
    }
}

void kith_lsp_handle(kith_lsp_server *server, const cJSON *message) {
    const cJSON *id = kith_lsp_member(message, "id");
    const bool good_id = cJSON_IsString(id) || cJSON_IsNumber(id);
    const char *name = kith_lsp_string(message, "method");
    const char *version = kith_lsp_string(message, "jsonrpc");
    if (!name && (kith_lsp_member(message, "result") || kith_lsp_member(message, "error"))) {
        return; /* a response, though nothing was asked */
    }
    if (!name || !version || strcmp(version, "2.0") != 0 || (id && !good_id)) {
        kith_lsp_send_error(good_id ? id : NULL, KITH_LSP_INVALID_REQUEST,
                            "expected a JSON-RPC 2.0 request or notification");
        return;
    }
    kith_text out = {.allocator = &kith_lsp_memory};
    kith_lsp_request request = {.server = server,
                                .arena = &server->arena,
                                .params = kith_lsp_member(message, "params"),
                                .out = &out};
    if (id) {
        handle_request(&request, id, name);
    } else {
        handle_notification(&request, name);
    }
    kith_text_release(&out);
    kith_lsp_forget_pages(server);
}
