#include "commands/lsp/lifecycle.h"

#include "commands/lsp/sync.h"

static const char *const encodings[] = {
    [KITH_LSP_UTF16] = "utf-16", [KITH_LSP_UTF8] = "utf-8", [KITH_LSP_UTF32] = "utf-32"};

/* The client lists them in the order that it prefers. */
static kith_lsp_encoding agree_on_encoding(const cJSON *offered) {
    for (const cJSON *at = cJSON_IsArray(offered) ? offered->child : NULL; at; at = at->next) {
        for (size_t i = 0; cJSON_IsString(at) && i < KITH_COUNT(encodings); i++) {
            if (strcmp(at->valuestring, encodings[i]) == 0) {
                return (kith_lsp_encoding)i;
            }
        }
    }
    return KITH_LSP_UTF16;
}

static kith_lsp_client read_client(const cJSON *all) {
    const cJSON *text = kith_lsp_member(all, "textDocument");
    return (kith_lsp_client){
        .encoding = agree_on_encoding(kith_lsp_member(all, "general.positionEncodings")),
        .markdown = kith_lsp_lists(kith_lsp_member(text, "hover.contentFormat"), "markdown"),
        .symbol_trees =
            cJSON_IsTrue(kith_lsp_member(text, "documentSymbol.hierarchicalDocumentSymbolSupport")),
        .versioned_edits =
            cJSON_IsTrue(kith_lsp_member(all, "workspace.workspaceEdit.documentChanges")),
        .action_literals =
            cJSON_IsObject(kith_lsp_member(text, "codeAction.codeActionLiteralSupport")),
        .prepares_rename = cJSON_IsTrue(kith_lsp_member(text, "rename.prepareSupport")),
        .notes = cJSON_IsTrue(kith_lsp_member(text, "publishDiagnostics.relatedInformation"))};
}

static void write_capabilities(kith_text *out, const kith_lsp_client *client) {
    kith_text_format(
        out,
        "{\"serverInfo\":{\"name\":\"kith\",\"version\":\"%s\"},\"capabilities\":{"
        "\"positionEncoding\":\"%s\","
        "\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":true},"
        "\"completionProvider\":{\"triggerCharacters\":[\"\\\"\",\"$\",\"<\",\"/\"]},"
        "\"hoverProvider\":true,\"definitionProvider\":true,\"referencesProvider\":true,"
        "\"documentSymbolProvider\":true,\"workspaceSymbolProvider\":true,\"colorProvider\":true,"
        "\"renameProvider\":%s,\"codeActionProvider\":%s,"
        "\"workspace\":{\"workspaceFolders\":{\"supported\":true,\"changeNotifications\":true}}}}",
        kith_version(), encodings[client->encoding],
        client->prepares_rename ? "{\"prepareProvider\":true}" : "true",
        client->action_literals ? "{\"codeActionKinds\":[\"quickfix\"]}" : "false");
}

void kith_lsp_initialize(kith_lsp_request *request) {
    kith_lsp_server *server = request->server;
    const cJSON *capabilities = kith_lsp_member(request->params, "capabilities");
    if (server->stage != KITH_LSP_STARTING) {
        kith_lsp_refuse(request, KITH_LSP_INVALID_REQUEST, "the server is initialized already");
        return;
    }
    if (!capabilities) {
        kith_lsp_refuse(request, KITH_LSP_INVALID_PARAMS, "expected the client's capabilities");
        return;
    }
    server->stage = KITH_LSP_SERVING;
    server->client = read_client(capabilities);
    write_capabilities(request->out, &server->client);

    kith_lsp_load_named(server);
    const cJSON *folders = kith_lsp_member(request->params, "workspaceFolders");
    const char *root = kith_lsp_local_path(server, kith_lsp_string(request->params, "rootUri"));
    kith_lsp_add_folders(server, folders);
    if (root && !cJSON_GetArraySize(folders)) {
        kith_lsp_load_below(server, root);
    }
}

void kith_lsp_shut_down(kith_lsp_request *request) {
    request->server->stage = KITH_LSP_SHUT_DOWN;
}

void kith_lsp_server_release(kith_lsp_server *server) {
    for (size_t i = 0; i < server->games.count; i++) {
        kith_lsp_game_destroy(server->games.items[i]);
    }
    for (size_t i = 0; i < server->buffers.count; i++) {
        kith_lsp_buffer_destroy(server->buffers.items[i]);
    }
    for (size_t i = 0; i < KITH_COUNT(server->formats); i++) {
        cJSON_Delete(server->formats[i]);
    }
    kith_lsp_forget_pages(server);
    KITH_VECTOR_RELEASE(&kith_lsp_memory, &server->games);
    KITH_VECTOR_RELEASE(&kith_lsp_memory, &server->buffers);
    KITH_VECTOR_RELEASE(&kith_lsp_memory, &server->prints);
    kith_dictionary_release(&kith_lsp_memory, &server->published);
    kith_arena_release(&server->lasting);
}
