/* Handles, recycling, errors and the world's memory. */
#include "support/stage.h"

static void a_spawned_entity_is_alive_and_empty(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = kith_spawn(world);
    assert_true(kith_alive(world, entity));
    assert_int_equal(kith_components(world, entity, NULL, 0), 0);
    assert_true(kith_static_id_is_null(kith_static_id_of(world, entity)));
    assert_null(kith_static_data_of(world, entity));
    assert_int_equal(kith_world_measure(world).entities, 1);
    assert_ptr_equal(kith_world_registry(world), game->registry);
}

static void assert_every_change_refused(stage *game, kith_entity bad, kith_status status) {
    kith_world *world = game->world;
    const kith_entity good = stage_scorer(game, 1);
    const uint64_t before = stage_fingerprint(game);
    assert_refused(game, kith_add(world, bad, game->position, NULL), status);
    assert_refused(game, kith_remove(world, bad, game->score), status);
    assert_gives_null(game, kith_get(world, bad, game->score), status);
    assert_gives_null(game, kith_ensure(world, bad, game->score, NULL), status);
    assert_gives_null(game, kith_get_field(world, bad, game->position, "x").data, status);
    assert_refused(game, kith_relate(world, bad, game->likes, good, NULL), status);
    assert_refused(game, kith_relate(world, good, game->likes, bad, NULL), status);
    assert_refused(game, kith_unrelate(world, bad, game->likes, good), status);
    assert_refused(game, kith_link(world, bad, game->body, game), status);
    assert_refused(game, kith_unlink(world, bad, game->body, game), status);
    assert_refused(game, kith_reparent(world, bad, good), status);
    assert_refused(game, kith_set_child_name(world, bad, "name"), status);
    assert_refused(game, kith_register_broadcaster(world, bad, game->score), status);
    assert_refused(game, kith_unregister_broadcaster(world, bad, game->score), status);
    assert_int_equal(stage_fingerprint(game), before);
}

static void assert_shows_nothing(stage *game, kith_entity bad) {
    kith_world *world = game->world;
    assert_false(kith_alive(world, bad));
    assert_false(kith_has(world, bad, game->score));
    assert_false(kith_has(world, bad, game->likes));
    assert_null(kith_try_get(world, bad, game->score));
    assert_int_equal(kith_components(world, bad, NULL, 0), 0);
    assert_null(kith_static_data_of(world, bad));
    assert_true(kith_static_id_is_null(kith_static_id_of(world, bad)));
    assert_null(kith_component_static_data_of(world, bad, game->score));
    assert_no_entity(kith_parent(world, bad));
    assert_no_entity(kith_first_child(world, bad));
    assert_no_entity(kith_next_sibling(world, bad));
    assert_no_entity(kith_child(world, bad, "."));
    assert_null(kith_child_name(world, bad));
    assert_int_equal(kith_children(world, bad, NULL, 0), 0);
    assert_no_entity(kith_target(world, bad, game->likes));
    assert_false(kith_related(world, bad, game->likes, bad));
    assert_null(kith_relation_data(world, bad, game->owes, bad));
    assert_int_equal(kith_targets(world, bad, game->likes, NULL, 0), 0);
    assert_int_equal(kith_sources(world, game->likes, bad, NULL, 0), 0);
    assert_false(kith_linked(world, bad, game->body, game));
    assert_int_equal(kith_linked_objects(world, bad, game->body, NULL, 0), 0);
    assert_true(kith_uid_is_null(kith_uid_of(world, bad)));
    assert_false(kith_is_broadcaster(world, bad, game->score));
}

/* Has one of everything, so that a handle which reaches it by mistake shows something. */
static kith_entity spawn_occupant(stage *game) {
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 5);
    assert_ok(kith_add(world, entity, kith_entity_identifier(), NULL));
    assert_ok(kith_relate(world, entity, game->likes, entity, NULL));
    assert_ok(kith_relate(world, entity, game->owes, entity, NULL));
    assert_ok(kith_link(world, entity, game->body, game));
    assert_ok(kith_reparent(world, entity, kith_spawn(world)));
    assert_ok(kith_reparent(world, kith_spawn(world), entity));
    assert_ok(kith_set_child_name(world, entity, "occupant"));
    assert_ok(kith_register_broadcaster(world, entity, game->score));
    return entity;
}

static void a_stale_handle_never_reaches_the_next_occupant(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity stale = stage_scorer(game, 1);
    assert_ok(kith_despawn(world, stale));
    assert_shows_nothing(game, stale);
    const kith_entity occupant = spawn_occupant(game);
    assert_shows_nothing(game, stale);
    assert_every_change_refused(game, stale, KITH_ERROR_DEAD);
    assert_refused(game, kith_reparent(world, occupant, stale), KITH_ERROR_DEAD);
    assert_ok(kith_despawn(world, stale));
    assert_int_equal(stage_points(game, occupant), 5);
}

