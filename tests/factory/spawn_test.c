/* Spawning single entities from definitions. */
#include "factory/game.h"

static void instances_share_static_data_but_not_state(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    const kith_entity first = stage_spawn(game, "goblin");
    health_of(game, first)->max = 1;
    const kith_entity second = stage_spawn(game, "goblin");
    assert_memory_equal(health_of(game, second), (&(Health){15, 1}), sizeof(Health));
    assert_int_equal(kith_components(world, second, NULL, 0), 3);
    assert_int_equal(game->voices, 2);

    const kith_static_id id = stage_id(game, "goblin");
    const kith_entity_static_data *definition = kith_static_data(game->registry, id);
    assert_ok(kith_add(world, first, game->score, NULL));
    assert_int_equal(kith_static_id_of(world, first).index, id.index);
    assert_ptr_equal(kith_static_data_of(world, first), definition);
    assert_ptr_equal(kith_component_static_data_of(world, first, stage_component(game, "Health")),
                     kith_static_data_find(definition, "Health"));
    assert_null(kith_component_static_data_of(world, first, game->score));
    assert_ok(kith_remove(world, first, game->sound));
    assert_null(kith_component_static_data_of(world, first, game->sound));
    assert_ok(kith_despawn(world, first));
    assert_null(kith_static_data_of(world, kith_spawn(world)));
}

static void bulk_spawns_equal_single_ones_for_any_count(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    kith_entity entities[70];
    size_t total = 0;
    for (size_t count = 0; count < KITH_COUNT(entities); total += count++) {
        entities[count] = NO_ENTITY;
        assert_ok(kith_factory_spawn_many(
            game->factory, stage_id(game, count % 2 ? "rock" : "chief"), count, entities));
        assert_no_entity(entities[count]);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(health_of(game, entities[i])->max++, count % 2 ? 99 : 30);
            assert_int_equal(kith_uid_is_null(kith_uid_of(world, entities[i])), count % 2);
        }
        for (size_t i = 0; i < count; i += 3, total--) {
            assert_ok(kith_despawn(world, entities[i]));
        }
    }
    assert_int_equal(kith_world_measure(world).entities, total);
}

static void abstract_and_unknown_ids_are_clear_errors(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    kith_factory *factory = game->factory;
    assert_gives_null(game, kith_factory_spawn(factory, stage_id(game, "monster")).bits,
                      KITH_ERROR_ABSTRACT);
    assert_blames(game, "monster");
    assert_refused(game, kith_factory_spawn_many(factory, stage_id(game, "tank/crew"), 2, NULL),
                   KITH_ERROR_ABSTRACT);
    assert_blames(game, "tank/crew");
    assert_gives_null(game, kith_spawner_create_from(factory, stage_id(game, "monster")),
                      KITH_ERROR_ABSTRACT);
    assert_gives_null(game, kith_factory_spawn(factory, (kith_static_id){0}).bits,
                      KITH_ERROR_UNKNOWN);
    assert_gives_null(game, kith_factory_spawn(factory, (kith_static_id){999}).bits,
                      KITH_ERROR_UNKNOWN);
    assert_refused(game,
                   kith_factory_spawn_many(factory, stage_id(game, "tank"), SIZE_MAX / 4 + 2, NULL),
                   KITH_ERROR_LIMIT);
    assert_int_equal(kith_world_measure(world).entities, 0);
}

static void note_hook(kith_world *world, kith_entity entity,
                      const kith_entity_static_data *definition, void *context) {
    stage *game = context;
    assert_ptr_equal(kith_static_data_of(world, entity), definition);
    assert_int_equal(kith_components(world, entity, NULL, 0), definition->component_count);
    stage_note(game, definition->name);
}

static void note_message(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    assert_int_equal(message->static_id.index, stage_id(game, "chief").index);
    assert_entity(kith_uid_find(world, message->uid), message->entity);
    stage_note(game, message->topic.index == KITH_TOPIC_SPAWNED.index ? "spawned" : "null");
}

static void the_hook_and_then_subscribers_see_the_whole_entity(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    kith_factory_set_hook(game->factory, note_hook, game);
    stage_listen(game, KITH_TOPIC_SPAWNED, note_message);
    stage_listen(game, KITH_TOPIC_ENTITY_IS_NULL, note_message);
    kith_entity chiefs[2];
    assert_ok(kith_factory_spawn_many(game->factory, stage_id(game, "chief"), 2, chiefs));
    assert_ok(kith_despawn(world, chiefs[0]));
    assert_log(game, "chief spawned chief spawned null");

    game->voice_limit = 4;
    const uint64_t before = stage_fingerprint(game);
    assert_refused(game, kith_factory_spawn_many(game->factory, stage_id(game, "chief"), 4, NULL),
                   KITH_ERROR_HOOK);
    assert_blames(game, "no voice is free");
    assert_int_equal(stage_fingerprint(game), before);
}

