/* Files and folders that a project reaches through links, with both ways of noticing. */
#include "reload/studio.h"

#include <unistd.h>

#define ORC(max) "- {id: orc, components: {Health: {max: " #max "}}}\n"

static void start(studio *game) {
    studio_load(game, "- {component: Health, fields: {max: i32}}", "id: goblin");
}

static void a_link_follows_its_target(void **state) {
    studio *game = *state;
    studio_write(game, "../shared/orc.yaml", ORC(1));
    studio_write(game, "data/all.yaml", "");
    assert_int_equal(symlink("../../shared/orc.yaml", studio_path(game, "data/orc.yaml")), 0);
    start(game);
    studio_write(game, "../shared/orc.yaml", ORC(22));
    assert_changed(game, studio_await(game, true), "orc");
}

static void a_hard_link_follows_a_write_under_its_other_name(void **state) {
    studio *game = *state;
    studio_write(game, "../shared/orc.yaml", ORC(1));
    studio_write(game, "data/all.yaml", "");
    char target[sizeof game->path];
    memcpy(target, studio_path(game, "../shared/orc.yaml"), sizeof target);
    assert_int_equal(link(target, studio_path(game, "data/orc.yaml")), 0);
    start(game);
    studio_write(game, "../shared/orc.yaml", ORC(22));
    assert_changed(game, studio_await(game, true), "orc");
}

static void a_link_on_the_way_to_a_mod_may_be_switched(void **state) {
    studio *game = *state;
    studio_write(game, "../one/mod/data/orc.yaml", ORC(1));
    studio_write(game, "../two/mod/data/orc.yaml", ORC(2));
    assert_int_equal(symlink("one", studio_path(game, "../current")), 0);
    studio_write(game, "kith.yaml", "mods: [../current/mod]");
    start(game);
    const kith_entity orc = studio_spawn(game, "orc");
    assert_int_equal(symlink("two", studio_path(game, "../next")), 0);
    studio_rename(game, "../next", "../current");
    studio_await(game, true);
    assert_looks(game, orc, "orc(Health{max:2})");
    studio_write(game, "../two/mod/data/orc.yaml", ORC(3));
    studio_await(game, true);
    assert_looks(game, orc, "orc(Health{max:3})");
}

static void a_dangling_link_is_an_error_until_its_target_appears(void **state) {
    studio *game = *state;
    start(game);
    assert_int_equal(symlink("../../later", studio_path(game, "data/shared")), 0);
    studio_diagnostic(studio_await(game, false), "file");
    studio_write(game, "../later/orc.yaml", ORC(1));
    assert_changed(game, studio_await(game, true), "orc");
    studio_remove(game, "data/shared");
    assert_changed(game, studio_await(game, true), "orc");
    assert_int_equal(kith_static_id_count(game->registry), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test_both(a_link_follows_its_target),
        studio_test_both(a_hard_link_follows_a_write_under_its_other_name),
        studio_test_both(a_link_on_the_way_to_a_mod_may_be_switched),
        studio_test_both(a_dangling_link_is_an_error_until_its_target_appears),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
