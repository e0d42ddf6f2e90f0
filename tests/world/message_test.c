/* Topics, subscribers and broadcasters. */
#include "support/stage.h"

typedef struct listener {
    stage *game;
    const char *name;
    kith_subscription subscription;
    struct listener *ends, *starts; /* what it does on hearing */
    kith_message last;
} listener;

static void subscribe(listener *who, kith_topic topic, kith_entity entity,
                      kith_component component);

static void hear(kith_world *world, const kith_message *message, void *context) {
    listener *who = context;
    stage_note(who->game, who->name);
    who->last = *message;
    if (who->ends) {
        assert_ok(kith_unsubscribe(world, who->ends->subscription));
    }
    if (who->starts) {
        subscribe(who->starts, message->topic, NO_ENTITY, NO_COMPONENT);
        who->starts = NULL;
    }
}

static void subscribe(listener *who, kith_topic topic, kith_entity entity,
                      kith_component component) {
    who->subscription =
        kith_subscribe(who->game->world, &(kith_subscriber){topic, hear, who, entity, component});
    assert_true(who->subscription.bits);
}

static kith_status shout(stage *game, kith_entity entity, kith_component component) {
    const kith_topic topic = kith_topic_register(game->world, "Shout", 0);
    return kith_broadcast(game->world, topic, entity, component, NULL, 0);
}

static void a_topic_is_found_by_name_and_has_one_payload_size(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    char name[] = "Hit";
    const kith_topic hit = kith_topic_register(world, name, 4);
    name[0] = 'B';
    assert_int_not_equal(kith_topic_register(world, name, 4).index, hit.index);
    assert_int_equal(kith_topic_register(world, "Hit", 4).index, hit.index);
    assert_gives_null(game, kith_topic_register(world, "Hit", 8).index, KITH_ERROR_ARGUMENT);
    assert_blames(game, "Hit");
    assert_gives_null(game, kith_topic_register(world, NULL, 0).index, KITH_ERROR_ARGUMENT);
    const char *built_in[] = {"Spawned",    "Added",        "Removed",
                              "Despawning", "EntityIsNull", "DefinitionChanged"};
    for (size_t i = 0; i < KITH_COUNT(built_in); i++) {
        assert_int_equal(kith_topic_register(world, built_in[i], 0).index, i + 1);
    }
}

static void check_payload(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    stage *game = context;
    assert_null(KITH_PAYLOAD(message, char));
    stage_note(game, KITH_PAYLOAD(message, Score)->points == 12 ? "twelve" : "other");
}

static void a_payload_arrives_and_misuse_sends_nothing(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_topic hit = kith_topic_register(world, "Hit", sizeof(Score));
    const kith_entity entity = stage_scorer(game, 1);
    const Score score = {12};
    const kith_status wrong = KITH_ERROR_ARGUMENT;
    stage_listen(game, hit, check_payload);
    assert_ok(kith_broadcast(world, hit, entity, NO_COMPONENT, &score, sizeof score));
    assert_log(game, "twelve");
    assert_refused(game, kith_broadcast(world, hit, entity, NO_COMPONENT, &score, 4), wrong);
    assert_refused(game, kith_broadcast(world, hit, entity, NO_COMPONENT, NULL, 8), wrong);
    assert_refused(game, kith_broadcast(world, KITH_TOPIC_SPAWNED, entity, NO_COMPONENT, NULL, 0),
                   wrong);
    assert_refused(game, kith_broadcast(world, (kith_topic){0}, entity, NO_COMPONENT, NULL, 0),
                   wrong);
    assert_refused(game,
                   kith_broadcast(world, (kith_topic){.index = 99}, entity, NO_COMPONENT, NULL, 0),
                   wrong);
    assert_ok(kith_despawn(world, entity));
    assert_refused(game, kith_broadcast(world, hit, entity, NO_COMPONENT, &score, 8),
                   KITH_ERROR_DEAD);
    assert_log(game, "");
}

static void a_bad_subscriber_is_refused(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity dead = kith_spawn(world);
    assert_ok(kith_despawn(world, dead));
    const struct {
        kith_subscriber subscriber;
        kith_status status;
    } cases[] = {
        {{.topic = KITH_TOPIC_ADDED}, KITH_ERROR_ARGUMENT},
        {{.handler = hear}, KITH_ERROR_ARGUMENT},
        {{.topic = {99}, .handler = hear}, KITH_ERROR_ARGUMENT},
        {{.topic = KITH_TOPIC_ADDED, .handler = hear, .entity = dead}, KITH_ERROR_DEAD},
        {{.topic = KITH_TOPIC_ADDED, .handler = hear, .component = {999}}, KITH_ERROR_UNKNOWN},
    };
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        assert_gives_null(game, kith_subscribe(world, &cases[i].subscriber).bits, cases[i].status);
    }
    assert_gives_null(game, kith_subscribe(world, NULL).bits, KITH_ERROR_ARGUMENT);
}

