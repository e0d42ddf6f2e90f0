/* Spawners that start empty. Those that start from a definition are tested with the factory. */
#include "support/stage.h"

static void a_recipe_goes_straight_into_its_final_archetype(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_int_equal(kith_components(world, kith_spawner_spawn(spawner), NULL, 0), 0);
    const size_t archetypes = kith_world_measure(world).archetypes;
    Score score = {5};
    assert_ok(kith_spawner_set(spawner, game->score, &score));
    score.points = 6;
    assert_ok(kith_spawner_set(spawner, game->enemy, NULL));
    assert_ok(kith_spawner_set(spawner, game->sound, NULL));
    kith_entity entities[100];
    assert_ok(kith_spawner_spawn_many(spawner, 0, entities));
    assert_ok(kith_spawner_spawn_many(spawner, KITH_COUNT(entities), entities));
    assert_int_equal(kith_world_measure(world).archetypes, archetypes + 1);
    assert_int_equal(game->voices, 100);
    assert_int_equal(stage_total(game, STAGE_QUERY(game, {.component = game->enemy})), 500);
    assert_null(kith_static_data_of(world, entities[99]));
    kith_spawner_destroy(spawner);
    assert_int_equal(stage_points(game, entities[99]), 5);
}

static void a_recipe_may_change_between_spawns(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, game->position, &(Position){1, 2}));
    assert_ok(kith_spawner_set(spawner, game->score, &(Score){1}));
    assert_int_equal(stage_points(game, kith_spawner_spawn(spawner)), 1);
    assert_ok(kith_spawner_set(spawner, game->score, NULL));
    assert_int_equal(stage_points(game, kith_spawner_spawn(spawner)), 0);

    float y = 9;
    assert_ok(kith_spawner_override(
        spawner, &(kith_override)KITH_OVERRIDE_FIELD(game->position, Position, y, &y)));
    y = 0;
    assert_ok(kith_spawner_remove(spawner, game->score));
    kith_entity entity = kith_spawner_spawn(spawner);
    assert_memory_equal(kith_get(world, entity, game->position), (&(Position){1, 9}),
                        sizeof(Position));
    assert_false(kith_has(world, entity, game->score));

    assert_ok(kith_spawner_remove(spawner, game->position));
    assert_ok(kith_spawner_set(spawner, game->position, NULL));
    entity = kith_spawner_spawn(spawner);
    assert_true(KITH_GET(world, entity, game->position, Position)->y == 0);
}

static void overrides_of_one_call_come_last_and_are_not_kept(void **state) {
    stage *game = *state;
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, game->score, NULL));
    assert_ok(
        kith_spawner_override(spawner, &(kith_override)KITH_OVERRIDE(game->score, &(Score){1})));
    const Score scores[] = {{10}, {20}, {30}};
    const kith_override each[] = {KITH_OVERRIDE_EACH(game->score, scores)};
    kith_entity entities[3];
    assert_ok(kith_spawner_spawn_many_with(spawner, 3, each, 1, entities));
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(stage_points(game, entities[i]), scores[i].points);
    }
    assert_int_equal(stage_points(game, kith_spawner_spawn(spawner)), 1);
}

static void each_entity_gets_its_own_copy_of_a_value(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_spawner *spawner = kith_spawner_create(game->factory);
    int pitch = 3;
    int32_t items[] = {1, 2};
    assert_ok(kith_spawner_set(spawner, game->sound, &(Sound){&pitch}));
    assert_ok(kith_spawner_set(spawner, game->bag, &(Bag){{items, 2, 2}}));
    kith_entity entities[2];
    assert_ok(kith_spawner_spawn_many(spawner, 2, entities));
    assert_int_equal(game->voices, 2);
    assert_ok(kith_despawn(world, entities[0]));
    assert_int_equal(*KITH_GET(world, entities[1], game->sound, Sound)->voice, 3);
    assert_memory_equal(KITH_GET(world, entities[1], game->bag, Bag)->items.items, items,
                        sizeof items);
}

