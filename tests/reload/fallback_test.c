/* Falling back to scans when inotify refuses. This program defines the two calls that can, so the
 * linker binds the reloader to them. */
#include "reload/studio.h"

#ifdef __linux__

#include <errno.h>
#include <sys/inotify.h>
#include <sys/syscall.h>
#include <unistd.h>

#define SCHEMAS "- {component: Health, fields: {max: i32}}\n"
#define DEFINITION(id, max) "- {id: " #id ", components: {Health: {max: " #max "}}}\n"

static struct {
    bool no_queue;
    size_t watches_left;
    int error; /* once none are left */
    size_t refusals;
} limits;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int inotify_init1(int flags) {
    if (limits.no_queue) {
        limits.refusals++;
        errno = EMFILE;
        return -1;
    }
    return (int)syscall(SYS_inotify_init1, flags);
}

int inotify_add_watch(int queue, const char *path, uint32_t mask) {
    if (limits.watches_left == 0) {
        limits.refusals++;
        errno = limits.error;
        return -1;
    }
    limits.watches_left--;
    return (int)syscall(SYS_inotify_add_watch, queue, path, mask);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static void allow_watches(size_t count, int error) {
    limits.no_queue = false;
    limits.watches_left = count;
    limits.error = error;
    limits.refusals = 0;
}

/* An edit, a new folder and an edit in it, with no further call to inotify. */
static void assert_scans_find_edits(studio *game) {
    assert_int_equal(limits.refusals, 1);
    const kith_entity goblin = studio_spawn(game, "goblin");
    assert_null(studio_run(game, 500));
    assert_changed(game, studio_edit(game, NULL, DEFINITION(goblin, 99)), "goblin");
    assert_looks(game, goblin, "goblin(Health{max:99})");
    studio_write(game, "data/late/troll.yaml", DEFINITION(troll, 1));
    assert_changed(game, studio_await(game, true), "troll");
    studio_write(game, "data/late/troll.yaml", DEFINITION(troll, 2));
    assert_changed(game, studio_await(game, true), "troll");
    assert_int_equal(limits.refusals, 1);
}

static void without_a_queue_it_scans(void **state) {
    studio *game = *state;
    allow_watches(0, ENOSPC);
    limits.no_queue = true;
    studio_load(game, SCHEMAS, DEFINITION(goblin, 10));
    assert_scans_find_edits(game);
}

static void any_watch_of_the_first_load_may_be_refused(void **state) {
    (void)state;
    const int errors[] = {ENOSPC, ENOMEM, EPERM};
    for (size_t watches = 0; watches < 3; watches++) {
        for (size_t i = 0; i < KITH_COUNT(errors); i++) {
            studio game;
            studio_open(&game, false);
            allow_watches(watches, errors[i]);
            studio_load(&game, SCHEMAS, DEFINITION(goblin, 10));
            assert_scans_find_edits(&game);
            studio_close(&game);
        }
    }
}

static void running_out_of_watches_later_loses_no_edit(void **state) {
    studio *game = *state;
    allow_watches(SIZE_MAX, 0);
    studio_load(game, SCHEMAS, DEFINITION(goblin, 10));
    allow_watches(0, ENOSPC);
    studio_write(game, "data/new/orc.yaml", DEFINITION(orc, 1));
    assert_changed(game, studio_edit(game, NULL, DEFINITION(goblin, 20)), "goblin orc");
    studio_write(game, "data/new/orc.yaml", DEFINITION(orc, 2));
    assert_changed(game, studio_await(game, true), "orc");
    assert_scans_find_edits(game);
}

static void a_missing_folder_is_no_reason_to_scan(void **state) {
    studio *game = *state;
    allow_watches(SIZE_MAX, 0);
    studio_write(game, "data/all.yaml", "id: goblin");
    assert_true(studio_start(game)->ok);
    studio_write(game, "data/all.yaml", "[{id: goblin}, {id: orc}]");
    const kith_reload_report *report = kith_reloader_poll(game->reloader);
    assert_non_null(report);
    assert_changed(game, report, "orc");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(without_a_queue_it_scans),
        cmocka_unit_test(any_watch_of_the_first_load_may_be_refused),
        studio_test(running_out_of_watches_later_loses_no_edit),
        studio_test(a_missing_folder_is_no_reason_to_scan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

static void only_linux_has_inotify(void **state) {
    (void)state;
    skip();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_linux_has_inotify)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
