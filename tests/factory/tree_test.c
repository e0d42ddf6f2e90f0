/* Spawning trees, with their relations and paths. */
#include "factory/game.h"
#include "world/world.h"

typedef struct Guards {
    float radius;
    kith_entity post;
} Guards;

static void assert_whole_tank(stage *game, kith_entity tank) {
    kith_world *world = game->world;
    const kith_component aim = stage_component(game, "Aim");
    const kith_entity turret = kith_first_child(world, tank);
    const kith_entity crew = kith_next_sibling(world, turret);
    const kith_entity gun = kith_child(world, tank, "turret/gun");
    assert_no_entity(kith_parent(world, tank));
    assert_int_equal(kith_children(world, tank, NULL, 0), 2);
    assert_entity(kith_parent(world, gun), turret);
    assert_string_equal(kith_child_name(world, crew), "crew");
    assert_null(kith_child_name(world, tank));
    assert_string_equal(kith_static_data_of(world, gun)->name, "tank/turret/gun");
    assert_entity(kith_uid_find(world, kith_uid_of(world, crew)), crew);

    const Aim *aimed = KITH_GET(world, tank, aim, Aim);
    assert_entity(aimed->at, gun);
    assert_int_equal(aimed->route.count, 3);
    assert_memory_equal(aimed->route.items, ((kith_entity[]){crew, tank, turret}), 3 * sizeof tank);
    assert_entity(KITH_GET(world, gun, aim, Aim)->at, crew);
    const Guards *guards = kith_relation_data(world, tank, stage_component(game, "Guards"), crew);
    assert_true(guards->radius == 2);
    assert_entity(guards->post, turret);
    assert_true(kith_related(world, gun, game->hears, tank));
    assert_int_equal(kith_sources(world, game->hears, turret, NULL, 0), 1);
}

static void each_tree_points_into_itself_inside_a_loop_too(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_game(game);
    kith_entity tanks[41] = {stage_spawn(game, "tank")};
    assert_ok(kith_factory_spawn_many(game->factory, stage_id(game, "tank"), 20, tanks + 1));
    kith_rows rows = kith_query_begin(stage_query(game, NULL, 0));
    assert_ok(kith_factory_spawn_many(game->factory, stage_id(game, "tank"), 20, tanks + 21));
    assert_whole_tank(game, tanks[40]);
    kith_query_end(&rows);
    assert_int_equal(game->voices, 41 * 4);
    for (size_t i = 0; i < KITH_COUNT(tanks); i++) {
        assert_whole_tank(game, tanks[i]);
        assert_ok(kith_despawn(world, tanks[i]));
    }
    assert_int_equal(kith_world_measure(world).entities, 0);
    assert_int_equal(game->voices, 0);
}

static void check_and_note(kith_world *world, kith_entity entity,
                           const kith_entity_static_data *definition, void *context) {
    (void)world;
    if (!definition->child_name) {
        assert_whole_tank(context, entity);
    }
    stage_note(context, definition->child_name ? definition->child_name : "tank");
}

static void note_added(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    (void)message;
    stage *game = context;
    stage_note(game, "added");
}

static void a_tree_is_whole_before_its_first_hook_and_parents_come_first(void **state) {
    stage *game = *state;
    load_game(game);
    kith_factory_set_hook(game->factory, check_and_note, game);
    stage_listen(game, KITH_TOPIC_ADDED, note_added);
    assert_ok(kith_factory_spawn_many(game->factory, stage_id(game, "tank"), 2, NULL));
    assert_log(game, "tank turret gun crew tank turret gun crew");
}

static void a_tree_spawns_whole_or_not_at_all(void **state) {
    stage *game = *state;
    load_game(game);
    stage_spawn(game, "tank");
    kith_factory_set_hook(game->factory, check_and_note, game);
    const uint64_t before = stage_fingerprint(game);
    for (game->voice_limit = 4; game->voice_limit < 16; game->voice_limit++) {
        assert_refused(game,
                       kith_factory_spawn_many(game->factory, stage_id(game, "tank"), 3, NULL),
                       KITH_ERROR_HOOK);
        assert_int_equal(stage_fingerprint(game), before);
    }
    assert_ok(kith_factory_spawn_many(game->factory, stage_id(game, "tank"), 3, NULL));
}

