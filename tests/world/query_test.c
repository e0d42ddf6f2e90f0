/* What a query matches and what it hands out. */
#include "support/stage.h"

/* Eight scorers, worth 1, 2, 4 and so on. Bit 0 of the exponent gives a Position, bit 1 Enemy and
 * bit 2 a pair with each of the two in the cast, so a total tells exactly who was visited. */
static void populate(stage *game) {
    kith_world *world = game->world;
    game->cast[0] = kith_spawn(world);
    game->cast[1] = kith_spawn(world);
    for (int i = 0; i < 8; i++) {
        const kith_entity entity = stage_scorer(game, 1 << i);
        if (i & 1) {
            assert_ok(kith_add(world, entity, game->position, &(Position){(float)i, 0}));
        }
        if (i & 2) {
            assert_ok(kith_add(world, entity, game->enemy, NULL));
        }
        if (i & 4) {
            assert_ok(kith_relate(world, entity, game->owes, game->cast[i & 1], &(Score){i}));
            assert_ok(kith_link(world, entity, game->body, &game->cast[i & 1]));
        }
    }
}

static int64_t total_with(stage *game, kith_term first, kith_term second) {
    kith_query *query = STAGE_QUERY(game, {.component = game->score}, first, second);
    const int64_t total = stage_total(game, query);
    kith_query_destroy(query);
    return total;
}

static void every_pair_of_terms_matches_as_stated(void **state) {
    stage *game = *state;
    populate(game);
    const struct {
        kith_term term;
        int holders;
    } kinds[] = {
        {{.component = game->position}, 0xaa},
        {{.component = game->enemy}, 0xcc},
        {{.component = game->sound}, 0},
        {{.component = game->owes}, 0xf0},
        {{.component = game->owes, .target = game->cast[1]}, 0xa0},
        {{.component = game->body}, 0xf0},
        {{.component = game->body, .object = &game->cast[0]}, 0x50},
    };
    for (size_t pair = 0; pair < KITH_COUNT(kinds) * KITH_COUNT(kinds) * 16; pair++) {
        const size_t chosen[] = {pair / 16 % KITH_COUNT(kinds), pair / 16 / KITH_COUNT(kinds)};
        kith_term terms[2];
        int expected = 0xff;
        int any = -1;
        for (size_t i = 0; i < 2; i++) {
            const int holders = kinds[chosen[i]].holders;
            terms[i] = kinds[chosen[i]].term;
            terms[i].match = (kith_match)(pair >> (2 * i) & 3);
            expected &= terms[i].match == KITH_MATCH_ALL ? holders : 0xff;
            expected &= terms[i].match == KITH_MATCH_NONE ? ~holders : 0xff;
            if (terms[i].match == KITH_MATCH_ANY) {
                any = (any < 0 ? 0 : any) | holders;
            }
        }
        assert_int_equal(total_with(game, terms[0], terms[1]), expected & any);
    }
}

static void a_query_stays_current_as_archetypes_come_and_go(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_query *query = STAGE_QUERY(game, {.component = game->position});
    kith_query *everything = kith_query_create(world, NULL);
    assert_int_equal(stage_total(game, query), 0);
    for (int round = 0; round < 2; round++) {
        populate(game);
        assert_int_equal(stage_total(game, query), 0xaa);
        assert_int_equal(kith_query_count(everything), 10);
        assert_ok(kith_query_despawn(everything));
        assert_ok(kith_world_shrink(world));
        assert_int_equal(stage_total(game, query), 0);
    }
}

static void check_columns(const kith_rows *rows, void *context) {
    stage *game = context;
    const Position *positions = KITH_COLUMN(rows, 1, Position);
    assert_ptr_equal(rows->world, game->world);
    assert_null(rows->columns[3]);
    for (size_t i = 0; i < rows->count; i++) {
        const kith_entity entity = rows->entities[i];
        assert_ptr_equal(KITH_COLUMN(rows, 0, Score) + i,
                         kith_get(game->world, entity, game->score));
        assert_ptr_equal(positions ? positions + i : NULL,
                         kith_try_get(game->world, entity, game->position));
        assert_int_equal(rows->columns[2] != NULL, kith_has(game->world, entity, game->enemy));
        assert_ptr_equal(rows->columns[4],
                         kith_relation_data(game->world, entity, game->owes,
                                            kith_target(game->world, entity, game->owes)));
        assert_true(!rows->columns[4] || rows->count == 1);
        stage_note(game, "row");
    }
}

