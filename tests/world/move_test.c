/* Components with a move hook, wherever a value can be. */
#include "support/anchor.h"

enum {
    CROWD = 300
};

static kith_component anchor;

static kith_entity anchored(stage *game, int64_t number) {
    const kith_entity entity = stage_scorer(game, number);
    *KITH_ENSURE(game->world, entity, anchor, Anchor, NULL)->here = number;
    return entity;
}

static void check_all(stage *game, const kith_entity *crowd) {
    for (size_t i = 0; i < CROWD; i++) {
        const Anchor *found = kith_try_get(game->world, crowd[i], anchor);
        if (found) {
            assert_int_equal(anchor_number(found), i);
        }
    }
}

static void toggle(stage *game, kith_entity entity, kith_component component) {
    assert_ok(kith_has(game->world, entity, component)
                  ? kith_remove(game->world, entity, component)
                  : kith_add(game->world, entity, component, NULL));
}

static void stir(stage *game, kith_entity *crowd, uint64_t *random) {
    for (int step = 0; step < CROWD / 3; step++) {
        const size_t i = random_below(random, CROWD);
        const size_t choice = random_below(random, 4);
        if (choice == 0) {
            assert_ok(kith_despawn(game->world, crowd[i]));
            crowd[i] = anchored(game, (int64_t)i);
        } else if (choice == 1 && kith_has(game->world, crowd[i], anchor)) {
            assert_ok(kith_remove(game->world, crowd[i], anchor));
        } else if (choice == 1) {
            *KITH_ENSURE(game->world, crowd[i], anchor, Anchor, NULL)->here = (int64_t)i;
        } else {
            toggle(game, crowd[i], choice == 2 ? game->position : game->enemy);
        }
    }
    check_all(game, crowd);
}

static void rows_move_through_the_hook(void **state) {
    stage *game = *state;
    anchor = anchor_bind(game, "Anchor", KITH_COMPONENT_DATA, true);
    kith_query *everything = stage_query(game, NULL, 0);
    kith_entity crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        crowd[i] = anchored(game, (int64_t)i);
    }
    uint64_t random = 1;
    for (int round = 0; round < 20; round++) {
        stir(game, crowd, &random);
        KITH_LOOP(rows, everything) {
            stir(game, crowd, &random);
            stir(game, crowd, &random);
            break;
        }
        check_all(game, crowd);
        assert_ok(round % 4 ? KITH_OK : kith_world_shrink(game->world));
        check_all(game, crowd);
    }
}

static void a_value_is_copied_or_else_moved(void **state) {
    stage *game = *state;
    const kith_component copied = anchor_bind(game, "Copied", KITH_COMPONENT_DATA, true);
    const kith_component moved = anchor_bind(game, "Moved", KITH_COMPONENT_DATA, false);
    const kith_component tied = anchor_bind(game, "Tied", KITH_COMPONENT_RELATION, false);
    const kith_entity entity = kith_spawn(game->world);
    int32_t items[] = {4, 5};
    Anchor value;
    anchor_make(game, &value, 7)->items = (kith_array){items, 2, 0};
    assert_ok(kith_add(game->world, entity, copied, &value));
    assert_int_equal(anchor_number(&value), 7);
    assert_gives_null(game, kith_query_add(stage_query(game, NULL, 0), moved, &value) == KITH_OK,
                      KITH_ERROR_ARGUMENT);
    assert_ok(kith_add(game->world, entity, moved, &value));
    assert_null(value.here);
    assert_ok(kith_relate(game->world, entity, tied, entity, anchor_make(game, &value, 8)));
    assert_int_equal(anchor_number(kith_relation_data(game->world, entity, tied, entity)), 8);

    const kith_component both[] = {copied, moved};
    for (size_t i = 0; i < KITH_COUNT(both); i++) {
        const Anchor *found = kith_get(game->world, entity, both[i]);
        assert_int_equal(anchor_number(found), 7);
        assert_true(found->items.items != items);
        assert_memory_equal(found->items.items, items, sizeof items);
    }
}

static void arrange_moved(stage *game) {
    anchor = anchor_bind(game, "Anchor", KITH_COMPONENT_DATA, false);
    game->cast[0] = stage_scorer(game, 1);
    game->query = STAGE_QUERY(game, {.component = game->score});
}

/* A failure must give the value back whole. */
static kith_status add_moved(stage *game) {
    int32_t items[] = {4, 5};
    Anchor value;
    anchor_make(game, &value, 7)->items = (kith_array){items, 2, 0};
    const kith_status status = kith_add(game->world, game->cast[0], anchor, &value);
    if (status != KITH_OK) {
        assert_ptr_equal(value.items.items, items);
        anchor_end(game, &value);
    }
    return status;
}

static void a_failed_add_moves_the_value_back(void **state) {
    (void)state;
    stage_starve(arrange_moved, add_moved);
    stage_starve_in_loop(arrange_moved, add_moved);
}

/* The second is skipped. Both values are gone from the stack before the queue applies. */
static void queue_twice(const kith_rows *rows, kith_queue *queue, void *context) {
    for (int64_t number = 1; number <= 2; number++) {
        Anchor value;
        assert_ok(
            kith_queue_add(queue, rows->entities[0], anchor, anchor_make(context, &value, number)));
        if (value.here) {
            anchor_end(context, &value);
        }
    }
}

static void a_queue_keeps_and_ends_its_values(void **state) {
    stage *game = *state;
    const kith_entity entity = stage_scorer(game, 1);
    kith_query *query = STAGE_QUERY(game, {.component = game->score});
    for (int copyable = 0; copyable <= 1; copyable++) {
        anchor = anchor_bind(game, copyable ? "Copied" : "Moved", KITH_COMPONENT_DATA, copyable);
        assert_ok(kith_query_parallel(query, queue_twice, game, NULL));
        assert_int_equal(anchor_number(kith_get(game->world, entity, anchor)), 1);
        assert_int_equal(game->voices, copyable + 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(rows_move_through_the_hook),
        stage_test(a_value_is_copied_or_else_moved),
        cmocka_unit_test(a_failed_add_moves_the_value_back),
        stage_test(a_queue_keeps_and_ends_its_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
