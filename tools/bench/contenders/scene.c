#include "contenders/scene.h"

#include "support/scratch.h"

#include <stdlib.h>
#include <sys/stat.h>

FILE *bench_scene_create(const bench_input *input, const char *folder, const char *name) {
    char path[BENCH_PATH_SIZE];
    bench_format(path, sizeof path, "%s/%s", input->folder, folder);
    mkdir(path, 0700); /* if it cannot be made, neither can the file */
    bench_format(path, sizeof path, "%s/%s/%s", input->folder, folder, name);
    return bench_create_file(path);
}

void bench_make_scene(bench_input *input, const bench_source *source, size_t size) {
    (void)source;
    input->count = input->units = bench_most(size, 1);
    bench_scratch_path(input->folder, "scene", 0);
    mkdir(input->folder, 0700);
    FILE *file = bench_scene_create(input, "schemas", "types.yaml");
    fputs("- component: Health\n"
          "  fields: {max: i32}\n"
          "- component: Marked\n"
          "- relation: Likes\n"
          "- relation: Owns\n"
          "- relation: Guards\n"
          "  fields: {radius: i32}\n",
          file);
    fclose(file);
}

FILE *bench_scene_rewrite(const bench_scene *scene) {
    return bench_scene_create(scene->input, "data", "scene.yaml");
}

void bench_scene_write_goblin(const bench_scene *scene, unsigned max, bool marked) {
    FILE *file = bench_scene_rewrite(scene);
    fprintf(file, "- id: rock\n- id: goblin\n  components:\n    Health: {max: %u}\n%s", max,
            marked ? "    Marked: {}\n" : "");
    fclose(file);
}

static void set_up(bench_scene *self, const bench_input *input) {
    *self = (bench_scene){.input = input, .size = input->count};
    bench_scene_write_goblin(self, 1, false);
    kith_registry *registry = self->registry = kith_registry_create(NULL);
    self->watches =
        kith_bind(registry, &(kith_binding){.name = "Watches", .kind = KITH_COMPONENT_LINK});
    self->reloader = kith_reloader_create(registry, input->folder, NULL);
    if (!self->reloader || !kith_reloader_report(self->reloader)->ok) {
        bench_fail("cannot load %s", input->folder);
    }
    self->health = kith_component_find(registry, "Health");
    self->marked = kith_component_find(registry, "Marked");
    self->likes = kith_component_find(registry, "Likes");
    self->owns = kith_component_find(registry, "Owns");
    self->guards = kith_component_find(registry, "Guards");
    self->world = kith_world_create(registry, NULL);
    self->factory = kith_factory_create(self->world);
    self->entities = bench_allocate_touched(self->size + BENCH_FEW, sizeof *self->entities);
}

static void take_down(const bench_scene *self) {
    kith_world_destroy(self->world);
    kith_reloader_destroy(self->reloader);
    kith_registry_destroy(self->registry);
    free(self->entities);
    free(self->memory);
}

static void *open_scene(const bench_input *input) {
    bench_scene *self = bench_allocate(1, sizeof *self);
    set_up(self, input);
    return self;
}

static void close_scene(void *opaque) {
    take_down(opaque);
    free(opaque);
}

static void clear(void *opaque) {
    bench_scene *self = opaque;
    take_down(self);
    set_up(self, self->input);
}

const bench_engine bench_scene_engine = {.open = open_scene, .close = close_scene, .clear = clear};

uint64_t bench_scene_faults(void *opaque) {
    const bench_scene *self = opaque;
    return self->faults + (kith_world_error(self->world).status != KITH_OK);
}

size_t bench_scene_reload(bench_scene *scene) {
    const kith_reload_report *report = kith_reloader_reload(scene->reloader);
    bench_expect(scene, report->ok);
    return report->instances_patched;
}

void bench_scene_spawn(bench_scene *scene, const char *id, size_t count) {
    kith_factory_spawn_many(scene->factory, kith_static_id_find(scene->registry, id), count,
                            scene->entities);
}

kith_query *bench_scene_query(const bench_scene *scene, kith_component component) {
    const kith_term terms[] = {{.component = component}};
    return kith_query_create(scene->world, &(kith_query_options){KITH_TERMS(terms)});
}

size_t bench_visit(kith_query *query) {
    size_t met = 0;
    for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
        met += rows.count;
    }
    return met;
}
