#include "commands/lsp/game.h"

#include "loader/internal.h"
#include "loader/origins/occurrences.h"
#include "loader/source/files.h"
#include "project.h"

enum {
    SPARE_BYTES = 256 << 10,
    REREAD_MILLISECONDS = 1000
};

static kith_diagnostics *update_at_once(kith_lsp_game *game) {
    kith_diagnostics *found = kith_lsp_need(kith_diagnostics_create(game->project->allocator));
    (void)kith_project_update(game->project, NULL, found, &(kith_revision){0});
    game->installed = false;
    return found;
}

#if KITH_HOT_RELOAD

static void start_watching(kith_lsp_game *game) {
    kith_watcher_init(&game->watcher, game->project->allocator, game->project,
                      &(kith_reloader_options){0});
}

static void stop_watching(kith_lsp_game *game) {
    kith_watcher_release(&game->watcher);
}

static bool disk_is_due(kith_lsp_game *game) {
    return kith_watcher_due(&game->watcher);
}

/* The watcher would wait for a file that is half saved or empty, but a person is typing. */
static kith_diagnostics *update(kith_lsp_game *game) {
    kith_diagnostics *found = NULL;
    const kith_status status =
        kith_watcher_update(&game->watcher, false, &found, &(kith_revision){0});
    game->installed = false;
    if (found && (status != KITH_ERROR_BUSY || !game->edited)) {
        return found;
    }
    kith_diagnostics_destroy(found);
    return update_at_once(game);
}

#else

static void start_watching(kith_lsp_game *game) {
    (void)game;
}

static void stop_watching(kith_lsp_game *game) {
    (void)game;
}

/* This build has no watcher, so every file is read again when all has been quiet for a while. */
static bool disk_is_due(kith_lsp_game *game) {
    const bool due = !game->edited &&
                     kith_nanoseconds() - game->read_at > KITH_MILLISECONDS(REREAD_MILLISECONDS);
    if (due) {
        kith_project_touch_all(game->project);
    }
    return due;
}

static kith_diagnostics *update(kith_lsp_game *game) {
    game->read_at = kith_nanoseconds();
    return update_at_once(game);
}

#endif

const char *kith_lsp_game_path(const kith_lsp_game *game, kith_arena *arena, const char *absolute) {
    const char *folder = game->options.folder;
    const kith_layout *layout = &game->project->layout;
    for (size_t i = 0; i < layout->roots.count; i++) {
        const char *root = layout->roots.items[i].path;
        if (kith_path_is_absolute(root) && kith_path_within(absolute, root)) {
            return absolute;
        }
    }
    if (kith_project_has_file(game->project, absolute)) {
        return absolute;
    }
    const size_t length = strlen(folder);
    return kith_path_within(absolute, folder) ? absolute + length + (absolute[length] == '/')
                                              : kith_cli_path_between(arena, folder, absolute);
}

static const char *own_path(kith_lsp_game *game, const char *absolute) {
    kith_arena_reset(&game->scratch);
    return kith_lsp_game_path(game, &game->scratch, absolute);
}

kith_project_file *kith_lsp_game_file(kith_lsp_game *game, const char *absolute) {
    kith_project_file *file = kith_project_find_file(game->project, own_path(game, absolute));
    return file && file->read != KITH_ERROR_ABSENT ? file : NULL;
}

static void overlay(kith_lsp_game *game, const kith_lsp_buffer *buffer, const kith_text *text) {
    if (!kith_project_overlay(game->project, own_path(game, buffer->path),
                              text ? kith_text_string(text) : NULL, text ? text->length : 0)) {
        (void)kith_lsp_need(NULL);
    }
}

void kith_lsp_game_tell(kith_lsp_game *game, const kith_lsp_buffer *buffer, bool open) {
    if (buffer->path) {
        overlay(game, buffer, open ? &buffer->bytes : NULL);
        game->edited = true;
    }
}

