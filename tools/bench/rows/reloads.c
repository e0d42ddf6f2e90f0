/* Whether a reload costs only what it changes, with ten times the archetypes, children or worlds.
 */
#include "contenders/scene.h"

#if KITH_HOT_RELOAD
enum {
    QUERIES = 200
};

static void visit_queries(bench_scene *scene) {
    kith_query **queries = scene->memory;
    for (size_t i = 0; i < QUERIES; i++) {
        bench_expect(scene, bench_visit(queries[i]) == 1);
    }
}

/* An archetype for each number, with a tag for each of its bits. They are left empty, as a reload
 * may look at every entity once. */
static void make_archetypes(bench_scene *scene) {
    kith_component tags[32];
    size_t bits = 0;
    for (; (size_t)1 << bits < scene->size; bits++) {
        char name[32];
        bench_format(name, sizeof name, "Bit%zu", bits);
        tags[bits] = kith_bind(scene->registry, &(kith_binding){.name = name});
    }
    for (size_t number = 0; number < scene->size; number++) {
        const kith_entity entity = kith_spawn(scene->world);
        for (size_t bit = 0; bit < bits; bit++) {
            if (number >> bit & 1) {
                kith_add(scene->world, entity, tags[bit], NULL);
            }
        }
        kith_despawn(scene->world, entity);
    }
    bench_expect(scene, kith_world_measure(scene->world).archetypes >= scene->size);
}

static void edit_among_archetypes(void *opaque) {
    bench_scene *scene = opaque;
    make_archetypes(scene);
    bench_scene_spawn(scene, "goblin", 1);
    kith_query **queries = scene->memory = bench_allocate(QUERIES, sizeof(kith_query *));
    for (size_t i = 0; i < QUERIES; i++) {
        queries[i] = bench_scene_query(scene, scene->health);
    }
    visit_queries(scene);
    bench_scene_write_goblin(scene, 2, false);
}

static uint64_t reload_and_query(void *opaque) {
    bench_scene *scene = opaque;
    bench_expect(scene, bench_scene_reload(scene) == 1);
    visit_queries(scene);
    return 0;
}

/* Unless the radius is 0, the fort has a Guards pair with each child. */
static void write_fort(const bench_scene *scene, const char *child, int radius) {
    FILE *file = bench_scene_rewrite(scene);
    fputs("- id: fort\n  children:\n", file);
    for (size_t i = 0; i < scene->size; i++) {
        fprintf(file, "    %s_%zu: {}\n", child, i);
    }
    if (radius != 0) {
        fputs("  relations:\n    Guards:\n", file);
        for (size_t i = 0; i < scene->size; i++) {
            fprintf(file, "      %s_%zu: {radius: %d}\n", child, i, radius);
        }
    }
    fclose(file);
}

static void build_forts(bench_scene *scene, int radius) {
    write_fort(scene, "wall", radius);
    bench_scene_reload(scene);
    bench_scene_spawn(scene, "fort", BENCH_FEW);
}

static void edit_children(void *opaque) {
    build_forts(opaque, 0);
    write_fort(opaque, "gate", 0);
}

static void edit_relations(void *opaque) {
    build_forts(opaque, 1);
    write_fort(opaque, "wall", 2);
}

static uint64_t reload_forts(void *opaque) {
    bench_expect(opaque, bench_scene_reload(opaque) >= BENCH_FEW);
    return 0;
}

static uint64_t expect_forts(bench_scene *scene, const char *child, int radius) {
    char name[32];
    bench_format(name, sizeof name, "%s_%zu", child, scene->size - 1);
    bench_expect(scene, kith_world_measure(scene->world).entities == BENCH_FEW * (scene->size + 1));
    for (size_t i = 0; i < BENCH_FEW; i++) {
        const kith_entity last = kith_child(scene->world, scene->entities[i], name);
        const int32_t *found =
            kith_relation_data(scene->world, scene->entities[i], scene->guards, last);
        bench_expect(scene, kith_alive(scene->world, last) && (found ? *found : 0) == radius);
    }
    return bench_scene_faults(scene);
}

static uint64_t expect_gates(void *opaque) {
    return expect_forts(opaque, "gate", 0);
}

static uint64_t expect_wider_guards(void *opaque) {
    return expect_forts(opaque, "wall", 2);
}

/* The goblins are marked before their definition is, so the reloader keeps a note of each. */
static void edit_for_worlds(void *opaque) {
    bench_scene *scene = opaque;
    kith_world **worlds = scene->memory = bench_allocate(scene->size, sizeof(kith_world *));
    const kith_static_id goblin = kith_static_id_find(scene->registry, "goblin");
    for (size_t i = 0; i < scene->size; i++) {
        worlds[i] = kith_world_create(scene->registry, NULL);
        kith_factory *factory = kith_factory_create(worlds[i]);
        for (size_t spawned = 0; spawned < BENCH_FEW; spawned++) {
            const kith_entity entity = kith_factory_spawn(factory, goblin);
            bench_expect(scene, kith_add(worlds[i], entity, scene->marked, NULL) == KITH_OK);
        }
    }
    bench_scene_write_goblin(scene, 1, true);
    bench_scene_reload(scene);
    bench_scene_write_goblin(scene, 2, true);
}

static uint64_t reload_worlds(void *opaque) {
    bench_scene *scene = opaque;
    bench_expect(scene, bench_scene_reload(scene) == BENCH_FEW * scene->size);
    return 0;
}

static uint64_t destroy_worlds(void *opaque) {
    bench_scene *scene = opaque;
    kith_world **worlds = scene->memory;
    for (size_t i = scene->size; i-- > 0;) {
        kith_world_destroy(worlds[i]);
    }
    return bench_scene_faults(scene);
}
#endif

/* clang-format off */
const bench_row bench_reloads_rows[] = {
#if KITH_HOT_RELOAD
    {"grow-reload-archetypes", "Growth: reload, then 200 queries, among more archetypes",
     .per = "reload", .units = 1,
     BENCH_SCENE_GROWTH("archetypes", 4000, edit_among_archetypes, reload_and_query,
                        bench_scene_faults)},
    {"grow-reload-children", "Growth: reload more replaced children", .per = "child",
     BENCH_SCENE_GROWTH("children", 1500, edit_children, reload_forts, expect_gates)},
    {"grow-reload-relations", "Growth: reload more edited relations", .per = "child",
     BENCH_SCENE_GROWTH("children", 3000, edit_relations, reload_forts, expect_wider_guards)},
    {"grow-reload-worlds", "Growth: reload one value in more worlds", .per = "world",
     BENCH_SCENE_GROWTH("worlds", 2000, edit_for_worlds, reload_worlds, destroy_worlds)},
#endif
    {0}};
/* clang-format on */