static void columns_line_up_with_their_entities(void **state) {
    stage *game = *state;
    populate(game);
    kith_query *query = STAGE_QUERY(game, {.component = game->score},
                                    {.component = game->position, .match = KITH_MATCH_OPTIONAL},
                                    {.component = game->enemy, .match = KITH_MATCH_OPTIONAL},
                                    {.component = game->sound, .match = KITH_MATCH_NONE},
                                    {.component = game->owes, .match = KITH_MATCH_OPTIONAL});
    assert_ok(kith_query_each(query, check_columns, game));
    assert_log(game, "row row row row row row row row");
}

static void runs_are_few_and_shrinking_joins_them(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    for (int i = 0; i < 5000; i++) {
        stage_scorer(game, i);
    }
    kith_query *query = STAGE_QUERY(game, {.component = game->score});
    size_t runs = 0;
    for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
        runs++;
    }
    assert_in_range(runs, 1, 12);
    assert_ok(kith_world_shrink(world));
    kith_rows rows = kith_query_begin(query);
    assert_true(kith_query_next(&rows));
    assert_int_equal(rows.count, 5000);
    assert_gives_null(game, KITH_COLUMN(&rows, 0, char), KITH_ERROR_ARGUMENT);
    assert_gives_null(game, KITH_COLUMN(&rows, 1, Score), KITH_ERROR_ARGUMENT);
    assert_false(kith_query_next(&rows));
    assert_false(kith_query_next(&rows));
    kith_query_end(&rows);
    assert_ok(kith_world_shrink(world));
}

static void an_entity_with_many_targets_is_visited_once_with_the_right_data(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity debtor = stage_scorer(game, 1);
    const kith_entity first = kith_spawn(world);
    const kith_entity second = kith_spawn(world);
    assert_ok(kith_relate(world, debtor, game->owes, first, &(Score){10}));
    assert_ok(kith_relate(world, debtor, game->owes, second, &(Score){20}));
    kith_query *query = STAGE_QUERY(game, {.component = game->owes});
    for (size_t i = 0; i < 2; i++) {
        assert_ok(i ? kith_query_set_any(query, 0) : kith_query_set_target(query, 0, second));
        kith_rows rows = kith_query_begin(query);
        assert_true(kith_query_next(&rows));
        assert_int_equal(KITH_COLUMN(&rows, 0, Score)->points, i ? 10 : 20);
        assert_false(kith_query_next(&rows));
    }
    assert_ok(kith_query_set_target(query, 0, second));
    assert_ok(kith_despawn(world, second));
    assert_ok(kith_relate(world, debtor, game->owes, kith_spawn(world), NULL));
    assert_int_equal(stage_total(game, query), 0);
}

static void a_term_is_aimed_elsewhere_between_loops(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    populate(game);
    kith_query *query = STAGE_QUERY(game, {.component = game->body}, {.component = game->owes},
                                    {.component = game->score});
    assert_ok(kith_query_set_object(query, 0, &game->cast[1]));
    assert_int_equal(stage_total(game, query), 0xa0);
    assert_refused(game, kith_query_set_object(query, 1, game), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_query_set_object(query, 3, game), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_query_set_target(query, 0, game->cast[0]), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_query_set_target(query, 2, game->cast[0]), KITH_ERROR_ARGUMENT);

    kith_rows rows = kith_query_begin(query);
    assert_refused(game, kith_query_set_object(query, 0, NULL), KITH_ERROR_BUSY);
    assert_refused(game, kith_query_set_target(query, 1, game->cast[0]), KITH_ERROR_BUSY);
    kith_query_destroy(query);
    assert_reported(game, KITH_ERROR_BUSY);
    assert_refused(game, kith_world_shrink(world), KITH_ERROR_BUSY);
    kith_query_end(&rows);
    kith_query_end(&rows);
    assert_ok(kith_query_set_any(query, 0));
    assert_int_equal(stage_total(game, query), 0xf0);
    assert_refused(game, kith_query_set_any(query, 2), KITH_ERROR_ARGUMENT);
}