void kith_lsp_game_touch(kith_lsp_game *game, const char *absolute) {
    game->edited |= kith_project_touch(game->project, own_path(game, absolute));
}

/* Says whether the project needs an update. */
static bool hold_mended(kith_lsp_game *game, bool mended) {
    bool any = false;
    for (size_t i = 0; game->mended != mended && i < game->buffers->count; i++) {
        kith_lsp_buffer *buffer = game->buffers->items[i];
        const kith_project_file *file =
            buffer->path ? kith_lsp_game_file(game, buffer->path) : NULL;
        if (mended && file && (file->broken || file->role == KITH_ROLE_MODS)) {
            kith_lsp_buffer_study(buffer);
        }
        if (buffer->path && buffer->broken) {
            overlay(game, buffer, mended ? &buffer->mended.text : &buffer->bytes);
            any = true;
        }
    }
    game->mended = mended;
    return any;
}

bool kith_lsp_game_refresh(kith_lsp_game *game) {
    if (!disk_is_due(game) && !game->edited) {
        return false;
    }
    (void)hold_mended(game, false);
    kith_diagnostics_destroy(game->diagnostics);
    game->diagnostics = update(game);
    kith_diagnostics_finish(game->diagnostics);
    game->edited = false;
    return true;
}

void kith_lsp_game_prepare(kith_lsp_game *game, bool mended) {
    if (hold_mended(game, mended)) {
        kith_diagnostics_destroy(update_at_once(game));
    }
    game->installed = game->installed || kith_project_install_as_is(game->project) == KITH_OK;
}

static size_t kept_bytes(const kith_registry *registry) {
    size_t bytes = registry->values.arena.bytes + registry->definitions.bytes;
    for (const kith_stored_schema *schema = registry->schemas; schema; schema = schema->older) {
        bytes += schema->arena.bytes;
    }
    return bytes;
}

static void tell_all(kith_lsp_game *game) {
    for (size_t i = 0; i < game->buffers->count; i++) {
        kith_lsp_game_tell(game, game->buffers->items[i], true);
    }
}

static void load(kith_lsp_game *game) {
    game->registry = kith_lsp_need(kith_registry_create(NULL));
    game->project = kith_lsp_need(kith_project_create(game->registry, &game->options));
    kith_project_keep_occurrences(game->project);
    start_watching(game);
    game->mended = false;
    game->edited = true;
    tell_all(game);
    (void)kith_lsp_game_refresh(game);
    /* Only now is it known which folders the project names by their absolute paths. */
    tell_all(game);
    (void)kith_lsp_game_refresh(game);
    game->fresh_bytes = kept_bytes(game->registry);
    game->edited = true; /* so that the next refresh has the diagnostics published */
}

static void unload(kith_lsp_game *game) {
    stop_watching(game);
    kith_project_destroy(game->project);
    kith_registry_destroy(game->registry);
}

void kith_lsp_game_tidy(kith_lsp_game *game, bool idle) {
    const size_t spare = game->fresh_bytes / 4 + SPARE_BYTES;
    if (kept_bytes(game->registry) > game->fresh_bytes + (idle ? spare : 2 * spare)) {
        unload(game);
        load(game);
    }
}

kith_lsp_game *kith_lsp_game_create(const char *folder, kith_names mods,
                                    const kith_lsp_buffers *buffers) {
    kith_lsp_game *game = kith_allocate_zeroed(&kith_lsp_memory, 1, sizeof *game);
    game->arena.allocator = game->scratch.allocator = &kith_lsp_memory;
    game->options = (kith_load_options){.folder = kith_lsp_format(&game->arena, "%s", folder),
                                        .mods = mods.items,
                                        .mod_count = mods.count};
    game->buffers = buffers;
    load(game);
    return game;
}

void kith_lsp_game_destroy(kith_lsp_game *game) {
    unload(game);
    kith_diagnostics_destroy(game->diagnostics);
    kith_arena_release(&game->arena);
    kith_arena_release(&game->scratch);
    kith_release(&kith_lsp_memory, game);
}
