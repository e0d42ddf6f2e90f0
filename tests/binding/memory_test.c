/* Running out of memory while binding, and while fitting a load to the bindings. */
#include "support/stage_load.h"

typedef struct Route {
    kith_array stops;
    float speed;
} Route;

static const char schemas[] =
    "- {struct: Stop, fields: {at: entity, wait: {type: f32, min: 0}}}\n"
    "- {variant: Gait, cases: {Walk: {pace: f32}}}\n"
    "- {component: Route, formerly: [Way], fields: {speed: {type: f32, default: 2}}}\n"
    "- {component: Speed, fields: {top: f32, gaits: map<Gait>}}\n"
    "- {component: Wings, provides: Speed, fields: {top: f32}}\n"
    "- {component: Fins, provides: Swimming}\n";

static const char data[] =
    "- {id: bird, components: {Route: {}, Wings: {top: 5}}, children: {egg: {}}}\n";

static kith_status bind_route(stage *game) {
    const kith_field fields[] = {
        KITH_STATE_AS(Route, stops, "owned list<Stop>"),
        KITH_FIELD_ENTRY(Route, speed, KITH_FIELD_COPIED, "f32", "speed", NULL, NULL, "pace rate")};
    const kith_binding binding = {KITH_STRUCT(Route), KITH_FIELDS(fields), .formerly = "Path Road"};
    return kith_bind(game->registry, &binding).index ? KITH_OK
                                                     : kith_registry_error(game->registry).status;
}

static kith_status state_layout(stage *game) {
    return kith_bind_layout(game->registry, "Stop", "at:entity wait:f32");
}

static kith_status load(stage *game) {
    return stage_try_load(game, schemas, data, NULL);
}

static kith_status load_other_schemas(stage *game) {
    return stage_try_load(game,
                          "- {struct: Stop, fields: {at: entity, wait: f32}}\n"
                          "- {component: Route, fields: {speed: {type: f32, default: 3}}}\n",
                          "- {id: bird, components: {Route: {speed: 1}}}\n", NULL);
}

static kith_status spawn(stage *game) {
    const kith_status status =
        kith_factory_spawn_many(game->factory, stage_id(game, "bird"), 1, game->cast);
    game->errors = 0;
    return status;
}

typedef kith_status (*step)(stage *game);

/* Takes the steps with `starve` in force during one of them, which is repeated if it fails.
 * Returns whether an allocation was refused. */
static bool play(const step steps[5], size_t starved, void (*starve)(stage *, size_t), size_t how) {
    stage game;
    stage_open(&game);
    bool refused = false;
    for (size_t i = 0; i < 5; i++) {
        if (i == starved) {
            starve(&game, how);
        }
        const kith_status status = steps[i](&game);
        refused = refused || game.memory.failures;
        tally_fail(&game.memory, 0, false);
        game.memory.byte_limit = 0;
        if (status != KITH_OK) {
            assert_true(i == starved && status == KITH_ERROR_MEMORY);
            assert_ok(steps[i](&game));
        }
    }
    assert_true(stage_number(&game, game.cast[0], "Route", "speed") == 2);
    assert_int_equal(kith_components(game.world, game.cast[0], NULL, 0), 3);
    stage_close(&game);
    return refused;
}

static const step binding_first[] = {bind_route, state_layout, load, spawn, load_other_schemas};
static const step loading_first[] = {load, state_layout, bind_route, spawn, load_other_schemas};

static void fail_once(stage *game, size_t nth) {
    tally_fail(&game->memory, nth, false);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    for (size_t starved = 0; starved < 5; starved++) {
        size_t nth = 1;
        while (play(starved % 4 ? loading_first : binding_first, starved, fail_once, nth)) {
            nth++;
        }
        assert_true(nth > 1);
    }
}

/* Interned values share large blocks, so few of them would ever meet a failing allocation. This
 * leaves less than `size` bytes in the present block, and no memory for the next. */
static void fill_the_store(stage *game, size_t size) {
    uint32_t filler[2048] = {0};
    kith_list list;
    for (; filler[0] < 12; filler[0]++) {
        assert_ok(kith_intern_list(game->registry, filler, sizeof filler, 1, &list));
    }
    game->memory.byte_limit = game->memory.bytes + 100000;
    while (kith_intern_list(game->registry, filler, size, 1, &list) == KITH_OK) {
        filler[0]++;
    }
    game->memory.failures = 0;
}

static void interning_may_fail_at_any_point(void **state) {
    (void)state;
    size_t refusals = 0;
    for (size_t size = 200; size < 4000; size += 24) {
        const size_t round = size / 24;
        refusals += play(round % 2 ? loading_first : binding_first, round / 2 % 2 * 2,
                         fill_the_store, size);
    }
    assert_true(refusals > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(interning_may_fail_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
