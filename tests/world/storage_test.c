/* What pages, sparse sets and the indexes promise beyond the other tests' rules. */
#include "support/stage.h"
#include "world/validate.h"

#include <stdio.h>

static kith_component bind_sparse(stage *game, const char *name, size_t size) {
    return kith_bind(game->registry,
                     &(kith_binding){.name = name, .size = size, .storage = KITH_STORAGE_SPARSE});
}

static void growth_moves_nothing(void **state) {
    stage *game = *state;
    const kith_entity first = stage_scorer(game, 5);
    const Score *score = kith_get(game->world, first, game->score);
    for (int i = 0; i < 40000; i++) {
        stage_scorer(game, i);
    }
    assert_ptr_equal(kith_get(game->world, first, game->score), score);
    assert_int_equal(score->points, 5);
}

static void one_archetype_reuses_the_pages_of_another(void **state) {
    stage *game = *state;
    kith_query *all = kith_query_create(game->world, NULL);
    for (int i = 0; i < 20000; i++) {
        stage_scorer(game, i);
    }
    assert_ok(kith_query_despawn(all));
    const kith_world_stats before = kith_world_measure(game->world);
    for (int i = 0; i < 20000; i++) {
        assert_ok(kith_add(game->world, kith_spawn(game->world), game->position, NULL));
    }
    assert_true(kith_world_measure(game->world).bytes < before.bytes + 20000 * 16 / 8);
}

static void every_column_of_a_plain_loop_is_aligned_to_64_bytes(void **state) {
    stage *game = *state;
    const kith_component wide = stage_bind(game, "Wide", 300, 4);
    const kith_component odd = stage_bind(game, "Odd", 3, 1);
    for (int i = 0; i < 500; i++) {
        const kith_entity entity = stage_scorer(game, i);
        assert_ok(kith_add(game->world, entity, wide, NULL));
        assert_ok(kith_add(game->world, entity, odd, NULL));
    }
    size_t seen = 0;
    KITH_LOOP(rows, STAGE_QUERY(game, {.component = game->score}, {.component = wide},
                                {.component = odd})) {
        for (size_t term = 0; term < 3; term++) {
            assert_int_equal((uintptr_t)rows.columns[term] % 64, 0);
        }
        seen += rows.count;
    }
    assert_int_equal(seen, 500);
}

static void a_sparse_component_moves_no_row_and_makes_no_archetype(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component burning = bind_sparse(game, "Burning", sizeof(Score));
    assert_int_equal(kith_component_describe(game->registry, burning)->storage,
                     KITH_STORAGE_SPARSE);
    const kith_entity entity = stage_scorer(game, 1);
    stage_scorer(game, 2);
    const void *score = kith_get(world, entity, game->score);
    const size_t archetypes = kith_world_measure(world).archetypes;
    assert_ok(KITH_ADD(world, entity, burning, Score, &(Score){9}));
    assert_int_equal(KITH_GET(world, entity, burning, Score)->points, 9);
    assert_int_equal(
        stage_total(game, STAGE_QUERY(game, {.component = game->score}, {.component = burning})),
        1);
    assert_ok(kith_remove(world, entity, burning));
    assert_ptr_equal(kith_get(world, entity, game->score), score);
    assert_int_equal(kith_world_measure(world).archetypes, archetypes);
}

static void only_data_and_tags_are_sparse(void **state) {
    stage *game = *state;
    const kith_binding relation = {
        .name = "Fears", .kind = KITH_COMPONENT_RELATION, .storage = KITH_STORAGE_SPARSE};
    assert_true(kith_component_is_null(kith_bind(game->registry, &relation)));
    assert_contains(kith_registry_error(game->registry).message, "storage");
}