static void the_null_handle_is_dead(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    spawn_occupant(game);
    assert_shows_nothing(game, NO_ENTITY);
    assert_every_change_refused(game, NO_ENTITY, KITH_ERROR_DEAD);
    assert_ok(kith_despawn(world, NO_ENTITY));
}

static void another_worlds_handle_is_refused(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_world *other = kith_world_create(game->registry, NULL);
    const kith_entity foreign = kith_spawn(other);
    const kith_entity native = spawn_occupant(game);
    assert_shows_nothing(game, foreign);
    assert_every_change_refused(game, foreign, KITH_ERROR_FOREIGN);
    assert_refused(game, kith_despawn(world, foreign), KITH_ERROR_FOREIGN);
    assert_refused(game, kith_reparent(world, native, foreign), KITH_ERROR_FOREIGN);
    assert_true(kith_alive(other, foreign));
    assert_true(kith_alive(world, native));
    kith_world_destroy(other);

    other = kith_world_create(game->registry, NULL);
    kith_spawn(other);
    assert_false(kith_alive(other, foreign));
    kith_world_destroy(other);
}

static void made_up_handles_are_not_alive(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = spawn_occupant(game);
    assert_ok(kith_despawn(world, kith_parent(world, entity)));
    const kith_entity only = stage_scorer(game, 1);
    for (unsigned high = 0; high < 64; high++) {
        for (unsigned low = 0; low <= high; low++) {
            const uint64_t flipped = UINT64_C(1) << high | UINT64_C(1) << low;
            assert_shows_nothing(game, (kith_entity){only.bits ^ flipped});
        }
    }
}

static void a_slot_whose_generation_runs_out_is_retired(void **state) {
    stage *game = *state;
    if (game->sparse_bits) {
        skip(); /* it takes long, and no component has a part in it */
    }
    kith_world *world = game->world;
    const kith_entity first = kith_spawn(world);
    assert_ok(kith_despawn(world, first));
    size_t faults = 0;
    for (uint32_t i = 0; i < (UINT32_C(1) << 22) + 4; i++) {
        const kith_entity entity = kith_spawn(world);
        faults += kith_entity_is_null(entity) || kith_entity_equal(entity, first);
        faults += kith_despawn(world, entity) != KITH_OK;
    }
    assert_int_equal(faults, 0);
    assert_ok(kith_world_shrink(world));
    const kith_entity later = stage_scorer(game, 1);
    assert_true(kith_alive(world, later));
    assert_shows_nothing(game, first);
    assert_int_equal(kith_world_measure(world).entities, 1);
}

static void the_last_error_stays_until_it_is_cleared(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    assert_ok(kith_world_error(world).status);
    assert_non_null(kith_world_error(world).message);
    const kith_entity entity = kith_spawn(world);
    assert_refused(game, kith_remove(world, entity, game->score), KITH_ERROR_ABSENT);
    assert_ok(kith_add(world, entity, game->score, NULL));
    assert_int_equal(kith_world_error(world).status, KITH_ERROR_ABSENT);
    assert_blames(game, "Score");
    kith_world_clear_error(world);
    assert_ok(kith_world_error(world).status);
}

#define WAVE 500

static void run_wave(stage *game, kith_entity *wave) {
    kith_world *world = game->world;
    for (size_t i = 0; i < WAVE; i++) {
        wave[i] = stage_scorer(game, 1);
        assert_ok(kith_add(world, wave[i], i % 2 ? game->sound : kith_entity_identifier(), NULL));
        assert_ok(kith_relate(world, wave[i], game->owes, wave[i / 2], NULL));
        assert_ok(kith_link(world, wave[i], game->body, &wave[i]));
        assert_ok(kith_register_broadcaster(world, wave[i], game->score));
        assert_ok(kith_reparent(world, wave[i], i % 4 ? wave[i - 1] : NO_ENTITY));
    }
    for (size_t i = 0; i < WAVE; i++) {
        assert_ok(kith_despawn(world, wave[i * 7 % WAVE]));
    }
}

static void waves_hold_memory_flat(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_entity wave[WAVE];
    run_wave(game, wave);
    run_wave(game, wave);
    const size_t settled = game->memory.bytes;
    for (int i = 0; i < 20; i++) {
        run_wave(game, wave);
    }
    assert_int_equal(game->memory.bytes, settled);
    assert_int_equal(kith_world_measure(world).entities, 0);
}