static void the_entitys_subscribers_hear_first_and_only_what_they_asked_for(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_topic topic = kith_topic_register(world, "Shout", 0);
    const kith_entity entity = stage_scorer(game, 1);
    const kith_entity other = stage_scorer(game, 2);
    assert_ok(kith_register_broadcaster(world, entity, game->score));
    listener all = {.game = game, .name = "all"};
    listener scores = {.game = game, .name = "scores"};
    listener its_score = {.game = game, .name = "its-score"};
    listener it = {.game = game, .name = "it"};
    subscribe(&all, topic, NO_ENTITY, NO_COMPONENT);
    subscribe(&its_score, topic, entity, game->score);
    subscribe(&scores, topic, NO_ENTITY, game->score);
    subscribe(&it, topic, entity, NO_COMPONENT);
    assert_ok(shout(game, entity, game->score));
    assert_log(game, "its-score it all scores");
    assert_entity(all.last.entity, entity);
    assert_int_equal(all.last.component.index, game->score.index);
    assert_ok(shout(game, entity, NO_COMPONENT));
    assert_log(game, "it all");
    assert_ok(shout(game, other, NO_COMPONENT));
    assert_ok(shout(game, NO_ENTITY, NO_COMPONENT));
    assert_log(game, "all all");

    assert_ok(kith_despawn(world, entity));
    assert_ok(shout(game, kith_spawn(world), NO_COMPONENT));
    assert_ok(kith_unsubscribe(world, it.subscription));
    assert_log(game, "all");
}

static void handlers_may_subscribe_and_unsubscribe(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_topic topic = kith_topic_register(world, "Shout", 0);
    listener late = {.game = game, .name = "late"};
    listener silenced = {.game = game, .name = "silenced"};
    listener last = {.game = game, .name = "last"};
    listener first = {.game = game, .name = "first", .ends = &silenced, .starts = &late};
    listener once = {.game = game, .name = "once", .ends = &once};
    listener *order[] = {&once, &first, &silenced, &last};
    for (size_t i = 0; i < KITH_COUNT(order); i++) {
        subscribe(order[i], topic, NO_ENTITY, NO_COMPONENT);
    }
    assert_ok(shout(game, NO_ENTITY, NO_COMPONENT));
    assert_log(game, "once first last");
    assert_ok(shout(game, NO_ENTITY, NO_COMPONENT));
    assert_log(game, "first last late");
}

static void an_ended_subscription_never_ends_a_later_one(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_topic topic = kith_topic_register(world, "Shout", 0);
    listener old = {.game = game, .name = "old"};
    listener fresh = {.game = game, .name = "fresh"};
    subscribe(&old, topic, NO_ENTITY, NO_COMPONENT);
    assert_ok(kith_unsubscribe(world, old.subscription));
    subscribe(&fresh, topic, NO_ENTITY, NO_COMPONENT);
    assert_ok(kith_unsubscribe(world, old.subscription));
    assert_ok(kith_unsubscribe(world, (kith_subscription){0}));
    assert_ok(shout(game, NO_ENTITY, NO_COMPONENT));
    assert_log(game, "fresh");
}

static void subscriptions_that_come_and_go_hold_memory_flat(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    listener who = {.game = game, .name = "who"};
    size_t settled = 0;
    for (int i = 0; i < 1000; i++) {
        const kith_entity entity = kith_spawn(world);
        subscribe(&who, KITH_TOPIC_ADDED, entity, NO_COMPONENT);
        subscribe(&who, KITH_TOPIC_ADDED, NO_ENTITY, NO_COMPONENT);
        assert_ok(kith_unsubscribe(world, who.subscription));
        assert_ok(kith_despawn(world, entity));
        settled = i == 100 ? game->memory.bytes : settled;
    }
    assert_int_equal(game->memory.bytes, settled);
}

