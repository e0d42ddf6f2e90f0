/* Data and tags: adding, finding, removing and how they are stored. */
#include "support/stage.h"

#include <stdio.h>

static void add_get_and_remove(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 9);
    assert_false(kith_has(world, entity, game->position));
    assert_ok(kith_add(world, entity, game->position, &(Position){1, 2}));
    assert_true(kith_has(world, entity, game->position));
    KITH_GET(world, entity, game->position, Position)->x = 5;
    assert_memory_equal(kith_try_get(world, entity, game->position), (&(Position){5, 2}),
                        sizeof(Position));

    assert_refused(game, kith_add(world, entity, game->score, &(Score){1}), KITH_ERROR_PRESENT);
    assert_blames(game, "Score");
    assert_ok(kith_remove(world, entity, game->position));
    assert_refused(game, kith_remove(world, entity, game->position), KITH_ERROR_ABSENT);
    assert_null(KITH_TRY_GET(world, entity, game->position, Position));
    assert_gives_null(game, kith_get(world, entity, game->position), KITH_ERROR_ABSENT);
    assert_blames(game, "Position");
    assert_int_equal(stage_points(game, entity), 9);
}

static void a_null_value_is_zero_even_in_a_used_row(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    assert_ok(kith_despawn(world, stage_scorer(game, -1)));
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_add(world, entity, game->score, NULL));
    assert_int_equal(stage_points(game, entity), 0);
}

static void ensure_adds_but_never_overwrites(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = kith_spawn(world);
    assert_int_equal(KITH_ENSURE(world, entity, game->score, Score, &(Score){3})->points, 3);
    assert_int_equal(KITH_ENSURE(world, entity, game->score, Score, &(Score){4})->points, 3);
    assert_int_equal(*KITH_ENSURE(world, entity, game->sound, Sound, NULL)->voice, NEW_VOICE);
    assert_ptr_equal(kith_ensure(world, entity, game->sound, NULL),
                     kith_get(world, entity, game->sound));
    assert_int_equal(game->voices, 1);
}

static void the_typed_macros_refuse_another_size(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    assert_gives_null(game, KITH_GET(world, entity, game->score, char), KITH_ERROR_ARGUMENT);
    assert_blames(game, "Score");
    assert_gives_null(game, KITH_TRY_GET(world, entity, game->score, char), KITH_ERROR_ARGUMENT);
    assert_gives_null(game, KITH_ENSURE(world, entity, game->position, char, NULL),
                      KITH_ERROR_ARGUMENT);
    assert_false(kith_has(world, entity, game->position));
}

static void a_tag_takes_no_storage(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_entity entities[1000];
    for (size_t i = 0; i < KITH_COUNT(entities); i++) {
        entities[i] = kith_spawn(world);
    }
    const kith_world_stats bare = kith_world_measure(world);
    for (size_t i = 0; i < KITH_COUNT(entities); i++) {
        assert_ok(kith_add(world, entities[i], game->enemy, NULL));
    }
    const kith_world_stats tagged = kith_world_measure(world);
    assert_true(tagged.bytes - tagged.spare_bytes < bare.bytes - bare.spare_bytes + 1000);
    assert_non_null(kith_get(world, entities[0], game->enemy));
    assert_non_null(kith_ensure(world, kith_spawn(world), game->enemy, NULL));
}

