/* Overrides of one call, and spawners that start from a definition. */
#include "factory/game.h"

static void expect_armor(kith_world *world, kith_entity entity,
                         const kith_entity_static_data *definition, void *context) {
    (void)world;
    (void)definition;
    assert_int_equal(health_of(context, entity)->armor, 7);
    stage_note(context, "seen");
}

static void whole_components_apply_first_and_all_before_any_hook(void **state) {
    stage *game = *state;
    load_game(game);
    const kith_component health = stage_component(game, "Health");
    const int32_t armors[] = {6, 7};
    const Health wholes[] = {{1, 1}, {2, 2}};
    const kith_override overrides[] = {
        KITH_OVERRIDE_FIELD(health, Health, armor, &armors[0]), KITH_OVERRIDE(health, &wholes[0]),
        KITH_OVERRIDE_FIELD(health, Health, armor, &armors[1]), KITH_OVERRIDE(health, &wholes[1])};
    kith_factory_set_hook(game->factory, expect_armor, game);
    const kith_entity rock =
        kith_factory_spawn_with(game->factory, stage_id(game, "rock"), overrides, 4);
    const kith_entity goblin =
        kith_factory_spawn_with(game->factory, stage_id(game, "goblin"), &overrides[2], 1);
    assert_log(game, "seen seen");
    assert_int_equal(health_of(game, rock)->max, 2);
    assert_int_equal(health_of(game, goblin)->max, 15);
    kith_factory_set_hook(game->factory, NULL, NULL);
    assert_int_equal(health_of(game, stage_spawn(game, "rock"))->armor, 9);
}

static void each_root_gets_its_own_value_and_children_none(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    const int32_t armors[] = {5, 6, 7};
    const kith_override overrides[] = {
        KITH_OVERRIDE_FIELD_EACH(stage_component(game, "Health"), Health, armor, armors)};
    kith_entity tanks[3];
    assert_ok(kith_factory_spawn_many_with(game->factory, stage_id(game, "tank"), 3, overrides, 1,
                                           tanks));
    for (size_t i = 0; i < 3; i++) {
        assert_memory_equal(health_of(game, tanks[i]), (&(Health){50, armors[i]}), sizeof(Health));
        assert_int_equal(health_of(game, kith_child(world, tanks[i], "crew"))->armor, 1);
    }
}

static void a_whole_override_is_copied_in_place_of_the_constructor(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    const Sound sound = {&(int){3}};
    const kith_override overrides[] = {KITH_OVERRIDE(game->sound, &sound),
                                       KITH_OVERRIDE(game->sound, &sound)};
    kith_entity goblins[2];
    assert_ok(kith_factory_spawn_many_with(game->factory, stage_id(game, "goblin"), 2, overrides, 2,
                                           goblins));
    assert_int_equal(game->voices, 2);
    assert_int_equal(*KITH_GET(world, goblins[1], game->sound, Sound)->voice, 3);
}

static void overrides_of_handles_and_owned_lists_win_over_paths(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    const kith_component aim = stage_component(game, "Aim");
    kith_entity target = kith_spawn(world);
    const Aim value = {target, {&target, 1, 1}};
    const kith_override overrides[] = {KITH_OVERRIDE(aim, &value),
                                       KITH_OVERRIDE_FIELD(aim, Aim, at, &value.at),
                                       KITH_OVERRIDE_FIELD(aim, Aim, route, &value.route)};
    for (size_t first = 0; first < 2; first++) {
        kith_entity tanks[2];
        assert_ok(kith_factory_spawn_many_with(game->factory, stage_id(game, "tank"), 2,
                                               overrides + first, first + 1, tanks));
        assert_ok(kith_despawn(world, tanks[0]));
        const Aim *aimed = KITH_GET(world, tanks[1], aim, Aim);
        assert_entity(aimed->at, target);
        assert_int_equal(aimed->route.count, 1);
        assert_ptr_not_equal(aimed->route.items, &target);
        assert_entity(KITH_ARRAY_ITEMS(aimed->route, kith_entity)[0], target);
    }
}

static void an_override_may_point_into_the_column_that_grows(void **state) {
    stage *game = *state;
    load_game(game);
    const kith_component health = stage_component(game, "Health");
    const char *names[] = {"rock", "goblin", "tank"};
    for (size_t i = 0; i < 300; i++) {
        const kith_static_id id = stage_id(game, names[i % 3]);
        if (i < 3) {
            game->cast[i] = kith_factory_spawn(game->factory, id);
            health_of(game, game->cast[i])->armor = 77;
        }
        const Health *model = health_of(game, game->cast[i % 3]);
        const kith_override overrides[] = {
            KITH_OVERRIDE(health, model),
            KITH_OVERRIDE_FIELD(health, Health, armor, &model->armor)};
        kith_entity entities[4];
        assert_ok(kith_factory_spawn_many_with(game->factory, id, 1 + i % 4, &overrides[i / 3 % 2],
                                               1, entities));
        assert_int_equal(health_of(game, entities[i % 4])->armor, 77);
    }
}

