/* What editors and git do to files, with both ways of noticing. */
#include "reload/studio.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>
#endif

#define SCHEMAS "- {component: Health, fields: {max: i32}}\n"
#define GOBLIN(max) "- {id: goblin, components: {Health: {max: " #max "}}}\n"
#define ORC(max) "- {id: orc, components: {Health: {max: " #max "}}}\n"

static kith_entity start(studio *game) {
    studio_load(game, SCHEMAS, GOBLIN(10));
    return studio_spawn(game, "goblin");
}

static void await_goblin(studio *game, kith_entity goblin, int32_t max) {
    assert_changed(game, studio_await(game, true), "goblin");
    assert_int_equal(*(int32_t *)studio_field(game, goblin, "Health", "max"), max);
    assert_null(studio_run(game, 1500));
}

static void nothing_changes_until_a_poll(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    assert_int_equal(kith_reloader_report(game->reloader)->changed_count, 0);
    assert_null(studio_run(game, 1500));
    studio_write(game, "data/all.yaml", GOBLIN(20));
    assert_looks(game, goblin, "goblin(Health{max:10})");
    await_goblin(game, goblin, 20);
}

#ifdef __linux__
static void a_save_arrives_in_the_next_poll(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    studio_write(game, "data/all.yaml", GOBLIN(20));
    assert_non_null(kith_reloader_poll(game->reloader));
    assert_looks(game, goblin, "goblin(Health{max:20})");
}

static void a_file_still_open_is_not_read(void **state) {
    studio *game = *state;
    start(game);
    FILE *file = fopen(studio_path(game, "data/all.yaml"), "wb");
    fputs(ORC(1), file);
    fflush(file);
    assert_null(studio_run(game, 200));
    fputs(GOBLIN(10), file);
    fclose(file);
    assert_changed(game, kith_reloader_poll(game->reloader), "orc");
}

static void a_file_left_open_is_read_once_it_is_quiet(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    FILE *file = fopen(studio_path(game, "data/all.yaml"), "wb");
    fputs(GOBLIN(20), file);
    fflush(file);
    await_goblin(game, goblin, 20);
    fclose(file);
}

static void each_truncation_starts_the_wait_again(void **state) {
    studio *game = *state;
    start(game);
    for (int i = 0; i < 4; i++) {
        studio_write(game, "data/all.yaml", GOBLIN(10));
        studio_write(game, "data/all.yaml", "");
        assert_null(studio_run(game, 200));
    }
    assert_changed(game, studio_await(game, true), "goblin");
}

static size_t queue_length(void) {
    char text[32] = "";
    FILE *file = fopen("/proc/sys/fs/inotify/max_queued_events", "r");
    if (file) {
        assert_non_null(fgets(text, sizeof text, file));
        fclose(file);
    }
    return strtoul(text, NULL, 10);
}

static void an_overflow_of_the_queue_loses_nothing(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    const size_t length = queue_length();
    if (length == 0 || length > 100000) {
        skip();
    }
    /* The system merges equal events in a row, so two files take turns. */
    const int files[] = {open(studio_path(game, "data/.one"), O_CREAT | O_WRONLY, 0600),
                         open(studio_path(game, "data/.two"), O_CREAT | O_WRONLY, 0600)};
    for (size_t i = 0; i <= length; i++) {
        assert_int_equal(fchmod(files[i % 2], 0600), 0);
    }
    close(files[0]);
    close(files[1]);
    studio_write(game, "data/all.yaml", GOBLIN(20));
    studio_write(game, "data/new/orc.yaml", ORC(1));
    assert_changed(game, studio_await(game, true), "goblin orc");
    assert_looks(game, goblin, "goblin(Health{max:20})");
    studio_write(game, "data/new/orc.yaml", ORC(2));
    assert_changed(game, studio_await(game, true), "orc");
}
#endif

#ifdef _WIN32
static void a_save_is_heard_of_without_a_scan(void **state) {
    studio *game = *state;
    game->options.scan_milliseconds = 60000;
    const kith_entity goblin = start(game);
    assert_null(studio_run(game, 100));
    studio_write(game, "data/all.yaml", GOBLIN(20));
    await_goblin(game, goblin, 20);
}

static void a_name_in_other_letter_case_or_a_short_one_is_the_same_file(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    studio_write(game, "DATA/ALL.yaml", GOBLIN(20));
    await_goblin(game, goblin, 20);
    studio_write(game, "data/orc.yaml", ORC(1));
    studio_write(game, "data/ORC~1.TMP", "");
    assert_changed(game, studio_await(game, true), "orc");
    studio_write(game, "data/all.yaml", GOBLIN(30));
    await_goblin(game, goblin, 30);
}
#endif

