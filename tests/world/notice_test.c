/* Removing, Reparented, causes, and the relations that act by themselves. */
#include "support/stage.h"

static kith_component special;

static void note_topic(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    const bool added = kith_topic_equal(message->topic, KITH_TOPIC_ADDED);
    stage_note(context, kith_topic_equal(message->topic, KITH_TOPIC_REMOVING) ? "removing"
                        : added                                               ? "added"
                                                                              : "removed");
}

static void note_all(stage *game) {
    stage_listen(game, KITH_TOPIC_REMOVING, note_topic);
    stage_listen(game, KITH_TOPIC_REMOVED, note_topic);
    stage_listen(game, KITH_TOPIC_ADDED, note_topic);
}

static void note_points(kith_world *world, const kith_message *message, void *context) {
    assert_true(kith_has(world, message->entity, message->component));
    stage_note(context, message->object
                            ? "object"
                            : (char[]){(char)('0' + ((const Score *)message->value)->points), 0});
}

static void removing_comes_first_and_has_the_value(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    const kith_entity other = stage_scorer(game, 2);
    const kith_entity target = kith_spawn(world);
    assert_ok(kith_relate(world, entity, game->owes, other, &(Score){3}));
    assert_ok(kith_relate(world, entity, game->owes, target, &(Score){4}));
    assert_ok(kith_relate(world, other, game->owes, other, &(Score){5}));
    assert_ok(kith_link(world, entity, game->body, game));
    stage_listen(game, KITH_TOPIC_REMOVING, note_points);
    stage_listen(game, KITH_TOPIC_REMOVED, note_topic);
    assert_ok(kith_query_remove(stage_query(game, NULL, 0), game->score));
    assert_true(strcmp(game->log, "1 2 removed removed") == 0 ||
                strcmp(game->log, "2 1 removed removed") == 0);
    game->log[0] = '\0';
    assert_ok(kith_unrelate(world, entity, game->owes, other));
    assert_ok(kith_despawn(world, target));
    assert_ok(kith_remove(world, other, game->owes));
    assert_ok(kith_unlink(world, entity, game->body, game));
    assert_log(game, "3 removed 4 removed 5 removed object removed");
}

/* Does what the entity's Score asks for. */
static void interfere(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    const int64_t order = stage_points(game, message->entity);
    if (order == 1) {
        assert_ok(kith_remove(world, message->entity, message->component));
    } else if (order == 2) {
        assert_ok(kith_despawn(world, message->entity));
    } else if (order == 3) {
        assert_ok(kith_set(world, message->entity, game->position, &(Position){1, 2}));
    } else if (order == 4) {
        assert_ok(kith_despawn(world, game->cast[1]));
    }
}

static void a_handler_of_removing_may_change_anything(void **state) {
    stage *game = *state;
    kith_entity entities[4];
    for (int i = 0; i < 4; i++) {
        entities[i] = stage_scorer(game, i);
        assert_ok(kith_add(game->world, entities[i], game->sound, NULL));
        assert_ok(kith_relate(game->world, entities[i], game->hears, entities[0], NULL));
    }
    stage_listen(game, KITH_TOPIC_REMOVING, interfere);
    stage_listen(game, KITH_TOPIC_REMOVED, note_topic);
    assert_ok(kith_query_remove(stage_query(game, NULL, 0), game->sound));
    assert_log(game, "removed removed removed");
    assert_true(KITH_GET(game->world, entities[3], game->position, Position)->y == 2);
    assert_ok(kith_query_remove(stage_query(game, NULL, 0), game->hears));
    assert_log(game, "removed removed removed");
    assert_int_equal(game->voices, 0);
}

static void arrange_exclusive(stage *game) {
    special = stage_bind_sound(
        game, (kith_binding){.name = "Aims", .kind = KITH_COMPONENT_RELATION, .exclusive = true});
    for (int i = 0; i < 3; i++) {
        game->cast[i] = stage_scorer(game, 0);
    }
    int pitch = 5;
    assert_ok(kith_relate(game->world, game->cast[0], special, game->cast[2], &(Sound){&pitch}));
    assert_ok(kith_add(game->world, game->cast[0], game->sound, NULL));
    game->query = STAGE_QUERY(game, {.component = game->score});
    note_all(game);
}

