/* Parallel loops and their queues. Bodies assert nothing: cmocka is not thread-safe. */
#include "support/stage.h"

static void populate(stage *game, int count) {
    game->cast[0] = kith_spawn(game->world);
    for (int i = 0; i < count; i++) {
        const kith_entity entity = stage_scorer(game, i);
        assert_ok(kith_add(game->world, entity, i % 3 ? game->bag : game->enemy, NULL));
    }
    game->query = STAGE_QUERY(game, {.component = game->score},
                              {.component = game->bag, .match = KITH_MATCH_OPTIONAL});
}

static kith_status spawn_scorer(kith_world *world, void *data) {
    const kith_component score = kith_component_find(kith_world_registry(world), "Score");
    const kith_entity entity = kith_spawn(world);
    (void)kith_add(world, entity, kith_entity_identifier(), NULL);
    return kith_add(world, entity, score, data);
}

static void simulate(const kith_rows *rows, kith_queue *queue, void *context) {
    const stage *game = context;
    Score *scores = KITH_COLUMN(rows, 0, Score);
    Bag *bags = KITH_COLUMN(rows, 1, Bag);
    for (size_t i = 0; i < rows->count; i++) {
        const kith_entity entity = rows->entities[i];
        uint64_t seed = (uint64_t)scores[i].points;
        scores[i].points = (int64_t)random_below(&seed, 1000000);
        if (bags) {
            KITH_ARRAY_PUSH(rows->world, &bags[i].items, int32_t, &(int32_t){1});
        }
        switch (random_below(&seed, 8)) {
        case 0:
            kith_queue_despawn(queue, entity);
            break;
        case 1:
            kith_queue_add(queue, entity, game->sound, NULL);
            break;
        case 2:
            kith_queue_remove(queue, entity, game->enemy);
            break;
        case 3:
            kith_queue_relate(queue, game->cast[0], game->owes, entity, &scores[i]);
            break;
        case 4:
            kith_queue_unrelate(queue, game->cast[0], game->owes, entity);
            break;
        case 5:
            kith_queue_call(queue, spawn_scorer, &scores[i], sizeof(Score));
            break;
        default:
            scores[i].points += kith_related(rows->world, game->cast[0], game->owes, entity);
        }
    }
}

/* Runs some frames and sums up the world in the order of its rows. */
static uint64_t outcome_with(kith_jobs jobs) {
    stage game;
    stage_open(&game);
    populate(&game, 1500);
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(
            kith_query_parallel(game.query, simulate, &game, &(kith_parallel_options){jobs, 37}));
    }
    uint64_t hash = (uint64_t)stage_points(&game, kith_target(game.world, game.cast[0], game.owes));
    for (kith_rows rows = kith_query_begin(game.query); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            hash ^= (uint64_t)KITH_COLUMN(&rows, 0, Score)[i].points +
                    kith_uid_of(game.world, rows.entities[i]).low +
                    kith_components(game.world, rows.entities[i], NULL, 0) +
                    (rows.entities[i].bits - game.cast[0].bits);
            hash = random_next(&hash);
        }
    }
    stage_close(&game);
    return hash;
}

/* A job system that puts each job off until it is waited for. */
typedef struct lazy_job {
    kith_job job;
    void *argument;
} lazy_job;

typedef struct lazy_jobs {
    lazy_job jobs[64];
    size_t enqueued, finished;
} lazy_jobs;

static void *enqueue_lazily(kith_job job, void *argument, void *context) {
    lazy_jobs *lazy = context;
    lazy_job *slot = &lazy->jobs[lazy->enqueued++ % KITH_COUNT(lazy->jobs)];
    *slot = (lazy_job){job, argument};
    return slot;
}

static void run_when_waited_for(void *handle, void *context) {
    const lazy_job *slot = handle;
    slot->job(slot->argument);
    ((lazy_jobs *)context)->finished++;
}

static void *run_on_the_spot(kith_job job, void *argument, void *context) {
    (void)context;
    job(argument);
    return NULL;
}

static void the_result_is_the_same_on_any_job_system(void **state) {
    (void)state;
    const uint64_t expected = outcome_with((kith_jobs){0});
#ifdef __EMSCRIPTEN__
    const size_t worker_counts[] = {0, 1};
#else
    const size_t worker_counts[] = {0, 1, 2, 3, 8};
#endif
    for (size_t i = 0; i < KITH_COUNT(worker_counts); i++) {
        kith_pool *pool = kith_pool_create(&(kith_pool_options){.workers = worker_counts[i]});
        assert_non_null(pool);
        assert_int_equal(outcome_with(kith_pool_jobs(pool)), expected);
        kith_pool_destroy(pool);
    }
    lazy_jobs lazy = {0};
    assert_int_equal(outcome_with((kith_jobs){enqueue_lazily, run_when_waited_for, &lazy, 5}),
                     expected);
    assert_true(lazy.enqueued > 0);
    assert_int_equal(lazy.finished, lazy.enqueued);
    assert_int_equal(outcome_with((kith_jobs){run_on_the_spot, run_when_waited_for, NULL, 1000}),
                     expected);
}