static void save_by_rename(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    studio_write(game, "data/all.yaml.tmp", GOBLIN(20));
    assert_null(studio_run(game, 500));
    studio_rename(game, "data/all.yaml.tmp", "data/all.yaml");
    await_goblin(game, goblin, 20);
}

static void save_through_a_backup(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    studio_rename(game, "data/all.yaml", "data/all.yaml~");
    assert_null(studio_run(game, 200));
    studio_write(game, "data/all.yaml", GOBLIN(20));
    studio_remove(game, "data/all.yaml~");
    await_goblin(game, goblin, 20);
    assert_int_equal(chmod(studio_path(game, "data/all.yaml"), 0640), 0);
    assert_null(studio_run(game, 500));
}

static void truncate_then_write(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    studio_write(game, "data/all.yaml", "");
    assert_null(studio_run(game, 240));
    studio_write(game, "data/all.yaml", GOBLIN(20));
    await_goblin(game, goblin, 20);
}

static void a_file_that_stays_empty_or_missing_counts(void **state) {
    studio *game = *state;
    studio_write(game, "data/orc.yaml", ORC(1));
    start(game);
    studio_write(game, "data/orc.yaml", "");
    assert_null(studio_run(game, 240));
    assert_changed(game, studio_await(game, true), "orc");
    studio_remove(game, "data/all.yaml");
    assert_null(studio_run(game, 240));
    assert_changed(game, studio_await(game, true), "goblin");
    assert_int_equal(kith_static_id_count(game->registry), 0);
}

static void leftovers_of_editors_are_ignored(void **state) {
    studio *game = *state;
    start(game);
    const char *const names[] = {"data/.all.yaml.swp", "data/all.yaml~", "data/#all.yaml#",
                                 "data/4913",          ".git/index",     "game.log"};
    for (size_t i = 0; i < KITH_COUNT(names); i++) {
        studio_write(game, names[i], "{ not data");
    }
#ifndef _WIN32
    assert_int_equal(symlink("nobody@nowhere.1", studio_path(game, "data/.#all.yaml")), 0);
#endif
    assert_null(studio_run(game, 1500));
}

static void a_folder_deleted_and_made_again(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    studio_remove(game, "data");
    assert_null(studio_run(game, 200));
    studio_write(game, "data/all.yaml", GOBLIN(20));
    await_goblin(game, goblin, 20);
    studio_remove(game, "data");
    studio_write(game, "data/all.yaml", GOBLIN(30));
    await_goblin(game, goblin, 30);
    studio_write(game, "data/all.yaml", GOBLIN(40));
    await_goblin(game, goblin, 40);
}

static void the_whole_project_replaced(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    studio_write(game, "../next/schemas/all.yaml", SCHEMAS);
    studio_write(game, "../next/data/all.yaml", GOBLIN(20));
    studio_rename(game, "../game", "../old");
    studio_rename(game, "../next", "../game");
    await_goblin(game, goblin, 20);
    studio_write(game, "../old/data/all.yaml", GOBLIN(99));
    assert_null(studio_run(game, 500));
    studio_write(game, "data/all.yaml", GOBLIN(30));
    await_goblin(game, goblin, 30);
}

static void new_and_renamed_folders_are_watched(void **state) {
    studio *game = *state;
    start(game);
    studio_write(game, "data/a/b/c/orc.yaml", ORC(1));
    assert_changed(game, studio_await(game, true), "orc");
    studio_write(game, "data/a/b/c/orc.yaml", ORC(2));
    assert_changed(game, studio_await(game, true), "orc");
    studio_rename(game, "data/a", "data/z");
    assert_changed(game, studio_await(game, true), "");
#ifdef _WIN32
    /* Wine goes on telling of a renamed folder's files under its old name. */
    if (!game->options.portable_polling &&
        GetProcAddress(GetModuleHandleA("ntdll"), "wine_get_version")) {
        return;
    }
#endif
    studio_write(game, "data/z/b/c/orc.yaml", ORC(3));
    assert_changed(game, studio_await(game, true), "orc");
}

static void hundreds_of_files_make_one_reload(void **state) {
    studio *game = *state;
    start(game);
    for (int i = 0; i < 300; i++) {
        char path[64];
        char text[64];
        snprintf(path, sizeof path, "data/batch%d/%d.yaml", i % 7, i);
        snprintf(text, sizeof text, "{id: kin%d, extends: goblin}", i);
        studio_write(game, path, text);
    }
    assert_int_equal(studio_await(game, true)->changed_count, 300);
    assert_null(studio_run(game, 300));
}

