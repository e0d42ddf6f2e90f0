/* Reloads hold memory flat, and survive running out of it. */
#include "reload/studio.h"

#define COMMON                                                                                     \
    "- {component: Sprite, fields: {image: string}}\n"                                             \
    "- {component: Aims, fields: {at: entity}}\n"

/* Two states of a project that differ in every way that a reload can follow. */
static const char *const schemas[] = {
    COMMON "- {component: Bag, fields: {items: {type: list<i32>, owned: true}, coins: i32}}\n"
           "- {relation: Guards, fields: {radius: i32}}\n",
    COMMON "- {component: Bag, fields: {coins: f64, items: {type: list<i64>, owned: true}}}\n"
           "- {relation: Guards, fields: {post: vec2, radius: i32}}\n"};
static const char *const data[] = {
    "- id: goblin\n"
    "  formerly: [orc]\n"
    "  components: {Sprite: {image: a}, Bag: {items: [1]}, Aims: {at: hat}}\n"
    "  children: {hat: {components: {Sprite: {image: b}}}, pet: {}}\n"
    "  relations: {Guards: {hat: {}, pet: {radius: 1}}}\n",
    "- id: orc\n"
    "  formerly: [goblin]\n"
    "  components: {Sprite: {image: c}, Bag: {items: [2, 3]}, EntityIdentifier: {}}\n"
    "  children:\n"
    "    axe: {components: {Bag: {items: [4]}, EntityIdentifier: {}}, children: {gem: {}},\n"
    "          relations: {Guards: {..: {}}}}\n"
    "    pet: {components: {Sprite: {image: d}, Aims: {at: ../axe}}}\n"
    "  relations: {Guards: {axe: {}, pet: {radius: 2}}}\n"};

typedef struct Sprite {
    char *texture;
} Sprite;

static bool load_texture(void *field, kith_value source, const kith_setup *setup) {
    (void)setup;
    const char *image = NULL;
    assert_true(kith_value_string(source, &image));
    *(char **)field = strdup(image);
    return true;
}

static void free_texture(void *field, void *context) {
    (void)context;
    free(*(char **)field);
}

static void bind_sprite(studio *game) {
    const kith_field fields[] = {
        KITH_DERIVED(Sprite, texture, "image", load_texture, free_texture)};
    assert_true(
        kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Sprite), KITH_FIELDS(fields)}).index);
}

/* Returns an instance that the game has changed. */
static kith_entity start(studio *game) {
    bind_sprite(game);
    studio_load(game, schemas[0], data[0]);
    studio_spawn(game, "goblin");
    const kith_entity goblin = studio_spawn(game, "goblin");
    assert_ok(KITH_ARRAY_PUSH(game->world, studio_field(game, goblin, "Bag", "items"), int32_t,
                              &(int32_t){9}));
    assert_ok(kith_remove(game->world, goblin, studio_component(game, "Aims")));
    return goblin;
}

static void save(studio *game, size_t version) {
    studio_write(game, "schemas/all.yaml", schemas[version]);
    studio_write(game, "data/all.yaml", data[version]);
}

static void a_thousand_reloads_hold_memory_flat(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    char *looks = describe_entity(game->world, goblin);
    size_t bytes = 0;
    for (size_t i = 1; i <= 1000; i++) {
        save(game, i % 2);
        assert_int_equal(studio_await(game, true)->changed_count, 2);
        bytes = i == 20 ? game->memory.bytes : bytes;
    }
    assert_in_range(game->memory.bytes, 1, bytes);
    assert_looks(game, goblin, looks);
    free(looks);
}

#define ORC                                                                                        \
    "orc(Bag{coins:0 items:[1, 9]} EntityIdentifier Guards>orc/axe{post:[0, 0] radius:0} "         \
    "Guards>orc/pet{post:[0, 0] radius:2} Sprite{} "                                               \
    "axe=orc/axe(Bag{coins:0 items:[4]} EntityIdentifier Guards>orc{post:[0, 0] radius:0} "        \
    "gem=orc/axe/gem()) pet=orc/pet(Aims{at:\"orc/axe\"} Sprite{}))"

/* False once the reload needs fewer allocations than that. */
static bool starve_reload(studio *game, kith_entity goblin, size_t nth, bool keep_failing) {
    char *looks = describe_entity(game->world, goblin);
    char *registry = describe_registry(game->registry);
    const size_t entities = kith_world_measure(game->world).entities;
    save(game, 1);

    tally_fail(&game->memory, nth, keep_failing);
    const kith_reload_report *report = studio_run(game, 400);
    const bool starved = game->memory.failures > 0;
    tally_fail(&game->memory, 0, false);
    if (!report || !report->ok) {
        assert_true(starved);
        if (report) {
            assert_int_equal(report->status, KITH_ERROR_MEMORY);
            studio_diagnostic(report, "memory");
        }
        assert_looks(game, goblin, looks);
        assert_description(describe_registry(game->registry), registry);
        assert_int_equal(kith_world_measure(game->world).entities, entities);
        studio_await(game, true);
    }
    assert_looks(game, goblin, ORC);
    free(looks);
    free(registry);
    return starved;
}

/* A new game each time, so that the reload has all its growing still to do. */
static void any_allocation_of_a_first_reload_may_fail(void **state) {
    (void)state;
    size_t nth = 0;
    for (bool starved = true; starved;) {
        studio game;
        studio_open(&game, true);
        starved = starve_reload(&game, start(&game), ++nth, false);
        studio_close(&game);
    }
    assert_true(nth > 20);
}

static void memory_may_run_out_for_good_at_any_point(void **state) {
    studio *game = *state;
    const kith_entity goblin = start(game);
    size_t nth = 0;
    while (starve_reload(game, goblin, ++nth, true)) {
        save(game, 0);
        studio_await(game, true);
    }
    assert_true(nth > 20);
}

static void any_allocation_of_the_first_load_may_fail(void **state) {
    (void)state;
    bool starved = true;
    for (size_t nth = 1; starved; nth++) {
        studio game;
        studio_open(&game, nth % 8 != 0); /* closing inotify is slow */
        save(&game, 0);
        tally_fail(&game.memory, nth, nth % 3 == 0);
        game.reloader = kith_reloader_create(game.registry, game.project, &game.options);
        starved = game.memory.failures > 0;
        tally_fail(&game.memory, 0, false);
        if (game.reloader) {
            assert_int_equal(kith_static_id_count(game.registry),
                             kith_reloader_report(game.reloader)->ok);
            assert_true(studio_reload(&game)->ok);
            studio_spawn(&game, "goblin");
        }
        assert_true(game.reloader || starved);
        studio_close(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_thousand_reloads_hold_memory_flat),
        cmocka_unit_test(any_allocation_of_a_first_reload_may_fail),
        studio_test_both(memory_may_run_out_for_good_at_any_point),
        cmocka_unit_test(any_allocation_of_the_first_load_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