static void write_task_size(const kith_rows *rows, kith_queue *queue, void *context) {
    (void)queue;
    (void)context;
    KITH_COLUMN(rows, 0, Score)->points = (int64_t)rows->count;
}

static void tasks_are_1024_rows_by_default(void **state) {
    stage *game = *state;
    kith_query *query = STAGE_QUERY(game, {.component = game->score});
    assert_ok(kith_query_parallel(query, write_task_size, NULL, NULL));
    const kith_entity first = stage_scorer(game, 0);
    for (int i = 1; i < 2500; i++) {
        stage_scorer(game, 0);
    }
    assert_ok(kith_world_shrink(game->world)); /* into one run */
    assert_ok(kith_query_parallel(query, write_task_size, NULL, NULL));
    assert_int_equal(stage_points(game, first), 1024);
    assert_int_equal(stage_total(game, query), 2500);
}

static void meddle(const kith_rows *rows, kith_queue *queue, void *context) {
    (void)queue;
    const stage *game = context;
    kith_world *world = rows->world;
    const kith_entity entity = rows->entities[0];
    const kith_status statuses[] = {
        kith_despawn(world, entity),
        kith_add(world, entity, game->sound, NULL),
        kith_remove(world, entity, game->score),
        kith_relate(world, entity, game->likes, entity, NULL),
        kith_reparent(world, entity, game->cast[0]),
        kith_spawner_spawn_many(game->spawner, 1, NULL),
        kith_spawner_set(game->spawner, game->enemy, NULL),
        kith_query_begin(game->query).status,
        kith_query_parallel(game->query, meddle, context, NULL),
        kith_broadcast(world, (kith_topic){.index = 7}, entity, NO_COMPONENT, NULL, 0),
        kith_unsubscribe(world, (kith_subscription){1}),
    };
    int64_t refused = kith_entity_is_null(kith_spawn(world)) + !kith_query_create(world, NULL) +
                      !kith_topic_register(world, "Late", 0).index + !kith_factory_create(world) +
                      !kith_spawner_create(game->factory);
    for (size_t i = 0; i < KITH_COUNT(statuses); i++) {
        refused += statuses[i] == KITH_ERROR_BUSY;
    }
    KITH_GET(world, entity, game->score, Score)->points = refused;
}

static void a_body_cannot_change_the_world_directly(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    populate(game, 100);
    game->spawner = kith_spawner_create(game->factory);
    assert_int_equal(kith_topic_register(world, "Shout", 0).index, 7);
    kith_pool *pool = kith_pool_create(&(kith_pool_options){.workers = 4});
    assert_ok(kith_query_parallel(game->query, meddle, game,
                                  &(kith_parallel_options){kith_pool_jobs(pool), 1}));
    kith_pool_destroy(pool);
    assert_int_equal(stage_total(game, game->query), 1600);
    assert_int_equal(game->errors, 1600);
    game->errors = 0;
}

static void queue_pointless(const kith_rows *rows, kith_queue *queue, void *context) {
    const stage *game = context;
    const kith_entity entity = rows->entities[0];
    kith_queue_add(queue, entity, game->score, &(Score){99});
    kith_queue_remove(queue, entity, game->sound);
    kith_queue_relate(queue, entity, game->likes, entity, NULL);
    kith_queue_relate(queue, entity, game->likes, entity, NULL);
    kith_queue_despawn(queue, game->cast[0]);
    kith_queue_add(queue, game->cast[0], game->sound, NULL);
    kith_queue_relate(queue, entity, game->owes, game->cast[0], NULL);
    kith_queue_unrelate(queue, entity, game->owes, entity);
}

static void a_change_made_pointless_is_skipped_in_silence(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    populate(game, 3);
    assert_ok(kith_query_parallel(game->query, queue_pointless, game, NULL));
    assert_false(kith_alive(world, game->cast[0]));
    assert_int_equal(stage_total(game, game->query), 3);
    assert_int_equal(kith_query_count(STAGE_QUERY(game, {.component = game->likes})), 2);
}

static void queue_sounds(const kith_rows *rows, kith_queue *queue, void *context) {
    const stage *game = context;
    for (size_t i = 0; i < rows->count; i++) {
        kith_queue_add(queue, rows->entities[i], game->sound, NULL);
        kith_queue_add(queue, rows->entities[i], game->position, NULL);
    }
}

static void a_failing_change_does_not_stop_the_rest(void **state) {
    stage *game = *state;
    populate(game, 3);
    game->voice_limit = 2;
    assert_refused(game, kith_query_parallel(game->query, queue_sounds, game, NULL),
                   KITH_ERROR_HOOK);
    assert_int_equal(kith_query_count(STAGE_QUERY(game, {.component = game->position})), 3);
    assert_int_equal(game->voices, 2);
}

static void starve_the_last_task(const kith_rows *rows, kith_queue *queue, void *context) {
    static const char large[100000];
    stage *game = context;
    kith_queue_despawn(queue, rows->entities[0]);
    if (rows->columns[1]) {
        tally_fail(&game->memory, 1, false);
        kith_queue_call(queue, spawn_scorer, large, sizeof large);
    }
}

