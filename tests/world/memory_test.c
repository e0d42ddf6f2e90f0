/* Each allocation of each change failing in turn. */
#include "support/stage.h"

static void note_message(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    stage *game = context;
    stage_note(game, (char[]){(char)('0' + message->topic.index), '\0'});
}

static void arrange_empty(stage *game) {
    game->cast[0] = stage_scorer(game, 1);
    game->cast[1] = kith_spawn(game->world);
    game->query = stage_query(game, NULL, 0);
    game->spawner = kith_spawner_create(game->factory);
    for (uint32_t topic = 1; topic <= KITH_TOPIC_ENTITY_IS_NULL.index; topic++) {
        stage_listen(game, KITH_BUILT_IN_TOPIC(topic), note_message);
    }
}

/* Full to the brim, so that anything more needs memory. */
static void arrange(stage *game) {
    static int32_t items[] = {1, 2, 3};
    arrange_empty(game);
    assert_ok(kith_spawner_set(game->spawner, game->sound, NULL));
    assert_ok(kith_spawner_set(game->spawner, game->bag, &(Bag){{items, 3, 3}}));
    assert_ok(kith_spawner_set(game->spawner, kith_entity_identifier(), NULL));
    assert_ok(kith_spawner_spawn_many(game->spawner, 3, &game->cast[2]));
    for (size_t i = 0; i < 9; i++) {
        assert_ok(kith_relate(game->world, game->cast[2 + i % 3], game->likes,
                              game->cast[2 + i / 3], NULL));
    }
    STAGE_QUERY(game, {.component = game->bag});
    assert_ok(kith_world_shrink(game->world));
}

static kith_status spawn(stage *game) {
    return stage_status(game, kith_spawn(game->world).bits);
}

static kith_status reserve(stage *game) {
    return kith_world_reserve(game->world, 1000);
}

static kith_status add_sound(stage *game) {
    return kith_add(game->world, game->cast[0], game->sound, NULL);
}

static kith_status add_bag(stage *game) {
    return kith_add(game->world, game->cast[0], game->bag,
                    kith_get(game->world, game->cast[2], game->bag));
}

static kith_status ensure_uid(stage *game) {
    return stage_status(game,
                        kith_ensure(game->world, game->cast[0], kith_entity_identifier(), NULL));
}

static kith_status remove_sound(stage *game) {
    return kith_remove(game->world, game->cast[2], game->sound);
}

static kith_status remove_uid(stage *game) {
    return kith_remove(game->world, game->cast[2], kith_entity_identifier());
}

static kith_status relate(stage *game) {
    return kith_relate(game->world, game->cast[0], game->hears, game->cast[1], NULL);
}

static kith_status remove_pairs(stage *game) {
    return kith_query_remove(game->query, game->likes);
}

static kith_status link_body(stage *game) {
    return kith_link(game->world, game->cast[0], game->body, game);
}

static kith_status reparent(stage *game) {
    return kith_reparent(game->world, game->cast[0], game->cast[1]);
}

static kith_status name_child(stage *game) {
    return kith_set_child_name(game->world, game->cast[0], "name");
}

static kith_status register_broadcaster(stage *game) {
    return kith_register_broadcaster(game->world, game->cast[0], game->score);
}

static kith_status subscribe(stage *game) {
    const kith_topic topic = kith_topic_register(game->world, "Shout", 0);
    const kith_subscriber subscriber = {topic, note_message, game, game->cast[0], {0}};
    if (!topic.index || !kith_subscribe(game->world, &subscriber).bits) {
        return stage_status(game, false);
    }
    return kith_broadcast(game->world, topic, game->cast[0], NO_COMPONENT, NULL, 0);
}

static kith_status spawn_one(stage *game) {
    return stage_status(game, kith_spawner_spawn(game->spawner).bits);
}

static kith_status spawn_many(stage *game) {
    return kith_spawner_spawn_many(game->spawner, 20, NULL);
}

static kith_status change_recipe(stage *game) {
    static const float x = 1;
    const kith_override override = KITH_OVERRIDE_FIELD(game->position, Position, x, &x);
    kith_status status = kith_spawner_set(game->spawner, game->position, &(Position){1, 2});
    status = status ? status : kith_spawner_override(game->spawner, &override);
    return status ? status : spawn_one(game);
}