static void sparse_components_count_towards_the_limit(void **state) {
    stage *game = *state;
    const kith_entity entity = stage_scorer(game, 1);
    const kith_entity other = kith_spawn(game->world);
    for (int i = 1; i <= KITH_MAX_COMPONENTS; i++) {
        char name[16];
        snprintf(name, sizeof name, "Tag%d", i);
        const kith_component tag = bind_sparse(game, name, 0);
        assert_ok(kith_add(game->world, other, tag, NULL));
        assert_int_equal(kith_add(game->world, entity, tag, NULL),
                         i < KITH_MAX_COMPONENTS ? KITH_OK : KITH_ERROR_LIMIT);
    }
    assert_reported(game, KITH_ERROR_LIMIT);
    assert_refused(game, kith_add(game->world, other, game->score, NULL), KITH_ERROR_LIMIT);
    assert_int_equal(kith_components(game->world, entity, NULL, 0), KITH_MAX_COMPONENTS);
}

static void a_get_that_has_become_inline_keeps_every_check(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    const kith_entity stale = stage_scorer(game, 2);
    assert_ok(kith_despawn(world, stale));
    const kith_entity second = stage_scorer(game, 3);
    for (int i = 0; i < 100; i++) {
        assert_int_equal(stage_points(game, entity), 1);
    }
    assert_ptr_equal(kith_lookup_find(world, second, game->score, sizeof(Score)),
                     kith_get(world, second, game->score));
    assert_gives_null(game, kith_get(world, stale, game->score), KITH_ERROR_DEAD);
    assert_gives_null(game, KITH_GET(world, entity, game->score, char), KITH_ERROR_ARGUMENT);
    assert_gives_null(game,
                      kith_get(world, (kith_entity){entity.bits ^ UINT64_C(1) << 63}, game->score),
                      KITH_ERROR_FOREIGN);
    KITH_LOOP(rows, kith_query_create(world, NULL)) {
        assert_ok(kith_remove(world, entity, game->score));
        assert_null(kith_try_get(world, entity, game->score));
        break;
    }
    assert_int_equal(stage_points(game, second), 3);
}

static void empty_archetypes_do_not_pile_up(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_component tags[16];
    for (size_t i = 0; i < KITH_COUNT(tags); i++) {
        char name[16];
        snprintf(name, sizeof name, "Tag%zu", i);
        tags[i] = stage_bind(game, name, 0, 1);
    }
    kith_query *query = STAGE_QUERY(game, {.component = game->score});
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, game->position, NULL));
    assert_ok(kith_despawn(world, kith_spawner_spawn(spawner)));
    const kith_entity entity = stage_scorer(game, 7);
    /* A Gray code, so that every step leads to a new set. */
    for (uint32_t step = 1; step < 40000; step++) {
        const kith_component tag = tags[kith_highest_bit(step & (0 - step))];
        assert_ok(kith_has(world, entity, tag) ? kith_remove(world, entity, tag)
                                               : kith_add(world, entity, tag, NULL));
    }
    assert_true(kith_world_measure(world).archetypes < 20000);
    assert_int_equal(stage_total(game, query), 7);
    assert_true(kith_has(world, kith_spawner_spawn(spawner), game->position));
}

static void a_loop_may_be_left_with_break(void **state) {
    stage *game = *state;
    stage_scorer(game, 1);
    assert_ok(kith_add(game->world, stage_scorer(game, 1), game->position, NULL));
    kith_query *query = STAGE_QUERY(game, {.component = game->score});
    size_t runs = 0;
    KITH_LOOP(outer, query) {
        KITH_LOOP(inner, query) {
            runs++;
            break;
        }
        if (outer.count) {
            continue;
        }
    }
    assert_int_equal(runs, 2);
    assert_null(kith_world_open_loop(game->world));
}

