#include "commands/lsp/workspace.h"

#include "commands/lsp/uri.h"
#include "loader/internal.h"
#include "loader/source/file_names.h"
#include "loader/source/files.h"
#include "loader/source/parse.h"
#include "paths.h"
#include "project.h"

enum {
    SEARCH_DEPTH = 3
};

const char *kith_lsp_local_path(kith_lsp_server *server, const char *uri) {
    return uri ? kith_lsp_path_of_uri(&server->arena, uri, kith_file_is_separator('\\')) : NULL;
}

static kith_lsp_buffer *buffer_at(const kith_lsp_server *server, const char *path) {
    for (size_t i = 0; i < server->buffers.count; i++) {
        kith_lsp_buffer *buffer = server->buffers.items[i];
        if (strcmp(buffer->path ? buffer->path : buffer->uri, path) == 0) {
            return buffer;
        }
    }
    return NULL;
}

kith_lsp_buffer *kith_lsp_buffer_of(kith_lsp_server *server, const char *uri) {
    const char *path = kith_lsp_local_path(server, uri);
    kith_lsp_buffer *buffer = path ? buffer_at(server, path) : NULL;
    return buffer ? buffer : buffer_at(server, uri);
}

kith_lsp_game *kith_lsp_owner_of(kith_lsp_server *server, const char *path) {
    kith_lsp_game *owner = NULL;
    for (size_t i = 0; i < server->games.count; i++) {
        kith_lsp_game *game = server->games.items[i];
        if (kith_lsp_game_file(game, path) &&
            (!owner || game->project->files.count > owner->project->files.count)) {
            owner = game;
        }
    }
    return owner;
}

void kith_lsp_refresh(kith_lsp_server *server) {
    for (size_t i = 0; i < server->games.count; i++) {
        server->unpublished |= kith_lsp_game_refresh(server->games.items[i]);
    }
}

static bool has(kith_lsp_server *server, const char *folder, const char *name) {
    const char *path = kith_path_join(&server->arena, folder, name);
    return kith_file_examine(path).kind != KITH_FILE_MISSING || buffer_at(server, path);
}

static bool is_loaded(const kith_lsp_server *server, const char *folder) {
    for (size_t i = 0; i < server->games.count; i++) {
        if (strcmp(server->games.items[i]->options.folder, folder) == 0) {
            return true;
        }
    }
    return false;
}

/* Loads the folder if it is a project and reads the file, which may be NULL. Many a folder named
 * `schemas` is not Kith's, so without a manifest it must declare a type. */
static kith_lsp_game *try_folder(kith_lsp_server *server, const char *folder, const char *path) {
    const bool manifest = has(server, folder, KITH_MANIFEST_NAME);
    if (is_loaded(server, folder) || (!manifest && !has(server, folder, "schemas"))) {
        return NULL;
    }
    kith_lsp_game *game = kith_lsp_game_create(folder, (kith_names){0}, &server->buffers);
    const bool declares = game->project->schemas.list.count > 1;
    if ((!manifest && !declares) || (path && !kith_lsp_game_file(game, path))) {
        kith_lsp_game_destroy(game);
        return NULL;
    }
    KITH_LSP_PUSH(&server->games, game);
    return game;
}

/* The outermost comes first: those within it that read the same file are its mods. */
static bool try_above(kith_lsp_server *server, const char *path, size_t length) {
    while (length && path[--length] != '/') {
    }
    return length && (try_above(server, path, length) ||
                      try_folder(server, kith_arena_string(&server->arena, path, length), path));
}

void kith_lsp_load_around(kith_lsp_server *server, const char *path) {
    kith_lsp_refresh(server);
    if (!kith_lsp_owner_of(server, path)) {
        (void)try_above(server, path, strlen(path));
    }
}

typedef struct searching {
    kith_lsp_server *server;
    const char *folder;
    size_t depth;
} searching;

static void search(searching self);

static kith_status search_entry(const char *name, void *context) {
    const searching *self = context;
    const char *path = kith_path_join(&self->server->arena, self->folder, name);
    if (!kith_name_is_skipped(name) && strcmp(name, "node_modules") != 0 &&
        kith_file_examine(path).kind == KITH_FILE_FOLDER) {
        search((searching){self->server, path, self->depth + 1});
    }
    return KITH_OK;
}

