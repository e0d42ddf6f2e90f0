/* The headline: rows on the shapes of the generated game, or of the user's project. */
#include "run/row.h"

#define WORLD .rank = BENCH_HEADLINE, .sized = "entities", .last_state = BENCH_WARM
#define LIVING WORLD, .populated = true, .steady = true

/* clang-format off */
const bench_row bench_real_rows[] = {
    {"frame", "A whole frame", BENCH_FRAME, bench_make_frames, LIVING, .passes = 9,
     .targets = {BENCH_FASTER_THAN(BENCH_BEST_PEER, 2)}},
    {"status-sparse", "A sparse component on and off", BENCH_SPARSE_STATUS, bench_make_statuses,
     LIVING, .per = "entity", .passes = 5, .targets = {BENCH_WITHIN_OF("entt", 1.25)}},
    {"status-ordinary", "An ordinary component on and off", BENCH_ORDINARY_STATUS,
     bench_make_moves, LIVING, .per = "entity", .passes = 5,
     .targets = {BENCH_FASTER_THAN("flecs", 1.5)}},
    {"get-mix", "Get at random", BENCH_GET_PRESENT, bench_make_gets, LIVING, .per = "get",
     .passes = 9, .targets = {BENCH_WITHIN_OF("entt", 1.1)}},
    {"spawn-mix", "Spawn one at a time", BENCH_SPAWN_MIX, bench_make_mix, WORLD, .per = "entity",
     .targets = {{BENCH_FASTER, 2.5, BENCH_BEST_PEER, .cold = true},
                 BENCH_FASTER_THAN(BENCH_BEST_PEER, 4), BENCH_NO_SLOWER}},
    {"stall", "The slowest 100 spawns in a row, of the whole time", BENCH_SPAWN_LAPS,
     bench_make_median, .rank = BENCH_HEADLINE, .sized = "entities", .sizing = BENCH_SCALED,
     .sizes = {1000000}, .metric = BENCH_STALL, .targets = {{.bound = BENCH_AT_MOST, .factor = 1}}},
    {"iterate-mix", "Iterate over all archetypes that match", BENCH_ITERATE_MIX, bench_make_movers,
     LIVING, .per = "entity", .passes = 25, .targets = {BENCH_WITHIN_OF("flecs", 1)}},
    {"iterate-one", "Iterate over one archetype", BENCH_ITERATE, bench_make_median_movers, LIVING,
     .per = "entity", .passes = 25, .targets = {BENCH_WITHIN_OF("arrays", 1.1)}},
    {"memory", "Memory, spare capacity included", BENCH_SPAWN_MIX, bench_make_mix,
     .rank = BENCH_HEADLINE, .per = "entity", .sized = "entities", .metric = BENCH_HELD,
     .targets = {BENCH_WITHIN_OF("flecs", 1)}},
    {"reload-base", "Reload an edit to the most extended base", BENCH_RELOAD,
     bench_make_edited_base, .rank = BENCH_HEADLINE, .sized = "instances", .sizing = BENCH_SCALED,
     .sizes = {100000}, .last_state = BENCH_WARM, .threaded = true,
     .targets = {BENCH_FASTER_THAN("kith/load", 20)}},
    {"validate", "Load and validate on one thread", BENCH_VALIDATE, bench_make_project,
     .rank = BENCH_HEADLINE, .sizing = BENCH_UNSIZED, .last_state = BENCH_WARM,
     .targets = {BENCH_WITHIN_OF("parser", 1.5)}},
    {0}};
/* clang-format on */