static void an_override_that_does_not_fit_spawns_nothing(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    const kith_component health = stage_component(game, "Health");
    const kith_static_id tank = stage_id(game, "tank");
    const Aim value = {0};
    const struct {
        kith_override override;
        kith_status status;
    } cases[] = {
        {{.component = game->score, .value = &value, .size = 8}, KITH_ERROR_ABSENT},
        {{.value = &value, .size = 8}, KITH_ERROR_UNKNOWN},
        {{.component = health, .value = &value, .size = 4}, KITH_ERROR_ARGUMENT},
        {{.component = health, .size = 4, .field = true}, KITH_ERROR_ARGUMENT},
        {{.component = health, .value = &value, .size = 4, .offset = 6, .field = true},
         KITH_ERROR_ARGUMENT},
        {{.component = health, .value = &value, .size = 4, .offset = SIZE_MAX, .field = true},
         KITH_ERROR_ARGUMENT},
        {{.component = stage_component(game, "Aim"),
          .value = &value,
          .size = 4,
          .offset = offsetof(Aim, route),
          .field = true},
         KITH_ERROR_ARGUMENT},
    };
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        assert_gives_null(game,
                          kith_factory_spawn_with(game->factory, tank, &cases[i].override, 1).bits,
                          cases[i].status);
    }
    assert_gives_null(game, kith_factory_spawn_with(game->factory, tank, NULL, 1).bits,
                      KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_world_measure(world).entities, 0);
}

static void a_spawner_changes_the_root_of_its_definition_alone(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    const kith_component health = stage_component(game, "Health");
    const kith_component aim = stage_component(game, "Aim");
    kith_spawner *spawner = kith_spawner_create_from(game->factory, stage_id(game, "tank"));
    assert_ok(kith_spawner_set(spawner, stage_component(game, "Slow"), NULL));
    assert_ok(kith_spawner_set(spawner, health, &(Health){1, 2}));
    assert_ok(kith_spawner_remove(spawner, aim));
    assert_refused(game, kith_spawner_remove(spawner, aim), KITH_ERROR_ABSENT);
    kith_entity tank = kith_spawner_spawn(spawner);
    assert_string_equal(kith_static_data_of(world, tank)->name, "tank");
    assert_true(stage_number(game, tank, "Slow", "factor") == 1);
    assert_int_equal(health_of(game, tank)->max, 1);
    assert_false(kith_has(world, tank, aim));
    assert_true(kith_has(world, kith_child(world, tank, "turret/gun"), aim));
    assert_true(kith_has(world, tank, game->hears));

    assert_ok(kith_spawner_set(spawner, health, NULL));
    assert_ok(kith_spawner_set(spawner, aim, NULL));
    assert_ok(kith_spawner_override(
        spawner, &(kith_override)KITH_OVERRIDE_FIELD(health, Health, armor, &(int32_t){4})));
    tank = kith_spawner_spawn(spawner);
    assert_memory_equal(health_of(game, tank), (&(Health){50, 4}), sizeof(Health));
    assert_entity(KITH_GET(world, tank, aim, Aim)->at, kith_child(world, tank, "turret/gun"));
    assert_int_equal(health_of(game, stage_spawn(game, "tank"))->armor, 0);

    load_definitions(game, "- {id: tank, components: {Health: {max: 60}, Enemy: {}}}\n");
    tank = kith_spawner_spawn(spawner);
    assert_memory_equal(health_of(game, tank), (&(Health){60, 4}), sizeof(Health));
    assert_true(kith_has(world, tank, game->enemy));
}

static void a_spawner_never_reads_a_value_kept_in_an_older_layout(void **state) {
    stage *game = *state;
    load_game(game);
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, stage_component(game, "Health"), &(Health){1, 2}));
    stage_load(game, "- {component: Health, fields: {name: string, max: i32, at: vec4}}\n", "");
    assert_gives_null(game, kith_spawner_spawn(spawner).bits, KITH_ERROR_BINDING);
    assert_blames(game, "Health");
    assert_ok(kith_spawner_set(spawner, stage_component(game, "Health"), NULL));
    assert_true(kith_spawner_spawn(spawner).bits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(whole_components_apply_first_and_all_before_any_hook),
        stage_test(each_root_gets_its_own_value_and_children_none),
        stage_test(a_whole_override_is_copied_in_place_of_the_constructor),
        stage_test(overrides_of_handles_and_owned_lists_win_over_paths),
        stage_test(an_override_may_point_into_the_column_that_grows),
        stage_test(an_override_that_does_not_fit_spawns_nothing),
        stage_test(a_spawner_changes_the_root_of_its_definition_alone),
        stage_test(a_spawner_never_reads_a_value_kept_in_an_older_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