static void a_term_aimed_at_null_matches_no_pair(void **state) {
    stage *game = *state;
    const kith_entity fan = stage_scorer(game, 1);
    assert_ok(kith_relate(game->world, fan, game->likes, stage_scorer(game, 2), NULL));
    assert_ok(kith_link(game->world, fan, game->body, game));
    kith_query *fans = STAGE_QUERY(game, {.component = game->likes});
    kith_query *bodiless = STAGE_QUERY(game, {.component = game->body, .match = KITH_MATCH_NONE});
    assert_int_equal(stage_total(game, fans), 1);
    assert_int_equal(stage_total(game, bodiless), 2);
    assert_ok(kith_query_set_target(fans, 0, NO_ENTITY));
    assert_ok(kith_query_set_object(bodiless, 0, NULL));
    assert_int_equal(stage_total(game, fans), 0);
    assert_int_equal(stage_total(game, bodiless), 3);
}

static void a_malformed_query_is_refused(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_world *other = kith_world_create(game->registry, NULL);
    const struct {
        kith_term term;
        kith_status status;
    } cases[] = {
        {{.component = {0}}, KITH_ERROR_UNKNOWN},
        {{.component = game->score, .match = (kith_match)4}, KITH_ERROR_ARGUMENT},
        {{.component = game->score, .target = kith_spawn(world)}, KITH_ERROR_ARGUMENT},
        {{.component = game->likes, .object = game}, KITH_ERROR_ARGUMENT},
        {{.component = game->body, .target = kith_spawn(world)}, KITH_ERROR_ARGUMENT},
        {{.component = game->likes, .target = kith_spawn(other)}, KITH_ERROR_FOREIGN},
    };
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        const kith_query_options options = {.terms = &cases[i].term, .term_count = 1};
        assert_gives_null(game, kith_query_create(world, &options), cases[i].status);
    }
    kith_world_destroy(other);
    assert_gives_null(game, kith_query_create(world, &(kith_query_options){.term_count = 1}),
                      KITH_ERROR_ARGUMENT);
    assert_gives_null(game,
                      kith_query_create(world, &(kith_query_options){.instance_of = "nothing"}),
                      KITH_ERROR_UNKNOWN);
    assert_refused(game, kith_query_each(stage_query(game, NULL, 0), NULL, NULL),
                   KITH_ERROR_ARGUMENT);
}

static void a_query_has_at_most_32_terms(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    populate(game);
    kith_term terms[KITH_MAX_TERMS + 1];
    for (size_t i = 0; i < KITH_COUNT(terms); i++) {
        terms[i] = (kith_term){.component = i < 31 ? game->score : game->owes};
    }
    assert_int_equal(stage_total(game, stage_query(game, terms, KITH_MAX_TERMS)), 0xf0);
    assert_gives_null(game, kith_query_create(world, &(kith_query_options){KITH_TERMS(terms)}),
                      KITH_ERROR_LIMIT);
}

static void parents_come_first_even_past_ancestors_that_do_not_match(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_entity entities[300];
    uint64_t seed = 1;
    for (size_t i = 0; i < KITH_COUNT(entities); i++) {
        entities[i] = i % 5 ? stage_scorer(game, 0) : kith_spawn(world);
        assert_ok(kith_add(world, entities[i], i % 3 ? game->enemy : game->position, NULL));
    }
    const kith_term terms[] = {{.component = game->score}};
    kith_query *query =
        kith_query_create(world, &(kith_query_options){KITH_TERMS(terms), .parents_first = true});
    for (int64_t round = 1; round <= 3; round++) {
        for (size_t i = 0; i + 10 < KITH_COUNT(entities); i++) {
            assert_ok(kith_reparent(world, entities[i], entities[i + 1 + random_below(&seed, 10)]));
        }
        for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
            for (size_t i = 0; i < rows.count; i++) {
                for (kith_entity above = kith_parent(world, rows.entities[i]); above.bits;
                     above = kith_parent(world, above)) {
                    assert_true(!kith_has(world, above, game->score) ||
                                stage_points(game, above) == round);
                }
                KITH_COLUMN(&rows, 0, Score)[i].points++;
            }
        }
        assert_int_equal(stage_total(game, query), 240 * round);
    }
}