static void a_component_broadcasts_only_while_registered(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    assert_refused(game, shout(game, entity, game->score), KITH_ERROR_ABSENT);
    assert_refused(game, kith_register_broadcaster(world, entity, game->enemy), KITH_ERROR_ABSENT);
    assert_refused(game, kith_register_broadcaster(world, entity, game->likes),
                   KITH_ERROR_ARGUMENT);
    for (int i = 0; i < 2; i++) {
        assert_ok(kith_register_broadcaster(world, entity, game->score));
        assert_ok(shout(game, entity, game->score));
    }
    for (int i = 0; i < 2; i++) {
        assert_ok(kith_unregister_broadcaster(world, entity, game->score));
        assert_false(kith_is_broadcaster(world, entity, game->score));
    }
    /* The second time round, the world knows the way between the two archetypes. */
    for (int i = 0; i < 2; i++) {
        assert_ok(kith_register_broadcaster(world, entity, game->score));
        assert_ok(kith_remove(world, entity, game->score));
        assert_ok(kith_add(world, entity, game->score, NULL));
        assert_false(kith_is_broadcaster(world, entity, game->score));
    }
}

static void a_binding_may_start_each_instance_registered(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component bell =
        kith_bind(game->registry, &(kith_binding){.name = "Bell", .broadcaster = true});
    const kith_entity entity = kith_spawn(world);
    assert_false(kith_is_broadcaster(world, entity, bell));
    assert_ok(kith_add(world, entity, bell, NULL));
    assert_ok(shout(game, entity, bell));
    assert_ok(kith_unregister_broadcaster(world, entity, bell));
    assert_refused(game, shout(game, entity, bell), KITH_ERROR_ABSENT);
    assert_ok(kith_remove(world, entity, bell));
    assert_ok(kith_add(world, entity, bell, NULL));
    assert_true(kith_is_broadcaster(world, entity, bell));
}

static void added_and_removed_say_what_changed(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    listener added = {.game = game, .name = "added"};
    listener removed = {.game = game, .name = "removed"};
    listener spawned = {.game = game, .name = "spawned"};
    subscribe(&added, KITH_TOPIC_ADDED, NO_ENTITY, NO_COMPONENT);
    subscribe(&removed, KITH_TOPIC_REMOVED, NO_ENTITY, NO_COMPONENT);
    subscribe(&spawned, KITH_TOPIC_SPAWNED, NO_ENTITY, NO_COMPONENT);
    const kith_entity target = kith_spawn(world);
    const kith_entity entity = stage_scorer(game, 1);
    assert_non_null(kith_ensure(world, entity, game->score, NULL));
    assert_int_equal(added.last.component.index, game->score.index);
    assert_log(game, "spawned spawned added");

    assert_ok(kith_relate(world, entity, game->likes, target, NULL));
    assert_entity(added.last.target, target);
    assert_null(added.last.object);
    assert_ok(kith_link(world, entity, game->body, game));
    assert_ptr_equal(added.last.object, game);
    assert_no_entity(added.last.target);
    assert_ok(kith_unlink(world, entity, game->body, game));
    assert_ptr_equal(removed.last.object, game);
    assert_ok(kith_despawn(world, target));
    assert_entity(removed.last.entity, entity);
    assert_entity(removed.last.target, target);
    assert_log(game, "added added removed removed");

    assert_ok(kith_relate(world, entity, game->likes, entity, NULL));
    assert_ok(kith_despawn(world, entity));
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, game->score, NULL));
    assert_ok(kith_spawner_spawn_many(spawner, 2, NULL));
    assert_log(game, "added spawned spawned");
}

static void undo_and_crowd(kith_world *world, const kith_message *message, void *context) {
    stage *game = context;
    assert_refused(game, kith_world_shrink(world), KITH_ERROR_BUSY);
    kith_world_destroy(world);
    assert_reported(game, KITH_ERROR_BUSY);
    if (kith_component_equal(message->component, game->position)) {
        assert_ok(kith_add(world, message->entity, game->enemy, NULL));
    } else if (kith_component_equal(message->component, game->bag)) {
        assert_ok(kith_despawn(world, message->entity));
    }
}

static void ensure_gives_the_component_where_its_handlers_left_it(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    stage_listen(game, KITH_TOPIC_ADDED, undo_and_crowd);
    const kith_entity entity = kith_spawn(world);
    const void *position = kith_ensure(world, entity, game->position, NULL);
    assert_ptr_equal(position, kith_get(world, entity, game->position));
    assert_gives_null(game, kith_ensure(world, entity, game->bag, NULL), KITH_ERROR_DEAD);
}

static void note_topic(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    static const char *const names[] = {"", "spawned", "added", "removed", "despawning", "null"};
    stage_note(context, names[message->topic.index]);
}

