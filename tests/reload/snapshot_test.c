/* A snapshot outlasts a reload only if that leaves alone what it holds. */
#include "reload/studio.h"

#define SCHEMAS(health, mana)                                                                      \
    "- {component: Health, fields: {max: " health "}}\n"                                           \
    "- {component: Mana, fields: {max: " mana "}}\n"
#define DATA(rat, mage)                                                                            \
    "- {id: rat, components: {Health: {max: " rat "}}}\n"                                          \
    "- {id: mage, components: {Mana: {max: " mage "}}}\n"

static void only_an_edit_to_what_it_holds_refuses_a_snapshot(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS("i32", "i32"), DATA("3", "5"));
    const kith_entity rat = studio_spawn(game, "rat");
    kith_snapshot *snapshot = kith_snapshot_take(game->world);
    assert_ok(kith_despawn(game->world, rat));
    const kith_entity mage = studio_spawn(game, "mage");

    studio_edit(game, SCHEMAS("i32", "f64"), DATA("3", "6"));
    assert_ok(kith_snapshot_restore(game->world, snapshot));
    studio_validate(game);
    assert_looks(game, rat, "rat(Health{max:3})");
    assert_false(kith_alive(game->world, mage));

    studio_edit(game, NULL, DATA("4", "6"));
    assert_int_equal(kith_snapshot_restore(game->world, snapshot), KITH_ERROR_DATA);
    assert_contains(kith_world_error(game->world).message, "definition 'rat'");
    assert_looks(game, rat, "rat(Health{max:4})");

    studio_edit(game, SCHEMAS("f64", "f64"), DATA("3", "6"));
    assert_int_equal(kith_snapshot_restore(game->world, snapshot), KITH_ERROR_DATA);
    assert_contains(kith_world_error(game->world).message, "component 'Health'");

    studio_edit(game, SCHEMAS("i32", "f64"), NULL);
    assert_ok(kith_snapshot_restore(game->world, snapshot));
    studio_validate(game);
    assert_looks(game, rat, "rat(Health{max:3})");
    kith_snapshot_destroy(snapshot);
}

static void a_deleted_definition_that_came_back_changed_refuses_it(void **state) {
    studio *game = *state;
    const char *without_rat = "- {id: mage}\n";
    studio_load(game, SCHEMAS("i32", "i32"), DATA("3", "5"));
    studio_spawn(game, "rat");
    studio_edit(game, NULL, without_rat);
    kith_snapshot *snapshot = kith_snapshot_take(game->world);
    studio_edit(game, NULL, DATA("4", "5"));
    studio_edit(game, NULL, without_rat);
    assert_int_equal(kith_snapshot_restore(game->world, snapshot), KITH_ERROR_DATA);
    assert_contains(kith_world_error(game->world).message, "definition 'rat'");
    kith_snapshot_destroy(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(only_an_edit_to_what_it_holds_refuses_a_snapshot),
        studio_test(a_deleted_definition_that_came_back_changed_refuses_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
