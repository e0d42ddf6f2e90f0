/* Parents and children, made by hand. */
#include "support/stage.h"

static kith_entity spawn_child(stage *game, kith_entity parent, const char *name) {
    const kith_entity child = kith_spawn(game->world);
    assert_ok(kith_reparent(game->world, child, parent));
    assert_ok(kith_set_child_name(game->world, child, name));
    return child;
}

static void children_keep_their_order(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity root = kith_spawn(world);
    const kith_entity first = spawn_child(game, root, "first");
    const kith_entity second = spawn_child(game, root, NULL);
    const kith_entity third = spawn_child(game, root, NULL);
    assert_no_entity(kith_parent(world, root));
    assert_entity(kith_parent(world, second), root);
    assert_entity(kith_first_child(world, root), first);
    assert_entity(kith_next_sibling(world, first), second);
    assert_no_entity(kith_next_sibling(world, third));

    assert_ok(kith_reparent(world, first, root));
    kith_entity listed[3] = {{0}};
    assert_int_equal(kith_children(world, root, listed, 2), 3);
    assert_memory_equal(listed, ((kith_entity[]){second, third, {0}}), sizeof listed);
    assert_ok(kith_despawn(world, third));
    assert_entity(kith_next_sibling(world, second), first);

    assert_ok(kith_reparent(world, first, NO_ENTITY));
    assert_ok(kith_despawn(world, root));
    assert_false(kith_alive(world, second));
    assert_string_equal(kith_child_name(world, first), "first");
}

static void paths_lead_down_and_up(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity tank = kith_spawn(world);
    spawn_child(game, tank, NULL);
    const kith_entity turret = spawn_child(game, tank, "turret");
    const kith_entity gun = spawn_child(game, turret, "gun");
    const kith_entity spare = spawn_child(game, turret, "gun");
    assert_entity(kith_child(world, tank, "turret/gun"), gun);
    assert_entity(kith_child(world, spare, "../gun"), gun);
    assert_entity(kith_child(world, gun, "../.."), tank);
    assert_entity(kith_child(world, gun, "."), gun);
    const char *nowhere[] = {"gun", "tur",       "turrets",     "Turret",
                             "..",  "../turret", "turret/x/..", NULL};
    for (size_t i = 0; i < KITH_COUNT(nowhere); i++) {
        assert_no_entity(kith_child(world, tank, nowhere[i]));
    }
    assert_ok(kith_set_child_name(world, gun, NULL));
    assert_null(kith_child_name(world, gun));
    assert_entity(kith_child(world, turret, "gun"), spare);
}

static void a_name_is_copied_and_must_be_valid(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    char name[] = "\xc3\xa9p\xc3\xa9";
    const kith_entity entity = spawn_child(game, NO_ENTITY, name);
    name[0] = 'x';
    const char *invalid[] = {"", "a b", "a/b", "$a", ".", "..", "a\n", "\xff"};
    for (size_t i = 0; i < KITH_COUNT(invalid); i++) {
        assert_refused(game, kith_set_child_name(world, entity, invalid[i]), KITH_ERROR_ARGUMENT);
    }
    assert_string_equal(kith_child_name(world, entity), "\xc3\xa9p\xc3\xa9");
}

static void cycles_are_refused(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity root = kith_spawn(world);
    const kith_entity leaf = spawn_child(game, spawn_child(game, root, NULL), NULL);
    const uint64_t before = stage_fingerprint(game);
    assert_refused(game, kith_reparent(world, leaf, leaf), KITH_ERROR_CYCLE);
    assert_refused(game, kith_reparent(world, root, leaf), KITH_ERROR_CYCLE);
    assert_int_equal(stage_fingerprint(game), before);
}

#define DEPTH 100000

static void count_down(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    stage *game = context;
    assert_int_equal(stage_points(game, message->entity), game->cast[0].bits++);
}

static void a_tree_100000_deep_is_walked_and_despawned_without_recursion(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity root = stage_scorer(game, 0);
    kith_entity leaf = root;
    for (int depth = 1; depth < DEPTH; depth++) {
        const kith_entity child = stage_scorer(game, depth);
        assert_ok(kith_reparent(world, child, leaf));
        leaf = child;
    }
    assert_refused(game, kith_reparent(world, root, leaf), KITH_ERROR_CYCLE);

    int64_t depth = 0;
    kith_query *query = kith_query_create(world, &(kith_query_options){.parents_first = true});
    for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            assert_int_equal(stage_points(game, rows.entities[i]), depth++);
        }
    }
    assert_int_equal(depth, DEPTH);

    stage_listen(game, KITH_TOPIC_DESPAWNING, count_down);
    tally_fail(&game->memory, 1, true);
    assert_ok(kith_despawn(world, root));
    assert_int_equal(game->cast[0].bits, DEPTH);
    assert_int_equal(kith_world_measure(world).entities, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(children_keep_their_order),
        stage_test(paths_lead_down_and_up),
        stage_test(a_name_is_copied_and_must_be_valid),
        stage_test(cycles_are_refused),
        stage_test(a_tree_100000_deep_is_walked_and_despawned_without_recursion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