static void search(searching self) {
    kith_lsp_server *server = self.server;
    const kith_lsp_game *game = try_folder(server, self.folder, NULL);
    const char *first = game ? kith_project_file_at(game->project, 0) : NULL;
    if (first && self.depth == 0) {
        (void)try_above(server, kith_path_join(&server->arena, self.folder, first),
                        strlen(self.folder));
    }
    if (!is_loaded(server, self.folder) && self.depth < SEARCH_DEPTH) {
        (void)kith_folder_list(self.folder, search_entry, &self, &(kith_file_problem){{0}});
    }
}

void kith_lsp_load_below(kith_lsp_server *server, const char *folder) {
    search((searching){server, folder, 0});
}

void kith_lsp_load_named(kith_lsp_server *server) {
    const kith_cli_call *call = server->call;
    if (!kith_cli_value(call, "project") && !kith_cli_value(call, "mod")) {
        return;
    }
    const char *absolute = kith_cli_absolute_path(&server->arena, call->project);
    /* By way of a URI, it is spelt as the client's paths are. */
    const char *folder =
        kith_lsp_local_path(server, kith_lsp_uri_of_path(&server->arena, absolute));
    kith_load_options options;
    if (folder && kith_cli_load_options(call, folder, &server->lasting, &options)) {
        const kith_names mods = {options.mods, options.mod_count};
        kith_lsp_game *game = kith_lsp_game_create(folder, mods, &server->buffers);
        KITH_LSP_PUSH(&server->games, game);
    }
}

static bool has_open_file(const kith_lsp_server *server, kith_lsp_game *game) {
    for (size_t i = 0; i < server->buffers.count; i++) {
        const char *path = server->buffers.items[i]->path;
        if (path && kith_lsp_game_file(game, path)) {
            return true;
        }
    }
    return false;
}

void kith_lsp_unload_below(kith_lsp_server *server, const char *folder) {
    for (size_t i = server->games.count; i-- > 0;) {
        kith_lsp_game *game = server->games.items[i];
        if (kith_path_within(game->options.folder, folder) && !has_open_file(server, game)) {
            kith_lsp_game_destroy(game);
            server->games.items[i] = server->games.items[--server->games.count];
            server->unpublished = true;
        }
    }
}

/* It is copied, since an update may come before the answer is written. */
static kith_lsp_text text_on_disk(kith_lsp_server *server, kith_lsp_game *game, const char *path) {
    kith_lsp_text text = {.source = "", .encoding = server->client.encoding};
    kith_project_file *file = kith_project_find_file(game->project, path);
    if (file && file->read == KITH_OK && file->size) {
        (void)kith_file_place(game->project, file, (kith_spot){0}, NULL);
        text.crlf = memchr(file->bytes, '\r', file->size) != NULL;
    }
    if (file && file->document.source) {
        text.source = kith_lsp_format(&server->arena, "%s", file->document.source);
        text.length = (uint32_t)strlen(text.source);
    }
    kith_lsp_text_index(&text, &server->arena);
    return text;
}

kith_lsp_page *kith_lsp_page_of(kith_lsp_server *server, kith_lsp_game *game, const char *path) {
    const char *absolute = kith_path_join(&server->arena, game->options.folder, path);
    const uint32_t number =
        kith_dictionary_add(&kith_lsp_memory, &server->page_paths, absolute, strlen(absolute));
    if (number > server->pages.count) {
        kith_lsp_page *page = KITH_ARENA_NEW(&server->arena, kith_lsp_page, 1);
        kith_lsp_buffer *buffer = buffer_at(server, absolute);
        *page = buffer ? (kith_lsp_page){buffer->uri, buffer->text, buffer}
                       : (kith_lsp_page){kith_lsp_uri_of_path(&server->arena, absolute),
                                         text_on_disk(server, game, path), NULL};
        KITH_LSP_PUSH(&server->pages, page);
    }
    return server->pages.items[number - 1];
}

void kith_lsp_forget_pages(kith_lsp_server *server) {
    kith_dictionary_release(&kith_lsp_memory, &server->page_paths);
    KITH_VECTOR_RELEASE(&kith_lsp_memory, &server->pages);
    kith_arena_release(&server->arena);
}