static void unknown_components_and_wrong_kinds_are_refused(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    const kith_component unknown[] = {{0}, {60000}, {UINT32_MAX}};
    for (size_t i = 0; i < KITH_COUNT(unknown); i++) {
        assert_false(kith_has(world, entity, unknown[i]));
        assert_null(kith_try_get(world, entity, unknown[i]));
        assert_gives_null(game, kith_get(world, entity, unknown[i]), KITH_ERROR_UNKNOWN);
        assert_gives_null(game, kith_ensure(world, entity, unknown[i], NULL), KITH_ERROR_UNKNOWN);
        assert_refused(game, kith_add(world, entity, unknown[i], NULL), KITH_ERROR_UNKNOWN);
        assert_refused(game, kith_remove(world, entity, unknown[i]), KITH_ERROR_UNKNOWN);
        assert_refused(game, kith_relate(world, entity, unknown[i], entity, NULL),
                       KITH_ERROR_UNKNOWN);
        assert_refused(game, kith_link(world, entity, unknown[i], game), KITH_ERROR_UNKNOWN);
    }
    assert_refused(game, kith_add(world, entity, game->likes, NULL), KITH_ERROR_ARGUMENT);
    assert_blames(game, "Likes");
    assert_refused(game, kith_add(world, entity, game->body, NULL), KITH_ERROR_ARGUMENT);
    assert_gives_null(game, kith_ensure(world, entity, game->owes, NULL), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_relate(world, entity, game->body, entity, NULL), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_unrelate(world, entity, game->score, entity), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_link(world, entity, game->likes, game), KITH_ERROR_ARGUMENT);
    assert_refused(game, kith_unlink(world, entity, game->enemy, game), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_components(world, entity, NULL, 0), 1);
}

static void the_list_has_all_four_kinds_once_each(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    assert_ok(kith_add(world, entity, game->enemy, NULL));
    assert_ok(kith_relate(world, entity, game->likes, entity, NULL));
    assert_ok(kith_link(world, entity, game->body, game));
    assert_ok(kith_relate(world, entity, game->likes, kith_spawn(world), NULL));
    kith_component listed[5] = {{0}};
    assert_int_equal(kith_components(world, entity, listed, 3), 4);
    assert_true(kith_component_is_null(listed[3]));
    assert_int_equal(kith_components(world, entity, listed, 5), 4);
    uint32_t seen = 0;
    for (size_t i = 0; i < 4; i++) {
        seen |= 1U << listed[i].index;
    }
    assert_int_equal(seen, 1U << game->score.index | 1U << game->enemy.index |
                               1U << game->likes.index | 1U << game->body.index);
}

static void bind_numbered(stage *game, kith_component *components, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "Part%u", (unsigned)i);
        components[i] = stage_bind(game, name, size, 1);
    }
}

/* The entity has the even parts from `first` up to `end`, each holding its own number. */
static void assert_parts(kith_world *world, kith_entity entity, const kith_component *parts,
                         uint32_t first, uint32_t end) {
    assert_int_equal(kith_components(world, entity, NULL, 0), (end - first) / 2);
    for (uint32_t i = 0; i < 260; i++) {
        const bool expected = i % 2 == 0 && i >= first && i < end;
        const void *part = kith_try_get(world, entity, parts[i]);
        assert_int_equal(kith_has(world, entity, parts[i]), expected);
        assert_int_equal(part != NULL, expected);
        if (part) {
            assert_memory_equal(part, &i, sizeof i);
        }
    }
}

static void lookup_is_the_same_from_1_to_129_components(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_component parts[260];
    bind_numbered(game, parts, KITH_COUNT(parts), sizeof(uint32_t));
    const kith_entity entity = kith_spawn(world);
    for (uint32_t i = 0; i < 258; i += 2) {
        assert_ok(kith_add(world, entity, parts[i], &i));
        assert_parts(world, entity, parts, 0, i + 2);
    }
    for (uint32_t i = 0; i < 258; i += 2) {
        assert_ok(kith_remove(world, entity, parts[i]));
        assert_parts(world, entity, parts, i + 2, 258);
    }
}

static void an_entity_has_at_most_1024_components(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_component tags[1025];
    bind_numbered(game, tags, KITH_COUNT(tags), 0);
    kith_spawner *spawner = kith_spawner_create(game->factory);
    for (size_t i = 0; i < 1023; i++) {
        assert_ok(kith_spawner_set(spawner, tags[i], NULL));
    }
    const kith_entity entity = kith_spawner_spawn(spawner);
    assert_ok(kith_add(world, entity, tags[1023], NULL));
    assert_refused(game, kith_add(world, entity, tags[1024], NULL), KITH_ERROR_LIMIT);
    assert_int_equal(kith_components(world, entity, NULL, 0), 1024);
}