static void destroy_nothing(void *component, kith_entity entity, void *context) {
    (void)component;
    (void)entity;
    stage_note(context, "destroyed");
}

static void one_value_with_a_destructor_is_never_shared_without_a_copy_hook(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component unique = kith_bind(
        game->registry,
        &(kith_binding){
            .name = "Unique", .size = 8, .align = 8, .destroy = destroy_nothing, .context = game});
    const int64_t values[] = {1, 2};
    const kith_override shared = KITH_OVERRIDE(unique, values);
    const kith_override each = KITH_OVERRIDE_EACH(unique, values);
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_refused(game, kith_spawner_set(spawner, unique, values), KITH_ERROR_ARGUMENT);
    assert_ok(kith_spawner_set(spawner, unique, NULL));
    assert_refused(game, kith_spawner_override(spawner, &shared), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_spawner_spawn_many_with(spawner, 2, &shared, 1, NULL),
                   KITH_ERROR_ARGUMENT);
    kith_spawn(world);
    kith_spawn(world);
    kith_query *everything = stage_query(game, NULL, 0);
    assert_refused(game, kith_query_add(everything, unique, values), KITH_ERROR_ARGUMENT);

    /* A call that fails has taken nothing over. */
    assert_ok(kith_spawner_set(spawner, game->sound, NULL));
    game->voice_limit = 1;
    assert_refused(game, kith_spawner_spawn_many_with(spawner, 2, &each, 1, NULL), KITH_ERROR_HOOK);
    assert_log(game, "");
    assert_ok(kith_spawner_spawn_many_with(spawner, 1, &shared, 1, NULL));
    assert_ok(kith_query_despawn(everything));
    assert_log(game, "destroyed");
}

static void misuse_leaves_the_recipe_as_it_was(void **state) {
    stage *game = *state;
    kith_spawner *spawner = kith_spawner_create(game->factory);
    const Score score = {1};
    assert_ok(kith_spawner_set(spawner, game->score, &score));
    assert_refused(game, kith_spawner_set(spawner, NO_COMPONENT, NULL), KITH_ERROR_UNKNOWN);
    assert_refused(game, kith_spawner_set(spawner, game->likes, NULL), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_spawner_remove(spawner, game->enemy), KITH_ERROR_ABSENT);
    assert_refused(game, kith_spawner_override(spawner, NULL), KITH_ERROR_ARGUMENT);
    assert_refused(
        game, kith_spawner_override(spawner, &(kith_override)KITH_OVERRIDE(game->position, &score)),
        KITH_ERROR_ABSENT);
    assert_refused(
        game,
        kith_spawner_override(spawner, &(kith_override)KITH_OVERRIDE_EACH(game->score, &score)),
        KITH_ERROR_ARGUMENT);
    assert_refused(game,
                   kith_spawner_override(spawner, &(kith_override)KITH_OVERRIDE(game->score, "x")),
                   KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_spawner_spawn_many(spawner, SIZE_MAX, NULL), KITH_ERROR_LIMIT);
    assert_gives_null(game, kith_spawner_create_from(game->factory, (kith_static_id){0}),
                      KITH_ERROR_UNKNOWN);
    assert_int_equal(stage_points(game, kith_spawner_spawn(spawner)), 1);
}

static void meddle(kith_world *world, kith_entity entity, const kith_entity_static_data *definition,
                   void *context) {
    stage *game = context;
    assert_null(definition);
    assert_true(kith_has(world, entity, game->score));
    assert_refused(game, kith_spawner_set(game->spawner, game->enemy, NULL), KITH_ERROR_BUSY);
    assert_refused(game, kith_spawner_remove(game->spawner, game->score), KITH_ERROR_BUSY);
    assert_refused(game,
                   kith_spawner_override(game->spawner,
                                         &(kith_override)KITH_OVERRIDE(game->score, &(Score){1})),
                   KITH_ERROR_BUSY);
    kith_spawner_destroy(game->spawner);
    assert_reported(game, KITH_ERROR_BUSY);
    kith_factory_destroy(game->factory);
    assert_reported(game, KITH_ERROR_BUSY);
    stage_note(game, "hook");
    if (kith_world_measure(world).entities < 4) {
        assert_true(kith_spawner_spawn(game->spawner).bits);
    }
}

