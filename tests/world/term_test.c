/* Which entities a query sees and in what order: disabled ones, terms from above, comparisons. */
#include "support/stage.h"

static kith_query *scores_with(stage *game, kith_query_options options) {
    const kith_term terms[] = {{.component = game->score}};
    options.terms = terms;
    options.term_count = 1;
    return kith_query_create(game->world, &options);
}

/* 1, its child 10, and that one's child 100. */
static void make_line(stage *game) {
    for (int i = 0, points = 1; i < 3; i++, points *= 10) {
        game->cast[i] = stage_scorer(game, points);
        assert_ok(kith_reparent(game->world, game->cast[i], i ? game->cast[i - 1] : NO_ENTITY));
    }
}

static void disabling_hides_a_tree_and_moves_no_row(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    make_line(game);
    const kith_entity loose = stage_scorer(game, 1000);
    const void *row = kith_get(world, loose, game->score);
    kith_query *enabled = scores_with(game, (kith_query_options){0});
    kith_query *disabled = scores_with(game, (kith_query_options){.disabled = KITH_DISABLED_ONLY});
    kith_query *all = scores_with(game, (kith_query_options){.disabled = KITH_DISABLED_INCLUDE});
    assert_int_equal(stage_total(game, disabled), 0);
    assert_ok(kith_set_enabled(world, game->cast[1], false));
    assert_int_equal(stage_total(game, enabled), 1001);
    assert_ok(kith_reparent(world, loose, game->cast[2]));
    assert_ptr_equal(kith_get(world, loose, game->score), row);
    assert_int_equal(stage_total(game, disabled), 1110);
    assert_int_equal(stage_total(game, all), 1111);
    assert_false(kith_enabled(world, loose) || kith_disabled_itself(world, loose));

    assert_ok(kith_set_enabled(world, loose, false));
    assert_ok(kith_add(world, loose, game->enemy, NULL));
    assert_ok(kith_world_shrink(world));
    assert_ok(kith_set_enabled(world, game->cast[1], true));
    assert_int_equal(stage_total(game, enabled), 111);
    assert_ok(kith_despawn(world, loose));
    stage_scorer(game, 1000);
    assert_int_equal(stage_total(game, enabled), 1111);
    assert_refused(game, kith_set_enabled(world, loose, true), KITH_ERROR_DEAD);
}

static void a_loop_does_not_visit_what_it_enables(void **state) {
    stage *game = *state;
    make_line(game);
    assert_ok(kith_set_enabled(game->world, game->cast[1], false));
    kith_query *query = scores_with(game, (kith_query_options){0});
    KITH_LOOP(rows, query) {
        assert_int_equal(rows.count, 1);
        assert_entity(rows.entities[0], game->cast[0]);
        assert_ok(kith_set_enabled(game->world, game->cast[1], true));
        assert_contains(kith_query_why_not(query, game->cast[2]), "during the loop");
        assert_ok(kith_set_enabled(game->world, game->cast[0], false));
        assert_false(kith_rows_valid(&rows, 0));
    }
}

static void a_pass_over_a_tree_is_one_query(void **state) {
    stage *game = *state;
    make_line(game);
    const kith_entity leaf = stage_scorer(game, 1000);
    const kith_entity joint = kith_spawn(game->world);
    assert_ok(kith_reparent(game->world, leaf, joint));
    assert_ok(kith_reparent(game->world, joint, game->cast[2]));
    assert_int_equal(
        stage_total(game, STAGE_QUERY(game, {.component = game->score},
                                      {game->score, KITH_MATCH_NONE, .from = KITH_FROM_PARENT})),
        1001);
    const kith_term terms[] = {{.component = game->score},
                               {game->score, .from = KITH_FROM_ANCESTOR}};
    KITH_LOOP(rows, kith_query_create(game->world, &(kith_query_options){KITH_TERMS(terms),
                                                                         .parents_first = true})) {
        assert_int_equal(rows.count, 1);
        KITH_COLUMN(&rows, 0, Score)->points += KITH_COLUMN(&rows, 1, Score)->points;
    }
    assert_int_equal(stage_points(game, leaf), 1111);
}

static int by_tens_falling(kith_entity left, const void *left_value, kith_entity right,
                           const void *right_value, void *context) {
    stage *game = context;
    assert_ptr_equal(kith_get(game->world, right, game->score), right_value);
    assert_refused(game, kith_despawn(game->world, left), KITH_ERROR_BUSY);
    return (int)(((const Score *)right_value)->points / 10 -
                 ((const Score *)left_value)->points / 10);
}

