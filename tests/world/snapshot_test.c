/* What snapshots promise beyond giving the same world back, which model/rollback_test.c checks. */
#include "support/anchor.h"

static char object;

static void populate(stage *game) {
    kith_world *world = game->world;
    for (int i = 0; i < 3; i++) {
        game->cast[i] = stage_scorer(game, i + 1);
        assert_ok(kith_add(world, game->cast[i], game->sound, NULL));
    }
    assert_ok(kith_relate(world, game->cast[0], game->hears, game->cast[1], NULL));
    assert_ok(kith_link(world, game->cast[0], game->body, &object));
    assert_ok(kith_reparent(world, game->cast[2], game->cast[0]));
    game->query = STAGE_QUERY(game, {.component = game->score});
}

static void note(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    stage_note(context, message->entity.bits ? "entity" : "world");
}

static kith_subscription watch(stage *game, kith_entity entity) {
    return kith_subscribe(game->world, &(kith_subscriber){.topic = KITH_TOPIC_ADDED,
                                                          .entity = entity,
                                                          .handler = note,
                                                          .context = game});
}

static void a_snapshot_owns_copies_and_retains_links(void **state) {
    stage *game = *state;
    populate(game);
    kith_snapshot *snapshot = kith_snapshot_take(game->world);
    assert_int_equal(game->voices, 8);
    assert_int_equal(game->retained, 2);
    assert_ok(kith_query_despawn(game->query));
    assert_int_equal(game->voices, 4);
    for (int i = 0; i < 2; i++) {
        assert_ok(kith_snapshot_restore(game->world, snapshot));
        assert_int_equal(game->voices, 8);
        assert_int_equal(game->retained, 2);
        assert_int_equal(stage_total(game, game->query), 6);
    }
    assert_true(kith_snapshot_bytes(snapshot) > 0);
    kith_snapshot_destroy(snapshot);
    assert_int_equal(game->voices, 4);
}

static void a_snapshot_may_outlive_its_world(void **state) {
    stage *game = *state;
    populate(game);
    kith_snapshot *snapshot = kith_snapshot_take(game->world);
    kith_world_destroy(game->world);
    assert_int_equal(game->voices, 0);
    game->world = kith_world_create(game->registry, NULL);
    assert_int_equal(kith_snapshot_restore(game->world, snapshot), KITH_ERROR_FOREIGN);
    assert_int_equal(kith_snapshot_refill(game->world, snapshot), KITH_ERROR_FOREIGN);
    kith_snapshot_destroy(snapshot);
}

static void one_message_is_sent_and_everything_has_changed(void **state) {
    stage *game = *state;
    populate(game);
    kith_query *changed = STAGE_QUERY(game, {.component = game->score, .changed = true});
    kith_snapshot *snapshot = kith_snapshot_take(game->world);
    assert_ok(kith_despawn(game->world, game->cast[1]));
    const kith_entity future = stage_scorer(game, 10);
    KITH_LOOP(rows, changed) {}
    assert_int_equal(kith_query_count(changed), 0);
    const kith_topic topics[] = {KITH_TOPIC_SPAWNED, KITH_TOPIC_DESPAWNING,
                                 KITH_TOPIC_ADDED,   KITH_TOPIC_REMOVED,
                                 KITH_TOPIC_CHANGED, KITH_TOPIC_SNAPSHOT_RESTORED};
    for (size_t i = 0; i < KITH_COUNT(topics); i++) {
        stage_listen(game, topics[i], note);
    }
    assert_ok(kith_snapshot_restore(game->world, snapshot));
    assert_log(game, "world");
    assert_int_equal(kith_query_count(changed), 3);
    assert_false(kith_alive(game->world, future));
    kith_snapshot_destroy(snapshot);
}

static void subscriptions_go_back_unless_the_game_ended_them(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    populate(game);
    watch(game, game->cast[0]);
    const kith_subscription ended = watch(game, game->cast[1]);
    const kith_subscription ended_late = watch(game, game->cast[2]);
    kith_snapshot *snapshot = kith_snapshot_take(world);
    assert_ok(kith_unsubscribe(world, ended));
    watch(game, game->cast[1]);
    assert_ok(kith_despawn(world, game->cast[0]));
    assert_ok(kith_unsubscribe(world, ended_late));
    assert_ok(kith_snapshot_restore(world, snapshot));
    for (int i = 0; i < 3; i++) {
        assert_ok(kith_add(world, game->cast[i], game->enemy, NULL));
        assert_log(game, i == 0 ? "entity" : "");
    }
    kith_snapshot_destroy(snapshot);
}

static bool construct_ear(void *component, const kith_setup *setup) {
    *(kith_subscription *)component = watch(setup->context, setup->entity);
    return ((kith_subscription *)component)->bits != 0;
}

static bool copy_ear(void *to, const void *from, const kith_setup *setup) {
    (void)from;
    return construct_ear(to, setup);
}