static void undo(kith_world *world, const kith_message *message, void *context) {
    const stage *game = context;
    if (kith_topic_equal(message->topic, KITH_TOPIC_SPAWNED)) {
        assert_ok(kith_despawn(world, message->entity));
    } else if (kith_topic_equal(message->topic, KITH_TOPIC_ADDED)) {
        assert_ok(kith_remove(world, message->entity, message->component));
    } else {
        assert_ok(kith_add(world, message->entity, game->enemy, NULL));
    }
}

static void note_all_after(stage *game, kith_topic undone) {
    stage_listen(game, undone, undo);
    for (uint32_t topic = 1; topic <= KITH_TOPIC_ENTITY_IS_NULL.index; topic++) {
        stage_listen(game, KITH_BUILT_IN_TOPIC(topic), note_topic);
    }
}

static void spawned_never_follows_entity_is_null(void **state) {
    stage *game = *state;
    note_all_after(game, KITH_TOPIC_SPAWNED);
    kith_spawn(game->world);
    assert_log(game, "despawning null");
}

static void added_never_follows_the_removal(void **state) {
    stage *game = *state;
    const kith_entity entity = kith_spawn(game->world);
    note_all_after(game, KITH_TOPIC_ADDED);
    assert_ok(kith_add(game->world, entity, game->enemy, NULL));
    assert_ok(kith_relate(game->world, entity, game->likes, entity, NULL));
    assert_ok(kith_link(game->world, entity, game->body, game));
    assert_log(game, "removed removed removed");
}

static void removed_never_follows_the_new_addition(void **state) {
    stage *game = *state;
    const kith_entity entity = kith_spawn(game->world);
    assert_ok(kith_add(game->world, entity, game->enemy, NULL));
    note_all_after(game, KITH_TOPIC_REMOVED);
    assert_ok(kith_remove(game->world, entity, game->enemy));
    assert_log(game, "added");
}

static void a_component_picks_the_entities_that_spawn_and_despawn_with_it(void **state) {
    stage *game = *state;
    listener born = {.game = game, .name = "born"};
    listener dying = {.game = game, .name = "dying"};
    subscribe(&born, KITH_TOPIC_SPAWNED, NO_ENTITY, game->score);
    subscribe(&dying, KITH_TOPIC_DESPAWNING, NO_ENTITY, game->score);
    assert_ok(kith_despawn(game->world, kith_spawn(game->world)));
    assert_log(game, "");
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, game->score, NULL));
    assert_ok(kith_despawn(game->world, kith_spawner_spawn(spawner)));
    assert_log(game, "born dying");

    const kith_subscriber deaf = {KITH_TOPIC_ENTITY_IS_NULL, hear, &born, NO_ENTITY, game->score};
    assert_true(kith_subscription_is_null(kith_subscribe(game->world, &deaf)));
    assert_reported(game, KITH_ERROR_ARGUMENT);
    assert_blames(game, "EntityIsNull");
}

static void a_topic_of_another_world_is_refused(void **state) {
    stage *game = *state;
    kith_world *other = kith_world_create(game->registry, NULL);
    const kith_topic hit = kith_topic_register(other, "Hit", 0);
    assert_false(kith_topic_is_null(hit));
    assert_true(kith_topic_equal(kith_topic_register(other, "Added", 0), KITH_TOPIC_ADDED));
    kith_world_destroy(other);
    assert_false(kith_topic_equal(kith_topic_register(game->world, "Heal", 0), hit));
    assert_refused(game, kith_broadcast(game->world, hit, NO_ENTITY, NO_COMPONENT, NULL, 0),
                   KITH_ERROR_ARGUMENT);
    assert_gives_null(
        game, kith_subscribe(game->world, &(kith_subscriber){.topic = hit, .handler = hear}).bits,
        KITH_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_topic_is_found_by_name_and_has_one_payload_size),
        stage_test(a_payload_arrives_and_misuse_sends_nothing),
        stage_test(a_bad_subscriber_is_refused),
        stage_test(the_entitys_subscribers_hear_first_and_only_what_they_asked_for),
        stage_test(handlers_may_subscribe_and_unsubscribe),
        stage_test(an_ended_subscription_never_ends_a_later_one),
        stage_test(subscriptions_that_come_and_go_hold_memory_flat),
        stage_test(a_component_broadcasts_only_while_registered),
        stage_test(a_binding_may_start_each_instance_registered),
        stage_test(added_and_removed_say_what_changed),
        stage_test(ensure_gives_the_component_where_its_handlers_left_it),
        stage_test(spawned_never_follows_entity_is_null),
        stage_test(added_never_follows_the_removal),
        stage_test(removed_never_follows_the_new_addition),
        stage_test(a_component_picks_the_entities_that_spawn_and_despawn_with_it),
        stage_test(a_topic_of_another_world_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
