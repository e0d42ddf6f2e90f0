/* The copies and lookups that take a different way for each size or position. */
#include "support/stage.h"

#include <stdio.h>

enum {
    LARGEST = 40,
    ROWS = 5
};

static kith_component bind_numbered(stage *game, size_t number, size_t size) {
    char name[16];
    (void)snprintf(name, sizeof name, "C%zu", number);
    return stage_bind(game, name, size, 1);
}

static void pattern(unsigned char *bytes, size_t size, size_t row) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (unsigned char)(1 + row * 47 + size * 3 + i);
    }
}

static void assert_patterns(stage *game, const kith_component *sized, const kith_entity *entities) {
    unsigned char expected[LARGEST];
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t size = 1; size <= LARGEST; size++) {
            pattern(expected, size, row);
            assert_memory_equal(kith_get(game->world, entities[row], sized[size]), expected, size);
        }
    }
}

static void components_of_every_size_survive_each_move(void **state) {
    stage *game = *state;
    kith_component sized[LARGEST + 1];
    kith_entity entities[ROWS];
    unsigned char bytes[LARGEST];
    for (size_t size = 1; size <= LARGEST; size++) {
        sized[size] = bind_numbered(game, size, size);
    }
    for (size_t row = 0; row < ROWS; row++) {
        entities[row] = kith_spawn(game->world);
        for (size_t size = 1; size <= LARGEST; size++) {
            pattern(bytes, size, row);
            assert_ok(kith_add(game->world, entities[row], sized[size], bytes));
        }
    }
    for (size_t size = 1; size <= LARGEST; size++) {
        for (size_t row = 0; row < ROWS; row++) {
            assert_ok(kith_remove(game->world, entities[row], sized[size]));
        }
        for (size_t row = 0; row < ROWS; row++) {
            pattern(bytes, size, row);
            assert_ok(kith_add(game->world, entities[row], sized[size], bytes));
        }
        assert_patterns(game, sized, entities);
    }
}

static void components_whose_handles_end_alike_are_told_apart(void **state) {
    stage *game = *state;
    kith_component alike[3];
    for (size_t number = 0; number <= 512; number++) {
        const kith_component component = bind_numbered(game, number, 1);
        if (number % 256 == 0) {
            alike[number / 256] = component;
        }
    }
    assert_int_equal(alike[1].index - alike[0].index, 256);
    const kith_entity entity = kith_spawn(game->world);
    assert_ok(kith_add(game->world, entity, alike[0], "a"));
    assert_ok(kith_add(game->world, entity, alike[2], "c"));
    assert_memory_equal(kith_get(game->world, entity, alike[0]), "a", 1);
    assert_null(kith_try_get(game->world, entity, alike[1]));
    assert_memory_equal(kith_get(game->world, entity, alike[2]), "c", 1);
}

static void a_batch_of_any_size_recycles_scattered_slots(void **state) {
    enum {
        COUNT = 400
    };
    stage *game = *state;
    kith_spawner *spawner = kith_spawner_create(game->factory);
    kith_entity living[COUNT];
    kith_entity dead[COUNT];
    assert_ok(kith_spawner_spawn_many(spawner, COUNT, living));
    const size_t bytes = kith_world_measure(game->world).bytes;
    for (size_t batch = 1; batch <= COUNT / 2; batch += 33) {
        memcpy(dead, living, sizeof dead);
        for (size_t i = 0; i < COUNT; i += 2) {
            assert_ok(kith_despawn(game->world, dead[i]));
        }
        kith_entity fresh[COUNT / 2];
        assert_ok(kith_spawner_spawn_many(spawner, batch, fresh));
        assert_ok(kith_spawner_spawn_many(spawner, COUNT / 2 - batch, fresh + batch));
        for (size_t i = 0; i < COUNT; i++) {
            living[i] = i % 2 ? living[i] : fresh[i / 2];
            assert_true(kith_alive(game->world, living[i]));
            assert_int_equal(kith_alive(game->world, dead[i]), i % 2);
        }
        assert_int_equal(kith_world_measure(game->world).bytes, bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(components_of_every_size_survive_each_move),
        stage_test(components_whose_handles_end_alike_are_told_apart),
        stage_test(a_batch_of_any_size_recycles_scattered_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
