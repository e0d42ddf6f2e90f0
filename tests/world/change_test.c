/* Setting, marking, and who gets to see it. The model test has the rules of loops in every mix. */
#include "support/anchor.h"

static kith_query *changed_scores(stage *game) {
    return STAGE_QUERY(game, {.component = game->score, .changed = true});
}

/* Uses the changes up. */
static int64_t changed_total(kith_query *query) {
    int64_t total = 0;
    KITH_LOOP(rows, query) {
        for (size_t i = 0; i < rows.count; i++) {
            total += KITH_COLUMN(&rows, 0, Score)[i].points;
        }
    }
    return total;
}

static void note_changed(kith_world *world, const kith_message *message, void *context) {
    stage_note(context,
               kith_component_describe(kith_world_registry(world), message->component)->name);
    assert_ptr_equal(
        message->value,
        message->target.bits
            ? kith_relation_data(world, message->entity, message->component, message->target)
            : kith_try_get(world, message->entity, message->component));
}

static void set_adds_or_replaces_through_the_hooks(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = kith_spawn(world);
    int pitch = 3;
    assert_ok(KITH_SET(world, entity, game->sound, Sound, &(Sound){&pitch}));
    const Sound *sound = kith_get(world, entity, game->sound);
    assert_int_equal(*sound->voice, 3);
    assert_ok(kith_set(world, entity, game->sound, sound));
    assert_int_equal(*sound->voice, 3);
    game->voice_limit = 1;
    assert_refused(game, kith_set(world, entity, game->sound, NULL), KITH_ERROR_HOOK);
    assert_int_equal(*sound->voice, 3);
    game->voice_limit = 0;
    assert_ok(kith_set(world, entity, game->sound, NULL));
    assert_int_equal(*sound->voice, NEW_VOICE);
    assert_int_equal(game->voices, 1);

    assert_refused(game, KITH_SET(world, entity, game->sound, char, NULL), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_set(world, entity, game->likes, NULL), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_set(world, NO_ENTITY, game->score, NULL), KITH_ERROR_DEAD);
    assert_refused(game, kith_mark_changed(world, entity, game->score), KITH_ERROR_ABSENT);
    assert_refused(game, kith_mark_changed(world, entity, NO_COMPONENT), KITH_ERROR_UNKNOWN);
    assert_int_equal(kith_set(NULL, entity, game->score, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_mark_changed(NULL, entity, game->score), KITH_ERROR_ARGUMENT);
}

static void set_moves_a_value_in(void **state) {
    stage *game = *state;
    const kith_component moved = anchor_bind(game, "Moved", KITH_COMPONENT_DATA, false);
    const kith_entity entity = kith_spawn(game->world);
    for (int64_t number = 1; number <= 2; number++) {
        Anchor value;
        assert_ok(kith_set(game->world, entity, moved, anchor_make(game, &value, number)));
        assert_ok(kith_set(game->world, entity, moved, kith_get(game->world, entity, moved)));
        assert_int_equal(anchor_number(kith_get(game->world, entity, moved)), number);
        assert_int_equal(game->voices, 1);
    }
}

static void only_a_whole_outermost_loop_uses_changes_up(void **state) {
    stage *game = *state;
    const kith_entity one = stage_scorer(game, 1);
    kith_query *query = changed_scores(game);
    kith_query *other = changed_scores(game);
    const kith_entity ten = stage_scorer(game, 10);
    assert_int_equal(kith_query_count(query), 2);
    assert_entity(kith_query_first(query), one);
    KITH_LOOP(rows, query) {
        break;
    }
    KITH_LOOP(rows, other) {
        assert_int_equal(changed_total(query), 11);
    }
    assert_int_equal(changed_total(query), 11);
    assert_int_equal(changed_total(query), 0);

    KITH_GET(game->world, one, game->score, Score)->points = 2;
    assert_int_equal(changed_total(query), 0);
    assert_ok(kith_mark_changed(game->world, one, game->score));
    assert_ok(kith_set(game->world, one, game->score, &(Score){3}));
    KITH_LOOP(rows, query) {
        assert_int_equal(rows.count, 1);
        assert_ok(kith_set(game->world, ten, game->score, &(Score){20}));
        stage_scorer(game, 100);
    }
    assert_int_equal(changed_total(query), 100);
    assert_int_equal(changed_total(other), 123);
}

static void a_changed_term_must_be_its_own_and_present(void **state) {
    stage *game = *state;
    const kith_term terms[] = {{game->score, KITH_MATCH_NONE, .changed = true},
                               {game->score, .changed = true, .from = KITH_FROM_PARENT},
                               {game->likes, .from = KITH_FROM_ANCESTOR},
                               {game->score, .from = (kith_from)3}};
    for (size_t i = 0; i < KITH_COUNT(terms); i++) {
        const kith_query_options options = {.terms = &terms[i], .term_count = 1};
        assert_gives_null(game, kith_query_create(game->world, &options), KITH_ERROR_ARGUMENT);
        assert_blames(game, "term 0");
    }
}

static void a_batch_counts_as_changed_however_large(void **state) {
    stage *game = *state;
    kith_query *query = changed_scores(game);
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, game->score, &(Score){1}));
    assert_ok(kith_spawner_spawn_many(spawner, 5000, NULL));
    assert_int_equal(changed_total(query), 5000);
    assert_true(kith_spawner_spawn(spawner).bits);
    assert_ok(kith_world_shrink(game->world));
    assert_int_equal(changed_total(query), 1);
}