static void count_sounds(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    (void)message;
    stage *game = context;
    stage_note(game, (char[]){(char)('0' + game->voices), '\0'});
}

static void bulk_changes_skip_what_is_done_and_tell_of_it_afterwards(void **state) {
    stage *game = *state;
    populate(game);
    kith_query *placed = STAGE_QUERY(game, {.component = game->position});
    kith_query *enemies = STAGE_QUERY(game, {.component = game->enemy});
    kith_query *sounds = STAGE_QUERY(game, {.component = game->sound});
    stage_listen(game, KITH_TOPIC_ADDED, count_sounds);
    stage_listen(game, KITH_TOPIC_REMOVED, count_sounds);
    assert_ok(kith_query_add(placed, game->sound, NULL));
    assert_log(game, "4 4 4 4");
    assert_ok(kith_query_add(enemies, game->sound, &(Sound){&(int){1}}));
    assert_log(game, "6 6");
    assert_int_equal(stage_total(game, sounds), 0xee);
    assert_ok(kith_query_remove(STAGE_QUERY(game, {.component = game->body}), game->sound));
    assert_log(game, "3 3 3");
    assert_int_equal(stage_total(game, sounds), 0x0e);
    assert_ok(kith_query_despawn(placed));
    assert_int_equal(stage_total(game, enemies), 0x44);
    assert_ok(kith_query_remove(enemies, game->owes));
    assert_int_equal(stage_total(game, STAGE_QUERY(game, {.component = game->owes})), 0x10);
}

static void a_bulk_add_that_fails_changes_nothing(void **state) {
    stage *game = *state;
    populate(game);
    kith_query *query = STAGE_QUERY(game, {.component = game->score});
    const uint64_t before = stage_fingerprint(game);
    game->voice_limit = 7;
    assert_refused(game, kith_query_add(query, game->sound, NULL), KITH_ERROR_HOOK);
    assert_refused(game, kith_query_add(query, game->likes, NULL), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_query_add(query, NO_COMPONENT, NULL), KITH_ERROR_UNKNOWN);
    assert_refused(game, kith_query_remove(query, NO_COMPONENT), KITH_ERROR_UNKNOWN);
    assert_int_equal(stage_fingerprint(game), before);
}

static void a_bulk_value_may_point_into_the_column_that_grows(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity model = stage_scorer(game, 3);
    for (int i = 0; i < 500; i++) {
        kith_spawn(world);
    }
    kith_query *everything = stage_query(game, NULL, 0);
    assert_ok(kith_query_add(everything, game->score, kith_get(world, model, game->score)));
    assert_int_equal(stage_total(game, everything), 1503);
}

static void the_first_match_is_found_and_its_loop_ended(void **state) {
    stage *game = *state;
    kith_query *query = STAGE_QUERY(game, {.component = game->score});
    assert_no_entity(kith_query_first(query));
    const kith_entity only = stage_scorer(game, 1);
    assert_entity(kith_query_first(query), only);
    assert_ok(kith_world_shrink(game->world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_first_match_is_found_and_its_loop_ended),
        stage_test(every_pair_of_terms_matches_as_stated),
        stage_test(a_query_stays_current_as_archetypes_come_and_go),
        stage_test(columns_line_up_with_their_entities),
        stage_column_test(runs_are_few_and_shrinking_joins_them),
        stage_test(an_entity_with_many_targets_is_visited_once_with_the_right_data),
        stage_test(a_term_is_aimed_elsewhere_between_loops),
        stage_test(a_term_aimed_at_null_matches_no_pair),
        stage_test(a_malformed_query_is_refused),
        stage_test(a_query_has_at_most_32_terms),
        stage_test(parents_come_first_even_past_ancestors_that_do_not_match),
        stage_test(bulk_changes_skip_what_is_done_and_tell_of_it_afterwards),
        stage_test(a_bulk_add_that_fails_changes_nothing),
        stage_test(a_bulk_value_may_point_into_the_column_that_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
