/* Whether spawning, and asking a query, cost the same in a world ten times as full. */
#include "contenders/scene.h"

static void reserve_goblins(void *opaque) {
    bench_scene *scene = opaque;
    kith_factory_reserve(scene->factory, kith_static_id_find(scene->registry, "goblin"),
                         scene->size);
}

static uint64_t spawn_singly(void *opaque) {
    const bench_scene *scene = opaque;
    const kith_static_id goblin = kith_static_id_find(scene->registry, "goblin");
    for (size_t i = 0; i < scene->size; i++) {
        kith_factory_spawn(scene->factory, goblin);
    }
    return 0;
}

static uint64_t expect_all_goblins(void *opaque) {
    bench_scene *scene = opaque;
    bench_expect(scene, bench_visit(bench_scene_query(scene, scene->health)) == scene->size);
    return bench_scene_faults(scene);
}

static void query_goblins(void *opaque) {
    bench_scene *scene = opaque;
    bench_scene_spawn(scene, "goblin", scene->size);
    scene->query = bench_scene_query(scene, scene->health);
}

static bool count_is(const bench_scene *scene, size_t left) {
    return kith_query_count(scene->query) == left;
}

static bool first_is_alive(const bench_scene *scene, size_t left) {
    return kith_alive(scene->world, kith_query_first(scene->query)) == (left > 0);
}

/* Despawns every match from inside the loop, with a question before each. */
static uint64_t despawn_asking(bench_scene *scene, bool (*ask)(const bench_scene *, size_t left)) {
    size_t left = scene->size;
    for (kith_rows rows = kith_query_begin(scene->query); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            bench_expect(scene, ask(scene, left--));
            kith_despawn(scene->world, rows.entities[i]);
        }
    }
    return left;
}

static uint64_t despawn_counting(void *opaque) {
    return despawn_asking(opaque, count_is);
}

static uint64_t despawn_finding_first(void *opaque) {
    return despawn_asking(opaque, first_is_alive);
}

static uint64_t expect_empty(void *opaque) {
    const bench_scene *scene = opaque;
    return kith_world_measure(scene->world).entities + bench_scene_faults(opaque);
}

static void hide_goblins(void *opaque) {
    bench_scene *scene = opaque;
    bench_scene_spawn(scene, "rock", scene->size);
    bench_scene_spawn(scene, "goblin", BENCH_FEW);
    scene->query = kith_query_create(scene->world, &(kith_query_options){.instance_of = "goblin"});
    bench_visit(scene->query);
}

static void hide_admirers(void *opaque) {
    bench_scene *scene = opaque;
    bench_scene_spawn(scene, "rock", scene->size + BENCH_FEW);
    for (size_t i = 0; i < BENCH_FEW; i++) {
        kith_relate(scene->world, scene->entities[scene->size + i], scene->likes,
                    scene->entities[i], NULL);
    }
    scene->query = bench_scene_query(scene, scene->likes);
    bench_visit(scene->query);
}

static uint64_t find_the_few(void *opaque) {
    bench_scene *scene = opaque;
    for (size_t i = 0; i < BENCH_CALLS; i++) {
        bench_expect(scene, bench_visit(scene->query) == BENCH_FEW);
    }
    return 0;
}

/* clang-format off */
const bench_row bench_queries_rows[] = {
    {"grow-spawn", "Growth: more single spawns", .per = "entity",
     BENCH_SCENE_GROWTH("entities", 10000, reserve_goblins, spawn_singly, expect_all_goblins)},
    {"grow-count", "Growth: count in a loop that despawns more", .per = "entity",
     BENCH_SCENE_GROWTH("entities", 5000, query_goblins, despawn_counting, expect_empty)},
    {"grow-first", "Growth: find the first in a loop that despawns more", .per = "entity",
     BENCH_SCENE_GROWTH("entities", 5000, query_goblins, despawn_finding_first, expect_empty)},
    {"grow-by-definition", "Growth: find 10 instances among more entities", .per = "loop",
     .units = BENCH_CALLS,
     BENCH_SCENE_GROWTH("entities", 10000, hide_goblins, find_the_few, bench_scene_faults)},
    {"grow-by-relation", "Growth: find 10 with a relation among more entities", .per = "loop",
     .units = BENCH_CALLS,
     BENCH_SCENE_GROWTH("entities", 10000, hide_admirers, find_the_few, bench_scene_faults)},
    {0}};
/* clang-format on */
