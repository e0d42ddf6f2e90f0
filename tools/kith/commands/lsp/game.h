/* One project that stays loaded, with the open buffers in place of their files. */
#ifndef KITH_CLI_LSP_GAME_H
#define KITH_CLI_LSP_GAME_H

#include "commands/lsp/buffer.h"
#include "loader/model/file.h"
#include "loader/model/path.h"
#include "reload/watch/watcher.h"

typedef struct kith_lsp_game {
    kith_load_options options; /* with an absolute folder */
    const kith_lsp_buffers *buffers;
    kith_registry *registry;
    kith_project *project;
    kith_watcher watcher;
    kith_diagnostics *diagnostics; /* of the text as it was typed */
    bool edited;                   /* since the last update */
    bool mended;                   /* the project holds broken buffers as they were mended */
    bool installed;
    size_t fresh_bytes; /* that the registry held after the first load */
    uint64_t read_at;
    kith_arena arena, scratch;
} kith_lsp_game;

/* Loads it. The mods and the buffers must outlast it. */
kith_lsp_game *kith_lsp_game_create(const char *folder, kith_names mods,
                                    const kith_lsp_buffers *buffers);
void kith_lsp_game_destroy(kith_lsp_game *game);

/* From an absolute path to the project's. */
const char *kith_lsp_game_path(const kith_lsp_game *game, kith_arena *arena, const char *absolute);

/* NULL unless the project reads that absolute path. Lasts until the next update. */
kith_project_file *kith_lsp_game_file(kith_lsp_game *game, const char *absolute);

/* Say that a buffer was opened, changed or closed, and that a file has changed on disk. */
void kith_lsp_game_tell(kith_lsp_game *game, const kith_lsp_buffer *buffer, bool open);
void kith_lsp_game_touch(kith_lsp_game *game, const char *absolute);

/* Takes in the changes to buffers and on disk. True if there are fresh diagnostics. */
bool kith_lsp_game_refresh(kith_lsp_game *game);

/* After a refresh: has the project hold broken buffers mended, or as typed, and installs it. */
void kith_lsp_game_prepare(kith_lsp_game *game, bool mended);

/* A registry keeps every value that was ever typed, so this loads the project into a new one once
 * those have piled up. It does so sooner if there is time. */
void kith_lsp_game_tidy(kith_lsp_game *game, bool idle);

#endif
