/* A value that is kept for later outlives the component whose owned list it was taken from. */
#include "support/stage.h"

static Bag *fill_bag(stage *game) {
    game->cast[0] = kith_spawn(game->world);
    Bag *bag = KITH_ENSURE(game->world, game->cast[0], game->bag, Bag, NULL);
    for (int32_t item = 1; item <= 3; item++) {
        assert_ok(KITH_ARRAY_PUSH(game->world, &bag->items, int32_t, &item));
    }
    return bag;
}

static void assert_full(stage *game, kith_entity entity) {
    const Bag *bag = KITH_GET(game->world, entity, game->bag, Bag);
    assert_int_equal(bag->items.count, 3);
    assert_memory_equal(bag->items.items, ((int32_t[]){1, 2, 3}), 3 * sizeof(int32_t));
}

static void a_spawner_keeps_the_list_of_a_value(void **state) {
    stage *game = *state;
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, game->bag, fill_bag(game)));
    assert_ok(kith_despawn(game->world, game->cast[0]));
    assert_full(game, kith_spawner_spawn(spawner));
    assert_full(game, kith_spawner_spawn(spawner));
}

static void a_spawner_keeps_the_list_of_a_field(void **state) {
    stage *game = *state;
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, game->bag, NULL));
    const Bag *bag = fill_bag(game);
    const kith_override items = KITH_OVERRIDE_FIELD(game->bag, Bag, items, &bag->items);
    assert_ok(kith_spawner_override(spawner, &items));
    assert_ok(kith_despawn(game->world, game->cast[0]));
    assert_full(game, kith_spawner_spawn(spawner));
}

static void bequeath(const kith_rows *rows, kith_queue *queue, void *context) {
    const stage *game = context;
    kith_queue_despawn(queue, rows->entities[0]);
    kith_queue_add(queue, game->cast[1], game->bag, rows->columns[0]);
}

static void a_queue_keeps_the_list_of_a_value(void **state) {
    stage *game = *state;
    game->cast[1] = kith_spawn(game->world);
    fill_bag(game);
    assert_ok(
        kith_query_parallel(STAGE_QUERY(game, {.component = game->bag}), bequeath, game, NULL));
    assert_full(game, game->cast[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_spawner_keeps_the_list_of_a_value),
        stage_test(a_spawner_keeps_the_list_of_a_field),
        stage_test(a_queue_keeps_the_list_of_a_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