static void a_spawner_may_spawn_again_but_not_change_while_it_spawns(void **state) {
    stage *game = *state;
    game->spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(game->spawner, game->score, NULL));
    kith_factory_set_hook(game->factory, meddle, game);
    assert_ok(kith_spawner_spawn_many(game->spawner, 2, NULL));
    assert_log(game, "hook hook hook hook");
    kith_factory_set_hook(game->factory, NULL, NULL);
    assert_true(kith_spawner_spawn(game->spawner).bits);
    assert_log(game, "");
}

static void a_spawner_outlives_its_archetype_and_goes_with_its_factory(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_factory *factory = kith_factory_create(world);
    kith_spawner *spawners[3];
    for (size_t i = 0; i < KITH_COUNT(spawners); i++) {
        spawners[i] = kith_spawner_create(factory);
        assert_ok(kith_spawner_set(spawners[i], game->score, &(Score){4}));
        assert_ok(kith_despawn(world, kith_spawner_spawn(spawners[i])));
    }
    kith_spawner_destroy(spawners[1]);
    assert_ok(kith_world_shrink(world));
    const kith_entity entity = kith_spawner_spawn(spawners[0]);
    kith_factory_destroy(factory);
    assert_int_equal(stage_points(game, entity), 4);
}

static void an_override_of_another_struct_or_half_a_field_is_refused(void **state) {
    stage *game = *state;
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, game->bag, NULL));
    typedef struct Label {
        const char *text;
    } Label;
    const kith_field fields[] = {KITH_STATE(Label, text)};
    const kith_component label =
        kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Label), KITH_FIELDS(fields)});
    assert_ok(kith_spawner_set(spawner, label, NULL));
    assert_ok(kith_spawner_set(spawner, game->position, NULL));
    const float half = 1;
    const struct half_label {
        char start[sizeof(Label) / 2], rest[sizeof(Label) / 2];
    } half_label = {0};
    const kith_override wrong[] = {
        KITH_OVERRIDE_FIELD(game->bag, Position, x, &half),
        KITH_OVERRIDE_FIELD(label, struct half_label, start, &half_label.start)};
    assert_gives_null(game, kith_spawner_spawn_with(spawner, &wrong[0], 1).bits,
                      KITH_ERROR_ARGUMENT);
    assert_blames(game, "but the C type is 8");
    assert_gives_null(game, kith_spawner_spawn_with(spawner, &wrong[1], 1).bits,
                      KITH_ERROR_ARGUMENT);
    assert_blames(game, "part of Label.text");

    const kith_override *right = &(kith_override)KITH_OVERRIDE(game->position, &(Position){3, 4});
    const kith_entity entity = kith_spawner_spawn_with(spawner, right, 1);
    assert_true(KITH_GET(game->world, entity, game->position, Position)->y == 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_column_test(a_recipe_goes_straight_into_its_final_archetype),
        stage_test(a_recipe_may_change_between_spawns),
        stage_test(overrides_of_one_call_come_last_and_are_not_kept),
        stage_test(each_entity_gets_its_own_copy_of_a_value),
        stage_test(one_value_with_a_destructor_is_never_shared_without_a_copy_hook),
        stage_test(misuse_leaves_the_recipe_as_it_was),
        stage_test(a_spawner_may_spawn_again_but_not_change_while_it_spawns),
        stage_test(a_spawner_outlives_its_archetype_and_goes_with_its_factory),
        stage_test(an_override_of_another_struct_or_half_a_field_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
