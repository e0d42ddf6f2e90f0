/* Seeded random worlds come back equal. */
#include "scene.h"

#include <stdlib.h>

typedef struct player {
    game play;
    uint64_t seed;
    uint32_t labels;
} player;

static const char *pick_name(player *test, const char *const *names, size_t count) {
    return names[random_below(&test->seed, count)];
}

#define PICK(test, ...)                                                                            \
    pick_name((test), (const char *const[]){__VA_ARGS__},                                          \
              KITH_COUNT(((const char *const[]){__VA_ARGS__})))

/* Now and then it is dead, which the world refuses and a reference may be. */
static kith_entity pick_entity(player *test) {
    return test->play.spawned[random_below(&test->seed, test->play.spawned_count)];
}

static void label(player *test, kith_entity entity) {
    kith_ensure(test->play.world, entity, test->play.label, &(Label){++test->labels});
}

static void spawn(player *test) {
    const char *id =
        PICK(test, "goblin", "tower", "sampler", "rock", "knife", "sheep", "sheep", "");
    label(test, *id ? game_spawn(&test->play, id) : kith_spawn(test->play.world));
}

static void *try_field(const player *test, kith_entity entity, const char *component,
                       const char *field) {
    const game *play = &test->play;
    return kith_has(play->world, entity, game_component(play, component))
               ? game_field(play, entity, component, field)
               : NULL;
}

static void change_numbers(player *test, kith_entity entity) {
    const char *name = PICK(test, "tiny", "short", "whole", "long", "byte", "word", "count", "huge",
                            "single", "double", "flat", "tint");
    void *field = try_field(test, entity, "Every", name);
    const uint64_t bits = random_next(&test->seed);
    if (field) {
        const kith_type *every = kith_type_find(test->play.registry, "Every");
        memcpy(field, &bits, kith_type_find_field(every, name)->type->size);
    }
    Health *health = kith_try_get(test->play.world, entity, test->play.health);
    if (health) {
        health->current = (int32_t)(bits % 20);
        health->cooldown = (float)(bits % 3);
    }
}

static void change_lists(player *test, kith_entity entity) {
    kith_world *world = test->play.world;
    kith_array *stacks = try_field(test, entity, "Inventory", "stacks");
    kith_array *route = try_field(test, entity, "Patrol", "route");
    const Stack stack = {kith_static_id_find(test->play.registry, PICK(test, "coin", "knife")),
                         (uint16_t)random_next(&test->seed)};
    const Waypoint stop = {{1, (float)random_below(&test->seed, 9)}, pick_entity(test)};
    if (stacks) {
        assert_int_equal(stack.count % 3 ? KITH_ARRAY_PUSH(world, stacks, Stack, &stack)
                                         : kith_array_resize(world, stacks, 0, sizeof stack),
                         KITH_OK);
    }
    if (route && stack.count % 2) {
        assert_int_equal(KITH_ARRAY_PUSH(world, route, Waypoint, &stop), KITH_OK);
    } else if (route) {
        *(kith_entity *)try_field(test, entity, "Patrol", "leader") = stop.who;
    }
}

static void change_components(player *test, kith_entity entity) {
    game *play = &test->play;
    const kith_component component = game_component(
        play, PICK(test, "Health", "Position", "Sprite", "Inventory", "Patrol", "Slow", "Enemy",
                   "Alarm", "Every", "Pinned", "EntityIdentifier", "Grazer", "Wool"));
    const kith_static_id source =
        kith_static_id_find(play->registry, PICK(test, "frost", "tower", "knife", "sampler"));
    switch (random_below(&test->seed, 5)) {
    case 0:
        kith_remove(play->world, entity, component);
        break;
    case 1:
        kith_add(play->world, entity, component, NULL);
        break;
    case 2:
        kith_add_from(play->world, entity, component, source);
        break;
    case 3:
        kith_register_broadcaster(play->world, entity, component);
        break;
    default:
        kith_unregister_broadcaster(play->world, entity, component);
    }
}

static void change_pairs(player *test, kith_entity entity) {
    game *play = &test->play;
    const kith_component relation =
        game_component(play, PICK(test, "Guards", "Guards", "Wields", "Follows"));
    const size_t choice = random_below(&test->seed, 6);
    if (choice == 0) {
        kith_unrelate(play->world, entity, relation, kith_target(play->world, entity, relation));
    } else if (choice == 1) {
        game_add_body(play, entity, (int64_t)random_below(&test->seed, 100));
    } else if (choice == 2) {
        game_add_journal(play, entity, PICK(test, "", "Dear diary"), pick_entity(test));
    } else {
        /* Few targets, so that the order of their sources is put to the test. */
        const size_t among = play->spawned_count < 4 || choice == 3 ? play->spawned_count : 4;
        kith_relate(play->world, entity, relation, play->spawned[random_below(&test->seed, among)],
                    NULL);
    }
    const kith_component guards = game_component(play, "Guards");
    float *radius =
        kith_relation_data(play->world, entity, guards, kith_target(play->world, entity, guards));
    if (radius && choice % 2) {
        *radius += 1;
    }
}

