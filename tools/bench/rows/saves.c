/* Whether saving and restoring cost the same for each of ten times as many entities. */
#include "contenders/scene.h"

static void spawn_goblins(void *opaque) {
    bench_scene *scene = opaque;
    bench_scene_spawn(scene, "goblin", scene->size);
}

static kith_buffer save_all(bench_scene *scene) {
    kith_buffer save = {0};
    const kith_save_options options = {.all_entities = true};
    bench_expect(scene, kith_save_memory(scene->world, &save, &options, NULL) == KITH_OK);
    return save;
}

static uint64_t save_and_restore(void *opaque) {
    bench_scene *scene = opaque;
    kith_buffer save = save_all(scene);
    bench_expect(scene,
                 kith_restore_memory(scene->world, save.bytes, save.size, NULL, NULL) == KITH_OK);
    kith_buffer_release(&save);
    return 0;
}

static uint64_t expect_doubled(void *opaque) {
    bench_scene *scene = opaque;
    bench_expect(scene, bench_visit(bench_scene_query(scene, scene->health)) == 2 * scene->size);
    return bench_scene_faults(scene);
}

#if KITH_HOT_RELOAD
static void replace_definitions(bench_scene *scene, const char *stem, size_t count) {
    FILE *file = bench_scene_rewrite(scene);
    for (size_t i = 0; i < count; i++) {
        fprintf(file, "- id: %s%05zu\n", stem, i);
    }
    fclose(file);
    bench_scene_reload(scene);
}

/* Saves one instance of each definition, and one bare entity. Then four times as many other
 * definitions take their place. */
static void save_then_forget(void *opaque) {
    bench_scene *scene = opaque;
    replace_definitions(scene, "old", scene->size);
    for (size_t i = 0; i < scene->size; i++) {
        kith_factory_spawn(scene->factory, kith_static_id_at(scene->registry, i));
    }
    kith_spawn(scene->world);
    kith_buffer *save = scene->memory = bench_allocate(1, sizeof *save);
    *save = save_all(scene);
    kith_query_despawn(kith_query_create(scene->world, NULL));
    replace_definitions(scene, "new", 4 * scene->size);
}

static uint64_t restore_what_is_left(void *opaque) {
    bench_scene *scene = opaque;
    kith_buffer *save = scene->memory;
    const kith_restore_options options = {.skip_missing = true};
    kith_diagnostics *problems = NULL;
    kith_status status =
        kith_restore_memory(scene->world, save->bytes, save->size, &options, &problems);
    bench_expect(scene, status == KITH_OK && kith_diagnostics_count(problems) == scene->size);
    kith_diagnostics_destroy(problems);
    return 0;
}

static uint64_t expect_the_bare_one(void *opaque) {
    bench_scene *scene = opaque;
    kith_buffer_release(scene->memory);
    bench_expect(scene, kith_world_measure(scene->world).entities == 1);
    return bench_scene_faults(scene);
}
#endif

/* clang-format off */
const bench_row bench_saves_rows[] = {
    {"grow-restore", "Growth: save more entities and restore them beside", .per = "entity",
     BENCH_SCENE_GROWTH("entities", 10000, spawn_goblins, save_and_restore, expect_doubled)},
#if KITH_HOT_RELOAD
    {"grow-restore-missing", "Growth: restore more entities without a definition", .per = "entity",
     BENCH_SCENE_GROWTH("entities", 4000, save_then_forget, restore_what_is_left,
                        expect_the_bare_one)},
#endif
    {0}};
/* clang-format on */
