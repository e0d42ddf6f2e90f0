#include "rows.h"

#define ENTITIES .per = "entity", .sized = "entities", .last_state = BENCH_CHURNED
#define PLAIN                                                                                      \
    .sized = "definitions", .sizing = BENCH_SCALED, .sizes = {10000}, .last_state = BENCH_WARM
#define PROJECT .sizing = BENCH_UNSIZED, .last_state = BENCH_WARM
#define GROWTH(one, many, size)                                                                    \
    .per = (one), .sized = (many), .sizing = BENCH_SCALED, .sizes = {size}, .growth = true,        \
    .targets = {WITHIN(1.5, BENCH_TENTH)}

/* clang-format off */
#define FASTER(times, name) {.bound = BENCH_FASTER, .factor = (times), .rival = (name)}
#define WITHIN(times, name) {.bound = BENCH_WITHIN, .factor = (times), .rival = (name)}
#define AT_MOST(figure) {.bound = BENCH_AT_MOST, .factor = (figure)}

const bench_row bench_rows[] = {
    {"spawn", "Spawn one, 6 components", BENCH_SPAWN_SIX, bench_make_six, ENTITIES,
     .targets = {FASTER(4, "entt"), FASTER(9, "flecs/prefab")}},
    {"spawn-16", "Spawn one, 16 components of 16 bytes", BENCH_SPAWN_SIXTEEN, bench_make_sixteen,
     ENTITIES, .targets = {FASTER(5, "entt"), FASTER(8, "flecs/prefab")}},
    {"spawn-mix", "Spawn a random mix of a game's definitions", BENCH_SPAWN_MIX, bench_make_mix,
     ENTITIES, .targets = {FASTER(3, BENCH_BEST_PEER)}},
    {"spawn-bulk", "Spawn in bulk", BENCH_SPAWN_BULK, bench_make_six, ENTITIES,
     .targets = {WITHIN(1.3, "arrays")}},
    {"spawn-tree", "Spawn a tree of 1 + 4", BENCH_SPAWN_TREES, bench_make_trees, .per = "tree",
     .sized = "entities", .last_state = BENCH_CHURNED, .targets = {FASTER(8, "flecs/prefab")}},
    {"despawn", "Despawn in random order", BENCH_DESPAWN, bench_make_six, ENTITIES,
     .populated = true, .targets = {FASTER(1.5, "flecs"), FASTER(5, "entt")}},
    {"iterate", "Iterate two components", BENCH_ITERATE, bench_make_six, ENTITIES,
     .populated = true, .visits = 5000000, .targets = {WITHIN(1.1, "arrays")}},
    {"iterate-256", "Iterate two components over 256 archetypes", BENCH_ITERATE,
     bench_make_scattered, ENTITIES, .populated = true, .visits = 5000000,
     .targets = {WITHIN(1.1, "arrays")}},
    {"get", "Get at random, checked", BENCH_GET, bench_make_six, ENTITIES, .populated = true,
     .visits = 300000,
     .targets = {{BENCH_FASTER, 1.25, "flecs", 0, 1000000}, {BENCH_FASTER, 1.25, "entt", 0, 1000000},
                 {BENCH_FASTER, 2, "flecs", 1000000, 0}, {BENCH_FASTER, 2, "entt", 1000000, 0}}},
    {"add-remove", "Add, then remove a component", BENCH_ADD_REMOVE, bench_make_six, ENTITIES,
     .populated = true, .targets = {FASTER(3, "flecs"), WITHIN(1.75, "entt")}},
    {"relate", "Relate to 10,000 targets", BENCH_RELATE, bench_make_six, ENTITIES,
     .populated = true, .relations = true, .targets = {FASTER(15, "flecs")}},
    {"relate-despawn", "Despawn the 10,000 targets", BENCH_DESPAWN_TARGETS, bench_make_six,
     ENTITIES, .populated = true, .relations = true, .targets = {FASTER(15, "flecs")}},
    {"parallel", "Parallel query, compute-bound, 2 workers", BENCH_PARALLEL, bench_make_six,
     ENTITIES, .populated = true, .visits = 50000, .targets = {FASTER(1.7, "kith/one")}},
    {"overhead", "Memory beyond the components", BENCH_OVERHEAD, bench_make_six, .per = "entity",
     .sized = "entities", .metric = BENCH_HEAP, .targets = {AT_MOST(20)}},
    {"lookup", "Get any component, either side of 10", BENCH_LOOKUP, bench_make_wide, .per = "get",
     .sized = "components", .sizing = BENCH_FIXED, .sizes = {2, 6, 9, 10, 16, 48},
     .last_state = BENCH_WARM, .populated = true, .visits = 20000},

    {"load-json", "Load definitions of 6 components, JSON", BENCH_LOAD_PLAIN_JSON,
     bench_make_plain_json, PLAIN, .targets = {WITHIN(2, "parser")}},
    {"load-yaml", "Load definitions of 6 components, YAML", BENCH_LOAD, bench_make_plain_yaml,
     PLAIN, .targets = {WITHIN(2, "parser")}},
    {"load-pack", "Load definitions of 6 components, pack", BENCH_PACK_PLAIN, bench_make_plain_pack,
     PLAIN, .targets = {FASTER(15, "flecs/json")}},
    {"game-load", "Load a game", BENCH_LOAD, bench_make_project, PROJECT,
     .targets = {WITHIN(2, "parser")}},
    {"game-json", "Load the generated game, JSON", BENCH_LOAD, bench_make_game_json, PROJECT,
     .targets = {WITHIN(2, "parser")}},
    {"game-pack", "Load a game's pack", BENCH_PACK, bench_make_project_pack, PROJECT},
    {"game-peak", "Peak memory of loading a game", BENCH_LOAD_ALONE, bench_make_project,
     .sizing = BENCH_UNSIZED, .metric = BENCH_PEAK, .targets = {AT_MOST(250)}},
    {"reload", "Reload an edit that reaches 1% of the generated game", BENCH_RELOAD,
     bench_make_edited_game, .sized = "instances", .sizing = BENCH_SCALED, .sizes = {100000},
     .last_state = BENCH_WARM, .targets = {FASTER(30, "kith/load")}},
    {"reload-field", "Reload one field of every instance", BENCH_RELOAD_INSTANCES,
     bench_make_edited_one, .sized = "entities", .last_state = BENCH_WARM},

    {"grow-definitions", "Growth: load more definitions", BENCH_GROW_DEFINITIONS,
     bench_make_definitions, GROWTH("definition", "definitions", 20000)},
    {"grow-files", "Growth: load more files", BENCH_GROW_DEFINITIONS, bench_make_files,
     GROWTH("file", "files", 10000)},
    {"grow-fields", "Growth: load a component of more fields", BENCH_GROW_FIELDS, bench_make_fields,
     GROWTH("field", "fields", 10000)},
    {"grow-children", "Growth: load and spawn a tree of more children", BENCH_GROW_CHILDREN,
     bench_make_children, GROWTH("child", "children", 30000)},
    {"grow-archetypes", "Growth: spawn into and iterate more archetypes", BENCH_GROW_WORLD,
     bench_make_archetypes, GROWTH("archetype", "archetypes", 20000)},
    {"grow-entities", "Growth: spawn and iterate more entities", BENCH_GROW_WORLD, bench_make_six,
     GROWTH("entity", "entities", 1000000)},
    {"grow-save", "Growth: save and restore more entities", BENCH_GROW_SAVE, bench_make_six,
     GROWTH("entity", "entities", 1000000)},
};
/* clang-format on */

const size_t bench_row_count = BENCH_COUNT(bench_rows);

const char *const bench_state_names[BENCH_STATES] = {"cold", "warm", "churned"};

size_t bench_find_tasks(const bench_row *row, const bench_task *tasks[BENCH_MOST_CONTENDERS]) {
    static const bench_task *const lists[] = {
        bench_kith_world_tasks, bench_kith_project_tasks, bench_kith_save_tasks,
        bench_arrays_tasks,     bench_parser_tasks,
#ifdef BENCH_ENTT
        bench_entt_tasks,
#endif
#ifdef BENCH_FLECS
        bench_flecs_tasks,      bench_flecs_json_tasks,
#endif
    };
    size_t count = 0;
    for (size_t list = 0; list < BENCH_COUNT(lists); list++) {
        for (const bench_task *task = lists[list]; task->work != BENCH_NO_WORK; task++) {
            if (task->work == row->work && count < BENCH_MOST_CONTENDERS) {
                tasks[count++] = task;
            }
        }
    }
    return count;
}
