/* Spawning from parallel bodies, and from worlds on several threads that share a registry. */
#include "base/os/thread.h"
#include "factory/game.h"

#include <stdio.h>

static void fire(const kith_rows *rows, kith_queue *queue, void *context) {
    const stage *game = context;
    const kith_component health = kith_component_find(game->registry, "Health");
    for (size_t i = 0; i < rows->count; i++) {
        const int32_t armor = (int32_t)KITH_COLUMN(rows, 0, Score)[i].points;
        const kith_override overrides[] = {KITH_OVERRIDE_FIELD(health, Health, armor, &armor)};
        kith_queue_spawn(queue, game->factory, kith_static_id_find(game->registry, "rock"),
                         overrides, 1);
    }
}

static void queued_spawns_keep_their_overrides_and_the_order_of_rows(void **state) {
    stage *game = *state;
    load_game(game);
    for (int i = 0; i < 1000; i++) {
        stage_scorer(game, i);
    }
    kith_pool *pool = kith_pool_create(&(kith_pool_options){.workers = 4});
    assert_ok(kith_query_parallel(STAGE_QUERY(game, {.component = game->score}), fire, game,
                                  &(kith_parallel_options){kith_pool_jobs(pool), 16}));
    kith_pool_destroy(pool);
    int32_t count = 0;
    kith_query *rocks = STAGE_QUERY(game, {.component = stage_component(game, "Health")});
    for (kith_rows rows = kith_query_begin(rocks); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            assert_int_equal(KITH_COLUMN(&rows, 0, Health)[i].armor, count++);
        }
    }
    assert_int_equal(count, 1000);
}

typedef struct player {
    kith_thread thread;
    kith_registry *registry;
    const char *interned[100];
    int64_t total;
} player;

static void play(void *argument) {
    player *self = argument;
    const kith_static_id squad = kith_static_id_find(self->registry, "squad");
    const kith_component health = kith_component_find(self->registry, "Health");
    for (unsigned round = 0; round < KITH_COUNT(self->interned); round++) {
        char name[32];
        (void)snprintf(name, sizeof name, "name%u", round);
        kith_world *world = kith_world_create(self->registry, NULL);
        const kith_entity root = kith_factory_spawn(kith_factory_create(world), squad);
        kith_set_child_name(world, kith_first_child(world, root), name);
        self->total += KITH_GET(world, kith_child(world, root, name), health, Health)->max;
        self->total += KITH_ENSURE(world, root, health, Health, NULL)->max;
        self->interned[round] = kith_intern_string(self->registry, name);
        kith_world_destroy(world);
    }
}

static void worlds_on_several_threads_share_a_registry(void **state) {
    (void)state;
    stage game = {.registry = kith_registry_create(NULL)};
    load_definitions(&game, "- id: squad\n"
                            "  components: {Aim: {at: scout, route: [.]}, EntityIdentifier: {}}\n"
                            "  relations: {Guards: {scout: {}}}\n"
                            "  children: {scout: {components: {Health: {max: 3}}}}\n");
    player players[4];
    for (size_t i = 0; i < KITH_COUNT(players); i++) {
        players[i] = (player){.registry = game.registry};
        assert_true(kith_thread_start(&players[i].thread, play, &players[i]));
    }
    for (size_t i = 0; i < KITH_COUNT(players); i++) {
        kith_thread_join(&players[i].thread);
        assert_int_equal(players[i].total, 1300);
        assert_memory_equal(players[i].interned, players[0].interned, sizeof players[0].interned);
    }
    kith_registry_destroy(game.registry);
}

static void split(const kith_rows *rows, kith_queue *queue, void *context) {
    const stage *game = context;
    const kith_component aim = kith_component_find(game->registry, "Aim");
    const kith_override same = {.component = aim,
                                .value = rows->columns[0],
                                .size = kith_component_describe(game->registry, aim)->size};
    kith_queue_despawn(queue, rows->entities[0]);
    kith_queue_spawn(queue, game->factory, kith_static_id_find(game->registry, "frost"), &same, 1);
}

static void a_queued_spawn_keeps_the_list_of_an_entity_that_dies_first(void **state) {
    stage *game = *state;
    load_game(game);
    const kith_component aim = stage_component(game, "Aim");
    const kith_entity old = kith_factory_spawn(game->factory, stage_id(game, "frost"));
    kith_query *query = STAGE_QUERY(game, {.component = aim});
    assert_ok(kith_query_parallel(query, split, game, NULL));
    assert_false(kith_alive(game->world, old));
    const kith_array *route =
        kith_get_field(game->world, kith_query_first(query), aim, "route").data;
    assert_int_equal(route->count, 1);
    assert_entity(*(const kith_entity *)route->items, old);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(queued_spawns_keep_their_overrides_and_the_order_of_rows),
        cmocka_unit_test(worlds_on_several_threads_share_a_registry),
        stage_test(a_queued_spawn_keeps_the_list_of_an_entity_that_dies_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
