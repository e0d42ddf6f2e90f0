/* Modes and clones, against what a game would do without them. The entities have as many
 * components as the median definition of a real game. */
#include "contenders/scene.h"
#include "support/scratch.h"

#include <kith/instance.h>
#include <sys/stat.h>

enum {
    OWN = 20,    /* components */
    SWITCHED = 4 /* further ones, which the mode adds */
};

static void make_project(bench_input *input, const bench_source *source, size_t size) {
    bench_make_scene(input, source, size);
    bench_scratch_path(input->folder, "modes", 0);
    mkdir(input->folder, 0700);
    FILE *file = bench_scene_create(input, "schemas", "types.yaml");
    fputs("- {component: Health, fields: {max: i32}}\n", file);
    for (int i = 0; i < OWN + SWITCHED; i++) {
        fprintf(
            file, "- {component: Part%d, fields: {%s}}\n", i,
            (const char *[]){"a: f32", "a: vec2", "a: vec3, b: i32", "a: vec4, b: vec4"}[i % 4]);
    }
    fclose(file);
    file = bench_scene_create(input, "data", "wolf.yaml");
    fputs("- id: wolf\n  components:\n", file);
    for (int i = 0; i < OWN + SWITCHED; i++) {
        fprintf(file, "%s%sPart%d: {}\n",
                i == OWN ? "  modes:\n    tame:\n      components:\n" : "",
                i < OWN ? "    " : "        ", i);
    }
    fclose(file);
}

static void populate(void *opaque) {
    bench_scene *scene = opaque;
    kith_component *switched = scene->memory = bench_allocate(SWITCHED, sizeof *switched);
    for (int i = 0; i < SWITCHED; i++) {
        char name[16];
        bench_format(name, sizeof name, "Part%d", OWN + i);
        switched[i] = kith_component_find(scene->registry, name);
    }
    bench_scene_spawn(scene, "wolf", scene->size);
}

static uint64_t count_parts(const bench_scene *scene) {
    return kith_components(scene->world, scene->entities[scene->size / 2], NULL, 0);
}

static void by_mode(const bench_scene *scene, kith_entity entity, bool on) {
    (on ? kith_mode_enter : kith_mode_leave)(scene->world, entity, "tame");
}

static void by_hand(const bench_scene *scene, kith_entity entity, bool on) {
    const kith_component *switched = scene->memory;
    for (size_t i = 0; i < SWITCHED; i++) {
        if (on) {
            kith_add(scene->world, entity, switched[i], NULL);
        } else {
            kith_remove(scene->world, entity, switched[i]);
        }
    }
}

/* Every entity on, and then off; each way in a loop of its own if the scene has a query. */
static uint64_t switch_all(const bench_scene *scene,
                           void (*change)(const bench_scene *, kith_entity, bool)) {
    uint64_t parts = 0;
    for (int on = 1; on >= 0; on--) {
        kith_rows rows = scene->query ? kith_query_begin(scene->query) : (kith_rows){0};
        const bool looping = scene->query && kith_query_next(&rows);
        for (size_t i = 0; i < scene->size; i++) {
            change(scene, scene->entities[i], on);
        }
        if (looping) {
            kith_query_end(&rows);
        }
        parts = parts * 100 + count_parts(scene);
    }
    return parts;
}

static uint64_t switch_modes(void *opaque) {
    return switch_all(opaque, by_mode);
}

static uint64_t switch_by_hand(void *opaque) {
    return switch_all(opaque, by_hand);
}

/* Both ways once, so that neither contender is timed while the system hands out pages. */
static void warm_up(void *opaque) {
    populate(opaque);
    switch_by_hand(opaque);
    switch_modes(opaque);
}

static void warm_up_in_loops(void *opaque) {
    bench_scene *scene = opaque;
    scene->query = kith_query_create(scene->world, NULL);
    warm_up(scene);
}

static void populate_goblins(void *opaque) {
    bench_scene *scene = opaque;
    bench_scene_spawn(scene, "goblin", scene->size);
}

static uint64_t become_a_few(void *opaque) {
    bench_scene *scene = opaque;
    const kith_static_id ids[] = {kith_static_id_find(scene->registry, "rock"),
                                  kith_static_id_find(scene->registry, "goblin")};
    for (size_t i = 0; i < BENCH_CALLS; i++) {
        kith_become(scene->world, scene->entities[0], ids[i % 2]);
    }
    return 0;
}

/* So that neither contender is timed while the system hands out pages. */
static void make_room(void *opaque) {
    bench_scene *scene = opaque;
    populate(scene);
    for (size_t i = 1; i < scene->size; i++) {
        kith_despawn(scene->world, scene->entities[i]);
    }
    kith_factory_reserve(scene->factory, kith_static_id_find(scene->registry, "wolf"), scene->size);
}

static uint64_t clone_all(void *opaque) {
    bench_scene *scene = opaque;
    for (size_t i = 1; i < scene->size; i++) {
        scene->entities[i] = kith_clone(scene->world, scene->entities[0]);
    }
    return count_parts(scene);
}

static uint64_t spawn_all(void *opaque) {
    bench_scene *scene = opaque;
    const kith_static_id wolf = kith_static_id_find(scene->registry, "wolf");
    for (size_t i = 1; i < scene->size; i++) {
        scene->entities[i] = kith_factory_spawn(scene->factory, wolf);
    }
    return count_parts(scene);
}

/* clang-format off */
#define AGAINST(rival, prepare, run, rivals_run) \
    .make = make_project, .per = "entity", .sized = "entities", .sizing = BENCH_SCALED, \
    .sizes = {1000, 100000}, .last_state = BENCH_WARM, .passes = 5, .tasks = (const bench_task[]){ \
        {BENCH_OWN_WORK, "kith", &bench_scene_engine, run, prepare, bench_scene_faults}, \
        {BENCH_OWN_WORK, rival, &bench_scene_engine, rivals_run, prepare, bench_scene_faults}, {0}}

const bench_row bench_modes_rows[] = {
    {"mode", "Enter and leave a mode of four components", .rank = BENCH_NOTABLE,
     AGAINST("kith/by-hand", warm_up, switch_modes, switch_by_hand),
     .targets = {BENCH_FASTER_THAN("kith/by-hand", 2)}},
    {"mode-in-loop", "The same inside a query's loop",
     AGAINST("kith/by-hand", warm_up_in_loops, switch_modes, switch_by_hand),
     .targets = {BENCH_FASTER_THAN("kith/by-hand", 2)}},
    {"clone", "Clone one at a time", .rank = BENCH_NOTABLE,
     AGAINST("kith/spawn", make_room, clone_all, spawn_all),
     .targets = {BENCH_WITHIN_OF("kith/spawn", 2)}},
    {"grow-become", "Growth: becoming, among more entities", .per = "call", .units = BENCH_CALLS,
     BENCH_SCENE_GROWTH("entities", 100000, populate_goblins, become_a_few, bench_scene_faults)},
    {0}};
/* clang-format on */