static void the_order_of_adding_does_not_matter(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity first = stage_scorer(game, 1);
    const kith_entity second = kith_spawn(world);
    assert_ok(kith_add(world, first, game->position, NULL));
    assert_ok(kith_add(world, second, game->position, NULL));
    assert_ok(kith_add(world, second, game->score, NULL));
    assert_ptr_equal(KITH_GET(world, first, game->score, Score) + 1,
                     kith_get(world, second, game->score));
}

static void assert_sized_parts(kith_world *world, kith_entity entity, const kith_component *parts,
                               const size_t *sizes, size_t count) {
    for (size_t part = 0; part < count; part++) {
        const unsigned char *bytes = kith_get(world, entity, parts[part]);
        const size_t align = sizes[part] & (0 - sizes[part]);
        assert_int_equal((uintptr_t)bytes % (align > 64 ? 64 : align), 0);
        for (size_t i = 0; i < sizes[part]; i += 1 + i / 100) {
            assert_int_equal(bytes[i], (unsigned char)(entity.bits + part + i));
        }
    }
}

static void every_size_keeps_its_bytes_and_alignment_as_rows_move(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    static const size_t sizes[] = {1,  64, 2,  3,  4,  5,  7,  8,  9,   12,  15,  16,
                                   17, 24, 31, 32, 33, 48, 63, 65, 128, 129, 200, 65536};
    static unsigned char value[65536];
    kith_component parts[KITH_COUNT(sizes)];
    kith_entity entities[20];
    for (size_t i = 0; i < KITH_COUNT(entities); i++) {
        entities[i] = kith_spawn(world);
    }
    for (size_t part = 0; part < KITH_COUNT(sizes); part++) {
        const char name[] = {'P', (char)('a' + part), '\0'};
        const size_t align = sizes[part] & (0 - sizes[part]);
        parts[part] = stage_bind(game, name, sizes[part], align > 64 ? 64 : align);
        for (size_t i = 0; i < KITH_COUNT(entities); i++) {
            for (size_t byte = 0; byte < sizes[part]; byte++) {
                value[byte] = (unsigned char)(entities[i].bits + part + byte);
            }
            assert_ok(kith_add(world, entities[i], parts[part], value));
        }
    }
    for (size_t i = 0; i < KITH_COUNT(entities); i += 2) {
        assert_ok(i % 4 ? kith_despawn(world, entities[i])
                        : kith_add(world, entities[i], game->enemy, NULL));
    }
    assert_ok(kith_world_shrink(world));
    for (size_t i = 0; i < KITH_COUNT(entities); i++) {
        if (i % 4 != 2) {
            assert_sized_parts(world, entities[i], parts, sizes, KITH_COUNT(sizes));
        }
    }
}

static void alignment_holds_inside_a_loop_and_in_a_relation(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component wide = stage_bind(game, "Wide", 64, 64);
    const kith_component pulls = kith_bind(
        game->registry,
        &(kith_binding){.name = "Pulls", .size = 64, .align = 64, .kind = KITH_COMPONENT_RELATION});
    kith_rows rows = kith_query_begin(stage_query(game, NULL, 0));
    for (int i = 0; i < 50; i++) {
        const kith_entity entity = stage_scorer(game, i);
        assert_int_equal((uintptr_t)kith_ensure(world, entity, wide, NULL) % 64, 0);
        assert_ok(kith_relate(world, entity, pulls, entity, NULL));
        assert_int_equal((uintptr_t)kith_relation_data(world, entity, pulls, entity) % 64, 0);
    }
    kith_query_end(&rows);
}

static void a_value_may_point_into_the_column_that_grows(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity first = stage_scorer(game, 42);
    assert_ok(kith_relate(world, first, game->owes, first, &(Score){43}));
    for (int i = 0; i < 300; i++) {
        const kith_entity entity = kith_spawn(world);
        const void *value = kith_get(world, first, game->score);
        if (i % 2) {
            assert_ok(kith_add(world, entity, game->score, value));
        } else {
            assert_non_null(kith_ensure(world, entity, game->score, value));
        }
        assert_int_equal(stage_points(game, entity), 42);
        value = kith_relation_data(world, first, game->owes, first);
        assert_ok(kith_relate(world, first, game->owes, entity, value));
        assert_int_equal(((Score *)kith_relation_data(world, first, game->owes, entity))->points,
                         43);
    }
}