static void kill_all_and_breed(kith_world *world, kith_entity entity,
                               const kith_entity_static_data *definition, void *context) {
    stage *game = context;
    assert_true(kith_alive(world, entity));
    if (strcmp(definition->name, "goblin") == 0) {
        stage_note(game, "goblin");
        assert_ok(kith_query_despawn(game->query));
        assert_ok(kith_factory_spawn_many(game->factory, stage_id(game, "rock"), 200, NULL));
        stage_spawn(game, "frost");
    }
}

static void find_it_alive(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    assert_true(kith_alive(world, message->entity));
    assert_false(kith_has(world, message->entity, game->enemy));
}

static void a_hook_may_despawn_the_rest_of_its_batch_and_spawn_more(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    game->query = STAGE_QUERY(game, {.component = game->enemy});
    kith_factory_set_hook(game->factory, kill_all_and_breed, game);
    stage_listen(game, KITH_TOPIC_SPAWNED, find_it_alive);
    assert_ok(kith_factory_spawn_many(game->factory, stage_id(game, "goblin"), 50, NULL));
    assert_log(game, "goblin");
    assert_int_equal(kith_world_measure(world).entities, 201);
}

static void frost_adds_slow_with_its_own_data(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    const kith_static_id frost = stage_id(game, "frost");
    const kith_component slow = stage_component(game, "Slow");
    const kith_component aim = stage_component(game, "Aim");
    const kith_entity goblin = stage_spawn(game, "goblin");
    assert_ok(kith_add_from(world, goblin, slow, frost));
    assert_true(stage_number(game, goblin, "Slow", "factor") == 0.5);
    assert_ptr_equal(kith_component_static_data_of(world, goblin, slow),
                     kith_static_data_find(kith_static_data(game->registry, frost), "Slow"));
    assert_refused(game, kith_add_from(world, goblin, slow, frost), KITH_ERROR_PRESENT);
    assert_refused(game, kith_add_from(world, goblin, game->score, frost), KITH_ERROR_ABSENT);
    assert_blames(game, "frost");
    assert_refused(game, kith_add_from(world, goblin, aim, (kith_static_id){0}),
                   KITH_ERROR_UNKNOWN);

    assert_ok(kith_add_from(world, goblin, aim, frost));
    const Aim *aimed = KITH_GET(world, goblin, aim, Aim);
    assert_no_entity(aimed->at);
    assert_int_equal(aimed->route.count, 1);
    assert_no_entity(KITH_ARRAY_ITEMS(aimed->route, kith_entity)[0]);

    assert_ok(kith_remove(world, goblin, slow));
    assert_ok(kith_add(world, goblin, slow, NULL));
    assert_true(stage_number(game, goblin, "Slow", "factor") == 1);
    assert_null(kith_component_static_data_of(world, goblin, slow));
}

static size_t count_instances(stage *game, const char *name, bool exact) {
    kith_query *query =
        kith_query_create(game->world, &(kith_query_options){.instance_of = name, .exact = exact});
    size_t count = 0;
    for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
        count += rows.count;
    }
    assert_int_equal(kith_query_count(query), count);
    return count;
}

static void a_query_finds_the_instances_of_a_definition_or_its_descendants(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    const char *names[] = {"goblin", "chief", "goblin", "rock", "tank"};
    for (size_t i = 0; i < KITH_COUNT(names); i++) {
        assert_ok(kith_add(world, stage_spawn(game, names[i]), game->score, NULL));
    }
    kith_spawn(world);
    assert_int_equal(count_instances(game, "monster", false), 4);
    assert_int_equal(count_instances(game, "monster", true), 0);
    assert_int_equal(count_instances(game, "goblin", true), 2);
    assert_int_equal(count_instances(game, "chief", false), 2);
    assert_int_equal(count_instances(game, "chief", true), 1);
    assert_int_equal(count_instances(game, "tank/turret", true), 1);
}