static void shrinking_gives_back_archetypes_and_capacity(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity survivor = spawn_occupant(game);
    kith_query *sounds = STAGE_QUERY(game, {.component = game->sound});
    kith_entity wave[WAVE];
    run_wave(game, wave);
    const kith_world_stats before = kith_world_measure(world);
    const size_t held = game->memory.bytes;
    const uint64_t content = stage_fingerprint(game);
    assert_true(before.spare_bytes > before.bytes / 2 && before.bytes < held);

    assert_ok(kith_world_shrink(world));
    const kith_world_stats after = kith_world_measure(world);
    assert_true(after.archetypes < before.archetypes);
    assert_true(after.bytes < before.bytes / 4 && after.spare_bytes <= after.bytes);
    assert_true(held - game->memory.bytes >= before.bytes - after.bytes);
    assert_int_equal(stage_fingerprint(game), content);

    for (size_t i = 0; i < WAVE; i++) {
        assert_ok(kith_add(world, stage_scorer(game, 1), game->sound, NULL));
    }
    for (size_t i = 0; i < WAVE; i++) {
        assert_false(kith_alive(world, wave[i]));
    }
    assert_int_equal(stage_total(game, sounds), WAVE);
    assert_int_equal(stage_points(game, survivor), 5);
}

static void reserved_entities_need_no_more_memory(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    assert_ok(kith_world_reserve(world, 0));
    assert_ok(kith_world_reserve(world, 3000));
    const size_t calls = game->memory.calls;
    for (int i = 0; i < 3000; i++) {
        assert_true(kith_spawn(world).bits);
    }
    assert_int_equal(game->memory.calls, calls);
    assert_true(kith_world_measure(world).bytes <= (size_t)3000 * 21);
    assert_refused(game, kith_world_reserve(world, (size_t)1 << 30), KITH_ERROR_LIMIT);
    assert_refused(game, kith_world_reserve(world, SIZE_MAX), KITH_ERROR_LIMIT);
}

static void a_world_may_have_its_own_allocator(void **state) {
    stage *game = *state;
    tally own = {0};
    kith_world *other = kith_world_create(
        game->registry, &(kith_world_options){.allocator = tally_allocator(&own)});
    const size_t shared = game->memory.bytes;
    assert_ok(kith_world_reserve(other, 1000));
    assert_true(own.bytes > 1000 * sizeof(kith_entity));
    assert_int_equal(game->memory.bytes, shared);
    kith_world_destroy(other);
    assert_int_equal(own.blocks, 0);

    kith_world_options half = {.allocator = tally_allocator(&own)};
    half.allocator.release = NULL;
    assert_null(kith_world_create(game->registry, &half));
}

static void at_most_4095_worlds_are_alive(void **state) {
    stage *game = *state;
    static kith_world *others[4094];
    for (size_t i = 0; i < KITH_COUNT(others); i++) {
        others[i] = kith_world_create(game->registry, NULL);
        assert_non_null(others[i]);
    }
    assert_null(kith_world_create(game->registry, NULL));
    kith_world_destroy(others[100]);
    others[100] = kith_world_create(game->registry, NULL);
    const kith_entity entity = kith_spawn(others[100]);
    for (size_t i = 0; i < KITH_COUNT(others); i++) {
        kith_spawn(others[i]);
        assert_int_equal(kith_alive(others[i], entity), i == 100);
        kith_world_destroy(others[i]);
    }
}

static void destroying_null_does_nothing_and_a_world_needs_a_registry(void **state) {
    (void)state;
    kith_world_destroy(NULL);
    kith_registry_destroy(NULL);
    kith_factory_destroy(NULL);
    kith_spawner_destroy(NULL);
    kith_query_destroy(NULL);
    kith_pool_destroy(NULL);
    assert_null(kith_world_create(NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_spawned_entity_is_alive_and_empty),
        stage_test(a_stale_handle_never_reaches_the_next_occupant),
        stage_test(the_null_handle_is_dead),
        stage_test(another_worlds_handle_is_refused),
        stage_test(made_up_handles_are_not_alive),
        stage_test(a_slot_whose_generation_runs_out_is_retired),
        stage_test(the_last_error_stays_until_it_is_cleared),
        stage_test(waves_hold_memory_flat),
        stage_column_test(shrinking_gives_back_archetypes_and_capacity),
        stage_test(reserved_entities_need_no_more_memory),
        stage_test(a_world_may_have_its_own_allocator),
        stage_test(at_most_4095_worlds_are_alive),
        cmocka_unit_test(destroying_null_does_nothing_and_a_world_needs_a_registry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
