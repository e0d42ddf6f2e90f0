/* Clones, draws and overrides of static fields; hooks and a lack of memory in every change of an
 * instance. None of it needs a reloader. */
#include "factory/game.h"
#include "support/anchor.h"
#include "world/validate.h"

#include <kith/instance.h>

typedef struct Life {
    kith_range_i32 roll;
    int32_t max, current;
} Life;

static void load_beasts(stage *game) {
    anchor_bind(game, "Anchor", KITH_COMPONENT_DATA, true);
    stage_load(
        game,
        "- component: Life\n"
        "  fields: {roll: range<i32>, max: {type: i32, from: roll}, current: {type: i32, from: "
        "max}}\n"
        "- {component: Aim, fields: {at: entity, route: {type: list<entity>, owned: true}}}\n"
        "- {component: Pace, fields: {value: i32}}\n"
        "- {component: Sound}\n- {component: Anchor}\n- {component: Tame}\n- {relation: Hears}\n",
        "- id: wolf\n"
        "  components: {Life: {roll: [1, 1000000]}, Pace: {}, Anchor: {}, Aim: {route: [., "
        "tail]}}\n"
        "  children: {tail: {components: {Sound: {}}}}\n"
        "  relations: {Hears: {tail: {}}}\n"
        "  modes:\n"
        "    tame: {components: {Tame: {}, Pace: {value: 2}}}\n"
        "    loud: {components: {Sound: {}, Life: {roll: 5}, Aim: {route: [.]}, $remove: "
        "[Anchor]}}\n"
        "- id: ghost\n"
        "  components: {Sound: {}, Life: {roll: [7, 9]}, EntityIdentifier: {}}\n"
        "  children: {chain: {components: {Life: {}, Anchor: {}}, relations: {Hears: {..: {}}}}}\n"
        "- {id: howl, abstract: true, components: {Sound: {}, Anchor: {}, Life: {roll: [2, 3]}}}\n"
        "- {id: rat, components: {Life: {roll: [1, 1000000]}, Sound: {}}}\n");
}

static Life *life_of(stage *game, kith_entity entity) {
    Life *life = KITH_GET(game->world, entity, stage_component(game, "Life"), Life);
    assert_non_null(life);
    return life;
}

static Aim *aim_of(stage *game, kith_entity entity) {
    return KITH_GET(game->world, entity, stage_component(game, "Aim"), Aim);
}

static void note_cause(kith_world *world, const kith_message *message, void *context) {
    assert_valid_world(world);
    stage_note(context, message->cause == KITH_CAUSE_CLONE ? "clone" : "other");
}

static void a_clone_leads_into_itself_and_keeps_what_is_outside(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    const kith_entity tank = stage_spawn(game, "tank");
    const kith_entity outside = stage_spawn(game, "rock");
    const kith_component guards = stage_component(game, "Guards");
    assert_ok(kith_reparent(world, tank, outside));
    assert_ok(kith_relate(world, tank, game->owes, outside, &(Score){4}));
    assert_ok(kith_relate(world, outside, game->likes, tank, NULL));
    assert_ok(kith_link(world, tank, game->body, game));
    assert_ok(kith_add_from(world, tank, stage_component(game, "Slow"), stage_id(game, "frost")));
    aim_of(game, tank)->at = outside;
    for (size_t i = 0; i < 20; i++) {
        assert_ok(kith_reparent(world, stage_scorer(game, 1), kith_child(world, tank, "turret")));
    }
    const int voices = game->voices;
    const size_t entities = kith_world_measure(world).entities;

    const kith_entity copy = kith_clone(world, tank);
    const kith_entity crew = kith_child(world, copy, "crew");
    assert_int_equal(kith_world_measure(world).entities, 2 * entities - 1);
    assert_true(game->voices == 2 * voices && game->retained == 2);
    assert_no_entity(kith_parent(world, copy));
    assert_entity(aim_of(game, copy)->at, outside);
    assert_entity(KITH_ARRAY_ITEMS(aim_of(game, copy)->route, kith_entity)[1], copy);
    assert_entity(KITH_ARRAY_ITEMS(aim_of(game, tank)->route, kith_entity)[1], tank);
    assert_entity(aim_of(game, kith_child(world, copy, "turret/gun"))->at, crew);
    assert_entity(((const kith_entity *)kith_relation_data(world, copy, guards, crew))[1],
                  kith_child(world, copy, "turret"));
    assert_int_equal(((const Score *)kith_relation_data(world, copy, game->owes, outside))->points,
                     4);
    assert_int_equal(kith_sources(world, game->likes, copy, NULL, 0), 0);
    assert_entity(kith_uid_find(world, kith_uid_of(world, crew)), crew);
    assert_ok(kith_unapply(world, copy, stage_id(game, "frost")));
    assert_false(kith_has(world, copy, stage_component(game, "Slow")));
}

