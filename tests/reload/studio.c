#include "reload/studio.h"

#include "base/os/entropy.h"
#include "base/os/file.h"
#include "base/os/thread.h"
#include "reload/reloader.h"
#include "world/validate.h"

#include <unistd.h>

#ifdef _WIN32
#include <windows.h>
#endif

static const kith_allocator plain_memory = {0};

void studio_open(studio *game, bool portable_polling) {
    *game = (studio){.options = {.portable_polling = portable_polling}};
    const char *temporary = getenv("TMPDIR");
    uint64_t unique[2];
    kith_entropy(unique);
    snprintf(game->top, sizeof game->top, "%s/kith-%08x",
             temporary && strlen(temporary) < 48 ? temporary : "/tmp", (unsigned)unique[0]);
    assert_ok(kith_folder_make(&plain_memory, game->top, NULL));
    snprintf(game->project, sizeof game->project, "%s/game", game->top);
    game->registry =
        kith_registry_create(&(kith_registry_options){.allocator = tally_allocator(&game->memory)});
    game->world = kith_world_create(game->registry, NULL);
    game->factory = kith_factory_create(game->world);
    assert_non_null(game->factory);
}

static uint64_t read_clock(void *context) {
    return ((const studio *)context)->now;
}

const kith_reload_report *studio_start(studio *game) {
    game->reloader = kith_reloader_create_timed(game->registry, game->project, &game->options,
                                                &(kith_clock){read_clock, game});
    assert_non_null(game->reloader);
    return kith_reloader_report(game->reloader);
}

static void remove_tree(const char *path);

static kith_status remove_entry(const char *name, void *context) {
    char path[512];
    snprintf(path, sizeof path, "%s/%s", (const char *)context, name);
    remove_tree(path);
    return KITH_OK;
}

static void remove_tree(const char *path) {
    if (unlink(path) != 0) {
        kith_file_problem problem;
        assert_ok(kith_folder_list(path, remove_entry, (void *)path, &problem));
        assert_int_equal(rmdir(path), 0);
    }
}

void studio_close(studio *game) {
    studio_validate(game);
    kith_reloader_destroy(game->reloader);
    kith_world_destroy(game->world);
    kith_registry_destroy(game->registry);
    remove_tree(game->top);
    assert_int_equal(game->memory.blocks, 0);
}

static int set_up(void **state, bool portable_polling) {
    *state = malloc(sizeof(studio));
    assert_non_null(*state);
    studio_open(*state, portable_polling);
    return 0;
}

int studio_setup(void **state) {
    return set_up(state, false);
}

int studio_setup_polling(void **state) {
    return set_up(state, true);
}

int studio_teardown(void **state) {
    studio_close(*state);
    free(*state);
    return 0;
}

const char *studio_path(studio *game, const char *path) {
    const bool outside = strncmp(path, "../", 3) == 0;
    snprintf(game->path, sizeof game->path, "%s/%s", outside ? game->top : game->project,
             outside ? path + 3 : path);
    return game->path;
}

static const char *make_way(studio *game, const char *path) {
    studio_path(game, path);
    *strrchr(game->path, '/') = '\0';
    kith_file_problem problem;
    assert_ok(kith_folder_make(&plain_memory, game->path, &problem));
    return studio_path(game, path);
}

void studio_write(studio *game, const char *path, const char *text) {
    FILE *file = fopen(make_way(game, path), "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

void studio_rename(studio *game, const char *from, const char *to) {
    char source[sizeof game->path];
    memcpy(source, studio_path(game, from), sizeof source);
#ifdef _WIN32
    assert_true(MoveFileExA(source, make_way(game, to), MOVEFILE_REPLACE_EXISTING));
#else
    assert_int_equal(rename(source, make_way(game, to)), 0);
#endif
}

void studio_remove(studio *game, const char *path) {
    remove_tree(studio_path(game, path));
}

void studio_validate(const studio *game) {
    for (const kith_world_link *link = game->registry->bindings->worlds; link; link = link->next) {
        assert_valid_world(link->world);
    }
}

const kith_reload_report *studio_reload(studio *game) {
    const kith_reload_report *report = kith_reloader_reload(game->reloader);
    studio_validate(game);
    return report;
}

const kith_reload_report *studio_run(studio *game, unsigned milliseconds) {
#ifdef _WIN32
    /* Changes are told a moment after they are made, and this clock does not wait for that. */
    kith_sleep(game->options.portable_polling ? 0 : 20);
#endif
    const uint64_t end = game->now + KITH_MILLISECONDS(milliseconds);
    const kith_reload_report *report = kith_reloader_poll(game->reloader);
    while (!report && game->now < end) {
        game->now += KITH_MILLISECONDS(10);
        report = kith_reloader_poll(game->reloader);
    }
    studio_validate(game);
    return report;
}

const kith_reload_report *studio_await(studio *game, bool ok) {
    const kith_reload_report *report = studio_run(game, 2000);
    assert_non_null(report);
    if (ok && !report->ok) {
        kith_diagnostics_print(report->diagnostics, stderr);
    }
    assert_int_equal(report->ok, ok);
    assert_int_equal(report->status == KITH_OK, ok);
    assert_int_equal(kith_diagnostics_error_count(report->diagnostics) == 0, ok);
    return report;
}

void studio_load(studio *game, const char *schemas, const char *data) {
    studio_write(game, "schemas/all.yaml", schemas);
    studio_write(game, "data/all.yaml", data);
    const kith_reload_report *report = studio_start(game);
    kith_diagnostics_print(report->diagnostics, stderr);
    assert_true(report->ok);
}

const kith_reload_report *studio_edit(studio *game, const char *schemas_or_null,
                                      const char *data_or_null) {
    if (schemas_or_null) {
        studio_write(game, "schemas/all.yaml", schemas_or_null);
    }
    if (data_or_null) {
        studio_write(game, "data/all.yaml", data_or_null);
    }
    return studio_await(game, true);
}

kith_static_id studio_id(studio *game, const char *name) {
    const kith_static_id id = kith_static_id_find(game->registry, name);
    assert_true(id.index);
    return id;
}

kith_component studio_component(studio *game, const char *name) {
    const kith_component component = kith_component_find(game->registry, name);
    assert_true(component.index);
    return component;
}

kith_entity studio_spawn(studio *game, const char *name) {
    const kith_entity entity = kith_factory_spawn(game->factory, studio_id(game, name));
    if (kith_entity_is_null(entity)) {
        fail_msg("%s", kith_world_error(game->world).message);
    }
    return entity;
}

void *studio_field(studio *game, kith_entity entity, const char *component, const char *field) {
    const kith_value value =
        kith_get_field(game->world, entity, studio_component(game, component), field);
    assert_non_null(value.data);
    return (void *)value.data;
}

const kith_diagnostic *studio_diagnostic(const kith_reload_report *report, const char *code) {
    for (size_t i = 0; i < kith_diagnostics_count(report->diagnostics); i++) {
        if (strcmp(kith_diagnostics_at(report->diagnostics, i)->code, code) == 0) {
            return kith_diagnostics_at(report->diagnostics, i);
        }
    }
    kith_diagnostics_print(report->diagnostics, stderr);
    fail_msg("no diagnostic has the code \"%s\"", code);
    return NULL;
}
