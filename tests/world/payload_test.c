/* A payload may lie in a component, whose row the handlers are free to move. */
#include "support/stage.h"

static void despawn_sender(kith_world *world, const kith_message *message, void *context) {
    (void)context;
    assert_ok(kith_despawn(world, message->entity));
}

static void expect_ones(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    const unsigned char *bytes = message->payload;
    assert_int_equal((uintptr_t)bytes % 64, 0);
    for (size_t i = 0; i < message->payload_size; i++) {
        assert_int_equal(bytes[i], 1);
    }
    stage_note(context, "whole");
}

/* A neighbour full of twos takes the sender's row before the second handler runs. */
static kith_status broadcast_component(stage *game, const char *name, size_t size, bool starved) {
    kith_world *world = game->world;
    const kith_component component = stage_bind(game, name, size, 64);
    const kith_topic topic = kith_topic_register(world, name, size);
    const kith_entity sender = kith_spawn(world);
    memset(kith_ensure(world, sender, component, NULL), 1, size);
    memset(kith_ensure(world, kith_spawn(world), component, NULL), 2, size);
    stage_listen(game, topic, despawn_sender);
    stage_listen(game, topic, expect_ones);
    tally_fail(&game->memory, starved, true);
    return kith_broadcast(world, topic, sender, NO_COMPONENT, kith_get(world, sender, component),
                          size);
}

static void a_small_payload_outlasts_its_component_without_memory(void **state) {
    stage *game = *state;
    assert_ok(broadcast_component(game, "Small", 256, true));
    assert_log(game, "whole");
}

static void a_large_payload_outlasts_its_component(void **state) {
    stage *game = *state;
    assert_ok(broadcast_component(game, "Large", 320, false));
    assert_log(game, "whole");
}

static void a_large_payload_without_memory_is_not_sent(void **state) {
    stage *game = *state;
    assert_refused(game, broadcast_component(game, "Large", 320, true), KITH_ERROR_MEMORY);
    assert_log(game, "");
    assert_int_equal(kith_world_measure(game->world).entities, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_small_payload_outlasts_its_component_without_memory),
        stage_test(a_large_payload_outlasts_its_component),
        stage_test(a_large_payload_without_memory_is_not_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