static void a_clone_has_the_modes_draws_and_marks_of_its_original(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_beasts(game);
    const kith_entity wolf = stage_spawn(game, "wolf");
    const int32_t drawn = life_of(game, wolf)->max;
    life_of(game, wolf)->current = 5;
    assert_ok(kith_mode_enter(world, wolf, "loud"));
    stage_listen(game, KITH_TOPIC_SPAWNED, note_cause);
    kith_rows rows = kith_query_begin(stage_query(game, NULL, 0));
    assert_true(kith_query_next(&rows));
    const kith_entity copy = kith_clone(world, wolf);
    kith_query_end(&rows);
    assert_log(game, "clone clone");
    assert_ok(kith_mode_leave(world, copy, "loud"));
    assert_true(life_of(game, copy)->max == drawn && life_of(game, copy)->current == 5);
    assert_true(kith_mode_active(world, wolf, "loud"));
}

static void a_clone_that_cannot_be_made_leaves_nothing(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component unique = anchor_bind(game, "Unique", KITH_COMPONENT_DATA, false);
    load_game(game);
    const kith_entity tank = stage_spawn(game, "tank");
    assert_ok(kith_add(world, kith_child(world, tank, "turret/gun"), unique, NULL));
    const uint64_t before = stage_fingerprint(game);
    assert_gives_null(game, kith_clone(world, tank).bits, KITH_ERROR_ARGUMENT);
    assert_blames(game, "'Unique' has a destructor");
    game->voice_limit = game->voices + 2;
    assert_gives_null(game, kith_clone(world, tank).bits, KITH_ERROR_HOOK);
    assert_gives_null(game, kith_clone(world, NO_ENTITY).bits, KITH_ERROR_DEAD);
    assert_int_equal(stage_fingerprint(game), before);
}

static int32_t second_draw(stage *game, uint64_t seed, bool after_a_failure) {
    kith_world *world =
        kith_world_create(game->registry, &(kith_world_options){.range_seed = seed});
    kith_factory *factory = kith_factory_create(world);
    const kith_static_id rat = stage_id(game, "rat");
    kith_factory_spawn(factory, rat);
    if (after_a_failure) {
        game->voice_limit = game->voices + 2;
        assert_int_equal(kith_factory_spawn_many(factory, rat, 3, NULL), KITH_ERROR_HOOK);
        game->voice_limit = 0;
    }
    const int32_t drawn =
        KITH_GET(world, kith_factory_spawn(factory, rat), stage_component(game, "Life"), Life)->max;
    kith_world_destroy(world);
    return drawn;
}

static void a_seed_draws_the_same_everywhere_and_a_failure_draws_nothing(void **state) {
    stage *game = *state;
    load_beasts(game);
    assert_int_equal(second_draw(game, 1, false), 76420);
    assert_int_equal(second_draw(game, 1, true), second_draw(game, 1, false));
    assert_int_not_equal(second_draw(game, 2, false), second_draw(game, 1, false));
}