static void a_refusal_describes_the_open_loop(void **state) {
    stage *game = *state;
    const char *described = "(Score, not Enemy)";
    kith_query *query = STAGE_QUERY(game, {.component = game->score},
                                    {.component = game->enemy, .match = KITH_MATCH_NONE});
    STAGE_QUERY(game, {.component = game->position});
    kith_rows rows = kith_query_begin(query);
    assert_contains(kith_world_open_loop(game->world), described);
    assert_refused(game, kith_world_shrink(game->world), KITH_ERROR_BUSY);
    assert_blames(game, described);
    kith_query_destroy(query);
    assert_reported(game, KITH_ERROR_BUSY);
    assert_blames(game, described);
    assert_true(kith_component_is_null(kith_bind(game->registry, &(kith_binding){.name = "Late"})));
    assert_contains(kith_registry_error(game->registry).message, described);
    kith_query_end(&rows);
    assert_null(kith_world_open_loop(game->world));
}

static void a_world_measures_its_queries(void **state) {
    stage *game = *state;
    for (int i = 0; i < 1000; i++) {
        stage_scorer(game, 1);
    }
    const size_t before = kith_world_measure(game->world).bytes;
    kith_query *query =
        kith_query_create(game->world, &(kith_query_options){.parents_first = true});
    assert_int_equal(kith_query_count(query), 1000);
    assert_true(kith_world_measure(game->world).bytes > before + 1000 * sizeof(kith_entity));
}

static void a_failed_add_uses_up_no_uid(void **state) {
    stage *game = *state;
    const kith_entity entity = kith_spawn(game->world);
    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, kith_entity_identifier(), NULL));
    assert_ok(kith_spawner_set(spawner, game->sound, NULL));
    game->voice_limit = 2;
    assert_refused(game, kith_spawner_spawn_many(spawner, 3, NULL), KITH_ERROR_HOOK);
    assert_ok(kith_add(game->world, entity, kith_entity_identifier(), NULL));
    stage other;
    stage_open(&other);
    const kith_entity twin = kith_spawn(other.world);
    assert_ok(kith_add(other.world, twin, kith_entity_identifier(), NULL));
    assert_true(kith_uid_equal(kith_uid_of(game->world, entity), kith_uid_of(other.world, twin)));
    stage_close(&other);
}

static kith_entity first_named(const kith_world *world, kith_entity parent, const char *name) {
    kith_entity child = kith_first_child(world, parent);
    while (child.bits &&
           !(kith_child_name(world, child) && !strcmp(kith_child_name(world, child), name))) {
        child = kith_next_sibling(world, child);
    }
    return child;
}

static void a_wide_parent_finds_the_first_child_of_a_name(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    uint64_t seed = 1;
    kith_entity cast[120] = {{0}};
    for (int step = 0; step < 6000; step++) {
        char name[16];
        snprintf(name, sizeof name, "n%zu", random_below(&seed, 60));
        const size_t who = random_below(&seed, KITH_COUNT(cast));
        const kith_entity parent = cast[who < 2 ? 0 : random_below(&seed, 2)];
        const size_t act = random_below(&seed, 16);
        if (!kith_alive(world, cast[who])) {
            cast[who] = kith_spawn(world);
        } else if (act == 0) {
            assert_ok(kith_despawn(world, who < 2 && step % 4 ? NO_ENTITY : cast[who]));
        } else if (act < 8) {
            assert_ok(kith_set_child_name(world, cast[who], act == 1 ? NULL : name));
        } else if (who && kith_alive(world, parent)) {
            assert_ok(kith_reparent(world, cast[who], parent));
        }
        assert_entity(kith_child(world, parent, name), first_named(world, parent, name));
        assert_valid_world(world);
    }
}

