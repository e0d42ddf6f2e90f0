#include "version.h"

#include <kith/loader.h>

static void close_world(version *game) {
    kith_world_destroy(game->world);
    kith_registry_destroy(game->registry);
    kith_diagnostics_destroy(game->problems);
    *game = (version){.save = game->save};
}

int open_version(void **state) {
    *state = test_calloc(1, sizeof(version));
    return 0;
}

int close_version(void **state) {
    close_world(*state);
    kith_buffer_release(&((version *)*state)->save);
    test_free(*state);
    return 0;
}

void load(version *game, const char *schema, const char *data, const kith_binding *bindings) {
    const kith_memory_file files[] = {{"schemas/types.yaml", schema, strlen(schema)},
                                      {"data/things.yaml", data, strlen(data)}};
    kith_diagnostics *problems = NULL;
    close_world(game);
    game->registry = kith_registry_create(NULL);
    for (; bindings && bindings->name; bindings++) {
        assert_true(kith_bind(game->registry, bindings).index);
    }
    expect_status(kith_load_memory(game->registry, files, 2, &problems), KITH_OK, &problems);
    kith_diagnostics_destroy(problems);
    game->world = kith_world_create(game->registry, NULL);
}

void play(version *game, const char *schema, const char *data, const kith_binding *bindings) {
    load(game, schema, data, bindings);
    game->hero = kith_factory_spawn(kith_factory_create(game->world),
                                    kith_static_id_find(game->registry, "hero"));
    assert_true(kith_alive(game->world, game->hero));
}

void save(version *game, bool everything) {
    kith_buffer_release(&game->save);
    const kith_save_options options = {true, everything};
    assert_int_equal(kith_save_memory(game->world, &game->save, &options, NULL), KITH_OK);
}

static void note_first(kith_world *world, kith_entity entity, kith_uid uid, void *context) {
    (void)world;
    (void)uid;
    kith_entity *first = context;
    *first = first->bits ? *first : entity;
}

void restore(version *game, bool skip_missing, kith_status expected, size_t problems) {
    const kith_restore_options options = {
        .skip_missing = skip_missing, .on_restored = note_first, .context = &game->hero};
    kith_diagnostics_destroy(game->problems);
    expect_status(kith_restore_memory(game->world, game->save.bytes, game->save.size, &options,
                                      &game->problems),
                  expected, &game->problems);
    if (kith_diagnostics_count(game->problems) != problems) {
        kith_diagnostics_print(game->problems, stderr);
        fail_msg("%zu problems were expected", problems);
    }
}

void restore_skipping(version *game, size_t problems, const char *code, const char *part) {
    restore(game, false, KITH_ERROR_DATA, problems);
    expect_problem(game->problems, KITH_SEVERITY_ERROR, code, part);
    assert_int_equal(kith_world_measure(game->world).entities, 0);
    restore(game, true, KITH_OK, problems);
    expect_problem(game->problems, KITH_SEVERITY_WARNING, code, part);
}

kith_component component(const version *game, const char *name) {
    return kith_component_find(game->registry, name);
}

kith_entity at(const version *game, const char *path) {
    return kith_child(game->world, game->hero, path);
}

void *field(const version *game, const char *path, const char *type, const char *name) {
    void *data =
        (void *)kith_get_field(game->world, at(game, path), component(game, type), name).data;
    assert_non_null(data);
    return data;
}

void expect_field(const version *game, const char *type, const char *name, const char *expected) {
    char json[256];
    kith_value_format(game->registry,
                      kith_get_field(game->world, game->hero, component(game, type), name), json,
                      sizeof json);
    assert_string_equal(json, expected);
}
