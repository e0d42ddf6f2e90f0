/* kith lsp: the language server's loop. */
#include "base/os/input.h"
#include "base/os/thread.h"
#include "commands.h"
#include "commands/lsp/lifecycle.h"
#include "commands/lsp/methods.h"
#include "commands/lsp/publish.h"

enum {
    POLL_MILLISECONDS = 50,  /* between looks at the disk */
    IDLE_MILLISECONDS = 2000 /* without input, before work that nobody waits for */
};

static void catch_up(kith_lsp_server *server, bool idle) {
    if (server->stage == KITH_LSP_SERVING) {
        kith_lsp_publish(server);
        for (size_t i = 0; i < server->games.count; i++) {
            kith_lsp_game_tidy(server->games.items[i], idle);
        }
    }
}

/* All that has arrived is taken in first, so that a burst of changes is checked once. */
static void serve(kith_lsp_server *server, kith_lsp_inbox *inbox) {
    static kith_stdin input;
    uint64_t heard_at = kith_nanoseconds();
    for (uint32_t wait = 0; !server->exits;) {
        const kith_input_result result = kith_input_read(&input, wait);
        if (result == KITH_INPUT_ENDED) {
            return;
        }
        wait = result == KITH_INPUT_QUIET ? POLL_MILLISECONDS : 0;
        if (result == KITH_INPUT_QUIET) {
            catch_up(server, kith_nanoseconds() - heard_at > KITH_MILLISECONDS(IDLE_MILLISECONDS));
            continue;
        }
        heard_at = kith_nanoseconds();
        kith_text_add_bytes(&inbox->bytes, input.bytes, input.size);
        for (cJSON *message; !server->exits && (message = kith_lsp_receive(inbox));) {
            kith_lsp_handle(server, message);
            cJSON_Delete(message);
        }
    }
}

static kith_cli_exit run(kith_cli_call *call) {
    kith_lsp_server server = {.call = call,
                              .lasting = {.allocator = &kith_lsp_memory},
                              .arena = {.allocator = &kith_lsp_memory}};
    kith_lsp_inbox inbox = {.bytes = {.allocator = &kith_lsp_memory}};
    serve(&server, &inbox);
    kith_text_release(&inbox.bytes);
    kith_lsp_server_release(&server);
    /* The protocol wants status 1 unless the client has asked for a shutdown. */
    return server.stage == KITH_LSP_SHUT_DOWN ? KITH_CLI_OK : KITH_CLI_BAD_DATA;
}

static const kith_cli_option options[] = {
    {.name = "stdio", .help = "changes nothing; some editors pass it"},
};

const kith_cli_command kith_cli_lsp_command = {
    .name = "lsp",
    .usage = "",
    .summary = "Serve an editor, by the Language Server Protocol",
    .details = "An editor starts it, and talks to it on standard input and output.\n"
               "It finds the projects in the editor's workspace by itself.\n",
    KITH_CLI_OPTIONS(options),
    .run = run,
};