static void all_that_starts_from_an_overridden_static_field_follows(void **state) {
    stage *game = *state;
    load_beasts(game);
    const kith_component life = stage_component(game, "Life");
    const kith_static_id rat = stage_id(game, "rat");
    const int32_t maxima[] = {20, 30};
    const kith_override each = KITH_OVERRIDE_STATIC_EACH_N(life, "max", 2, maxima);
    kith_entity rats[2];
    assert_ok(kith_factory_spawn_many_with(game->factory, rat, 2, &each, 1, rats));
    assert_true(life_of(game, rats[0])->current == 20 && life_of(game, rats[1])->max == 30);
    assert_refused(game, kith_factory_spawn_many_with(game->factory, rat, 3, &each, 1, NULL),
                   KITH_ERROR_ARGUMENT);
    assert_blames(game, "2 of 3");

    kith_spawner *spawner = kith_spawner_create_from(game->factory, rat);
    kith_range_i32 roll = {-9, -5};
    const kith_override narrow = KITH_OVERRIDE_STATIC(life, "roll", &roll);
    assert_ok(kith_spawner_override(spawner, &narrow));
    roll = (kith_range_i32){2, 1};
    const Life *drawn = life_of(game, kith_spawner_spawn(spawner));
    assert_true(drawn->current >= -9 && drawn->current <= -5 && drawn->max == drawn->current);

    const kith_override wrong[] = {narrow, KITH_OVERRIDE_STATIC(life, "max", &(float){1}),
                                   KITH_OVERRIDE_STATIC(life, "mx", maxima)};
    for (size_t i = 0; i < KITH_COUNT(wrong); i++) {
        const kith_status status = i < 2 ? KITH_ERROR_ARGUMENT : KITH_ERROR_ABSENT;
        assert_gives_null(game, kith_factory_spawn_with(game->factory, rat, &wrong[i], 1).bits,
                          status);
        assert_refused(game, kith_spawner_override(spawner, &wrong[i]), status);
    }
}

static void a_static_override_reaches_a_plain_definition_that_was_spawned_before(void **state) {
    stage *game = *state;
    load_game(game);
    stage_spawn(game, "rock");
    const kith_override tough =
        KITH_OVERRIDE_STATIC(stage_component(game, "Health"), "max", &(int32_t){7});
    const kith_entity rock =
        kith_factory_spawn_with(game->factory, stage_id(game, "rock"), &tough, 1);
    assert_memory_equal(health_of(game, rock), (&(Health){7, 9}), sizeof(Health));
}

static void a_value_that_points_into_itself_moves_by_its_hook(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_beasts(game);
    const kith_component anchor = stage_component(game, "Anchor");
    kith_spawner *spawner = kith_spawner_create_from(game->factory, stage_id(game, "wolf"));
    Anchor own;
    assert_ok(kith_spawner_set(spawner, anchor, anchor_make(game, &own, 42)));
    anchor_end(game, &own);
    kith_entity wolves[3];
    assert_ok(kith_spawner_spawn_many(spawner, 3, wolves));
    assert_ok(kith_mode_enter(world, wolves[0], "tame"));
    assert_int_equal(anchor_number(kith_get(world, kith_clone(world, wolves[0]), anchor)), 42);
    assert_ok(kith_apply(world, wolves[1], stage_id(game, "howl")));
    assert_ok(kith_mode_enter(world, wolves[2], "loud"));
    assert_ok(kith_mode_leave(world, wolves[2], "loud"));
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(anchor_number(kith_get(world, wolves[i], anchor)), i ? 0 : 42);
    }
}

static void a_second_pair_of_what_c_calls_exclusive_is_refused(void **state) {
    stage *game = *state;
    kith_bind(game->registry, &(kith_binding){.name = "Holds", .exclusive = true});
    stage_load(game, "- {relation: Holds}",
               "- {id: monk, children: {a: {}}, relations: {Holds: {a: {}, .: {}}}}");
    assert_gives_null(game, kith_factory_spawn(game->factory, stage_id(game, "monk")).bits,
                      KITH_ERROR_BINDING);
    assert_blames(game, "exclusive");
}

