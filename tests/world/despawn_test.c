/* The order of a despawn, and handlers that interfere with it. */
#include "support/stage.h"

enum {
    VICTIM,
    FRIEND,
    CHILD,
    SECOND_CHILD,
    GRANDCHILD,
    PARENT
};

static const char *name_of(stage *game, kith_entity entity) {
    static const char *const names[] = {"victim", "friend",     "child",
                                        "second", "grandchild", "parent"};
    for (size_t i = 0; i < KITH_COUNT(names); i++) {
        if (kith_entity_equal(game->cast[i], entity)) {
            return names[i];
        }
    }
    return "stranger";
}

static void note_event(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    stage *game = context;
    stage_note(game, message->topic.index == KITH_TOPIC_DESPAWNING.index ? "last-look" : "null");
    stage_note(game, name_of(game, message->entity));
}

static void arrange_family(stage *game) {
    kith_world *world = game->world;
    kith_entity *cast = game->cast;
    for (size_t i = VICTIM; i <= PARENT; i++) {
        cast[i] = stage_scorer(game, (int64_t)i);
    }
    assert_ok(kith_reparent(world, cast[VICTIM], cast[PARENT]));
    assert_ok(kith_reparent(world, cast[CHILD], cast[VICTIM]));
    assert_ok(kith_reparent(world, cast[SECOND_CHILD], cast[VICTIM]));
    assert_ok(kith_reparent(world, cast[GRANDCHILD], cast[CHILD]));
    assert_ok(kith_add(world, cast[VICTIM], kith_entity_identifier(), NULL));
    assert_ok(kith_add(world, cast[VICTIM], game->sound, NULL));
    assert_ok(kith_register_broadcaster(world, cast[VICTIM], game->score));
    assert_ok(kith_relate(world, cast[VICTIM], game->owes, cast[FRIEND], NULL));
    assert_ok(kith_relate(world, cast[FRIEND], game->likes, cast[VICTIM], NULL));
    assert_ok(kith_link(world, cast[VICTIM], game->body, game));
    stage_listen(game, KITH_TOPIC_DESPAWNING, note_event);
    stage_listen(game, KITH_TOPIC_ENTITY_IS_NULL, note_event);
}

static void watch(stage *game, size_t who, kith_topic topic, kith_handler handler) {
    const kith_subscriber subscriber = {topic, handler, game, game->cast[who], {0}};
    assert_true(kith_subscribe(game->world, &subscriber).bits);
}

static void assert_still_indexed(stage *game, const kith_message *message) {
    kith_world *world = game->world;
    assert_entity(kith_uid_find(world, message->uid), message->entity);
    assert_int_equal(kith_sources(world, game->likes, message->entity, NULL, 0), 1);
    assert_int_equal(kith_targets(world, message->entity, game->owes, NULL, 0), 1);
    assert_int_equal(kith_linked_objects(world, message->entity, game->body, NULL, 0), 1);
    assert_int_equal(kith_children(world, message->entity, NULL, 0), 2);
    assert_true(kith_alive(world, game->cast[CHILD]));
    assert_int_equal(game->retained, 1);
}

static void take_last_look(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    assert_true(kith_alive(world, message->entity));
    assert_true(kith_is_broadcaster(world, message->entity, game->score));
    assert_int_equal(*KITH_GET(world, message->entity, game->sound, Sound)->voice, NEW_VOICE);
    assert_still_indexed(game, message);
    stage_note(game, "readable");
}

static void find_it_null(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    assert_false(kith_alive(world, message->entity));
    assert_false(kith_is_broadcaster(world, message->entity, game->score));
    assert_false(kith_has(world, message->entity, game->score));
    assert_false(kith_has(world, message->entity, game->owes));
    assert_int_equal(kith_components(world, message->entity, NULL, 0), 0);
    assert_int_equal(game->voices, 0);
    assert_still_indexed(game, message);
    stage_note(game, "indexed");
}

