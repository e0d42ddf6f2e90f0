/* Changes made from inside a query's loop. */
#include "support/stage.h"

static kith_query *scorers(stage *game) {
    return STAGE_QUERY(game, {.component = game->score});
}

static void towers_fire_from_inside_the_loop_and_newcomers_wait(void **state) {
    stage *game = *state;
    for (int i = 0; i < 10; i++) {
        stage_scorer(game, 1);
    }
    kith_query *query = scorers(game);
    kith_spawner *bolts = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(bolts, game->score, &(Score){1000}));
    for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
        Score *scores = KITH_COLUMN(&rows, 0, Score);
        for (size_t i = 0; i < rows.count; i++) {
            kith_entity fired[100];
            assert_ok(kith_spawner_spawn_many(bolts, KITH_COUNT(fired), fired));
            assert_int_equal(stage_points(game, fired[99]), 1000);
            assert_int_equal(stage_points(game, stage_scorer(game, 100)), 100);
            assert_int_equal(kith_query_count(query), 10);
            scores[i].points++;
        }
    }
    assert_int_equal(stage_total(game, query), 10 * (100 * 1000 + 100 + 2));
}

static void note_death(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    (void)message;
    stage *game = context;
    stage_note(game, "dead");
}

static void two_bolts_cannot_kill_one_orc_twice(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity orc = kith_spawn(world);
    assert_ok(kith_add(world, orc, game->enemy, NULL));
    assert_ok(kith_add(world, orc, game->sound, NULL));
    stage_scorer(game, 1);
    stage_scorer(game, 1);
    stage_listen(game, KITH_TOPIC_ENTITY_IS_NULL, note_death);
    kith_query *enemies = STAGE_QUERY(game, {.component = game->enemy});
    for (kith_rows bolts = kith_query_begin(scorers(game)); kith_query_next(&bolts);) {
        for (size_t i = 0; i < bolts.count; i++) {
            for (kith_rows orcs = kith_query_begin(enemies); kith_query_next(&orcs);) {
                stage_note(game, "hit");
                assert_ok(kith_despawn(world, orcs.entities[0]));
                assert_false(kith_alive(world, orc));
                assert_int_equal(game->voices, 0);
            }
            assert_ok(kith_despawn(world, orc));
        }
    }
    assert_log(game, "hit dead");
}

static void changes_show_at_once_and_writes_survive_the_move(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    assert_ok(kith_add(world, entity, game->sound, NULL));
    kith_rows rows = kith_query_begin(scorers(game));
    assert_true(kith_query_next(&rows));
    Position *position = KITH_ENSURE(world, entity, game->position, Position, NULL);
    assert_ok(kith_remove(world, entity, game->sound));
    assert_int_equal(game->voices, 0);
    assert_null(kith_try_get(world, entity, game->sound));
    assert_refused(game, kith_add(world, entity, game->position, NULL), KITH_ERROR_PRESENT);
    assert_refused(game, kith_remove(world, entity, game->sound), KITH_ERROR_ABSENT);
    assert_ok(kith_add(world, entity, game->enemy, NULL));
    for (int i = 0; i < 2000; i++) {
        assert_ok(kith_add(world, stage_scorer(game, 0), game->position, NULL));
    }
    assert_int_equal(kith_components(world, entity, NULL, 0), 3);
    assert_ptr_equal(kith_get(world, entity, game->position), position);
    assert_ptr_equal(kith_get(world, entity, game->score), rows.columns[0]);
    position->y = 4;
    KITH_COLUMN(&rows, 0, Score)->points = 5;
    kith_query_end(&rows);
    assert_true(KITH_GET(world, entity, game->position, Position)->y == 4);
    assert_int_equal(stage_points(game, entity), 5);
}

static void a_component_may_go_and_come_back_many_times(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    assert_ok(kith_add(world, entity, game->sound, NULL));
    kith_rows rows = kith_query_begin(scorers(game));
    for (int pitch = 1; pitch <= 3; pitch++) {
        assert_ok(kith_remove(world, entity, game->sound));
        assert_ok(kith_add(world, entity, game->sound, &(Sound){&pitch}));
        assert_int_equal(*KITH_GET(world, entity, game->sound, Sound)->voice, pitch);
    }
    const kith_entity brief = kith_spawn(world);
    assert_ok(kith_add(world, brief, game->sound, NULL));
    assert_ok(kith_despawn(world, brief));
    kith_query_end(&rows);
    assert_int_equal(game->voices, 1);
    assert_int_equal(*KITH_GET(world, entity, game->sound, Sound)->voice, 3);
    assert_int_equal(kith_world_measure(world).entities, 1);
}