static void nothing_applies_if_memory_ran_out_while_queueing(void **state) {
    stage *game = *state;
    populate(game, 3);
    const uint64_t before = stage_fingerprint(game);
    assert_int_equal(kith_query_parallel(game->query, starve_the_last_task, game, NULL),
                     KITH_ERROR_MEMORY);
    assert_true(game->errors > 0);
    game->errors = 0;
    assert_int_equal(stage_fingerprint(game), before);
}

static void a_parallel_loop_may_run_inside_another_loop(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    populate(game, 30);
    kith_rows rows = kith_query_begin(game->query);
    assert_true(kith_query_next(&rows));
    assert_ok(kith_despawn(world, rows.entities[1]));
    stage_scorer(game, 1);
    assert_ok(kith_query_parallel(game->query, queue_sounds, game, NULL));
    assert_int_equal(game->voices, 29);
    kith_query_end(&rows);
}

static void malformed_calls_are_refused(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    populate(game, 3);
    kith_query *ordered = kith_query_create(world, &(kith_query_options){.parents_first = true});
    const kith_parallel_options half = {.jobs = {.enqueue = run_on_the_spot, .workers = 2}};
    assert_refused(game, kith_query_parallel(ordered, queue_sounds, game, NULL),
                   KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_query_parallel(game->query, NULL, game, NULL), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_query_parallel(game->query, queue_sounds, game, &half),
                   KITH_ERROR_ARGUMENT);
}

static void a_pool_survives_each_allocation_failing(void **state) {
    (void)state;
#ifdef __EMSCRIPTEN__
    skip(); /* without threads it is never made */
#endif
    tally memory = {0};
    const kith_pool_options options = {tally_allocator(&memory), 3};
    kith_pool *pool = NULL;
    for (size_t nth = 1; !pool; nth++) {
        assert_int_equal(memory.blocks, 0);
        tally_fail(&memory, nth, true);
        pool = kith_pool_create(&options);
    }
    assert_int_equal(kith_pool_jobs(pool).workers, 3);
    kith_pool_destroy(pool);
    assert_int_equal(memory.blocks, 0);
    pool = kith_pool_create(NULL);
    assert_true(kith_pool_jobs(pool).workers >= 1);
    kith_pool_destroy(pool);
}

static void queue_misuse(const kith_rows *rows, kith_queue *queue, void *context) {
    const stage *game = context;
    const kith_status statuses[] = {
        kith_queue_call(queue, NULL, NULL, 0),
        kith_queue_call(queue, spawn_scorer, NULL, 8),
        kith_queue_add(queue, rows->entities[0], game->likes, NULL),
        kith_queue_spawn(queue, NULL, (kith_static_id){1}, NULL, 0),
        kith_queue_spawn(queue, game->factory, (kith_static_id){1}, NULL, 1),
    };
    for (size_t i = 0; i < KITH_COUNT(statuses); i++) {
        KITH_COLUMN(rows, 0, Score)->points += statuses[i] == KITH_ERROR_ARGUMENT;
    }
    kith_queue_add(queue, game->cast[1], game->enemy, NULL);
}

static void misuse_of_a_queue_is_reported(void **state) {
    stage *game = *state;
    populate(game, 1);
    kith_world *other = kith_world_create(game->registry, NULL);
    game->cast[1] = kith_spawn(other);
    assert_int_equal(kith_query_parallel(game->query, queue_misuse, game, NULL),
                     KITH_ERROR_FOREIGN);
    kith_world_destroy(other);
    assert_int_equal(stage_total(game, game->query), 5);
    assert_int_equal(game->errors, 6);
    game->errors = 0;
}

static kith_status destroy_factory(kith_world *world, void *data) {
    (void)world;
    kith_factory_destroy((*(stage **)data)->factory);
    return KITH_OK;
}

static void queue_destruction(const kith_rows *rows, kith_queue *queue, void *context) {
    (void)rows;
    assert_ok(kith_queue_call(queue, destroy_factory, &context, sizeof context));
}

static void a_factory_outlasts_the_queues_that_may_name_it(void **state) {
    stage *game = *state;
    stage_scorer(game, 1);
    assert_ok(kith_query_parallel(stage_query(game, NULL, 0), queue_destruction, game, NULL));
    assert_reported(game, KITH_ERROR_BUSY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_factory_outlasts_the_queues_that_may_name_it),
        cmocka_unit_test(the_result_is_the_same_on_any_job_system),
        stage_column_test(tasks_are_1024_rows_by_default),
        stage_test(a_body_cannot_change_the_world_directly),
        stage_column_test(a_change_made_pointless_is_skipped_in_silence),
        stage_test(a_failing_change_does_not_stop_the_rest),
        stage_test(nothing_applies_if_memory_ran_out_while_queueing),
        stage_test(a_parallel_loop_may_run_inside_another_loop),
        stage_test(malformed_calls_are_refused),
        cmocka_unit_test(a_pool_survives_each_allocation_failing),
        stage_test(misuse_of_a_queue_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
