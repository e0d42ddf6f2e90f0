#include "version.h"

#include "persist/inspect/inspect.h"
#include "shipped/exercise.h"
#include "world/validate.h"

#include <kith/loader.h>
#include <stdlib.h>

static void close_world(version *game) {
    kith_world_destroy(game->world);
    kith_registry_destroy(game->registry);
    kith_diagnostics_destroy(game->problems);
    *game = (version){.save = game->save, .counts = game->counts};
}

int open_version(void **state) {
    *state = test_calloc(1, sizeof(version));
    return 0;
}

int close_version(void **state) {
    close_world(*state);
    kith_buffer_release(&((version *)*state)->save);
    assert_int_equal(((version *)*state)->counts.blocks, 0);
    test_free(*state);
    return 0;
}

void load(version *game, const char *schema, const char *data, const kith_binding *bindings) {
    const kith_memory_file files[] = {{"schemas/types.yaml", schema, strlen(schema)},
                                      {"data/things.yaml", data, strlen(data)}};
    kith_diagnostics *problems = NULL;
    close_world(game);
    game->registry = kith_registry_create(&(kith_registry_options){tally_allocator(&game->counts)});
    for (; bindings && bindings->name; bindings++) {
        assert_true(kith_bind(game->registry, bindings).index);
    }
    expect_status(kith_load_memory(game->registry, files, 2, &problems), KITH_OK, &problems);
    kith_diagnostics_destroy(problems);
    game->world = kith_world_create(game->registry, NULL);
}

void play(version *game, const char *schema, const char *data, const kith_binding *bindings) {
    load(game, schema, data, bindings);
    game->hero = spawn(game, "hero");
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

static void expect_count(const version *game, size_t problems) {
    if (kith_diagnostics_count(game->problems) != problems) {
        kith_diagnostics_print(game->problems, stderr);
        fail_msg("%zu problems were expected", problems);
    }
}

/* Whether to try again. Some allocations are only for speed. */
static bool ran_out(version *game, kith_status status) {
    const bool failed = game->counts.failures > 0 && status != KITH_OK;
    tally_fail(&game->counts, 0, false);
    expect_status(status, failed ? KITH_ERROR_MEMORY : KITH_OK, &game->problems);
    assert_valid_world(game->world);
    return failed;
}

void save_surely(version *game, const kith_entity *roots, size_t count, size_t problems) {
    const kith_save_options options = {.all_entities = true};
    kith_status status = KITH_OK;
    size_t nth = 0;
    do {
        kith_buffer_release(&game->save);
        kith_diagnostics_destroy(game->problems);
        tally_fail(&game->counts, ++nth, false);
        status = roots ? kith_save_part_memory(game->world, roots, count, &game->save, NULL,
                                               &game->problems)
                       : kith_save_memory(game->world, &game->save, &options, &game->problems);
    } while (ran_out(game, status));
    expect_count(game, problems);
}

void restore_surely(version *game, kith_restore_options options, size_t problems) {
    const size_t before = entities(game);
    options.on_restored = note_first;
    options.context = &game->hero;
    kith_status status = KITH_OK;
    size_t nth = 0;
    do {
        assert_int_equal(entities(game), before);
        kith_diagnostics_destroy(game->problems);
        tally_fail(&game->counts, ++nth, false);
        status = kith_restore_memory(game->world, game->save.bytes, game->save.size, &options,
                                     &game->problems);
    } while (ran_out(game, status));
    expect_count(game, problems);
}

void damage_each_byte(version *game) {
    const size_t size = game->save.size;
    for (size_t i = 0; i < 2 * size; i++) {
        uint8_t *bytes = mended_copy(game->save.bytes, size);
        bytes[i / 2] = (uint8_t)(bytes[i / 2] + (i % 2 ? 1 : -1));
        mend_envelope(bytes, size);
        kith_world *world = kith_world_create(game->registry, NULL);
        const kith_status status = kith_restore_memory(
            world, bytes, size, &(kith_restore_options){.skip_missing = true}, NULL);
        assert_valid_world(world);
        assert_true(status == KITH_OK ? inspects(bytes, size) && saves_again(world)
                                      : kith_world_measure(world).entities == 0);
        kith_world_destroy(world);
        free(bytes);
    }
}

void expect_inspected(const version *game, const char *part) {
    const kith_allocator allocator = {0};
    kith_text json = {.allocator = &allocator};
    assert_int_equal(
        kith_inspect_memory(&allocator, game->save.bytes, game->save.size, &json, NULL), KITH_OK);
    assert_contains(json.bytes, part);
    kith_text_release(&json);
}

kith_entity spawn(const version *game, const char *name) {
    return kith_factory_spawn(kith_factory_create(game->world),
                              kith_static_id_find(game->registry, name));
}

size_t entities(const version *game) {
    return kith_world_measure(game->world).entities;
}

int32_t number(const version *game, const char *path, const char *type, const char *name) {
    return *(int32_t *)field(game, path, type, name);
}

void restore(version *game, bool skip_missing, kith_status expected, size_t problems) {
    const kith_restore_options options = {
        .skip_missing = skip_missing, .on_restored = note_first, .context = &game->hero};
    kith_diagnostics_destroy(game->problems);
    expect_status(kith_restore_memory(game->world, game->save.bytes, game->save.size, &options,
                                      &game->problems),
                  expected, &game->problems);
    expect_count(game, problems);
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
