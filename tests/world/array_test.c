/* Owned lists. */
#include "support/stage.h"

static kith_array *items_of(stage *game, kith_entity entity) {
    return &KITH_ENSURE(game->world, entity, game->bag, Bag, NULL)->items;
}

#define assert_items(array, ...)                                                                   \
    do {                                                                                           \
        const int32_t expected[] = {__VA_ARGS__};                                                  \
        assert_int_equal((array)->count, KITH_COUNT(expected));                                    \
        assert_memory_equal((array)->items, expected, sizeof expected);                            \
    } while (0)

static void push_insert_remove_and_resize(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_array *items = items_of(game, kith_spawn(world));
    const int32_t values[] = {1, 2, 3};
    assert_ok(KITH_ARRAY_PUSH(world, items, int32_t, &values[0]));
    assert_ok(kith_array_insert(world, items, 0, &values[1], sizeof(int32_t)));
    assert_ok(kith_array_insert(world, items, 2, &values[2], sizeof(int32_t)));
    assert_items(items, 2, 1, 3);
    assert_ok(kith_array_remove(world, items, 0, sizeof(int32_t)));
    assert_items(items, 1, 3);
    assert_ok(kith_array_resize(world, items, 1, sizeof(int32_t)));
    assert_ok(kith_array_resize(world, items, 3, sizeof(int32_t)));
    assert_items(items, 1, 0, 0);
    const size_t blocks = game->memory.blocks;
    assert_ok(kith_array_resize(world, items, 0, sizeof(int32_t)));
    assert_int_equal(game->memory.blocks, blocks - 1);
    assert_null(items->items);
}

static void an_item_may_be_one_of_the_lists_own(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_array *items = items_of(game, kith_spawn(world));
    assert_ok(KITH_ARRAY_PUSH(world, items, int32_t, &(int32_t){5}));
    assert_ok(KITH_ARRAY_PUSH(world, items, int32_t, &(int32_t){6}));
    for (uint32_t i = 0; i < 100; i++) {
        const int32_t *last = KITH_ARRAY_ITEMS(*items, int32_t) + items->count - 1;
        assert_ok(kith_array_insert(world, items, 0, last, sizeof *last));
        assert_int_equal(KITH_ARRAY_ITEMS(*items, int32_t)[0], 6);
        assert_int_equal(KITH_ARRAY_ITEMS(*items, int32_t)[i + 1], 5);
    }
}

static void misuse_changes_nothing(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_array *items = items_of(game, kith_spawn(world));
    const int32_t item = 1;
    assert_ok(KITH_ARRAY_PUSH(world, items, int32_t, &item));
    assert_refused(game, kith_array_insert(world, items, 2, &item, 4), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_array_insert(world, items, 0, NULL, 4), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_array_remove(world, items, 1, 4), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_array_remove(world, NULL, 0, 4), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_array_push(world, NULL, &item, 4), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_array_resize(world, NULL, 1, 4), KITH_ERROR_ARGUMENT);
    if (SIZE_MAX > UINT32_MAX) {
        assert_refused(game, kith_array_resize(world, items, SIZE_MAX, 4), KITH_ERROR_LIMIT);
    }
    tally_fail(&game->memory, 1, false);
    assert_refused(game, kith_array_resize(world, items, 1000, 4), KITH_ERROR_MEMORY);
    assert_items(items, 1);
}

static void each_instance_has_its_own_copy_and_frees_it(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    int32_t values[] = {1, 2};
    const Bag value = {{values, 2, 0}};
    const kith_entity first = kith_spawn(world);
    const kith_entity second = kith_spawn(world);
    assert_ok(kith_add(world, first, game->bag, &value));
    assert_ok(kith_add(world, second, game->bag, kith_get(world, first, game->bag)));
    KITH_ARRAY_ITEMS(*items_of(game, first), int32_t)[0] = 9;
    assert_ok(KITH_ARRAY_PUSH(world, items_of(game, second), int32_t, &values[0]));
    assert_items(items_of(game, first), 9, 2);
    assert_items(items_of(game, second), 1, 2, 1);

    const size_t blocks = game->memory.blocks;
    assert_ok(kith_despawn(world, first));
    assert_ok(kith_remove(world, second, game->bag));
    assert_int_equal(game->memory.blocks, blocks - 2);
}

static bool fill_bag(void *component, const kith_setup *setup) {
    return KITH_ARRAY_PUSH(setup->world, &((Bag *)component)->items, int32_t, &(int32_t){4}) ==
           KITH_OK;
}

static void check_bag(void *component, kith_entity entity, void *context) {
    (void)entity;
    assert_items(&((Bag *)component)->items, 4);
    stage_note(context, "full");
}

static void a_constructor_may_fill_it_and_the_destructor_still_sees_it(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_field fields[] = {KITH_STATE_AS(Bag, items, "owned list<i32>")};
    const kith_component purse =
        kith_bind(game->registry, &(kith_binding){.name = "Purse",
                                                  .size = sizeof(Bag),
                                                  .align = KITH_ALIGNOF(Bag),
                                                  KITH_FIELDS(fields),
                                                  .construct = fill_bag,
                                                  .destroy = check_bag,
                                                  .context = game});
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_add(world, entity, purse, NULL));
    assert_ok(kith_despawn(world, entity));
    assert_log(game, "full");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(push_insert_remove_and_resize),
        stage_test(an_item_may_be_one_of_the_lists_own),
        stage_test(misuse_changes_nothing),
        stage_test(each_instance_has_its_own_copy_and_frees_it),
        stage_test(a_constructor_may_fill_it_and_the_destructor_still_sees_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
