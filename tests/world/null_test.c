/* A creation that failed gives NULL, and a game that goes on with it gets errors, not a crash. */
#include "support/stage.h"

#define assert_all_refused(statuses)                                                               \
    for (size_t i = 0; i < KITH_COUNT(statuses); i++) {                                            \
        assert_int_equal((statuses)[i], KITH_ERROR_ARGUMENT);                                      \
    }

static void a_null_registry_is_empty(void **state) {
    stage *game = *state;
    const kith_static_id id = {1};
    assert_false(kith_bind(NULL, &(kith_binding){.name = "Tag"}).index);
    assert_int_equal(kith_bind_layout(NULL, "Faction", "neutral"), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_registry_error(NULL).status, KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_intern_list(NULL, &id, 1, sizeof id, &(kith_list){0}),
                     KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_intern_list(game->registry, &id, 1, sizeof id, NULL),
                     KITH_ERROR_ARGUMENT);
    assert_false(kith_component_find(NULL, "Score").index ||
                 kith_static_id_find(NULL, "orc").index);
    assert_false(kith_static_id_count(NULL) || kith_type_count(NULL) || kith_type_at(NULL, 0));
    assert_false(kith_component_describe(NULL, game->score) || kith_type_find(NULL, "i32"));
    assert_false(kith_static_data(NULL, id) || kith_static_id_name(NULL, id) ||
                 kith_intern_string(NULL, "text"));
}

static void a_registry_is_not_destroyed_before_its_worlds(void **state) {
    stage *game = *state;
    kith_registry_destroy(game->registry);
    assert_int_equal(kith_registry_error(game->registry).status, KITH_ERROR_BUSY);
    assert_int_equal(stage_points(game, stage_scorer(game, 1)), 1);
}

static void a_null_world_refuses_changes_and_holds_nothing(void **state) {
    stage *game = *state;
    const kith_entity entity = stage_scorer(game, 1);
    const kith_component score = game->score;
    kith_world_clear_error(NULL);
    const kith_status statuses[] = {
        kith_world_error(NULL).status,
        kith_world_reserve(NULL, 1),
        kith_world_shrink(NULL),
        kith_despawn(NULL, entity),
        kith_add(NULL, entity, score, NULL),
        kith_add_from(NULL, entity, score, (kith_static_id){1}),
        kith_remove(NULL, entity, score),
        kith_relate(NULL, entity, game->likes, entity, NULL),
        kith_unrelate(NULL, entity, game->likes, entity),
        kith_link(NULL, entity, game->body, game),
        kith_unlink(NULL, entity, game->body, game),
        kith_reparent(NULL, entity, entity),
        kith_set_child_name(NULL, entity, "name"),
        kith_unsubscribe(NULL, (kith_subscription){1}),
        kith_register_broadcaster(NULL, entity, score),
        kith_broadcast(NULL, (kith_topic){.index = 7}, entity, score, NULL, 0),
        kith_array_resize(NULL, &(kith_array){0}, 1, 1),
    };
    assert_all_refused(statuses);
    assert_false(kith_spawn(NULL).bits || kith_alive(NULL, entity) ||
                 kith_has(NULL, entity, score));
    assert_false(kith_get(NULL, entity, score) || KITH_ENSURE(NULL, entity, score, Score, NULL));
    assert_false(kith_world_registry(NULL) || kith_world_measure(NULL).bytes ||
                 kith_static_data_of(NULL, entity));
    assert_false(kith_linked(NULL, entity, game->body, game) ||
                 kith_linked_entities(NULL, game->body, game, NULL, 0));
    assert_false(kith_targets(NULL, entity, game->likes, NULL, 0) ||
                 kith_children(NULL, entity, NULL, 0));
    assert_false(kith_uid_find(NULL, (kith_uid){1, 1}).bits || kith_uid_of(NULL, entity).low);
    assert_false(kith_topic_register(NULL, "Hit", 0).index || kith_subscribe(NULL, NULL).bits);
    assert_false(kith_query_create(NULL, NULL) || kith_factory_create(NULL) ||
                 kith_fail(NULL, "why"));
}

static void ignore_rows(const kith_rows *rows, kith_queue *queue, void *context) {
    (void)rows;
    (void)queue;
    (void)context;
}

static void null_queries_queues_factories_and_spawners_are_refused(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = kith_spawn(world);
    const kith_static_id id = {1};
    kith_rows rows = kith_query_begin(NULL);
    kith_query_end(NULL);
    kith_factory_set_hook(NULL, NULL, NULL);
    const kith_status statuses[] = {
        rows.status,
        kith_query_each(NULL, NULL, NULL),
        kith_query_set_target(NULL, 0, entity),
        kith_query_add(NULL, game->score, NULL),
        kith_query_remove(NULL, game->score),
        kith_query_despawn(NULL),
        kith_query_parallel(NULL, ignore_rows, NULL, NULL),
        kith_queue_despawn(NULL, entity),
        kith_queue_remove(NULL, entity, game->score),
        kith_queue_spawn(NULL, game->factory, id, NULL, 0),
        kith_factory_spawn_many(NULL, id, 1, NULL),
        kith_spawner_set(NULL, game->score, NULL),
        kith_spawner_remove(NULL, game->score),
        kith_spawner_override(NULL, NULL),
        kith_spawner_spawn_many(NULL, 1, NULL),
    };
    assert_all_refused(statuses);
    assert_false(kith_query_next(&rows) || kith_query_next(NULL) || kith_query_count(NULL));
    assert_false(kith_column(&rows, 0, 1) || kith_column(NULL, 0, 1) ||
                 kith_pool_jobs(NULL).enqueue);
    assert_false(kith_factory_spawn(NULL, id).bits || kith_spawner_spawn(NULL).bits);
    assert_false(kith_spawner_create(NULL) || kith_spawner_create_from(NULL, id));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_null_registry_is_empty),
        stage_test(a_registry_is_not_destroyed_before_its_worlds),
        stage_test(a_null_world_refuses_changes_and_holds_nothing),
        stage_test(null_queries_queues_factories_and_spawners_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