static void a_comparison_orders_and_keeps_equals_in_place(void **state) {
    stage *game = *state;
    for (int64_t points = 0; points < 100; points++) {
        stage_scorer(game, points);
    }
    kith_query *query = scores_with(
        game, (kith_query_options){.compare = by_tens_falling, .compare_context = game});
    assert_int_equal(stage_points(game, kith_query_first(query)), 90);
    int64_t visited = 0;
    KITH_LOOP(rows, query) {
        for (size_t i = 0; i < rows.count; i++, visited++) {
            assert_int_equal(KITH_COLUMN(&rows, 0, Score)[i].points,
                             90 - visited / 10 * 10 + visited % 10);
        }
    }
    assert_int_equal(visited, 100);
    assert_gives_null(
        game,
        scores_with(game, (kith_query_options){.compare = by_tens_falling, .compare_term = 1}),
        KITH_ERROR_ARGUMENT);
}

static void a_query_says_why_it_does_not_match(void **state) {
    stage *game = *state;
    make_line(game);
    const kith_entity leaf = game->cast[2];
    const struct {
        kith_term first, second;
        const char *reason;
    } cases[] = {
        {{.component = game->bag}, {.component = game->enemy}, "entity 2 lacks 'Bag', 'Enemy'"},
        {{.component = game->score},
         {game->score, KITH_MATCH_NONE, .from = KITH_FROM_PARENT},
         "entity 2 must not have 'Score' on its parent"},
        {{game->bag, .match = KITH_MATCH_ANY},
         {game->likes, KITH_MATCH_ANY, .target = leaf},
         "entity 2 has none of 'Bag', 'Likes' to that target"}};
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        kith_query *query = STAGE_QUERY(game, cases[i].first, cases[i].second);
        assert_string_equal(kith_query_why_not(query, leaf), cases[i].reason);
    }
    kith_query *query = STAGE_QUERY(game, {game->score, .changed = true});
    assert_null(kith_query_why_not(query, leaf));
    KITH_LOOP(rows, query) {}
    assert_string_equal(kith_query_why_not(query, leaf),
                        "entity 2 has no unseen change of 'Score'");
    assert_ok(kith_set_enabled(game->world, game->cast[0], false));
    assert_string_equal(kith_query_why_not(query, leaf),
                        "entity 2 is beneath entity 0, which is disabled");
    assert_string_equal(kith_query_why_not(query, NO_ENTITY), "the null entity is not alive");
}

static void note_changed(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    (void)message;
    stage_note(context, "changed");
}

static void arrange(stage *game) {
    make_line(game);
    game->cast[3] = stage_scorer(game, 5);
    game->query = scores_with(game, (kith_query_options){.disabled = KITH_DISABLED_INCLUDE});
}

static void arrange_disabled(stage *game) {
    arrange(game);
    assert_ok(kith_set_enabled(game->world, game->cast[0], false));
    stage_listen(game, KITH_TOPIC_CHANGED, note_changed);
}

static kith_status disable(stage *game) {
    return kith_set_enabled(game->world, game->cast[3], false);
}

static kith_status enable(stage *game) {
    return kith_set_enabled(game->world, game->cast[0], true);
}

static kith_status take_out(stage *game) {
    return kith_reparent(game->world, game->cast[1], NO_ENTITY);
}

static kith_status loop_in_order(stage *game) {
    kith_query *query = scores_with(game, (kith_query_options){.compare = by_tens_falling,
                                                               .compare_context = game,
                                                               .parents_first = true});
    kith_rows rows = kith_query_begin(query);
    kith_query_end(&rows);
    return query ? rows.status : KITH_ERROR_MEMORY;
}

static void each_is_all_or_nothing(void **state) {
    (void)state;
    const struct {
        void (*arrange)(stage *);
        kith_status (*act)(stage *);
    } plays[] = {{arrange, disable},
                 {arrange, loop_in_order},
                 {arrange_disabled, enable},
                 {arrange_disabled, take_out}};
    for (size_t i = 0; i < KITH_COUNT(plays); i++) {
        stage_starve(plays[i].arrange, plays[i].act);
        stage_starve_in_loop(plays[i].arrange, plays[i].act);
        stage_starve_in_handler(plays[i].arrange, plays[i].act);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(disabling_hides_a_tree_and_moves_no_row),
        stage_test(a_loop_does_not_visit_what_it_enables),
        stage_test(a_pass_over_a_tree_is_one_query),
        stage_test(a_comparison_orders_and_keeps_equals_in_place),
        stage_test(a_query_says_why_it_does_not_match),
        cmocka_unit_test(each_is_all_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