static void a_renamed_file_is_no_duplicate(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    studio_rename(game, "data/all.yaml", "data/goblin.yaml");
    assert_changed(game, studio_await(game, true), "");
    studio_write(game, "data/goblin.yaml", GOBLIN(20));
    await_goblin(game, goblin, 20);
}

static void a_definition_moves_between_files_in_either_order(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    const kith_static_id id = studio_id(game, "goblin");
    studio_write(game, "data/other.yaml", GOBLIN(20));
    studio_diagnostic(studio_await(game, false), "duplicate-id");
    assert_changed(game, studio_edit(game, NULL, ORC(1)), "goblin orc");

    studio_write(game, "data/other.yaml", "[]");
    assert_changed(game, studio_await(game, true), "goblin");
    studio_write(game, "data/all.yaml", ORC(1) GOBLIN(30));
    await_goblin(game, goblin, 30);
    assert_int_equal(studio_id(game, "goblin").index, id.index);
}

static void the_manifest_and_mods_are_watched(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    studio_write(game, "../hard/data/p.yaml", "{patch: goblin, components: {Health: {max: 20}}}");
    studio_write(game, "kith.yaml", "mods: [../hard]");
    await_goblin(game, goblin, 20);
    studio_write(game, "../hard/data/p.yaml", "{patch: goblin, components: {Health: {max: 30}}}");
    await_goblin(game, goblin, 30);

    studio_write(game, "kith.yaml", "mods: [../hard, mods/late]");
    studio_await(game, false);
    studio_write(game, "mods/late/data/p.yaml", "{patch: goblin, components: {Health: {max: 40}}}");
    await_goblin(game, goblin, 40);

    studio_remove(game, "kith.yaml");
    await_goblin(game, goblin, 10);
}

static void two_saves_within_one_tick_of_the_file_clock(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    for (int max = 11; max < 40; max++) {
        char text[64];
        snprintf(text, sizeof text, "- {id: goblin, components: {Health: {max: %d}}}\n", max);
        studio_edit(game, NULL, text);
        assert_int_equal(*(int32_t *)studio_field(game, goblin, "Health", "max"), max);
    }
}

static void a_broken_save_changes_nothing_and_the_next_recovers(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    studio_write(game, "data/all.yaml", GOBLIN(20));
    studio_write(game, "data/orc.yaml", ORC(many));
    const kith_reload_report *report = studio_await(game, false);
    assert_int_equal(report->status, KITH_ERROR_DATA);
    assert_int_equal(report->changed_count, 0);
    assert_string_equal(studio_diagnostic(report, "wrong-type")->place.file, "data/orc.yaml");
    assert_looks(game, goblin, "goblin(Health{max:10})");
    assert_null(studio_run(game, 1500));

    studio_write(game, "data/orc.yaml", ORC(1));
    assert_changed(game, studio_await(game, true), "goblin orc");
    assert_looks(game, goblin, "goblin(Health{max:20})");
}

static void a_comment_is_reported_but_the_same_bytes_are_not(void **state) {
    studio *game = *state;
    start(game);
    assert_changed(game, studio_edit(game, NULL, GOBLIN(10) "# small\n"), "");
    studio_write(game, "data/all.yaml", GOBLIN(10) "# small\n");
    assert_null(studio_run(game, 1500));
}

static void undoing_a_mistake_is_reported(void **state) {
    studio *game = *state;
    start(game);
    studio_write(game, "data/all.yaml", GOBLIN(many));
    studio_await(game, false);
    assert_changed(game, studio_edit(game, NULL, GOBLIN(10)), "");
}

static void a_project_missing_then_broken_at_the_start_recovers(void **state) {
    studio *game = *state;
    assert_int_equal(studio_start(game)->status, KITH_ERROR_FILE);
    assert_null(studio_run(game, 500));
    studio_write(game, "data/all.yaml", GOBLIN(10));
    studio_diagnostic(studio_await(game, false), "unknown-component");
    assert_changed(game, studio_edit(game, SCHEMAS, NULL), "goblin");
    assert_looks(game, studio_spawn(game, "goblin"), "goblin(Health{max:10})");
}