/* More news than the ring holds, and both ways of listing, must give one order. */
static void a_query_by_relation_keeps_up_with_few_among_many(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_query *query = STAGE_QUERY(game, {.component = game->score}, {.component = game->likes});
    kith_query *all = STAGE_QUERY(game, {.component = game->score});
    uint64_t seed = 2;
    static kith_entity cast[600];
    for (int round = 0; round < 60; round++) {
        for (size_t steps = round % 10 ? 20 : 2000; steps--;) {
            kith_entity *who = &cast[random_below(&seed, KITH_COUNT(cast))];
            if (random_below(&seed, round < 40 ? 30 : 2) || !kith_alive(world, *who)) {
                assert_ok(kith_alive(world, *who) ? kith_despawn(world, *who) : KITH_OK);
                *who = stage_scorer(game, 1);
            } else {
                assert_ok(kith_has(world, *who, game->likes)
                              ? kith_remove(world, *who, game->likes)
                              : kith_relate(world, *who, game->likes, *who, NULL));
            }
        }
        kith_entity expected[KITH_COUNT(cast)];
        size_t count = 0;
        KITH_LOOP(rows, all) {
            for (size_t i = 0; i < rows.count; i++) {
                expected[count] = rows.entities[i];
                count += kith_has(world, rows.entities[i], game->likes);
            }
        }
        size_t seen = 0;
        KITH_LOOP(rows, query) {
            assert_true(seen + rows.count <= count);
            assert_memory_equal(rows.entities, expected + seen, rows.count * sizeof *expected);
            seen += rows.count;
        }
        assert_int_equal(seen, count);
    }
}

static void the_validator_finds_a_broken_rule(void **state) {
    stage *game = *state;
    stage_scorer(game, 1);
    game->world->storage.alive++;
    assert_contains(kith_world_validate(game->world), "storage->alive");
    game->world->storage.alive--;
}

static void the_statistics_name_the_component_whose_moves_cost_most(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component burning = bind_sparse(game, "Burning", sizeof(Position));
    const kith_entity entity = stage_scorer(game, 1);
    kith_query *query = STAGE_QUERY(game, {.component = game->score});
    for (int i = 0; i < 5; i++) {
        assert_ok(kith_add(world, kith_spawn(world), burning, NULL));
        assert_ok(kith_add(world, entity, game->enemy, NULL));
        KITH_LOOP(rows, query) {
            assert_ok(kith_remove(world, entity, game->enemy));
        }
    }
    kith_component_stats stats[3];
    assert_int_equal(kith_world_measure_components(world, NULL, 0), 3);
    assert_int_equal(kith_world_measure_components(world, stats, 1), 3);
    assert_int_equal(stats[0].component.index, game->enemy.index);
    assert_int_equal(stats[0].entities, 0);
    assert_int_equal(stats[0].moves, 10);
    assert_int_equal(stats[0].moved_bytes, 10 * (sizeof(kith_entity) + sizeof(Score)));
    assert_int_equal(kith_world_measure_components(world, stats, 3), 3);
    assert_int_equal(stats[1].component.index, game->score.index);
    assert_int_equal(stats[2].component.index, burning.index);
    assert_int_equal(stats[2].bytes, 5 * sizeof(Position));
    assert_int_equal(stats[2].moves, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(growth_moves_nothing),
        stage_column_test(one_archetype_reuses_the_pages_of_another),
        stage_column_test(every_column_of_a_plain_loop_is_aligned_to_64_bytes),
        stage_test(a_sparse_component_moves_no_row_and_makes_no_archetype),
        stage_test(only_data_and_tags_are_sparse),
        stage_test(sparse_components_count_towards_the_limit),
        stage_column_test(a_get_that_has_become_inline_keeps_every_check),
        stage_test(empty_archetypes_do_not_pile_up),
        stage_column_test(a_loop_may_be_left_with_break),
        stage_test(a_refusal_describes_the_open_loop),
        stage_test(a_world_measures_its_queries),
        stage_column_test(the_statistics_name_the_component_whose_moves_cost_most),
        stage_test(a_failed_add_uses_up_no_uid),
        stage_test(a_wide_parent_finds_the_first_child_of_a_name),
        stage_test(a_query_by_relation_keeps_up_with_few_among_many),
        stage_test(the_validator_finds_a_broken_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