static void later_runs_leave_out_what_died_or_stopped_matching(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_entity entities[6];
    for (size_t i = 0; i < KITH_COUNT(entities); i++) {
        entities[i] = stage_scorer(game, 1 << i);
    }
    const kith_entity outsider = kith_spawn(world);
    kith_query *query = STAGE_QUERY(game, {.component = game->score},
                                    {.component = game->enemy, .match = KITH_MATCH_NONE});
    kith_rows outer = kith_query_begin(query);
    assert_ok(kith_despawn(world, entities[0]));
    assert_ok(kith_add(world, entities[2], game->enemy, NULL));
    assert_ok(kith_add(world, entities[3], game->position, NULL));
    assert_ok(kith_remove(world, entities[4], game->score));
    assert_ok(kith_add(world, outsider, game->score, &(Score){64}));
    assert_int_equal(stage_total(game, query), 2 + 8 + 32);
    size_t visited = 0;
    while (kith_query_next(&outer)) {
        visited += outer.count;
    }
    assert_int_equal(visited, 3);
    assert_int_equal(stage_total(game, query), 2 + 8 + 32 + 64);
}

static void a_loop_over_pairs_does_not_chase_the_pairs_it_makes(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity idol = kith_spawn(world);
    kith_entity others[20];
    for (size_t i = 0; i < KITH_COUNT(others); i++) {
        others[i] = stage_scorer(game, 1);
    }
    for (int aimed = 0; aimed < 2; aimed++) {
        kith_query *fans =
            STAGE_QUERY(game, {.component = game->likes, .target = aimed ? idol : NO_ENTITY});
        assert_ok(kith_relate(world, others[0], game->likes, idol, NULL));
        size_t visited = 0;
        for (kith_rows rows = kith_query_begin(fans); kith_query_next(&rows);) {
            visited += rows.count;
            assert_int_equal(visited, 1);
            assert_ok(kith_relate(world, others[10], game->likes, idol, NULL));
        }
        assert_int_equal(stage_total(game, fans), 2);
        assert_ok(kith_query_remove(fans, game->likes));
    }
}

static void relation_data_in_hand_outlasts_its_pair(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_relate(world, entity, game->owes, entity, &(Score){3}));
    kith_rows rows = kith_query_begin(STAGE_QUERY(game, {.component = game->owes}));
    assert_true(kith_query_next(&rows));
    assert_ok(kith_unrelate(world, entity, game->owes, entity));
    const kith_entity other = kith_spawn(world);
    assert_ok(kith_relate(world, other, game->owes, other, &(Score){4}));
    KITH_COLUMN(&rows, 0, Score)->points = 99;
    kith_query_end(&rows);
    assert_int_equal(((Score *)kith_relation_data(world, other, game->owes, other))->points, 4);
}

static void loops_may_end_in_any_order(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    kith_query *query = scorers(game);
    kith_rows first = kith_query_begin(query);
    kith_rows second = kith_query_begin(query);
    assert_true(kith_query_next(&second));
    assert_ok(kith_add(world, entity, game->enemy, NULL));
    kith_query_end(&first);
    assert_ptr_equal(kith_get(world, entity, game->score), second.columns[0]);
    kith_query_end(&second);
    assert_int_equal(stage_total(game, STAGE_QUERY(game, {.component = game->enemy})), 1);
}

static void a_component_bound_or_a_query_made_in_between_is_usable(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    stage_scorer(game, 1);
    kith_rows rows = kith_query_begin(scorers(game));
    assert_ok(kith_add(world, stage_scorer(game, 2), game->enemy, NULL));
    kith_query *enemies = STAGE_QUERY(game, {.component = game->enemy});
    assert_int_equal(stage_total(game, enemies), 0);
    assert_true(kith_component_is_null(kith_bind(game->registry, &(kith_binding){.name = "Late"})));
    assert_int_equal(kith_registry_error(game->registry).status, KITH_ERROR_BUSY);
    kith_query_end(&rows);
    assert_int_equal(stage_total(game, enemies), 2);
    assert_ok(kith_query_add(enemies, stage_bind(game, "Late", 0, 0), NULL));
}

static void frames_that_spawn_and_despawn_inside_loops_hold_memory_flat(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    for (int i = 0; i < 200; i++) {
        stage_scorer(game, 1);
    }
    kith_query *query = scorers(game);
    size_t settled = 0;
    for (int frame = 0; frame < 30; frame++) {
        for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
            for (size_t i = 0; i < rows.count; i++) {
                assert_ok(kith_add(world, stage_scorer(game, 1), game->sound, NULL));
                assert_ok(kith_despawn(world, rows.entities[i]));
            }
        }
        settled = frame == 5 ? game->memory.bytes : settled;
    }
    assert_int_equal(game->memory.bytes, settled);
    assert_int_equal(stage_total(game, query), 200);
}