static void a_value_may_point_into_the_row_that_moves(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component best = stage_bind(game, "Best", sizeof(Score), KITH_ALIGNOF(Score));
    const kith_entity entity = stage_scorer(game, 1);
    stage_scorer(game, 2);
    assert_ok(kith_add(world, entity, best, kith_get(world, entity, game->score)));
    assert_int_equal(KITH_GET(world, entity, best, Score)->points, 1);
}

static void a_copied_value_may_point_into_the_column_that_grows(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity first = kith_spawn(world);
    *KITH_ENSURE(world, first, game->sound, Sound, NULL)->voice = 99;
    for (int i = 0; i < 300; i++) {
        const kith_entity entity = kith_spawn(world);
        assert_ok(kith_add(world, entity, game->sound, kith_get(world, first, game->sound)));
        assert_int_equal(*KITH_GET(world, entity, game->sound, Sound)->voice, 99);
    }
    assert_int_equal(game->voices, 301);
}

static void a_field_is_found_by_name(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = kith_spawn(world);
    assert_gives_null(game, kith_get_field(world, entity, game->position, "y").data,
                      KITH_ERROR_ABSENT);
    assert_ok(kith_add(world, entity, game->position, &(Position){1, 2}));
    double y = 0;
    assert_true(kith_value_number(kith_get_field(world, entity, game->position, "y"), &y));
    assert_true(y == 2);
    assert_gives_null(game, kith_get_field(world, entity, game->position, "depth").data,
                      KITH_ERROR_ABSENT);
    assert_blames(game, "depth");
    assert_null(kith_component_static_data_of(world, entity, game->position));
}

static void typed_writes_check_the_size_and_take_compound_literals(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = kith_spawn(world);
    assert_refused(game, KITH_ADD(world, entity, game->position, char, "x"), KITH_ERROR_ARGUMENT);
    assert_false(kith_has(world, entity, game->position));
    assert_ok(KITH_ADD(world, entity, game->position, Position, &(Position){3, 4}));
    assert_true(KITH_ENSURE(world, entity, game->position, Position, &(Position){5, 6})->y == 4);
    assert_ok(KITH_ADD(world, entity, game->score, Score, NULL));

    assert_refused(game, KITH_RELATE(world, entity, game->owes, entity, char, "x"),
                   KITH_ERROR_ARGUMENT);
    assert_ok(KITH_RELATE(world, entity, game->owes, entity, Score, &(Score){9}));
    assert_int_equal(KITH_RELATION_DATA(world, entity, game->owes, entity, Score)->points, 9);
    assert_gives_null(game, KITH_RELATION_DATA(world, entity, game->owes, entity, char),
                      KITH_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(add_get_and_remove),
        stage_test(a_null_value_is_zero_even_in_a_used_row),
        stage_test(ensure_adds_but_never_overwrites),
        stage_test(the_typed_macros_refuse_another_size),
        stage_column_test(a_tag_takes_no_storage),
        stage_test(unknown_components_and_wrong_kinds_are_refused),
        stage_test(the_list_has_all_four_kinds_once_each),
        stage_test(lookup_is_the_same_from_1_to_129_components),
        stage_test(an_entity_has_at_most_1024_components),
        stage_test(the_order_of_adding_does_not_matter),
        stage_test(every_size_keeps_its_bytes_and_alignment_as_rows_move),
        stage_test(alignment_holds_inside_a_loop_and_in_a_relation),
        stage_test(a_value_may_point_into_the_column_that_grows),
        stage_test(a_value_may_point_into_the_row_that_moves),
        stage_test(a_copied_value_may_point_into_the_column_that_grows),
        stage_test(a_field_is_found_by_name),
        stage_test(typed_writes_check_the_size_and_take_compound_literals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
