#include "commands/lsp/sync.h"

static const cJSON *first_of(const cJSON *array) {
    return cJSON_IsArray(array) ? array->child : NULL;
}

static void tell_games(const kith_lsp_server *server, const kith_lsp_buffer *buffer, bool open) {
    for (size_t i = 0; i < server->games.count; i++) {
        kith_lsp_game_tell(server->games.items[i], buffer, open);
    }
}

static kith_lsp_buffer *open_buffer(kith_lsp_request *request) {
    const char *uri = kith_lsp_string(request->params, "textDocument.uri");
    kith_lsp_buffer *buffer = uri ? kith_lsp_buffer_of(request->server, uri) : NULL;
    if (!buffer) {
        kith_lsp_refuse(request, KITH_LSP_INVALID_PARAMS, "expected a textDocument that is open");
    }
    return buffer;
}

static void take_version(const kith_lsp_request *request, kith_lsp_buffer *buffer) {
    const cJSON *version = kith_lsp_member(request->params, "textDocument.version");
    buffer->version = cJSON_IsNumber(version) ? version->valueint : buffer->version;
}

void kith_lsp_did_open(kith_lsp_request *request) {
    kith_lsp_server *server = request->server;
    const cJSON *document = kith_lsp_member(request->params, "textDocument");
    const char *uri = kith_lsp_string(document, "uri");
    if (!uri || !kith_lsp_string(document, "text")) {
        kith_lsp_refuse(request, KITH_LSP_INVALID_PARAMS,
                        "expected a textDocument with uri and text");
        return;
    }
    kith_lsp_buffer *buffer = kith_lsp_buffer_of(server, uri);
    if (!buffer) {
        buffer =
            kith_lsp_buffer_create(uri, kith_lsp_local_path(server, uri), server->client.encoding);
        KITH_LSP_PUSH(&server->buffers, buffer);
    }
    (void)kith_lsp_buffer_change(buffer, document);
    take_version(request, buffer);
    tell_games(server, buffer, true);
    if (buffer->path) {
        kith_lsp_load_around(server, buffer->path);
    }
}

void kith_lsp_did_change(kith_lsp_request *request) {
    kith_lsp_buffer *buffer = open_buffer(request);
    const cJSON *changes = kith_lsp_member(request->params, "contentChanges");
    if (!buffer) {
        return;
    }
    bool good = cJSON_IsArray(changes);
    for (const cJSON *change = first_of(changes); change && good; change = change->next) {
        good = kith_lsp_buffer_change(buffer, change);
    }
    if (!good) {
        kith_lsp_refuse(request, KITH_LSP_INVALID_PARAMS,
                        "expected contentChanges, each with a text and perhaps a range");
    }
    take_version(request, buffer);
    tell_games(request->server, buffer, true);
}

/* A project may have been made around it. */
void kith_lsp_did_save(kith_lsp_request *request) {
    const kith_lsp_buffer *buffer = open_buffer(request);
    if (buffer && buffer->path) {
        kith_lsp_load_around(request->server, buffer->path);
    }
}

void kith_lsp_did_close(kith_lsp_request *request) {
    kith_lsp_buffers *buffers = &request->server->buffers;
    kith_lsp_buffer *buffer = open_buffer(request);
    for (size_t i = 0; buffer && i < buffers->count; i++) {
        if (buffers->items[i] == buffer) {
            buffers->items[i] = buffers->items[--buffers->count];
            tell_games(request->server, buffer, false);
            kith_lsp_buffer_destroy(buffer);
            return;
        }
    }
}

void kith_lsp_did_change_files(kith_lsp_request *request) {
    kith_lsp_server *server = request->server;
    for (const cJSON *at = first_of(kith_lsp_member(request->params, "changes")); at;
         at = at->next) {
        const char *path = kith_lsp_local_path(server, kith_lsp_string(at, "uri"));
        for (size_t i = 0; path && i < server->games.count; i++) {
            kith_lsp_game_touch(server->games.items[i], path);
        }
    }
}

static void each_folder(kith_lsp_server *server, const cJSON *folders,
                        void (*act)(kith_lsp_server *server, const char *folder)) {
    for (const cJSON *at = first_of(folders); at; at = at->next) {
        const char *path = kith_lsp_local_path(server, kith_lsp_string(at, "uri"));
        if (path) {
            act(server, path);
        }
    }
}

void kith_lsp_add_folders(kith_lsp_server *server, const cJSON *folders) {
    each_folder(server, folders, kith_lsp_load_below);
}

void kith_lsp_did_change_folders(kith_lsp_request *request) {
    each_folder(request->server, kith_lsp_member(request->params, "event.removed"),
                kith_lsp_unload_below);
    kith_lsp_add_folders(request->server, kith_lsp_member(request->params, "event.added"));
}