static kith_status aim_elsewhere(stage *game) {
    return kith_relate(game->world, game->cast[0], special, game->cast[1],
                       kith_relation_data(game->world, game->cast[0], special, game->cast[2]));
}

static void an_exclusive_pair_replaces_the_old(void **state) {
    stage *game = *state;
    arrange_exclusive(game);
    game->voice_limit = game->voices;
    assert_refused(game, aim_elsewhere(game), KITH_ERROR_HOOK);
    assert_log(game, "");
    game->voice_limit = 0;
    assert_ok(aim_elsewhere(game));
    assert_log(game, "removing removed added");
    assert_int_equal(kith_targets(game->world, game->cast[0], special, NULL, 0), 1);
    assert_int_equal(
        *KITH_RELATION_DATA(game->world, game->cast[0], special, game->cast[1], Sound)->voice, 5);
}

static void an_end_may_die_while_a_pair_is_replaced(void **state) {
    stage *game = *state;
    arrange_exclusive(game);
    stage_listen(game, KITH_TOPIC_REMOVING, interfere);
    assert_ok(kith_set(game->world, game->cast[0], game->score, &(Score){4}));
    assert_ok(aim_elsewhere(game));
    assert_log(game, "removing removed");
    assert_false(kith_has(game->world, game->cast[0], special));
    assert_int_equal(game->voices, 1);
}

static kith_status remove_sound(stage *game) {
    return kith_query_remove(game->query, game->sound);
}

static kith_status remove_aim(stage *game) {
    return kith_remove(game->world, game->cast[0], special);
}

/* The log is part of what must stay as it was. */
static void removing_is_not_sent_for_what_fails(void **state) {
    (void)state;
    kith_status (*const acts[])(stage *) = {aim_elsewhere, remove_aim, remove_sound};
    for (size_t i = 0; i < KITH_COUNT(acts); i++) {
        stage_starve(arrange_exclusive, acts[i]);
        stage_starve_in_loop(arrange_exclusive, acts[i]);
        stage_starve_in_handler(arrange_exclusive, acts[i]);
    }
}

static void expect_taken_along(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    kith_entity *last = context;
    assert_int_equal(message->target.bits + message->former_parent.bits, last->bits);
    *last = message->entity;
}

static void a_chain_of_any_length_despawns_with_its_target(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    special = kith_bind(game->registry, &(kith_binding){.name = "Needs",
                                                        .kind = KITH_COMPONENT_RELATION,
                                                        .despawn_with_target = true});
    const kith_entity first = kith_spawn(world);
    kith_entity last = first;
    for (int i = 0; i < 60000; i++) {
        const kith_entity next = kith_spawn(world);
        assert_ok(i % 3 ? kith_relate(world, next, special, last, NULL)
                        : kith_reparent(world, next, last));
        last = next;
    }
    assert_ok(kith_relate(world, first, special, last, NULL));
    kith_entity told = NO_ENTITY;
    kith_subscribe(world, &(kith_subscriber){.topic = KITH_TOPIC_DESPAWNING,
                                             .handler = expect_taken_along,
                                             .context = &told});
    tally_fail(&game->memory, 1, true);
    assert_ok(kith_despawn(world, first));
    assert_entity(told, last);
    assert_int_equal(kith_world_measure(world).entities, 0);
}

static void keep_parents(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    assert_entity(kith_parent(world, message->entity), message->parent);
    game->cast[0] = message->former_parent;
    game->cast[1] = message->parent;
    stage_note(game, "moved");
}

static void reparented_has_both_parents(void **state) {
    stage *game = *state;
    const kith_entity child = kith_spawn(game->world);
    const kith_entity parents[] = {NO_ENTITY, kith_spawn(game->world), kith_spawn(game->world),
                                   NO_ENTITY};
    stage_listen(game, KITH_TOPIC_REPARENTED, keep_parents);
    for (size_t i = 1; i < KITH_COUNT(parents); i++) {
        assert_ok(kith_reparent(game->world, child, parents[i]));
        assert_ok(kith_reparent(game->world, child, parents[i]));
        assert_log(game, "moved");
        assert_entity(game->cast[0], parents[i - 1]);
        assert_entity(game->cast[1], parents[i]);
    }
}