static void siblings_of_one_shape_keep_their_own_values(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    load_definitions(game, "- id: squad\n"
                           "  components: {Health: {max: 1}}\n"
                           "  children: {a: {components: {Health: {max: 2}}}, b: {components: "
                           "{Health: {max: 3}}}, c: {}}\n");
    kith_entity squads[30];
    assert_ok(kith_factory_spawn_many(game->factory, stage_id(game, "squad"), 30, squads));
    for (size_t i = 0; i < KITH_COUNT(squads); i++) {
        assert_int_equal(health_of(game, squads[i])->max, 1);
        assert_int_equal(health_of(game, kith_child(world, squads[i], "a"))->max, 2);
        assert_int_equal(health_of(game, kith_child(world, squads[i], "b"))->max, 3);
        assert_true(kith_alive(world, kith_child(world, squads[i], "c")));
    }
}

static void paths_inside_structs_and_owned_lists_of_them_are_resolved(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    typedef struct Stop {
        int32_t wait;
        kith_entity at;
    } Stop;
    typedef struct Patrol {
        Stop home;
        kith_array stops;
    } Patrol;
    stage_load(
        game,
        "- {struct: Stop, fields: {wait: i32, at: entity}}\n"
        "- {component: Patrol, fields: {home: Stop, stops: {type: list<Stop>, owned: true}}}\n",
        "- id: guard\n"
        "  components: {Patrol: {home: {at: .}, stops: [{wait: 2}, {wait: 3, at: dog}]}}\n"
        "  children: {dog: {}}\n");
    const kith_entity guard = stage_spawn(game, "guard");
    const Patrol *patrol = KITH_GET(world, guard, stage_component(game, "Patrol"), Patrol);
    const Stop *stops = KITH_ARRAY_ITEMS(patrol->stops, Stop);
    assert_entity(patrol->home.at, guard);
    assert_no_entity(stops[0].at);
    assert_int_equal(stops[1].wait, 3);
    assert_entity(stops[1].at, kith_child(world, guard, "dog"));
    kith_entity home = NO_ENTITY;
    assert_true(kith_value_entity(
        kith_value_field(kith_get_field(world, guard, stage_component(game, "Patrol"), "home"),
                         "at"),
        &home));
    assert_entity(home, guard);
}

static void reserved_spawns_leave_the_columns_where_they_are(void **state) {
    stage *game = *state;
    load_game(game);
    const kith_entity first = stage_spawn(game, "goblin");
    assert_ok(kith_factory_reserve(game->factory, stage_id(game, "goblin"), 500));
    const Health *before = health_of(game, first);
    const size_t calls = game->memory.calls;
    for (int i = 0; i < 500; i++) {
        assert_true(kith_alive(game->world, stage_spawn(game, "goblin")));
    }
    assert_int_equal(game->memory.calls, calls);
    assert_ptr_equal(health_of(game, first), before);
    assert_refused(game, kith_factory_reserve(game->factory, stage_id(game, "monster"), 1),
                   KITH_ERROR_ABSTRACT);
    assert_refused(game, kith_factory_reserve(game->factory, stage_id(game, "tank"), SIZE_MAX),
                   KITH_ERROR_LIMIT);
}

static void a_sweep_leaves_reserved_room_in_an_empty_archetype(void **state) {
    stage *game = *state;
    load_game(game);
    assert_ok(kith_factory_reserve(game->factory, stage_id(game, "goblin"), 500));
    kith_query *all = kith_query_create(game->world, &(kith_query_options){0});
    game->world->storage.sweep_at = 0;
    KITH_LOOP(rows, all) {}
    assert_true(game->world->storage.sweep_at > 0);
    const size_t calls = game->memory.calls;
    for (int i = 0; i < 500; i++) {
        assert_true(kith_alive(game->world, stage_spawn(game, "goblin")));
    }
    assert_int_equal(game->memory.calls, calls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(reserved_spawns_leave_the_columns_where_they_are),
        stage_test(a_sweep_leaves_reserved_room_in_an_empty_archetype),
        stage_test(each_tree_points_into_itself_inside_a_loop_too),
        stage_test(a_tree_is_whole_before_its_first_hook_and_parents_come_first),
        stage_test(a_tree_spawns_whole_or_not_at_all),
        stage_test(siblings_of_one_shape_keep_their_own_values),
        stage_test(paths_inside_structs_and_owned_lists_of_them_are_resolved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