static void a_second_load_changes_new_instances_alone(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    const kith_static_id goblin = stage_id(game, "goblin");
    const kith_entity old_goblin = stage_spawn(game, "goblin");
    const kith_entity old_rock = stage_spawn(game, "rock");
    kith_spawner *rocks = kith_spawner_create_from(game->factory, stage_id(game, "rock"));
    kith_spawner *goblins = kith_spawner_create_from(game->factory, goblin);
    assert_true(kith_spawner_spawn(rocks).bits && kith_spawner_spawn(goblins).bits);
    kith_query *monsters =
        kith_query_create(world, &(kith_query_options){.instance_of = "monster"});
    assert_int_equal(kith_query_count(monsters), 2);
    load_definitions(game, "- {id: monster, abstract: true}\n"
                           "- {id: rock, extends: monster}\n"
                           "- {id: imp, extends: monster}\n");
    stage_spawn(game, "imp");
    assert_gives_null(game, kith_factory_spawn(game->factory, goblin).bits, KITH_ERROR_UNKNOWN);
    assert_blames(game, "goblin");
    assert_gives_null(game, kith_spawner_spawn(goblins).bits, KITH_ERROR_UNKNOWN);
    assert_string_equal(kith_static_data_of(world, old_goblin)->name, "goblin");
    assert_int_equal(health_of(game, old_rock)->max, 99);
    assert_int_equal(kith_components(world, kith_spawner_spawn(rocks), NULL, 0), 0);
    assert_int_equal(count_instances(game, "monster", false), kith_query_count(monsters));
}

static void a_second_load_cannot_change_a_stored_layout(void **state) {
    stage *game = *state;
    load_game(game);
    const kith_entity rock = stage_spawn(game, "rock");
    static const char schemas[] = "- {component: Health, fields: {max: f64}}\n";
    static const char data[] = "- {id: rock, components: {Health: {max: 0.5}}}\n";
    assert_int_equal(stage_try_load(game, schemas, data, NULL), KITH_ERROR_DATA);
    assert_int_equal(health_of(game, stage_spawn(game, "rock"))->max, 99);
    assert_int_equal(health_of(game, rock)->max, 99);
    assert_ok(kith_query_despawn(stage_query(game, NULL, 0)));
    stage_load(game, schemas, data);
    assert_true(stage_number(game, stage_spawn(game, "rock"), "Health", "max") == 0.5);
}

static void a_large_bulk_spawn_fills_every_row(void **state) {
    stage *game = *state;
    load_game(game);
    assert_ok(kith_factory_spawn_many(game->factory, stage_id(game, "rock"), 5001, NULL));
    kith_rows rows =
        kith_query_begin(STAGE_QUERY(game, {.component = stage_component(game, "Health")}));
    assert_true(kith_query_next(&rows) && rows.count == 5001);
    for (size_t i = 0; i < rows.count; i++) {
        assert_memory_equal(health_of(game, rows.entities[i]), (&(Health){99, 9}), sizeof(Health));
    }
    kith_query_end(&rows);
}

static void an_old_id_follows_its_definition_through_a_rename(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    const kith_static_id tank = stage_id(game, "tank");
    kith_query *crews = kith_query_create(world, &(kith_query_options){.instance_of = "tank/crew"});
    kith_query *rocks = kith_query_create(world, &(kith_query_options){.instance_of = "rock"});
    stage_spawn(game, "rock");
    load_definitions(game, "- {id: ant, formerly: [bug]}\n"
                           "- id: panzer\n"
                           "  formerly: [wagon, tank]\n"
                           "  children: {gun: {}, driver: {formerly: [crew]}, radio: {}}\n");
    assert_string_equal(kith_static_data_of(world, kith_factory_spawn(game->factory, tank))->name,
                        "panzer");
    assert_int_equal(kith_query_count(crews), 1);
    assert_int_equal(kith_query_count(rocks), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(instances_share_static_data_but_not_state),
        stage_test(bulk_spawns_equal_single_ones_for_any_count),
        stage_test(abstract_and_unknown_ids_are_clear_errors),
        stage_test(the_hook_and_then_subscribers_see_the_whole_entity),
        stage_test(a_hook_may_despawn_the_rest_of_its_batch_and_spawn_more),
        stage_test(frost_adds_slow_with_its_own_data),
        stage_test(a_query_finds_the_instances_of_a_definition_or_its_descendants),
        stage_test(a_second_load_changes_new_instances_alone),
        stage_test(a_second_load_cannot_change_a_stored_layout),
        stage_test(a_large_bulk_spawn_fills_every_row),
        stage_test(an_old_id_follows_its_definition_through_a_rename),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