static const char *const causes[] = {"none", "spawn", "factory", "restore", "reload", "clone"};

static void note_birth(kith_world *world, kith_entity entity, kith_cause cause, void *context) {
    assert_true(kith_alive(world, entity));
    stage_note(context, causes[cause]);
}

static void note_cause(kith_world *world, const kith_message *message, void *context) {
    stage_note(context, "then");
    note_birth(world, message->entity, message->cause, context);
}

static void the_hook_and_spawned_say_why(void **state) {
    stage *game = *state;
    assert_ok(kith_world_set_hook(game->world, note_birth, game));
    const kith_entity entity = kith_spawn(game->world);
    assert_ok(kith_spawner_spawn_many(kith_spawner_create(game->factory), 2, NULL));
    assert_log(game, "spawn factory factory");
    stage_listen(game, KITH_TOPIC_SPAWNED, note_cause);
    assert_true(kith_clone(game->world, entity).bits);
    assert_log(game, "clone then clone");

    kith_buffer save;
    assert_ok(kith_reparent(game->world, kith_spawn(game->world), entity));
    assert_log(game, "spawn then spawn");
    assert_ok(kith_save_part_memory(game->world, &entity, 1, &save, NULL, NULL));
    assert_ok(kith_restore_memory(game->world, save.bytes, save.size, NULL, NULL));
    kith_buffer_release(&save);
    assert_log(game, "restore then restore restore then restore");

    assert_ok(kith_world_set_hook(game->world, NULL, NULL));
    kith_spawn(game->world);
    assert_log(game, "then spawn");
}

static void note_despawning(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    (void)message;
    stage_note(context, "despawning");
}

static bool subscribe_self(void *component, const kith_setup *setup) {
    (void)component;
    stage *game = setup->context;
    kith_subscriber subscriber = {
        .topic = KITH_TOPIC_DESPAWNING, .handler = note_despawning, .context = game};
    assert_gives_null(game, kith_subscribe(setup->world, &subscriber).bits, KITH_ERROR_BUSY);
    subscriber.entity = setup->entity;
    return kith_subscribe(setup->world, &subscriber).bits && !game->voice_limit;
}

static bool subscribe_copy(void *to, const void *from, const kith_setup *setup) {
    (void)from;
    return subscribe_self(to, setup);
}

static void a_hook_subscribes_its_own_entity_unless_it_fails(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component ear =
        kith_bind(game->registry, &(kith_binding){.name = "Ear",
                                                  .size = 1,
                                                  .align = 1,
                                                  .construct = subscribe_self,
                                                  .copy = subscribe_copy,
                                                  .context = game});
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, ear, NULL));
    const kith_entity spawned = kith_spawner_spawn(spawner);
    const kith_entity bare = kith_spawn(world);
    game->voice_limit = 1;
    assert_gives_null(game, kith_spawner_spawn(spawner).bits, KITH_ERROR_HOOK);
    assert_refused(game, kith_add(world, bare, ear, NULL), KITH_ERROR_HOOK);
    assert_refused(game, kith_set(world, spawned, ear, "x"), KITH_ERROR_HOOK);
    game->voice_limit = 0;
    assert_ok(kith_add(world, bare, ear, "x"));
    assert_ok(kith_query_despawn(stage_query(game, NULL, 0)));
    assert_log(game, "despawning despawning");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(removing_comes_first_and_has_the_value),
        stage_test(a_handler_of_removing_may_change_anything),
        stage_test(an_exclusive_pair_replaces_the_old),
        stage_test(an_end_may_die_while_a_pair_is_replaced),
        cmocka_unit_test(removing_is_not_sent_for_what_fails),
        stage_test(a_chain_of_any_length_despawns_with_its_target),
        stage_test(reparented_has_both_parents),
        stage_test(the_hook_and_spawned_say_why),
        stage_test(a_hook_subscribes_its_own_entity_unless_it_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
