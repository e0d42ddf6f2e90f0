/* Files that another program keeps writing, and which of them a reload waits for. */
#include "reload/studio.h"

#define SCHEMAS "- {component: Sprite, fields: {image: asset, layer: i32}}\n"
#define GOBLIN(layer) "- {id: goblin, components: {Sprite: {image: a.png, layer: " #layer "}}}\n"

static void start(studio *game, const char *image) {
    studio_write(game, "kith.yaml", "assets: assets");
    studio_write(game, "assets/a.png", image);
    studio_load(game, SCHEMAS, GOBLIN(1));
}

static FILE *open_file(studio *game, const char *path) {
    FILE *file = fopen(studio_path(game, path), "wb");
    assert_non_null(file);
    return file;
}

/* As studio_run, adding a line to the file before each poll. */
static const kith_reload_report *run_writing(studio *game, FILE *file, unsigned milliseconds) {
    const kith_reload_report *report = NULL;
    for (unsigned passed = 0; !report && passed <= milliseconds; passed += 10) {
        assert_true(fputs("# more\n", file) >= 0);
        assert_int_equal(fflush(file), 0);
        report = studio_run(game, 10);
    }
    return report;
}

static void a_log_among_the_assets_does_not_stop_reloads(void **state) {
    studio *game = *state;
    start(game, "");
    FILE *log = open_file(game, "assets/frames.json");
    studio_write(game, "data/all.yaml", GOBLIN(2));
    const kith_reload_report *report = run_writing(game, log, 1500);
    fclose(log);
    assert_non_null(report);
    assert_changed(game, report, "goblin");
}

static bool read_image(void *field, kith_value source, const kith_setup *setup) {
    (void)source;
    FILE *file = fopen(studio_path(setup->context, "assets/a.png"), "rb");
    assert_non_null(file);
    const int first = fgetc(file);
    fclose(file);
    *(int32_t *)field = first;
    return first != EOF || kith_fail(setup, "the image is empty");
}

static void mending_an_asset_retries_the_reload_that_failed_on_it(void **state) {
    studio *game = *state;
    typedef struct Sprite {
        int32_t pixel;
    } Sprite;
    const kith_field fields[] = {KITH_DERIVED(Sprite, pixel, "layer", read_image, NULL)};
    const kith_component sprite = kith_bind(
        game->registry, &(kith_binding){KITH_STRUCT(Sprite), KITH_FIELDS(fields), .context = game});
    start(game, "a");
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_write(game, "assets/a.png", "");
    studio_write(game, "data/all.yaml", GOBLIN(2));
    assert_int_equal(studio_await(game, false)->status, KITH_ERROR_HOOK);
    studio_write(game, "assets/a.png", "b");
    assert_changed(game, studio_await(game, true), "goblin");
    assert_int_equal(KITH_GET(game->world, goblin, sprite, Sprite)->pixel, 'b');
}

#ifdef __linux__
static void an_asset_being_written_does_not_delay_a_save(void **state) {
    studio *game = *state;
    start(game, "");
    FILE *film = open_file(game, "assets/intro.webm");
    assert_null(run_writing(game, film, 100));
    studio_write(game, "data/all.yaml", GOBLIN(2));
    const kith_reload_report *report = run_writing(game, film, 0);
    fclose(film);
    assert_non_null(report);
    assert_changed(game, report, "goblin");
}

static void a_data_file_is_waited_for_however_long_it_takes(void **state) {
    studio *game = *state;
    start(game, "");
    FILE *file = open_file(game, "data/new.yaml");
    fputs("- {id: orc}\n", file);
    assert_null(run_writing(game, file, 3000));
    fputs("- {id: troll}\n", file);
    fclose(file);
    assert_changed(game, studio_await(game, true), "orc troll");
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test_both(a_log_among_the_assets_does_not_stop_reloads),
        studio_test_both(mending_an_asset_retries_the_reload_that_failed_on_it),
#ifdef __linux__
        studio_test(an_asset_being_written_does_not_delay_a_save),
        studio_test(a_data_file_is_waited_for_however_long_it_takes),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