static void arrange(stage *game) {
    load_beasts(game);
    game->cast[0] = stage_spawn(game, "wolf");
    game->cast[1] = stage_spawn(game, "rat");
    assert_ok(kith_apply(game->world, game->cast[1], stage_id(game, "howl")));
    life_of(game, game->cast[0])->current = 0;
    game->query = stage_query(game, NULL, 0);
    assert_ok(kith_world_shrink(game->world));
}

static kith_status enter_plainly(stage *game) {
    return kith_mode_enter(game->world, game->cast[0], "tame");
}

static kith_status enter_in_steps(stage *game) {
    return kith_mode_enter(game->world, game->cast[0], "loud");
}

static kith_status become(stage *game) {
    return kith_become(game->world, game->cast[0], stage_id(game, "ghost"));
}

static kith_status apply(stage *game) {
    return kith_apply(game->world, game->cast[0], stage_id(game, "howl"));
}

static kith_status unapply(stage *game) {
    return kith_unapply(game->world, game->cast[1], stage_id(game, "howl"));
}

static kith_status reset(stage *game) {
    return kith_reset_field(game->world, game->cast[0], stage_component(game, "Aim"), NULL);
}

static kith_status clone(stage *game) {
    return stage_status(game, kith_clone(game->world, game->cast[0]).bits);
}

static kith_status format(stage *game) {
    return stage_status(
        game, kith_entity_format(game->world, game->cast[0], KITH_NOTATION_JSON, NULL, 0));
}

static kith_status spawn_restated(stage *game) {
    const kith_override max =
        KITH_OVERRIDE_STATIC(stage_component(game, "Life"), "max", &(int32_t){3});
    return kith_factory_spawn_many_with(game->factory, stage_id(game, "ghost"), 2, &max, 1, NULL);
}

static void any_allocation_of_any_change_may_fail(void **state) {
    (void)state;
    kith_status (*const acts[])(stage *) = {enter_plainly, enter_in_steps, become,
                                            apply,         unapply,        reset,
                                            clone,         format,         spawn_restated};
    for (size_t i = 0; i < KITH_COUNT(acts); i++) {
        stage_starve(arrange, acts[i]);
        stage_starve_in_loop(arrange, acts[i]);
    }
}

static void a_failing_constructor_undoes_the_whole_change(void **state) {
    stage *game = *state;
    arrange(game);
    const uint64_t before = stage_fingerprint(game);
    game->voice_limit = game->voices;
    assert_refused(game, enter_in_steps(game), KITH_ERROR_HOOK);
    assert_refused(game, become(game), KITH_ERROR_HOOK);
    assert_refused(game, apply(game), KITH_ERROR_HOOK);
    assert_refused(game, unapply(game), KITH_ERROR_HOOK);
    assert_int_equal(stage_fingerprint(game), before);
    assert_int_equal(kith_modes(game->world, game->cast[0], NULL, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_clone_leads_into_itself_and_keeps_what_is_outside),
        stage_test(a_clone_has_the_modes_draws_and_marks_of_its_original),
        stage_test(a_clone_that_cannot_be_made_leaves_nothing),
        stage_test(a_seed_draws_the_same_everywhere_and_a_failure_draws_nothing),
        stage_test(all_that_starts_from_an_overridden_static_field_follows),
        stage_test(a_static_override_reaches_a_plain_definition_that_was_spawned_before),
        stage_test(a_value_that_points_into_itself_moves_by_its_hook),
        stage_test(a_second_pair_of_what_c_calls_exclusive_is_refused),
        stage_test(a_failing_constructor_undoes_the_whole_change),
        cmocka_unit_test(any_allocation_of_any_change_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
