/* StaticDataIDs that the game kept from before a rename. */
#include "reload/studio.h"

#define SCHEMAS "- {component: Slow, fields: {by: i32}}\n"
#define BODY "components: {Slow: {by: 1}}, children: {hat: {}}"
#define FAMILY(id, formerly)                                                                       \
    "- {id: " id ", formerly: [" formerly "], " BODY "}\n"                                         \
    "- {id: chief, extends: " id "}\n"

static const kith_entity_static_data *data_of(studio *game, const char *name) {
    return kith_static_data(game->registry, studio_id(game, name));
}

static void assert_stands_for(studio *game, kith_static_id kept, const char *name) {
    const kith_static_id id = studio_id(game, name);
    assert_int_equal(kith_static_id_current(game->registry, kept).index, id.index);
    assert_ptr_equal(kith_static_data(game->registry, kept), data_of(game, name));
    assert_true(kith_static_data_is_a(data_of(game, name), kept));
}

static void a_kept_id_follows_one_rename_after_another(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, FAMILY("goblin", "") "- {id: rat}");
    const kith_static_id kept = studio_id(game, "goblin");
    const kith_static_id hat = studio_id(game, "goblin/hat");
    kith_spawner *spawner = kith_spawner_create_from(game->factory, kept);
    kith_query *exact = kith_query_create(
        game->world, &(kith_query_options){.instance_of = "goblin", .exact = true});
    studio_spawn(game, "goblin");
    studio_spawn(game, "chief");
    studio_edit(game, NULL, FAMILY("orc", "goblin") "- {id: rat}");
    studio_edit(game, NULL, FAMILY("troll", "orc") "- {id: rat}");
    studio_edit(game, NULL, FAMILY("troll", "") "- {id: rat}");

    assert_stands_for(game, kept, "troll");
    assert_stands_for(game, hat, "troll/hat");
    assert_true(kith_static_data_is_a(data_of(game, "chief"), kept));
    assert_false(kith_static_data_is_a(data_of(game, "rat"), kept));
    assert_looks(game, kith_factory_spawn(game->factory, kept),
                 "troll(Slow{by:1} hat=troll/hat())");
    assert_looks(game, kith_spawner_spawn(spawner), "troll(Slow{by:1} hat=troll/hat())");
    assert_int_equal(kith_query_count(exact), 3);
    assert_ok(
        kith_add_from(game->world, kith_spawn(game->world), studio_component(game, "Slow"), kept));
    assert_int_equal(kith_static_id_find(game->registry, "goblin").index, 0);
}

static void a_name_that_is_used_again_takes_its_id_back(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, FAMILY("goblin", ""));
    const kith_static_id kept = studio_id(game, "goblin");
    const kith_entity instance = studio_spawn(game, "goblin");
    studio_edit(game, NULL, FAMILY("orc", "goblin"));
    studio_edit(game, NULL, FAMILY("orc", "") "- {id: goblin}");
    assert_stands_for(game, kept, "goblin");
    assert_false(kith_static_data_is_a(data_of(game, "orc"), kept));
    assert_looks(game, instance, "orc(Slow{by:1} hat=orc/hat())");

    studio_edit(game, NULL, FAMILY("orc", ""));
    assert_true(kith_entity_is_null(kith_factory_spawn(game->factory, kept)));
}

static void a_rename_and_back_leaves_both_ids_good(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, FAMILY("goblin", ""));
    const kith_static_id first = studio_id(game, "goblin");
    studio_edit(game, NULL, FAMILY("orc", "goblin"));
    const kith_static_id second = studio_id(game, "orc");
    studio_edit(game, NULL, FAMILY("goblin", "orc"));
    assert_stands_for(game, first, "goblin");
    assert_stands_for(game, second, "goblin");
}

static void a_failed_rename_moves_no_id(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, FAMILY("goblin", ""));
    const kith_static_id kept = studio_id(game, "goblin");
    studio_write(game, "data/all.yaml", FAMILY("orc", "goblin") "- {id: rat, extends: nothing}");
    studio_await(game, false);
    assert_stands_for(game, kept, "goblin");
}

static void an_instance_of_a_deleted_definition_keeps_its_renamed_ancestor(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, FAMILY("goblin", ""));
    const kith_entity chief = studio_spawn(game, "chief");
    studio_edit(game, NULL, "- {id: orc, formerly: [goblin]}");
    assert_true(
        kith_static_data_is_a(kith_static_data_of(game->world, chief), studio_id(game, "orc")));
}

static void ids_without_a_definition_are_their_own_current_ones(void **state) {
    studio *game = *state;
    assert_int_equal(kith_static_id_current(game->registry, (kith_static_id){0}).index, 0);
    assert_int_equal(kith_static_id_current(game->registry, (kith_static_id){7}).index, 7);
    assert_int_equal(kith_static_id_current(NULL, (kith_static_id){7}).index, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_kept_id_follows_one_rename_after_another),
        studio_test(a_name_that_is_used_again_takes_its_id_back),
        studio_test(a_rename_and_back_leaves_both_ids_good),
        studio_test(a_failed_rename_moves_no_id),
        studio_test(an_instance_of_a_deleted_definition_keeps_its_renamed_ancestor),
        studio_test(ids_without_a_definition_are_their_own_current_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
