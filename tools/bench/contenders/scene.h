/* The engine of rows that measure Kith alone: a small watched project and an empty world, made
 * afresh for every pass. Its input is bench_make_scene's. */
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include "run/row.h"

#include <kith/kith.h>
#include <kith/reload.h>

enum {
    BENCH_FEW = 10,    /* matches or instances, at any size */
    BENCH_CALLS = 1000 /* calls or loops, at any size */
};

/* The project defines `rock`, which is empty, and `goblin`, which has Health with `max` 1. It also
 * declares the tag Marked and the relations Likes, Owns and Guards, whose `radius` is an i32. */
typedef struct bench_scene {
    const bench_input *input;
    size_t size;
    kith_registry *registry;
    kith_reloader *reloader;
    kith_world *world;
    kith_factory *factory;
    kith_component health, marked, likes, owns, guards;
    kith_component watches; /* a link */
    uint64_t faults;

    /* For a row to keep between its steps. */
    kith_entity *entities; /* room for `size` + BENCH_FEW */
    kith_entity subject;
    kith_query *query;
    void *memory; /* from bench_allocate; freed with the scene */
} bench_scene;

extern const bench_engine bench_scene_engine;

void bench_make_scene(bench_input *input, const bench_source *source, size_t size);

/* Counts a fault if it is false, which fails the row. */
static inline void bench_expect(bench_scene *scene, bool condition) {
    scene->faults += !condition;
}

/* A task's `finish`: how many faults there were, an error of the world among them. */
uint64_t bench_scene_faults(void *opaque);

/* Opens a file in one of the project's folders, to write it. The caller closes it. */
FILE *bench_scene_create(const bench_input *input, const char *folder, const char *name);

/* Opens the project's one data file to replace it. The caller closes it. */
FILE *bench_scene_rewrite(const bench_scene *scene);
void bench_scene_write_goblin(const bench_scene *scene, unsigned max, bool marked);

/* Returns how many entities were patched. */
size_t bench_scene_reload(bench_scene *scene);

/* Into `entities`, from the start. */
void bench_scene_spawn(bench_scene *scene, const char *id, size_t count);

kith_query *bench_scene_query(const bench_scene *scene, kith_component component);

/* Runs a loop, and returns how many entities it met. */
size_t bench_visit(kith_query *query);

/* The members of a row that times `run` on a scene of `size` and of a tenth of it, after `prepare`.
 * `finish` ends by returning bench_scene_faults. */
#define BENCH_SCENE_GROWTH(counted, size, prepare, run, finish)                                    \
    .make = bench_make_scene, .sized = (counted), .sizing = BENCH_SCALED, .sizes = {size},         \
    .last_state = BENCH_WARM, .passes = 3, .growth = true, .targets = {BENCH_NO_GROWTH},           \
    .tasks = (const bench_task[]) {                                                                \
        {BENCH_OWN_WORK, "kith", &bench_scene_engine, run, prepare, finish},                       \
            {BENCH_OWN_WORK, BENCH_TENTH, &bench_scene_engine, run, prepare, finish}, {            \
            0                                                                                      \
        }                                                                                          \
    }

#endif
