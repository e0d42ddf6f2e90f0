/* Each allocation of each kind of spawn failing in turn. */
#include "factory/game.h"

static void note_hook(kith_world *world, kith_entity entity,
                      const kith_entity_static_data *definition, void *context) {
    (void)world;
    (void)entity;
    stage_note(context, definition->name);
}

static void arrange(stage *game) {
    load_game(game);
    game->cast[0] = stage_spawn(game, "goblin");
    game->query = stage_query(game, NULL, 0);
    game->spawner = kith_spawner_create_from(game->factory, stage_id(game, "tank"));
    assert_ok(kith_spawner_set(game->spawner, game->score, &(Score){1}));
    assert_ok(kith_world_shrink(game->world));
    kith_factory_set_hook(game->factory, note_hook, game);
}

static kith_status spawn_one(stage *game) {
    return stage_status(game, kith_factory_spawn(game->factory, stage_id(game, "chief")).bits);
}

static kith_status spawn_many(stage *game) {
    return kith_factory_spawn_many(game->factory, stage_id(game, "rock"), 100, NULL);
}

static kith_status spawn_trees(stage *game) {
    return kith_factory_spawn_many(game->factory, stage_id(game, "tank"), 2, NULL);
}

static kith_status spawn_with_overrides(stage *game) {
    const kith_array route = {game->cast, 1, 1};
    const Health *model = health_of(game, game->cast[0]);
    const kith_override overrides[] = {
        KITH_OVERRIDE_FIELD(stage_component(game, "Aim"), Aim, route, &route),
        KITH_OVERRIDE(stage_component(game, "Health"), model)};
    return kith_factory_spawn_many_with(game->factory, stage_id(game, "tank"), 2, overrides, 2,
                                        NULL);
}

static kith_status spawn_from_recipe(stage *game) {
    return stage_status(game, kith_spawner_spawn(game->spawner).bits);
}

static kith_status add_from(stage *game) {
    return kith_add_from(game->world, game->cast[0], stage_component(game, "Aim"),
                         stage_id(game, "frost"));
}

static kith_status (*const changes[])(stage *) = {
    spawn_one, spawn_many, spawn_trees, spawn_with_overrides, spawn_from_recipe, add_from};

static void every_spawn_survives(void **state) {
    (void)state;
    for (size_t i = 0; i < KITH_COUNT(changes); i++) {
        stage_starve(arrange, changes[i]);
    }
}

static void every_spawn_inside_a_loop_survives(void **state) {
    (void)state;
    for (size_t i = 0; i < KITH_COUNT(changes); i++) {
        stage_starve_in_loop(arrange, changes[i]);
    }
}

static void queue_tank(const kith_rows *rows, kith_queue *queue, void *context) {
    (void)rows;
    stage *game = context;
    const kith_override overrides[] = {
        KITH_OVERRIDE_FIELD(stage_component(game, "Health"), Health, armor, &(int32_t){1})};
    kith_queue_spawn(queue, game->factory, stage_id(game, "tank"), overrides, 1);
}

static kith_status spawn_in_parallel(stage *game) {
    const kith_status status = kith_query_parallel(game->query, queue_tank, game, NULL);
    /* The call that could not queue may have reported it too. */
    game->errors = game->errors > 0;
    return status;
}

static void a_queued_spawn_survives(void **state) {
    (void)state;
    stage_starve(arrange, spawn_in_parallel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spawn_survives),
        cmocka_unit_test(every_spawn_inside_a_loop_survives),
        cmocka_unit_test(a_queued_spawn_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