static void find_parent_cleaned(kith_world *world, const kith_message *message, void *context) {
    (void)message;
    stage *game = context;
    assert_int_equal(game->retained, 0);
    assert_false(kith_has(world, game->cast[FRIEND], game->likes));
    stage_note(game, "cleaned");
}

static void a_despawn_goes_in_the_stated_order_and_needs_no_memory(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    arrange_family(game);
    watch(game, VICTIM, KITH_TOPIC_DESPAWNING, take_last_look);
    watch(game, VICTIM, KITH_TOPIC_ENTITY_IS_NULL, find_it_null);
    watch(game, CHILD, KITH_TOPIC_DESPAWNING, find_parent_cleaned);
    const kith_uid uid = kith_uid_of(world, game->cast[VICTIM]);
    tally_fail(&game->memory, 1, true);
    assert_ok(kith_despawn(world, game->cast[VICTIM]));
    assert_log(game, "readable last-look victim indexed null victim "
                     "cleaned last-look child null child last-look grandchild null grandchild "
                     "last-look second null second");
    assert_no_entity(kith_uid_find(world, uid));
    assert_int_equal(kith_children(world, game->cast[PARENT], NULL, 0), 0);
    assert_int_equal(kith_world_measure(world).entities, 2);
    assert_ok(kith_despawn(world, game->cast[VICTIM]));
    assert_log(game, "");
}

static void despawn_again(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    assert_ok(kith_despawn(world, message->entity));
    stage_note(game, "again");
}

static void despawning_again_from_a_handler_does_nothing(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    arrange_family(game);
    watch(game, FRIEND, KITH_TOPIC_DESPAWNING, despawn_again);
    watch(game, FRIEND, KITH_TOPIC_ENTITY_IS_NULL, despawn_again);
    assert_ok(kith_despawn(world, game->cast[FRIEND]));
    assert_log(game, "again last-look friend again null friend");
}

static void despawn_the_top(kith_world *world, const kith_message *message, void *context) {
    (void)message;
    stage *game = context;
    assert_ok(kith_despawn(world, game->cast[PARENT]));
}

static void a_child_may_despawn_its_ancestors_at_either_notice(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    for (uint32_t topic = KITH_TOPIC_DESPAWNING.index; topic <= KITH_TOPIC_ENTITY_IS_NULL.index;
         topic++) {
        for (size_t first = VICTIM; first <= CHILD; first += CHILD) {
            arrange_family(game);
            watch(game, CHILD, KITH_BUILT_IN_TOPIC(topic), despawn_the_top);
            assert_ok(kith_despawn(world, game->cast[first]));
            assert_int_equal(kith_world_measure(world).entities, 1);
            assert_ok(kith_despawn(world, game->cast[FRIEND]));
        }
    }
}

static void rescue_and_drop_loot(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    assert_ok(kith_reparent(world, game->cast[CHILD], NO_ENTITY));
    for (int i = 0; i < 200; i++) {
        const kith_entity loot = stage_scorer(game, 100);
        assert_false(kith_entity_equal(loot, message->entity));
        assert_ok(kith_add(world, loot, game->sound, NULL));
        assert_ok(kith_add(world, loot, kith_entity_identifier(), NULL));
    }
}

static void a_handler_may_rescue_children_and_drop_loot(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    arrange_family(game);
    watch(game, VICTIM, KITH_TOPIC_DESPAWNING, rescue_and_drop_loot);
    watch(game, VICTIM, KITH_TOPIC_ENTITY_IS_NULL, rescue_and_drop_loot);
    assert_ok(kith_despawn(world, game->cast[VICTIM]));
    assert_log(game, "last-look victim null victim last-look second null second");
    assert_int_equal(game->voices, 400);
    assert_entity(kith_parent(world, game->cast[GRANDCHILD]), game->cast[CHILD]);
}