static void the_topic_tells_of_the_same(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    stage_listen(game, KITH_TOPIC_CHANGED, note_changed);
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, game->enemy, NULL));
    assert_ok(kith_spawner_set(spawner, game->score, NULL));
    const kith_entity entity = kith_spawner_spawn(spawner);
    assert_log(game, "Score Enemy");
    assert_ok(kith_add(world, entity, game->position, NULL));
    assert_ok(kith_set(world, entity, game->score, NULL));
    assert_ok(kith_set_field_number(world, entity, game->position, "x", 1));
    assert_ok(kith_relate(world, entity, game->owes, entity, NULL));
    assert_ok(kith_mark_changed(world, entity, game->enemy));
    assert_ok(kith_remove(world, entity, game->enemy));
    assert_ok(kith_set_enabled(world, entity, false));
    assert_log(game, "Position Score Position Owes Enemy");
    assert_ok(kith_set_enabled(world, entity, true));
    assert_log(game, "Position Score Owes");
    assert_false(kith_topic_equal(kith_topic_register(world, "Changed", 4), KITH_TOPIC_CHANGED));
}

static void mark_odd(const kith_rows *rows, kith_queue *queue, void *context) {
    (void)queue;
    for (size_t i = 0; i < rows->count; i++) {
        if (KITH_COLUMN(rows, 0, Score)[i].points % 2) {
            (void)kith_mark_changed(rows->world, rows->entities[i], ((stage *)context)->score);
        }
    }
}

static void expect_next_odd(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    int64_t *expected = context;
    assert_int_equal(((const Score *)message->value)->points, *expected);
    *expected += 2;
}

static void a_parallel_body_marks_its_rows(void **state) {
    stage *game = *state;
    for (int64_t points = 0; points < 3000; points++) {
        stage_scorer(game, points);
    }
    kith_query *marker = changed_scores(game);
    kith_query *reader = changed_scores(game);
    (void)changed_total(reader);
    int64_t expected = 1;
    kith_subscribe(game->world, &(kith_subscriber){.topic = KITH_TOPIC_CHANGED,
                                                   .handler = expect_next_odd,
                                                   .context = &expected});
    kith_pool *pool = kith_pool_create(&(kith_pool_options){.workers = 4});
    assert_ok(kith_query_parallel(marker, mark_odd, game,
                                  &(kith_parallel_options){kith_pool_jobs(pool), 7}));
    kith_pool_destroy(pool);
    assert_int_equal(expected, 3001);
    assert_int_equal(changed_total(reader), 1500 * 1500);
    assert_int_equal(changed_total(marker), 0);
}

static void only_finds_the_one(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    assert_gives_null(game, kith_only(world, game->score).bits, KITH_ERROR_ABSENT);
    assert_gives_null(game, kith_only(world, game->likes).bits, KITH_ERROR_ARGUMENT);
    const kith_entity first = stage_scorer(game, 1);
    assert_ok(kith_set_enabled(world, first, false));
    assert_entity(kith_only(world, game->score), first);
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, game->score, NULL));
    const kith_entity second = kith_spawner_spawn(spawner);
    assert_gives_null(game, kith_only(world, game->score).bits, KITH_ERROR_SEVERAL);
    assert_blames(game, "'Score'");
    assert_ok(kith_despawn(world, first));
    assert_entity(kith_only(world, game->score), second);
    assert_no_entity(kith_only(NULL, game->score));
}

static void arrange(stage *game) {
    game->cast[0] = stage_scorer(game, 1);
    game->cast[1] = stage_scorer(game, 2);
    int32_t items[] = {1, 2};
    assert_ok(kith_add(game->world, game->cast[0], game->bag, &(Bag){{items, 2, 0}}));
    game->query = STAGE_QUERY(game, {.component = game->score});
    (void)changed_scores(game);
    stage_listen(game, KITH_TOPIC_CHANGED, note_changed);
}

static kith_status set_bag(stage *game) {
    int32_t items[] = {3, 4, 5};
    return kith_set(game->world, game->cast[0], game->bag, &(Bag){{items, 3, 0}});
}

static kith_status watch_positions(stage *game) {
    const kith_term terms[] = {{game->position, .changed = true}, {game->body, .changed = true}};
    return stage_status(game,
                        kith_query_create(game->world, &(kith_query_options){KITH_TERMS(terms)}));
}

static kith_status outgrow_the_flags(stage *game) {
    return kith_world_reserve(game->world, 5000);
}

static void each_is_all_or_nothing(void **state) {
    (void)state;
    kith_status (*const acts[])(stage *) = {set_bag, watch_positions, outgrow_the_flags};
    for (size_t i = 0; i < KITH_COUNT(acts); i++) {
        stage_starve(arrange, acts[i]);
        stage_starve_in_loop(arrange, acts[i]);
        stage_starve_in_handler(arrange, acts[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(set_adds_or_replaces_through_the_hooks),
        stage_test(set_moves_a_value_in),
        stage_test(only_a_whole_outermost_loop_uses_changes_up),
        stage_test(a_changed_term_must_be_its_own_and_present),
        stage_test(a_batch_counts_as_changed_however_large),
        stage_test(the_topic_tells_of_the_same),
        stage_test(a_parallel_body_marks_its_rows),
        stage_test(only_finds_the_one),
        cmocka_unit_test(each_is_all_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