static void destroy_ear(void *component, kith_entity entity, void *context) {
    (void)entity;
    assert_ok(kith_unsubscribe(((stage *)context)->world, *(kith_subscription *)component));
}

static void a_component_that_subscribes_is_heard_once(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component ear = kith_bind(game->registry, &(kith_binding){.name = "Ear",
                                                                         .size = 8,
                                                                         .construct = construct_ear,
                                                                         .copy = copy_ear,
                                                                         .destroy = destroy_ear,
                                                                         .context = game});
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_add(world, entity, ear, NULL));
    assert_log(game, "entity");
    kith_snapshot *snapshot = kith_snapshot_take(world);
    for (int round = 0; round < 3; round++) {
        assert_ok(kith_add(world, entity, game->enemy, NULL));
        assert_log(game, "entity");
        assert_ok(kith_remove(world, entity, round == 1 ? ear : game->enemy));
        assert_ok(kith_snapshot_restore(world, snapshot));
    }
    kith_snapshot_destroy(snapshot);
    assert_ok(kith_add(world, entity, game->enemy, NULL));
    assert_log(game, "entity");
    assert_ok(kith_remove(world, entity, ear));
    assert_ok(kith_add(world, entity, game->score, NULL));
    assert_log(game, "");
}

/* An object of the game that listens for as long as something links to it. */
typedef struct listener {
    stage *game;
    kith_subscription on_world, on_entity;
    int holders;
} listener;

static void hold_listener(void *held, void *context) {
    (void)context;
    ((listener *)held)->holders++;
}

static void let_listener_go(void *held, void *context) {
    (void)context;
    listener *self = held;
    if (--self->holders == 0) {
        assert_ok(kith_unsubscribe(self->game->world, self->on_world));
        assert_ok(kith_unsubscribe(self->game->world, self->on_entity));
    }
}

static void a_last_owner_ends_its_subscriptions_in_any_snapshot_call(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component link =
        kith_bind(game->registry, &(kith_binding){.name = "Listener",
                                                  .kind = KITH_COMPONENT_LINK,
                                                  .retain = hold_listener,
                                                  .release = let_listener_go});
    enum {
        RESTORE,
        REFILL,
        DESTROY
    };
    for (int call = RESTORE; call <= DESTROY; call++) {
        const kith_entity entity = kith_spawn(world);
        listener self = {game, watch(game, (kith_entity){0}), watch(game, entity), 0};
        kith_snapshot *snapshot = kith_snapshot_take(world);
        assert_ok(kith_link(world, entity, link, &self));
        assert_log(game, "entity entity");
        if (call == RESTORE) {
            assert_ok(kith_snapshot_restore(world, snapshot));
        } else {
            assert_ok(kith_snapshot_refill(world, snapshot));
            assert_ok(kith_unlink(world, entity, link, &self));
            assert_int_equal(self.holders, 1);
        }
        if (call == REFILL) {
            assert_ok(kith_snapshot_refill(world, snapshot));
        }
        if (call != DESTROY) {
            assert_ok(kith_snapshot_restore(world, snapshot));
        }
        kith_snapshot_destroy(snapshot);
        assert_int_equal(self.holders, 0);
        assert_ok(kith_add(world, entity, game->enemy, NULL));
        assert_log(game, "");
    }
}

/* Leaves so many archetypes empty that the world sweeps them away. */
static void wander(stage *game) {
    enum {
        TAGS = 15
    };
    kith_component tags[TAGS];
    for (int i = 0; i < TAGS; i++) {
        const char name[] = {'T', (char)('a' + i), 0};
        tags[i] = kith_component_find(game->registry, name);
        tags[i] = tags[i].index
                      ? tags[i]
                      : kith_bind(game->registry,
                                  &(kith_binding){.name = name, .kind = KITH_COMPONENT_TAG});
    }
    const kith_entity entity = kith_spawn(game->world);
    const uint32_t steps = 17000;
    for (uint32_t step = 1; step < steps; step++) {
        int bit = 0;
        while (!(step >> bit & 1)) {
            bit++;
        }
        assert_ok(kith_has(game->world, entity, tags[bit])
                      ? kith_remove(game->world, entity, tags[bit])
                      : kith_add(game->world, entity, tags[bit], NULL));
    }
    KITH_LOOP(rows, game->query) {}
    assert_true(kith_world_measure(game->world).archetypes < steps / 2);
}

static void a_recipe_of_the_abandoned_future_changes_no_order(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    game->query = STAGE_QUERY(game, {.component = game->score});
    kith_spawner *spawner = kith_spawner_create(kith_factory_create(world));
    assert_ok(kith_spawner_set(spawner, game->score, NULL));
    assert_ok(kith_add(world, stage_scorer(game, 1), game->enemy, NULL));
    kith_snapshot *snapshot = kith_snapshot_take(world);
    kith_entity first[2];
    for (int round = 0; round < 2; round++) {
        wander(game);
        assert_true(kith_alive(world, kith_spawner_spawn(spawner)));
        first[round] = kith_query_first(game->query);
        assert_ok(kith_snapshot_restore(world, snapshot));
    }
    assert_int_equal(first[0].bits, first[1].bits);
    kith_snapshot_destroy(snapshot);
}

