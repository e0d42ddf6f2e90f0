/* The calls as a shipped game compiles them. */
#define KITH_HOT_RELOAD 0

#include "reload/studio.h"

static void the_project_loads_once(void **state) {
    studio *game = *state;
    studio_write(game, "data/all.yaml", "id: goblin");
    studio_write(game, "extra/data/all.yaml", "{patch: goblin, children: {hat: {}}}");
    const kith_reloader_options options = {.mods = (const char *[]){"extra"}, .mod_count = 1};
    kith_reloader *reloader = kith_reloader_create(game->registry, game->project, &options);
    assert_true(kith_reloader_report(reloader)->ok);
    studio_write(game, "data/all.yaml", "id: orc");
    assert_null(kith_reloader_poll(reloader));
    assert_int_equal(kith_reloader_reload(reloader)->changed_count, 0);
    assert_looks(game, studio_spawn(game, "goblin"), "goblin(hat=goblin/hat())");
    kith_reloader_destroy(reloader);
}

static void a_broken_project_is_reported(void **state) {
    studio *game = *state;
    studio_write(game, "data/all.yaml", "{id: goblin, extends: monster}");
    kith_reloader *reloader = kith_reloader_create(game->registry, game->project, &game->options);
    const kith_reload_report *report = kith_reloader_report(reloader);
    assert_false(report->ok);
    assert_int_equal(report->status, KITH_ERROR_DATA);
    studio_diagnostic(report, "unknown-definition");
    kith_reloader_destroy(reloader);
    assert_null(kith_reloader_create(game->registry, NULL, NULL));
    kith_reloader_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(the_project_loads_once),
        studio_test(a_broken_project_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
