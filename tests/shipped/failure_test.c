/* Each allocation and each hook fails in turn: an error, no leak, and all as it was. */
#include "persist/inspect/inspect.h"
#include "scene.h"

#include <stdlib.h>

typedef struct trial {
    game play;
    tally counts;
    char *before, *after; /* the world without and with the save */
    size_t resources;     /* without it */
    kith_storage_kind storage;
} trial;

/* Tries with the nth allocation failing, and returns whether one did. */
typedef bool (*attempt)(trial *test, size_t nth, bool keep_failing);

static void fail_each_allocation(attempt try_once, trial *test) {
    for (int keep_failing = 0; keep_failing <= 1; keep_failing++) {
        size_t nth = 1;
        while (try_once(test, nth, keep_failing)) {
            nth++;
        }
        assert_true(nth > 10);
    }
}

/* Ends the failures. Some allocations are only for speed, so the call may still have succeeded. */
static bool judge(trial *test, kith_status status, kith_diagnostics *problems) {
    const bool failed = test->counts.failures > 0;
    tally_fail(&test->counts, 0, false);
    expect_status(status, failed && status != KITH_OK ? KITH_ERROR_MEMORY : KITH_OK, &problems);
    assert_true(!problems || (status == KITH_OK) == !kith_diagnostics_error_count(problems));
    kith_diagnostics_destroy(problems);
    return failed;
}

static void expect_file(kith_status status, kith_buffer *made, const char *path) {
    kith_buffer file = read_whole(path);
    assert_int_equal(made->size, status == KITH_OK ? file.size : 0);
    assert_true(!made->size || memcmp(made->bytes, file.bytes, made->size) == 0);
    kith_buffer_release(&file);
    kith_buffer_release(made);
}

static bool try_loading(trial *test, size_t nth, bool keep_failing) {
    const kith_allocator allocator = tally_allocator(&test->counts);
    kith_diagnostics *problems = NULL;
    kith_buffer pack;
    assert_true(game_open(&test->play, &allocator));
    tally_fail(&test->counts, nth, keep_failing);
    const kith_status status = kith_pack_load(test->play.registry, GAME_PACK, &problems);
    const bool failed = judge(test, status, problems);
    if (status != KITH_OK) {
        assert_int_equal(kith_static_id_count(test->play.registry), 0);
        assert_int_equal(kith_type_count(test->play.registry), 1);
        assert_int_equal(kith_pack_load(test->play.registry, GAME_PACK, NULL), KITH_OK);
    }
    expect_file(kith_pack_write_memory(test->play.registry, &pack, NULL), &pack, GAME_PACK);
    assert_int_equal(kith_static_id_count(test->play.registry), 8);
    scene_close(&test->play, &test->counts);
    return failed;
}

static bool try_packing(trial *test, size_t nth, bool keep_failing) {
    kith_diagnostics *problems = NULL;
    kith_buffer pack;
    tally_fail(&test->counts, nth, keep_failing);
    const kith_status status = kith_pack_write_memory(test->play.registry, &pack, &problems);
    expect_file(status, &pack, GAME_PACK);
    return judge(test, status, problems);
}

static bool try_saving(trial *test, size_t nth, bool keep_failing) {
    kith_diagnostics *problems = NULL;
    kith_buffer save;
    tally_fail(&test->counts, nth, keep_failing);
    const kith_status status = kith_save_memory(test->play.world, &save, NULL, &problems);
    expect_file(status, &save, GAME_SAVE);
    return judge(test, status, problems);
}

static bool try_inspecting(trial *test, size_t nth, bool keep_failing) {
    const kith_allocator allocator = tally_allocator(&test->counts);
    kith_diagnostics *problems = NULL;
    char start[8] = "";
    kith_text json = {.bytes = start, .capacity = sizeof start};
    tally_fail(&test->counts, nth, keep_failing);
    const kith_status status = kith_inspect(&allocator, GAME_SAVE, &json, &problems);
    assert_int_equal(json.length > 0, status == KITH_OK);
    return judge(test, status, problems);
}

/* A new registry each time, so that what a restore interns is allocated anew. */
static void open_inhabited(trial *test) {
    scene_open_with(&test->play, &test->counts, GAME_PACK, test->storage);
    assert_true(game_start(&test->play, 2));
    game_spawn(&test->play, "goblin");
    test->resources = test->play.resources;
}

