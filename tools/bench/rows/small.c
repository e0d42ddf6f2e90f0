/* Rows on entities of a few small components. */
#include "run/row.h"

#define ENTITIES .sized = "entities", .last_state = BENCH_CHURNED, .targets = {BENCH_NO_SLOWER}
#define EACH .per = "entity", ENTITIES
#define NOTABLE .rank = BENCH_NOTABLE

/* clang-format off */
const bench_row bench_small_rows[] = {
    {"spawn", "Spawn one, 6 components", BENCH_SPAWN_SIX, bench_make_six, EACH, NOTABLE},
    {"spawn-16", "Spawn one, 16 components of 16 bytes", BENCH_SPAWN_SIXTEEN, bench_make_sixteen,
     EACH},
    {"spawn-bulk", "Spawn in bulk, 6 components", BENCH_SPAWN_BULK, bench_make_six, EACH, NOTABLE},
    {"spawn-tree", "Spawn a tree of 1 + 4", BENCH_SPAWN_TREES, bench_make_trees, .per = "tree",
     ENTITIES, NOTABLE},
    {"despawn", "Despawn in random order, 6 components", BENCH_DESPAWN, bench_make_six, EACH,
     NOTABLE, .populated = true},
    {"iterate", "Iterate two components", BENCH_ITERATE, bench_make_six, EACH, .populated = true,
     .visits = 5000000},
    {"iterate-256", "Iterate two components over 256 archetypes", BENCH_ITERATE,
     bench_make_scattered, EACH, .populated = true, .visits = 5000000},
    {"get", "Get at random, checked", BENCH_GET, bench_make_six, EACH, .populated = true,
     .visits = 300000},
    {"add-remove", "Add, then remove a component", BENCH_ADD_REMOVE, bench_make_six, EACH,
     .populated = true},
    {"relate", "Relate to 10,000 targets", BENCH_RELATE, bench_make_six, EACH, NOTABLE,
     .populated = true, .relations = true},
    {"relate-despawn", "Despawn the 10,000 targets", BENCH_DESPAWN_TARGETS, bench_make_six, EACH,
     NOTABLE, .populated = true, .relations = true},
    {"parallel", "Parallel query, compute-bound, 2 workers", BENCH_PARALLEL, bench_make_six, EACH,
     .populated = true, .threaded = true, .visits = 300000},
    {"overhead", "Memory beyond the components", BENCH_OVERHEAD, bench_make_six, .per = "entity",
     .sized = "entities", .metric = BENCH_HEAP, .targets = {BENCH_NO_SLOWER}},
    {"lookup", "Get any component of an entity", BENCH_LOOKUP, bench_make_wide, .per = "get",
     .sized = "components", .sizing = BENCH_FIXED, .sizes = {2, 6, 9, 10, 16, 48},
     .last_state = BENCH_WARM, .populated = true, .visits = 20000, .targets = {BENCH_NO_SLOWER}},
    {0}};
/* clang-format on */
