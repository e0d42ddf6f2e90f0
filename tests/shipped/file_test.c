/* Packs and saves on disk, beneath the working directory. */
#include "base/os/file.h"
#include "scene.h"

#include <stdlib.h>

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#include <signal.h>
#include <sys/resource.h>
#endif

/* Neither Latin-1 nor any one Windows code page has all of these. */
#define FOLDER                                                                                     \
    "shipped files/donn\xc3\xa9"                                                                   \
    "es \xe4\xbf\x9d\xe5\xad\x98"
#define PACK FOLDER "/\xd0\xb8\xd0\xb3\xd1\x80\xd0\xb0.pack"
#define SAVE FOLDER "/\xf0\x9f\x92\xbe.save"

static int open_game(void **state) {
    kith_file_problem problem;
    assert_int_equal(kith_folder_make(&(kith_allocator){0}, FOLDER, &problem), KITH_OK);
    game *play = calloc(1, sizeof *play);
    scene_open(play, NULL);
    scene_stage(play);
    assert_int_equal(kith_pack_write(play->registry, PACK, NULL), KITH_OK);
    assert_int_equal(kith_save(play->world, SAVE, NULL, NULL), KITH_OK);
    *state = play;
    return 0;
}

static int close_game(void **state) {
    scene_close(*state, NULL);
    free(*state);
    return 0;
}

static void expect_files_to_hold(const game *play) {
    game other;
    assert_true(game_open(&other, NULL));
    assert_int_equal(kith_pack_load(other.registry, PACK, NULL), KITH_OK);
    assert_true(game_start(&other, 2));
    assert_int_equal(scene_restore(other.world, SAVE, NULL, NULL), KITH_OK);
    char *expected = scene_describe(play);
    scene_expect(&other, expected);
    free(expected);
    scene_close(&other, NULL);
}

static void files_have_utf8_paths_and_are_replaced(void **state) {
    game *play = *state;
    expect_files_to_hold(play);
    assert_int_equal(kith_despawn(play->world, play->spawned[0]), KITH_OK);
    assert_int_equal(kith_save(play->world, SAVE, NULL, NULL), KITH_OK);
    expect_files_to_hold(play);
}

static void expect_failed_writes(const game *play, const char *pack, const char *save) {
    kith_diagnostics *problems = NULL;
    expect_status(kith_pack_write(play->registry, pack, &problems), KITH_ERROR_FILE, &problems);
    expect_problem(problems, KITH_SEVERITY_ERROR, "file", "cannot write the pack: ");
    kith_diagnostics_destroy(problems);
    expect_status(kith_save(play->world, save, NULL, &problems), KITH_ERROR_FILE, &problems);
    expect_problem(problems, KITH_SEVERITY_ERROR, "file", "cannot write the save: ");
    assert_string_equal(kith_diagnostics_at(problems, 0)->place.path, save);
    kith_diagnostics_destroy(problems);
}

static void a_path_that_cannot_be_written_is_named(void **state) {
    expect_failed_writes(*state, FOLDER "/absent/x.pack", FOLDER "/absent/x.save");
    expect_failed_writes(*state, FOLDER, FOLDER);
}

static void a_failed_save_leaves_the_old_file(void **state) {
    game *play = *state;
    play->failing_hook = play->hook_calls + 2;
    assert_int_equal(kith_save(play->world, SAVE, NULL, NULL), KITH_ERROR_HOOK);
    expect_files_to_hold(play);
}

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
static kith_status count_entry(const char *name, void *context) {
    (void)name;
    ++*(size_t *)context;
    return KITH_OK;
}

static size_t count_files(void) {
    size_t count = 0;
    kith_file_problem problem;
    assert_int_equal(kith_folder_list(FOLDER, count_entry, &count, &problem), KITH_OK);
    return count;
}

/* A limit on the size of files cuts a write short just as a full disk does. */
static void a_full_disk_leaves_the_old_files_whole(void **state) {
    const game *play = *state;
    const size_t files = count_files();
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    for (rlim_t room = 0; room <= 600; room += 300) {
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max}), 0);
        const kith_status packed = kith_pack_write(play->registry, PACK, NULL);
        const kith_status saved = kith_save(play->world, SAVE, NULL, NULL);
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
        assert_int_equal(packed, KITH_ERROR_FILE);
        assert_int_equal(saved, KITH_ERROR_FILE);
        assert_int_equal(count_files(), files);
        expect_files_to_hold(play);
    }
}
#endif

#define IN_GAME(test) cmocka_unit_test_setup_teardown(test, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_GAME(files_have_utf8_paths_and_are_replaced),
        IN_GAME(a_path_that_cannot_be_written_is_named),
        IN_GAME(a_failed_save_leaves_the_old_file),
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
        IN_GAME(a_full_disk_leaves_the_old_files_whole),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
