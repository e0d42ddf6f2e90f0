/* Rows that load and reload projects, which Kith parses on several threads. */
#include "run/row.h"

#define LOADED .last_state = BENCH_WARM, .threaded = true, .targets = {BENCH_NO_SLOWER}
#define PLAIN .sized = "definitions", .sizing = BENCH_SCALED, .sizes = {10000}, LOADED
#define PROJECT .sizing = BENCH_UNSIZED, LOADED

/* clang-format off */
const bench_row bench_projects_rows[] = {
    {"load-json", "Load definitions of 6 components, JSON", BENCH_LOAD_PLAIN_JSON,
     bench_make_plain_json, PLAIN},
    {"load-yaml", "Load definitions of 6 components, YAML", BENCH_LOAD, bench_make_plain_yaml,
     PLAIN},
    {"load-pack", "Load definitions of 6 components, pack", BENCH_PACK_PLAIN, bench_make_plain_pack,
     PLAIN},
    {"game-load", "Load a game", BENCH_LOAD, bench_make_project, PROJECT, .rank = BENCH_NOTABLE},
    {"game-json", "Load the generated game, JSON", BENCH_LOAD, bench_make_game_json, PROJECT},
    {"game-pack", "Load a game's pack", BENCH_PACK, bench_make_project_pack, PROJECT,
     .rank = BENCH_NOTABLE},
    {"game-peak", "Peak memory of loading a game", BENCH_LOAD_ALONE, bench_make_project,
     .sizing = BENCH_UNSIZED, .metric = BENCH_PEAK, .targets = {BENCH_NO_SLOWER}},
    {"reload", "Reload an edit that reaches 1% of the generated game", BENCH_RELOAD,
     bench_make_edited_game, .sized = "instances", .sizing = BENCH_SCALED, .sizes = {100000},
     LOADED},
    {"reload-field", "Reload one field of every instance", BENCH_RELOAD_INSTANCES,
     bench_make_edited_one, .sized = "entities", LOADED},
    {0}};
/* clang-format on */
