/* Whether a call on one entity costs the same with ten times the pairs, links or children. */
#include "contenders/scene.h"

typedef char child_name[32];

/* The hub and every rock like each other. Last of all, it and the first rock own each other. */
static void make_hub(void *opaque) {
    bench_scene *scene = opaque;
    const kith_entity hub = scene->subject = kith_spawn(scene->world);
    bench_scene_spawn(scene, "rock", scene->size);
    for (size_t i = 0; i < scene->size; i++) {
        kith_relate(scene->world, hub, scene->likes, scene->entities[i], NULL);
        kith_relate(scene->world, scene->entities[i], scene->likes, hub, NULL);
    }
    kith_relate(scene->world, hub, scene->owns, scene->entities[0], NULL);
    kith_relate(scene->world, scene->entities[0], scene->owns, hub, NULL);
}

static uint64_t ask_target(void *opaque) {
    bench_scene *scene = opaque;
    for (size_t i = 0; i < BENCH_CALLS; i++) {
        const kith_entity owned = kith_target(scene->world, scene->subject, scene->owns);
        bench_expect(scene, kith_entity_equal(owned, scene->entities[0]));
        bench_expect(scene, kith_has(scene->world, scene->subject, scene->owns));
        bench_expect(scene, !kith_has(scene->world, scene->subject, scene->watches));
    }
    return 0;
}

static uint64_t ask_source(void *opaque) {
    bench_scene *scene = opaque;
    for (size_t i = 0; i < BENCH_CALLS; i++) {
        const kith_entity owner = kith_source(scene->world, scene->owns, scene->subject);
        bench_expect(scene, kith_entity_equal(owner, scene->entities[0]));
    }
    return 0;
}

static uint64_t remove_and_relate(void *opaque) {
    const bench_scene *scene = opaque;
    for (size_t i = 0; i < BENCH_CALLS; i++) {
        kith_remove(scene->world, scene->subject, scene->owns);
        kith_relate(scene->world, scene->subject, scene->owns, scene->entities[0], NULL);
    }
    return 0;
}

static uint64_t expect_likes_kept(void *opaque) {
    bench_scene *scene = opaque;
    bench_expect(scene,
                 kith_targets(scene->world, scene->subject, scene->likes, NULL, 0) == scene->size);
    return bench_scene_faults(scene);
}

static void link_objects(void *opaque) {
    bench_scene *scene = opaque;
    char *objects = scene->memory = bench_allocate(scene->size, 1);
    scene->subject = kith_spawn(scene->world);
    for (size_t i = 0; i < scene->size; i++) {
        kith_link(scene->world, scene->subject, scene->watches, objects + i);
    }
}

static uint64_t ask_object(void *opaque) {
    bench_scene *scene = opaque;
    for (size_t i = 0; i < BENCH_CALLS; i++) {
        bench_expect(scene, kith_linked_object(scene->world, scene->subject, scene->watches) ==
                                scene->memory);
    }
    return 0;
}

static void name_children(void *opaque) {
    bench_scene *scene = opaque;
    child_name *names = scene->memory = bench_allocate(scene->size, sizeof *names);
    scene->subject = kith_spawn(scene->world);
    bench_scene_spawn(scene, "rock", scene->size);
    for (size_t i = 0; i < scene->size; i++) {
        bench_format(names[i], sizeof names[i], "child_%06zu", i);
        kith_set_child_name(scene->world, scene->entities[i], names[i]);
        kith_reparent(scene->world, scene->entities[i], scene->subject);
    }
}

static uint64_t ask_children(void *opaque) {
    bench_scene *scene = opaque;
    child_name *names = scene->memory;
    for (size_t i = 0; i < BENCH_CALLS; i++) {
        size_t wanted = i * scene->size / BENCH_CALLS;
        const kith_entity child = kith_child(scene->world, scene->subject, names[wanted]);
        bench_expect(scene, kith_entity_equal(child, scene->entities[wanted]));
    }
    return 0;
}

/* clang-format off */
const bench_row bench_hubs_rows[] = {
    {"grow-hub-target", "Growth: has and target, beside more other pairs", .per = "call",
     .units = 3 * BENCH_CALLS,
     BENCH_SCENE_GROWTH("pairs", 5000, make_hub, ask_target, bench_scene_faults)},
    {"grow-hub-source", "Growth: a source, beside more other pairs", .per = "call",
     .units = BENCH_CALLS,
     BENCH_SCENE_GROWTH("pairs", 5000, make_hub, ask_source, bench_scene_faults)},
    {"grow-hub-remove", "Growth: remove and relate, beside more other pairs", .per = "call",
     .units = 2 * BENCH_CALLS,
     BENCH_SCENE_GROWTH("pairs", 5000, make_hub, remove_and_relate, expect_likes_kept)},
    {"grow-hub-object", "Growth: the first of more linked objects", .per = "call",
     .units = BENCH_CALLS,
     BENCH_SCENE_GROWTH("objects", 5000, link_objects, ask_object, bench_scene_faults)},
    {"grow-child-name", "Growth: a child by name, among more", .per = "call", .units = BENCH_CALLS,
     BENCH_SCENE_GROWTH("children", 5000, name_children, ask_children, bench_scene_faults)},
    {0}};
/* clang-format on */
