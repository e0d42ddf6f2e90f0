/* What outlasts a battle: the registry, hot reload, the inspector, saves, and what to tell the
 * player. */
#ifndef DEMO_GAME_H
#define DEMO_GAME_H

#include "battle.h"

#include <kith/inspector.h>

typedef struct Game {
    kith_registry *registry;
    kith_reloader *reloader;
    kith_inspector *inspector; /* NULL in a build without one */
    schema_components components;
    Battle battle;
    const char *save_path;
    bool paused;
    bool failed; /* a call into a world has failed */
    char notice[160];
    bool notice_is_bad;
    float notice_seconds; /* left to show it */
} Game;

/* Data with errors is no failure: the game waits for a good save. Close the game either way, and
 * do not move it. */
bool game_open(Game *game, const char *project, const char *save_path);
void game_close(Game *game);

/* One frame: takes in edits from the files and the browser, then plays. */
void game_update(Game *game, float seconds);

void game_save(Game *game);

/* Both leave the battle as it is if they fail. */
void game_load(Game *game);
void game_restart(Game *game);

#endif
