#include "commands/lsp/publish.h"

#include "commands/lsp/uri.h"
#include "commands/lsp/workspace.h"
#include "loader/source/file_names.h"

typedef struct finding {
    kith_lsp_game *game;
    const kith_diagnostic *diagnostic;
    struct finding *next;
} finding;

/* What one file has now. */
typedef struct report {
    finding *first, *last;
    const kith_lsp_buffer *buffer;
    uint64_t print;
    bool due; /* even if the print is the same */
} report;

typedef struct publishing {
    kith_lsp_server *server;
    KITH_VECTOR(report) reports; /* as the server's `published` */
} publishing;

/* What concerns no file is shown at the manifest. */
static const char *file_of(const kith_place *place) {
    return *place->file ? place->file : KITH_MANIFEST_NAME;
}

static void write_notes(kith_text *out, kith_lsp_server *server, kith_lsp_game *game,
                        const kith_diagnostic *diagnostic) {
    kith_text_add(out, ",\"relatedInformation\":[");
    for (size_t i = 0; i < diagnostic->note_count; i++) {
        const kith_note *note = &diagnostic->notes[i];
        kith_lsp_page *page = kith_lsp_page_of(server, game, file_of(&note->place));
        kith_lsp_separate(out);
        kith_text_add(out, "{\"location\":{");
        kith_lsp_write_member(out, "uri", page->uri);
        kith_lsp_write_range(out, "range", &page->text,
                             kith_lsp_span_of_place(&page->text, &note->place));
        kith_text_add_char(out, '}');
        kith_lsp_write_member(out, "message", note->message);
        kith_text_add_char(out, '}');
    }
    kith_text_add_char(out, ']');
}

void kith_lsp_write_diagnostic(kith_text *out, kith_lsp_server *server, kith_lsp_game *game,
                               const kith_diagnostic *diagnostic) {
    kith_lsp_text *text = &kith_lsp_page_of(server, game, file_of(&diagnostic->place))->text;
    kith_lsp_separate(out);
    kith_text_format(out, "{\"source\":\"kith\",\"severity\":%d",
                     diagnostic->severity == KITH_SEVERITY_ERROR ? 1 : 2);
    kith_lsp_write_range(out, "range", text, kith_lsp_span_of_place(text, &diagnostic->place));
    kith_lsp_write_member(out, "code", diagnostic->code);
    kith_lsp_write_member(out, "message",
                          diagnostic->hint ? kith_lsp_format(&server->arena, "%s\n%s",
                                                             diagnostic->message, diagnostic->hint)
                                           : diagnostic->message);
    if (diagnostic->note_count && server->client.notes) {
        write_notes(out, server, game, diagnostic);
    }
    kith_text_add_char(out, '}');
}

static uint64_t with_text(uint64_t print, const char *text) {
    return kith_mix(print + 1 + (text ? kith_hash_bytes(text, strlen(text)) : 0));
}

static uint64_t with_place(uint64_t print, const kith_place *place) {
    print = with_text(with_text(print, place->file), place->text);
    return kith_mix(kith_mix(print + ((uint64_t)place->line << 32 | place->column)) +
                    place->length);
}

static uint64_t with_diagnostic(uint64_t print, const kith_diagnostic *diagnostic) {
    print = with_text(with_text(print, diagnostic->message), diagnostic->hint);
    for (size_t i = 0; i < diagnostic->note_count; i++) {
        const kith_note *note = &diagnostic->notes[i];
        print = with_place(with_text(print, note->message), &note->place);
    }
    return with_place(print, &diagnostic->place) | 1;
}

/* Lasts until the next call. */
static report *report_of(publishing *self, const char *path) {
    kith_lsp_server *server = self->server;
    const size_t length = strlen(path);
    uint32_t number = kith_dictionary_find(&server->published, path, length);
    if (!number) {
        number = kith_dictionary_add(&kith_lsp_memory, &server->published,
                                     kith_arena_string(&server->lasting, path, length), length);
        KITH_LSP_PUSH(&server->prints, 0);
    }
    while (self->reports.count < number) {
        KITH_LSP_PUSH(&self->reports, (report){0});
    }
    return &self->reports.items[number - 1];
}

static void gather(publishing *self, kith_lsp_game *game) {
    kith_lsp_server *server = self->server;
    const char *file = NULL;
    report *into = NULL;
    const kith_diagnostic *diagnostic = NULL;
    for (size_t i = 0; (diagnostic = kith_diagnostics_at(game->diagnostics, i)); i++) {
        if (!file || strcmp(file, file_of(&diagnostic->place)) != 0) {
            file = file_of(&diagnostic->place);
            const char *path = kith_path_join(&server->arena, game->options.folder, file);
            const kith_lsp_game *owner = kith_lsp_owner_of(server, path);
            into = !owner || owner == game ? report_of(self, path) : NULL;
        }
        if (into) {
            finding *found = KITH_ARENA_NEW(&server->arena, finding, 1);
            *found = (finding){game, diagnostic, NULL};
            *(into->last ? &into->last->next : &into->first) = found;
            into->last = found;
            into->print = with_diagnostic(into->print, diagnostic);
        }
    }
}

static void send_report(kith_lsp_server *server, const char *path, const report *sent) {
    kith_text out = {.allocator = &kith_lsp_memory};
    kith_text_add_char(&out, '{');
    kith_lsp_write_member(
        &out, "uri", sent->buffer ? sent->buffer->uri : kith_lsp_uri_of_path(&server->arena, path));
    if (sent->buffer) {
        kith_text_format(&out, ",\"version\":%d", sent->buffer->version);
    }
    kith_text_add(&out, ",\"diagnostics\":[");
    for (const finding *at = sent->first; at; at = at->next) {
        kith_lsp_write_diagnostic(&out, server, at->game, at->diagnostic);
    }
    kith_text_add(&out, "]}");
    kith_lsp_notify("textDocument/publishDiagnostics", out.bytes);
    kith_text_release(&out);
}

void kith_lsp_publish(kith_lsp_server *server) {
    kith_lsp_refresh(server);
    if (!server->unpublished) {
        return;
    }
    server->unpublished = false;
    publishing self = {.server = server};
    for (size_t i = 0; i < server->games.count; i++) {
        gather(&self, server->games.items[i]);
    }
    for (size_t i = 0; i < server->buffers.count; i++) {
        kith_lsp_buffer *buffer = server->buffers.items[i];
        if (buffer->path && kith_lsp_owner_of(server, buffer->path)) {
            report *open = report_of(&self, buffer->path);
            open->buffer = buffer;
            open->print +=
                open->print ? 2 : 0; /* an editor may drop them when it closes the file */
            open->due = buffer->unpublished;
            buffer->unpublished = false;
        }
    }
    for (size_t i = 0; i < server->prints.count; i++) {
        const report now = i < self.reports.count ? self.reports.items[i] : (report){0};
        if (now.due || now.print != server->prints.items[i]) {
            server->prints.items[i] = now.print;
            send_report(server, server->published.keys.items[i].text, &now);
        }
    }
    KITH_VECTOR_RELEASE(&kith_lsp_memory, &self.reports);
    kith_lsp_forget_pages(server);
}