static void refuse_from_a_handler(kith_world *world, const kith_message *message, void *context) {
    (void)message;
    assert_gives_null((stage *)context, kith_snapshot_take(world), KITH_ERROR_BUSY);
    stage_note(context, "refused");
}

static void misuse_is_refused_by_name(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component lone = anchor_bind(game, "Lone", KITH_COMPONENT_DATA, false);
    populate(game);
    kith_snapshot *snapshot = kith_snapshot_take(world);
    KITH_LOOP(rows, game->query) {
        assert_refused(game, kith_snapshot_restore(world, snapshot), KITH_ERROR_BUSY);
        assert_refused(game, kith_snapshot_refill(world, snapshot), KITH_ERROR_BUSY);
    }
    stage_listen(game, KITH_TOPIC_ADDED, refuse_from_a_handler);
    assert_ok(kith_add(world, game->cast[1], lone, NULL));
    assert_log(game, "refused");
    assert_gives_null(game, kith_snapshot_take(world), KITH_ERROR_ARGUMENT);
    assert_blames(game, "'Lone'");
    assert_refused(game, kith_snapshot_restore(world, NULL), KITH_ERROR_ARGUMENT);
    assert_null(kith_snapshot_take(NULL));
    assert_ok(kith_snapshot_restore(world, snapshot));
    assert_false(kith_has(world, game->cast[1], lone));
    kith_snapshot_destroy(snapshot);
}

static void a_failing_copy_hook_leaves_both_as_they_were(void **state) {
    stage *game = *state;
    populate(game);
    kith_snapshot *snapshot = kith_snapshot_take(game->world);
    stage_scorer(game, 10);
    const uint64_t before = stage_fingerprint(game);
    game->voice_limit = game->voices + 3;
    assert_refused(game, kith_snapshot_restore(game->world, snapshot), KITH_ERROR_HOOK);
    assert_refused(game, kith_snapshot_refill(game->world, snapshot), KITH_ERROR_HOOK);
    assert_int_equal(stage_fingerprint(game), before);
    game->voice_limit = 0;
    assert_ok(kith_snapshot_restore(game->world, snapshot));
    assert_int_equal(stage_total(game, game->query), 6);
    kith_snapshot_destroy(snapshot);
}

static void a_refill_needs_no_memory(void **state) {
    stage *game = *state;
    populate(game);
    watch(game, game->cast[0]);
    kith_snapshot *snapshot = kith_snapshot_take(game->world);
    stage_scorer(game, 10);
    const size_t calls = game->memory.calls;
    assert_ok(kith_snapshot_refill(game->world, snapshot));
    assert_ok(kith_snapshot_refill(game->world, snapshot));
    assert_int_equal(game->memory.calls, calls);
    assert_ok(kith_query_despawn(game->query));
    assert_ok(kith_snapshot_restore(game->world, snapshot));
    assert_int_equal(stage_total(game, game->query), 16);
    kith_snapshot_destroy(snapshot);
}

static kith_snapshot *kept;

/* Shrinking takes the room that the snapshot needs. */
static void snapshot_and_empty(stage *game) {
    populate(game);
    watch(game, game->cast[0]);
    assert_ok(kith_set_enabled(game->world, game->cast[1], false));
    kept = kith_snapshot_take(game->world);
    assert_ok(kith_despawn(game->world, game->cast[0]));
    assert_ok(kith_despawn(game->world, game->cast[1]));
    assert_ok(kith_world_shrink(game->world));
}

static kith_status restore_and_end(stage *game) {
    const kith_status status = kith_snapshot_restore(game->world, kept);
    kith_snapshot_destroy(status == KITH_OK ? kept : NULL);
    return status;
}

static kith_status take_and_end(stage *game) {
    kith_snapshot *snapshot = kith_snapshot_take(game->world);
    const kith_status status = stage_status(game, snapshot != NULL);
    kith_snapshot_destroy(snapshot);
    return status;
}

static void running_out_of_memory_changes_nothing(void **state) {
    (void)state;
    stage_starve(populate, take_and_end);
    stage_starve(snapshot_and_empty, restore_and_end);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_snapshot_owns_copies_and_retains_links),
        stage_test(a_snapshot_may_outlive_its_world),
        stage_test(one_message_is_sent_and_everything_has_changed),
        stage_test(subscriptions_go_back_unless_the_game_ended_them),
        stage_test(a_component_that_subscribes_is_heard_once),
        stage_test(a_last_owner_ends_its_subscriptions_in_any_snapshot_call),
        stage_test(a_recipe_of_the_abandoned_future_changes_no_order),
        stage_test(misuse_is_refused_by_name),
        stage_test(a_failing_copy_hook_leaves_both_as_they_were),
        stage_test(a_refill_needs_no_memory),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