static void expect_all_or_nothing(trial *test, kith_status status) {
    if (status != KITH_OK) {
        assert_int_equal(kith_world_error(test->play.world).status, status);
        assert_int_equal(test->play.resources, test->resources);
        scene_expect(&test->play, test->before);
        assert_int_equal(scene_restore(test->play.world, GAME_SAVE, NULL, NULL), KITH_OK);
    }
    scene_expect(&test->play, test->after);
    scene_close(&test->play, &test->counts);
}

static bool try_restoring(trial *test, size_t nth, bool keep_failing) {
    kith_diagnostics *problems = NULL;
    open_inhabited(test);
    tally_fail(&test->counts, nth, keep_failing);
    const kith_status status = scene_restore(test->play.world, GAME_SAVE, NULL, &problems);
    const bool failed = judge(test, status, problems);
    expect_all_or_nothing(test, status);
    return failed;
}

static void describe_both(trial *test) {
    open_inhabited(test);
    test->before = scene_describe(&test->play);
    assert_int_equal(scene_restore(test->play.world, GAME_SAVE, NULL, NULL), KITH_OK);
    test->after = scene_describe(&test->play);
    scene_close(&test->play, &test->counts);
}

static void loading_a_pack_survives_each_allocation_failing(void **state) {
    (void)state;
    trial test = {0};
    fail_each_allocation(try_loading, &test);
}

static void writing_and_inspecting_survive_each_allocation_failing(void **state) {
    (void)state;
    trial test = {0};
    scene_open(&test.play, &test.counts);
    scene_stage(&test.play);
    fail_each_allocation(try_packing, &test);
    fail_each_allocation(try_saving, &test);
    fail_each_allocation(try_inspecting, &test);
    scene_close(&test.play, &test.counts);
}

static kith_storage_kind storage_of(void *const *state) {
    return *state ? KITH_STORAGE_SPARSE : KITH_STORAGE_ARCHETYPE;
}

static int choose_sparse(void **state) {
    static bool chosen = true;
    *state = &chosen;
    return 0;
}

static void restoring_survives_each_allocation_failing(void **state) {
    trial test = {.storage = storage_of(state)};
    describe_both(&test);
    fail_each_allocation(try_restoring, &test);
    free(test.before);
    free(test.after);
}

static void restoring_survives_each_hook_failing(void **state) {
    trial test = {.storage = storage_of(state)};
    describe_both(&test);
    size_t nth = 0;
    for (kith_status status = KITH_ERROR_HOOK; status != KITH_OK;) {
        kith_diagnostics *problems = NULL;
        open_inhabited(&test);
        test.play.failing_hook = test.play.hook_calls + ++nth;
        status = scene_restore(test.play.world, GAME_SAVE, NULL, &problems);
        if (status != KITH_OK) {
            assert_int_equal(status, KITH_ERROR_HOOK);
            expect_problem(problems, KITH_SEVERITY_ERROR, "hook", "out of luck");
        }
        kith_diagnostics_destroy(problems);
        expect_all_or_nothing(&test, status);
    }
    /* Three of Health, four textures, two journals and two bodies; then none fails. */
    assert_int_equal(nth, 12);
    free(test.before);
    free(test.after);
}

static void saving_survives_each_hook_failing(void **state) {
    (void)state;
    trial test = {0};
    scene_open(&test.play, &test.counts);
    scene_stage(&test.play);
    for (size_t nth = 1; nth <= 5; nth++) {
        kith_diagnostics *problems = NULL;
        kith_buffer save;
        test.play.failing_hook = test.play.hook_calls + nth;
        const kith_status status = kith_save_memory(test.play.world, &save, NULL, &problems);
        expect_status(status, nth < 5 ? KITH_ERROR_HOOK : KITH_OK, &problems);
        expect_file(status, &save, GAME_SAVE);
        kith_diagnostics_destroy(problems);
    }
    scene_close(&test.play, &test.counts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_a_pack_survives_each_allocation_failing),
        cmocka_unit_test(writing_and_inspecting_survive_each_allocation_failing),
        cmocka_unit_test(restoring_survives_each_allocation_failing),
        cmocka_unit_test(restoring_survives_each_hook_failing),
        cmocka_unit_test_setup_teardown(restoring_survives_each_allocation_failing, choose_sparse,
                                        NULL),
        cmocka_unit_test_setup_teardown(restoring_survives_each_hook_failing, choose_sparse, NULL),
        cmocka_unit_test(saving_survives_each_hook_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