/* Plain entities, and enough of them for the batch to look through all the slots. */
static void drop_a_heap(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    (void)message;
    kith_entity heap[4];
    assert_ok(kith_spawner_spawn_many(game->spawner, KITH_COUNT(heap), heap));
    for (size_t i = 0; i < KITH_COUNT(heap); i++) {
        assert_false(kith_entity_equal(heap[i], game->cast[VICTIM]));
    }
    assert_false(kith_alive(world, game->cast[VICTIM]));
}

static void a_batch_never_takes_the_slot_of_a_despawn_in_progress(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    game->spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(game->spawner, game->score, &(Score){1}));
    game->cast[VICTIM] = kith_spawn(world);
    game->cast[CHILD] = kith_spawn(world);
    assert_ok(kith_reparent(world, game->cast[CHILD], game->cast[VICTIM]));
    kith_query *scorers = STAGE_QUERY(game, {.component = game->score});
    assert_ok(kith_spawner_spawn_many(game->spawner, 8, NULL));
    assert_ok(kith_query_despawn(scorers));
    watch(game, VICTIM, KITH_TOPIC_ENTITY_IS_NULL, drop_a_heap);
    watch(game, CHILD, KITH_TOPIC_DESPAWNING, drop_a_heap);
    assert_ok(kith_despawn(world, game->cast[VICTIM]));
    assert_ok(kith_spawner_spawn_many(game->spawner, 8, NULL));
    assert_int_equal(stage_total(game, scorers), 16);
    assert_ok(kith_query_despawn(scorers));
    assert_int_equal(kith_world_measure(world).entities, 0);
}

static void load_the_dying(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    assert_ok(kith_add(world, message->entity, game->sound, NULL));
    assert_ok(kith_add(world, message->entity, kith_entity_identifier(), NULL));
    assert_ok(kith_relate(world, game->cast[PARENT], game->hears, message->entity, NULL));
    assert_ok(kith_link(world, message->entity, game->body, game));
    assert_ok(kith_reparent(world, kith_spawn(world), message->entity));
}

static void find_it_closed(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    const kith_entity other = game->cast[PARENT];
    assert_false(kith_uid_is_null(message->uid));
    assert_refused(game, kith_add(world, message->entity, game->enemy, NULL), KITH_ERROR_DEAD);
    assert_refused(game, kith_relate(world, other, game->owes, message->entity, NULL),
                   KITH_ERROR_DEAD);
    assert_refused(game, kith_reparent(world, other, message->entity), KITH_ERROR_DEAD);
}

static void what_an_entity_gains_at_its_last_look_goes_with_it(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    arrange_family(game);
    watch(game, FRIEND, KITH_TOPIC_DESPAWNING, load_the_dying);
    watch(game, FRIEND, KITH_TOPIC_ENTITY_IS_NULL, find_it_closed);
    assert_ok(kith_despawn(world, game->cast[FRIEND]));
    assert_log(game, "last-look friend null friend last-look stranger null stranger");
    assert_int_equal(game->voices, 1);
    assert_int_equal(game->retained, 1);
}

static void despawning_inside_a_loop_needs_no_memory(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    for (int i = 0; i < 1000; i++) {
        assert_ok(kith_add(world, stage_scorer(game, 1), i % 3 ? game->sound : game->enemy, NULL));
    }
    kith_query *query = STAGE_QUERY(game, {.component = game->score});
    assert_int_equal(kith_query_count(query), 1000);
    tally_fail(&game->memory, 1, true);
    size_t seen = 0;
    for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            assert_ok(seen++ % 2 ? kith_despawn(world, rows.entities[i]) : KITH_OK);
        }
    }
    assert_int_equal(stage_total(game, query), 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_despawn_goes_in_the_stated_order_and_needs_no_memory),
        stage_test(despawning_again_from_a_handler_does_nothing),
        stage_test(a_child_may_despawn_its_ancestors_at_either_notice),
        stage_test(a_handler_may_rescue_children_and_drop_loot),
        stage_test(a_batch_never_takes_the_slot_of_a_despawn_in_progress),
        stage_test(what_an_entity_gains_at_its_last_look_goes_with_it),
        stage_test(despawning_inside_a_loop_needs_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