static void reload_now_takes_the_files_as_they_are(void **state) {
    studio *game = *state;
    start(game);
    studio_write(game, "data/all.yaml", "");
    studio_write(game, "data/orc.yaml", ORC(1));
    assert_changed(game, studio_reload(game), "goblin orc");
    assert_null(studio_run(game, 1500));
    const kith_reload_report *report = studio_reload(game);
    assert_true(report->ok);
    assert_int_equal(report->changed_count, 0);
}

static kith_status list_memory(const char *folder, kith_listing *listing, void *context) {
    (void)context;
    if (!strstr(folder, "/data")) {
        return strstr(folder, "/schemas") ? KITH_ERROR_ABSENT : KITH_OK;
    }
    return kith_listing_add_file(listing, "all.yaml") ? KITH_OK : KITH_ERROR_MEMORY;
}

static kith_status read_memory(const char *path, kith_content *content, void *context) {
    const char *text = *(const char **)context;
    if (!strstr(path, "all.yaml")) {
        return KITH_ERROR_ABSENT;
    }
    return kith_content_add(content, text, strlen(text)) ? KITH_OK : KITH_ERROR_MEMORY;
}

static void the_games_own_files_reload_on_request(void **state) {
    studio *game = *state;
    const char *text = "id: goblin";
    game->options.files = (kith_file_callbacks){list_memory, read_memory, (void *)&text};
    assert_true(studio_start(game)->ok);
    text = "id: orc";
    assert_null(studio_run(game, 500));
    assert_changed(game, studio_reload(game), "goblin orc");
}

static void missing_arguments_give_null(void **state) {
    studio *game = *state;
    assert_null(kith_reloader_create(NULL, game->project, NULL));
    assert_null(kith_reloader_create(game->registry, NULL, NULL));
    assert_null(kith_reloader_poll(NULL));
    assert_null(kith_reloader_reload(NULL));
    assert_null(kith_reloader_report(NULL));
    kith_reloader_destroy(NULL);
}

static void a_registry_with_a_reloader_takes_no_other_load(void **state) {
    studio *game = *state;
    studio_load(game, "component: Enemy", "id: goblin");
    assert_null(kith_reloader_create(game->registry, game->project, NULL));
    assert_contains(kith_registry_error(game->registry).message, "already has a reloader");
    const kith_memory_file other = {"data/other.yaml", "id: orc", 7};
    assert_int_equal(kith_load_memory(game->registry, &other, 1, NULL), KITH_ERROR_BUSY);
    assert_string_equal(kith_static_id_name(game->registry, kith_static_id_at(game->registry, 0)),
                        "goblin");
    kith_reloader_destroy(game->reloader);
    game->reloader = NULL;
    assert_ok(kith_load_memory(game->registry, &other, 1, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_registry_with_a_reloader_takes_no_other_load),
#ifdef __linux__
        studio_test(a_save_arrives_in_the_next_poll),
        studio_test(a_file_still_open_is_not_read),
        studio_test(a_file_left_open_is_read_once_it_is_quiet),
        studio_test(an_overflow_of_the_queue_loses_nothing),
        studio_test(each_truncation_starts_the_wait_again),
#endif
#ifdef _WIN32
        studio_test(a_save_is_heard_of_without_a_scan),
        studio_test(a_name_in_other_letter_case_or_a_short_one_is_the_same_file),
#endif
        studio_test_both(nothing_changes_until_a_poll),
        studio_test_both(save_by_rename),
        studio_test_both(save_through_a_backup),
        studio_test_both(truncate_then_write),
        studio_test_both(a_file_that_stays_empty_or_missing_counts),
        studio_test_both(leftovers_of_editors_are_ignored),
        studio_test_both(a_folder_deleted_and_made_again),
        studio_test_both(the_whole_project_replaced),
        studio_test_both(new_and_renamed_folders_are_watched),
        studio_test_both(hundreds_of_files_make_one_reload),
        studio_test_both(a_renamed_file_is_no_duplicate),
        studio_test_both(a_definition_moves_between_files_in_either_order),
        studio_test_both(the_manifest_and_mods_are_watched),
        studio_test_both(two_saves_within_one_tick_of_the_file_clock),
        studio_test_both(a_broken_save_changes_nothing_and_the_next_recovers),
        studio_test_both(a_comment_is_reported_but_the_same_bytes_are_not),
        studio_test_both(undoing_a_mistake_is_reported),
        studio_test_both(a_project_missing_then_broken_at_the_start_recovers),
        studio_test_both(reload_now_takes_the_files_as_they_are),
        studio_test(the_games_own_files_reload_on_request),
        studio_test(missing_arguments_give_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