static void loops_left_open_end_with_the_world(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    assert_ok(kith_relate(world, entity, game->hears, entity, NULL));
    kith_query *listeners = STAGE_QUERY(game, {.component = game->hears});
    kith_query *queries[] = {scorers(game), listeners, listeners};
    for (size_t i = 0; i < KITH_COUNT(queries); i++) {
        kith_rows rows = kith_query_begin(queries[i]);
        assert_true(kith_query_next(&rows));
    }
    assert_ok(kith_add(world, entity, game->sound, NULL));
    kith_world_destroy(world);
    game->world = NULL;
    assert_int_equal(game->voices, 0);
}

static void an_entity_that_trades_one_any_term_for_another_is_still_visited(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_link(world, entity, game->body, game));
    kith_rows rows =
        kith_query_begin(STAGE_QUERY(game, {.component = game->body, .match = KITH_MATCH_ANY},
                                     {.component = game->score, .match = KITH_MATCH_ANY}));
    assert_ok(kith_add(world, entity, game->score, &(Score){3}));
    assert_ok(kith_unlink(world, entity, game->body, game));
    assert_true(kith_query_next(&rows));
    assert_int_equal(KITH_COLUMN(&rows, 1, Score)->points, 3);
    assert_false(kith_query_next(&rows));
}

static void a_row_is_valid_until_its_entity_or_a_column_of_it_goes(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_entity cast[6];
    for (size_t i = 0; i < KITH_COUNT(cast); i++) {
        cast[i] = stage_scorer(game, 1);
        assert_ok(kith_add(world, cast[i], game->sound, NULL));
    }
    kith_query *query = STAGE_QUERY(game, {.component = game->score},
                                    {.component = game->sound, .match = KITH_MATCH_OPTIONAL},
                                    {.component = game->enemy, .match = KITH_MATCH_NONE});
    kith_rows rows = kith_query_begin(query);
    assert_true(kith_query_next(&rows));
    assert_ok(kith_despawn(world, cast[0]));
    assert_ok(kith_remove(world, cast[1], game->sound));
    assert_ok(kith_remove(world, cast[2], game->score));
    assert_false(kith_rows_valid(&rows, 2));
    assert_ok(kith_add(world, cast[2], game->score, NULL)); /* into the same cell */
    assert_ok(kith_add(world, cast[3], game->enemy, NULL));
    assert_ok(kith_add(world, cast[4], game->position, NULL));
    for (size_t i = 0; i <= KITH_COUNT(cast); i++) {
        assert_int_equal(kith_rows_valid(&rows, i), i == 2 || i == 4 || i == 5);
    }
    void *values[3];
    assert_false(kith_rows_fetch(&rows, 0, values) || kith_rows_fetch(&rows, 3, values) ||
                 kith_rows_fetch(&rows, 6, values) || kith_rows_fetch(&rows, 1, NULL));
    assert_true(kith_rows_fetch(&rows, 1, values));
    assert_ptr_equal(values[0], kith_get(world, cast[1], game->score));
    assert_null(values[1]);
    kith_query_end(&rows);
    assert_false(kith_rows_valid(&rows, 5) || kith_rows_valid(NULL, 0));
}

static void a_loop_that_was_left_without_its_end_shows(void **state) {
    stage *game = *state;
    stage_scorer(game, 1);
    kith_rows rows = kith_query_begin(STAGE_QUERY(game, {.component = game->score}));
    assert_true(kith_query_next(&rows));
    assert_int_equal(kith_world_measure(game->world).loops, 1);
    assert_refused(game, kith_world_shrink(game->world), KITH_ERROR_BUSY);
    assert_blames(game, "kith_query_end");
    kith_query_end(&rows);
    assert_int_equal(kith_world_measure(game->world).loops, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(towers_fire_from_inside_the_loop_and_newcomers_wait),
        stage_test(two_bolts_cannot_kill_one_orc_twice),
        stage_test(changes_show_at_once_and_writes_survive_the_move),
        stage_test(a_component_may_go_and_come_back_many_times),
        stage_test(later_runs_leave_out_what_died_or_stopped_matching),
        stage_test(a_loop_over_pairs_does_not_chase_the_pairs_it_makes),
        stage_test(relation_data_in_hand_outlasts_its_pair),
        stage_test(loops_may_end_in_any_order),
        stage_test(a_component_bound_or_a_query_made_in_between_is_usable),
        stage_test(frames_that_spawn_and_despawn_inside_loops_hold_memory_flat),
        stage_test(loops_left_open_end_with_the_world),
        stage_test(an_entity_that_trades_one_any_term_for_another_is_still_visited),
        stage_column_test(a_row_is_valid_until_its_entity_or_a_column_of_it_goes),
        stage_test(a_loop_that_was_left_without_its_end_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
