/* Persistent identity. */
#include "support/stage.h"

static kith_uid new_uid(kith_world *world) {
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_add(world, entity, kith_entity_identifier(), NULL));
    return kith_uid_of(world, entity);
}

static void a_uid_comes_and_goes_with_the_tag(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component tag = kith_entity_identifier();
    assert_int_equal(kith_component_find(game->registry, "EntityIdentifier").index, tag.index);
    const kith_entity entity = kith_spawn(world);
    assert_true(kith_uid_is_null(kith_uid_of(world, entity)));
    assert_ok(kith_add(world, entity, tag, NULL));
    const kith_uid uid = kith_uid_of(world, entity);
    assert_false(kith_uid_is_null(uid));
    assert_ok(kith_add(world, entity, game->score, NULL));
    assert_true(kith_uid_equal(kith_uid_of(world, entity), uid));
    assert_entity(kith_uid_find(world, uid), entity);
    assert_no_entity(kith_uid_find(world, (kith_uid){uid.high + 1, uid.low}));
    assert_no_entity(kith_uid_find(world, (kith_uid){0, 0}));

    assert_ok(kith_remove(world, entity, tag));
    assert_true(kith_uid_is_null(kith_uid_of(world, entity)));
    assert_no_entity(kith_uid_find(world, uid));
    assert_non_null(kith_ensure(world, entity, tag, NULL));
    const kith_uid second = kith_uid_of(world, entity);
    assert_false(kith_uid_equal(second, uid));
    assert_ok(kith_despawn(world, entity));
    assert_no_entity(kith_uid_find(world, second));
}

static void bulk_changes_and_spawners_deal_uids_too(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_entity entities[600];
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_spawn_many(spawner, 300, entities));
    assert_ok(kith_spawner_set(spawner, kith_entity_identifier(), NULL));
    assert_ok(kith_spawner_spawn_many(spawner, 300, entities + 300));
    kith_query *everything = stage_query(game, NULL, 0);
    assert_ok(kith_query_add(everything, kith_entity_identifier(), NULL));
    for (size_t i = 0; i < KITH_COUNT(entities); i++) {
        assert_entity(kith_uid_find(world, kith_uid_of(world, entities[i])), entities[i]);
    }
    const kith_uid uid = kith_uid_of(world, entities[0]);
    assert_ok(kith_query_remove(everything, kith_entity_identifier()));
    assert_no_entity(kith_uid_find(world, uid));
}

/* How many of the first UIDs of two new worlds occur in both. */
static size_t shared_uids(stage *game, uint64_t left_seed, uint64_t right_seed) {
    kith_world *left =
        kith_world_create(game->registry, &(kith_world_options){.uid_seed = left_seed});
    kith_world *right =
        kith_world_create(game->registry, &(kith_world_options){.uid_seed = right_seed});
    size_t shared = 0;
    for (int i = 0; i < 100; i++) {
        new_uid(left);
    }
    for (int i = 0; i < 100; i++) {
        shared += !kith_entity_is_null(kith_uid_find(left, new_uid(right)));
    }
    kith_world_destroy(left);
    kith_world_destroy(right);
    return shared;
}

static void only_the_same_seed_deals_the_same_uids(void **state) {
    stage *game = *state;
    assert_int_equal(shared_uids(game, 5, 5), 100);
    assert_int_equal(shared_uids(game, 5, 6), 0);
    assert_int_equal(shared_uids(game, 0, 0), 0);
}

static void text_goes_both_ways(void **state) {
    (void)state;
    const kith_uid uid = {UINT64_C(0x0123456789abcdef), 0xf0};
    char text[KITH_UID_TEXT_SIZE];
    kith_uid_format(uid, text);
    assert_string_equal(text, "0123456789abcdef00000000000000f0");
    assert_true(kith_uid_equal(kith_uid_parse(text), uid));
    assert_true(kith_uid_equal(kith_uid_parse("0123456789ABCDEF00000000000000F0"), uid));
    const char *invalid[] = {NULL,
                             "",
                             "0123456789abcdef00000000000000f",
                             "0123456789abcdef00000000000000f00",
                             "0123456789abcdeg00000000000000f0",
                             " 123456789abcdef00000000000000f0",
                             "0x23456789abcdef00000000000000f0"};
    for (size_t i = 0; i < KITH_COUNT(invalid); i++) {
        assert_true(kith_uid_is_null(kith_uid_parse(invalid[i])));
    }
}

static kith_uid deal(kith_world *world) {
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_add(world, entity, kith_entity_identifier(), NULL));
    return kith_uid_of(world, entity);
}

static void a_restored_world_does_not_deal_the_uids_of_the_dead(void **state) {
    stage *game = *state;
    const kith_uid dead = deal(game->world);
    deal(game->world);
    assert_ok(kith_despawn(game->world, kith_uid_find(game->world, dead)));
    kith_buffer save = {0};
    assert_ok(kith_save_memory(game->world, &save, NULL, NULL));
    kith_uid next[3];
    for (size_t i = 0; i < KITH_COUNT(next); i++) {
        kith_world *world = kith_world_create(game->registry, &(kith_world_options){.uid_seed = 1});
        if (i) {
            assert_ok(kith_restore_memory(world, save.bytes, save.size, NULL, NULL));
        }
        next[i] = deal(world);
        kith_world_destroy(world);
    }
    kith_buffer_release(&save);
    assert_true(kith_uid_equal(next[0], dead));
    assert_false(kith_uid_equal(next[1], dead));
    assert_true(kith_uid_equal(next[1], next[2]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_uid_comes_and_goes_with_the_tag),
        stage_test(bulk_changes_and_spawners_deal_uids_too),
        stage_test(only_the_same_seed_deals_the_same_uids),
        cmocka_unit_test(text_goes_both_ways),
        stage_test(a_restored_world_does_not_deal_the_uids_of_the_dead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