static kith_status create_spawner(stage *game) {
    kith_factory *factory = kith_factory_create(game->world);
    return stage_status(game, factory && kith_spawner_create(factory));
}

static kith_status add_in_bulk(stage *game) {
    return kith_query_add(game->query, game->sound, NULL);
}

static kith_status add_uids_in_bulk(stage *game) {
    return kith_query_add(game->query, kith_entity_identifier(), NULL);
}

static kith_status remove_in_bulk(stage *game) {
    return kith_query_remove(game->query, game->bag);
}

static void ignore_rows(const kith_rows *rows, void *context) {
    (void)rows;
    (void)context;
}

static kith_status loop_in_order(stage *game) {
    const kith_term terms[] = {{.component = game->sound}};
    kith_query *query = kith_query_create(
        game->world, &(kith_query_options){KITH_TERMS(terms), .parents_first = true});
    return query ? kith_query_each(query, ignore_rows, NULL) : stage_status(game, false);
}

static kith_status (*const changes[])(stage *) = {
    spawn,          add_sound,   add_bag,          ensure_uid,
    remove_sound,   remove_uid,  relate,           remove_pairs,
    link_body,      reparent,    name_child,       register_broadcaster,
    subscribe,      spawn_one,   spawn_many,       change_recipe,
    create_spawner, add_in_bulk, add_uids_in_bulk, remove_in_bulk,
    loop_in_order,
};

static void every_change_survives(void **state) {
    (void)state;
    for (size_t i = 0; i < KITH_COUNT(changes); i++) {
        stage_starve(arrange, changes[i]);
    }
    stage_starve(arrange, reserve);
}

static void every_change_inside_a_loop_survives(void **state) {
    (void)state;
    for (size_t i = 0; i < KITH_COUNT(changes); i++) {
        stage_starve_in_loop(arrange, changes[i]);
    }
}

static void queue_sound(const kith_rows *rows, kith_queue *queue, void *context) {
    const stage *game = context;
    if (kith_entity_equal(rows->entities[0], game->cast[0])) {
        kith_queue_add(queue, game->cast[0], game->sound, NULL);
    }
}

static kith_status add_in_parallel(stage *game) {
    const kith_status status = kith_query_parallel(game->query, queue_sound, game, NULL);
    /* The call that could not queue may have reported it too. */
    game->errors = game->errors > 0;
    return status;
}

static void a_parallel_loop_survives(void **state) {
    (void)state;
    stage_starve(arrange, add_in_parallel);
}

static void shrinking_without_memory_harms_nothing(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    arrange(game);
    for (size_t nth = 1; nth == 1 || game->memory.failures; nth++) {
        tally_fail(&game->memory, 0, false);
        kith_entity wave[100];
        assert_ok(kith_spawner_spawn_many(game->spawner, KITH_COUNT(wave), wave));
        for (size_t i = 1; i < KITH_COUNT(wave); i++) {
            assert_ok(kith_relate(world, wave[i], game->owes, wave[0], NULL));
            assert_ok(kith_reparent(world, wave[i], wave[0]));
        }
        assert_ok(kith_despawn(world, wave[0]));
        const uint64_t before = stage_fingerprint(game);
        tally_fail(&game->memory, nth, false);
        const kith_status status = kith_world_shrink(world);
        if (status != KITH_OK) {
            assert_refused(game, status, KITH_ERROR_MEMORY);
        }
        game->memory.fail_at = 0;
        assert_int_equal(stage_fingerprint(game), before);
    }
}

static void creating_a_registry_and_a_world_survives(void **state) {
    (void)state;
    tally memory = {0};
    for (size_t nth = 1; nth == 1 || memory.failures; nth++) {
        tally_fail(&memory, nth, nth % 2);
        kith_registry *registry =
            kith_registry_create(&(kith_registry_options){tally_allocator(&memory)});
        kith_world *world = kith_world_create(registry, NULL);
        assert_int_equal(world == NULL, memory.failures > 0);
        kith_world_destroy(world);
        kith_registry_destroy(registry);
        assert_int_equal(memory.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_change_survives),
        cmocka_unit_test(every_change_inside_a_loop_survives),
        cmocka_unit_test(a_parallel_loop_survives),
        stage_test(shrinking_without_memory_harms_nothing),
        cmocka_unit_test(creating_a_registry_and_a_world_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
