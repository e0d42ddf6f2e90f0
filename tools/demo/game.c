#include "game.h"

#include <kith/save.h>
#include <string.h>

#define NOTICE_SECONDS 5.0F

static void announce(Game *game, bool bad, const char *subject, const char *detail) {
    char text[sizeof(game->notice)];
    snprintf(text, sizeof(text), "%s %s", subject, detail);
    /* An error may come back on every frame. */
    if (!bad || game->notice_seconds <= 0 || strcmp(text, game->notice) != 0) {
        fprintf(bad ? stderr : stdout, "%s\n", text);
        fflush(stdout);
    }
    memcpy(game->notice, text, sizeof(text));
    game->notice_is_bad = bad;
    game->notice_seconds = NOTICE_SECONDS;
}

static void on_world_error(kith_error error, void *context) {
    Game *game = context;
    game->failed = true;
    announce(game, true, "Error:", error.message);
}

static bool open_battle(Game *game, Battle *battle) {
    const kith_world_options options = {.on_error = on_world_error, .error_context = game};
    return battle_open(battle, game->registry, &game->components, &options);
}

/* The game can do without it. */
static void start_inspector(Game *game) {
    game->inspector = kith_inspector_create(game->registry, game->reloader, NULL);
    if (game->inspector) {
        printf("Inspector: %s\n", kith_inspector_link(game->inspector));
        fflush(stdout);
    } else if (KITH_INSPECTOR) {
        fprintf(stderr, "%s\n", kith_registry_error(game->registry).message);
    }
}

bool game_open(Game *game, const char *project, const char *save_path) {
    *game = (Game){.registry = kith_registry_create(NULL), .save_path = save_path};
    if (game->registry && schema_bind(game->registry, &game->components) != KITH_OK) {
        fprintf(stderr, "%s\n", kith_registry_error(game->registry).message);
        return false;
    }
    game->reloader = kith_reloader_create(game->registry, project, NULL);
    if (!game->reloader || !open_battle(game, &game->battle)) {
        fputs("out of memory\n", stderr);
        return false;
    }
    const kith_reload_report *report = kith_reloader_report(game->reloader);
    kith_diagnostics_print(report->diagnostics, stderr);
    battle_start(&game->battle);
    if (report->status == KITH_ERROR_FILE) {
        return false;
    }
    start_inspector(game);
    return true;
}

void game_close(Game *game) {
    kith_inspector_destroy(game->inspector);
    battle_close(&game->battle);
    kith_reloader_destroy(game->reloader);
    kith_registry_destroy(game->registry);
}

static void take_in_edits(Game *game) {
    const kith_reload_report *report = kith_reloader_poll(game->reloader);
    if (!report) {
        return;
    }
    kith_diagnostics_print(report->diagnostics, stderr);
    if (!report->ok) {
        return;
    }
    char detail[64];
    snprintf(detail, sizeof(detail), "%zu definition%s, %zu live entit%s", report->changed_count,
             report->changed_count == 1 ? "" : "s", report->instances_patched,
             report->instances_patched == 1 ? "y" : "ies");
    announce(game, false, "Reloaded", detail);
    if (kith_query_count(game->battle.queries.stages) == 0) {
        battle_start(&game->battle);
    }
}

void game_update(Game *game, float seconds) {
    game->notice_seconds -= seconds;
    take_in_edits(game);
    kith_inspector_poll(game->inspector);
    if (!game->paused) {
        battle_step(&game->battle, seconds);
    }
}

/* A failure has also reached on_world_error, which puts it on the screen. */
static bool succeeded(kith_status status, kith_diagnostics *problems) {
    kith_diagnostics_print(problems, stderr);
    kith_diagnostics_destroy(problems);
    return status == KITH_OK;
}

void game_save(Game *game) {
    kith_diagnostics *problems = NULL;
    const kith_status status = kith_save(game->battle.world, game->save_path,
                                         &(kith_save_options){.all_entities = true}, &problems);
    if (succeeded(status, problems)) {
        announce(game, false, "Saved", game->save_path);
    }
}

void game_load(Game *game) {
    Battle loaded;
    if (!open_battle(game, &loaded)) {
        return;
    }
    kith_diagnostics *problems = NULL;
    const kith_status status = kith_restore(
        loaded.world, game->save_path, &(kith_restore_options){.skip_missing = true}, &problems);
    if (!succeeded(status, problems)) {
        battle_close(&loaded);
        return;
    }
    battle_close(&game->battle);
    game->battle = loaded;
    announce(game, false, "Loaded", game->save_path);
}

void game_restart(Game *game) {
    Battle fresh;
    if (open_battle(game, &fresh)) {
        battle_close(&game->battle);
        game->battle = fresh;
        battle_start(&game->battle);
    }
}