static void change_tree(player *test, kith_entity entity) {
    kith_world *world = test->play.world;
    const size_t choice = random_below(&test->seed, 6);
    if (choice == 0) {
        kith_despawn(world, entity);
    } else if (choice == 1) {
        label(test, entity);
        kith_reparent(world, entity, (kith_entity){0});
    } else if (choice == 2) {
        kith_set_child_name(world, entity, PICK(test, "dagger", "door", "pet", NULL));
    } else {
        kith_reparent(world, entity, pick_entity(test));
    }
}

static void change_modes(player *test, kith_entity entity) {
    (random_below(&test->seed, 3) ? kith_mode_enter : kith_mode_leave)(
        test->play.world, entity, PICK(test, "lamb", "old", "shorn"));
}

static void change_nature(player *test, kith_entity entity) {
    kith_world *world = test->play.world;
    const kith_static_id id =
        kith_static_id_find(test->play.registry, PICK(test, "sheep", "goblin", "frost", "knife"));
    const size_t choice = random_below(&test->seed, 5);
    if (choice == 0) {
        kith_become(world, entity, id);
    } else if (choice == 1) {
        kith_apply(world, entity, id);
    } else if (choice == 2) {
        kith_unapply(world, entity, id);
    } else {
        kith_set_enabled(world, entity, choice == 3);
    }
}

static void play_a_while(player *test) {
    static void (*const changes[])(player *, kith_entity) = {
        change_numbers, change_lists, change_components, change_components, change_pairs,
        change_pairs,   change_tree,  change_modes,      change_modes,      change_nature};
    for (size_t step = 0; step < 200; step++) {
        if (step % 15 == 0) {
            spawn(test);
        }
        changes[random_below(&test->seed, KITH_COUNT(changes))](test, pick_entity(test));
    }
}

static void open_in_any_storage(player *test) {
    scene_open_with(&test->play, NULL, FARM_PACK,
                    random_below(&test->seed, 2) ? KITH_STORAGE_SPARSE : KITH_STORAGE_ARCHETYPE);
}

/* The world as a whole, or as a part that has each entity for a root. */
static kith_buffer save_somehow(player *test) {
    const game *play = &test->play;
    const kith_save_options options = {true, random_below(&test->seed, 4) == 0};
    if (random_below(&test->seed, 2)) {
        return scene_save(play, &options);
    }
    kith_entity *roots = calloc(play->spawned_count, sizeof *roots);
    size_t count = 0;
    for (size_t i = play->spawned_count; i--;) {
        roots[count] = play->spawned[i];
        count += kith_alive(play->world, roots[count]);
    }
    kith_buffer save;
    assert_int_equal(kith_save_part_memory(play->world, roots, count, &save, &options, NULL),
                     KITH_OK);
    free(roots);
    return save;
}

static void random_worlds_come_back_equal(void **state) {
    (void)state;
    player test = {0};
    for (uint64_t seed = 1; seed <= 24; seed++) {
        test.seed = seed;
        open_in_any_storage(&test);
        assert_true(game_start(&test.play, seed));
        /* The second round plays on in the restored world. */
        for (uint64_t round = 0; round < 2; round++) {
            play_a_while(&test);
            char *before = scene_describe(&test.play);
            kith_buffer save = save_somehow(&test);
            scene_expect(&test.play, before);
            scene_close(&test.play, NULL);
            open_in_any_storage(&test);
            assert_true(game_start(&test.play, seed + 1000));
            kith_diagnostics *problems = NULL;
            expect_status(
                scene_restore_memory(test.play.world, save.bytes, save.size, NULL, &problems),
                KITH_OK, &problems);
            assert_int_equal(kith_diagnostics_count(problems), 0);
            scene_expect(&test.play, before);
            kith_diagnostics_destroy(problems);
            kith_buffer_release(&save);
            free(before);
        }
        scene_close(&test.play, NULL);
    }
}

/* Counts bytes and allocations, which unlike time are the same on every run. */
static void ten_times_the_entities_take_ten_times_the_memory(void **state) {
    (void)state;
    size_t sizes[2];
    size_t peaks[2];
    for (size_t i = 0; i < 2; i++) {
        tally counts = {0};
        game play;
        scene_open(&play, &counts);
        const size_t count = i ? 5000 : 500;
        const kith_static_id goblin = kith_static_id_find(play.registry, "goblin");
        assert_int_equal(kith_factory_spawn_many(play.factory, goblin, count, NULL), KITH_OK);
        kith_buffer save = scene_save(&play, NULL);
        assert_true(game_start(&play, 2));
        assert_int_equal(scene_restore_memory(play.world, save.bytes, save.size, NULL, NULL),
                         KITH_OK);
        assert_int_equal(kith_world_measure(play.world).entities, 2 * count);
        sizes[i] = save.size;
        peaks[i] = counts.peak;
        kith_buffer_release(&save);
        scene_close(&play, &counts);
    }
    assert_in_range(sizes[1], 0, 11 * sizes[0]);
    assert_in_range(sizes[1], 0, 5000 * 50);
    assert_in_range(peaks[1], 0, 16 * peaks[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_worlds_come_back_equal),
        cmocka_unit_test(ten_times_the_entities_take_ten_times_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
