/* A clone and a restored snapshot have the original's derived fields, whatever made those. */
#include "reload/studio.h"

#include <kith/save.h>
#include <stdio.h>

#define FIELDS(more) "fields: {" more "r: {type: i32, default: 1}, h: {type: i32, default: 1}}"
#define SCHEMAS(more)                                                                              \
    "- {component: Body, " FIELDS(                                                                 \
        more) "}\n"                                                                                \
              "- {relation: Rope, " FIELDS(                                                        \
                  more) "}\n"                                                                      \
                        "- {component: Path, fields: {points: {type: list<i32>, owned: true}}}\n"  \
                        "- {relation: Aims, fields: {at: entity}}\n"
#define DATA(h, ice)                                                                               \
    "- id: rock\n"                                                                                 \
    "  components: {Body: {r: 2, h: " h "}, EntityIdentifier: {}}\n"                               \
    "  modes: {tall: {components: {Body: {h: 8}}}, wide: {components: {Body: {r: 7}}}}\n"          \
    "- {id: boulder, components: {Body: {r: 5, h: 6}}}\n"                                          \
    "- {id: pebble, components: {EntityIdentifier: {}}}\n"                                         \
    "- {id: ice, abstract: true, components: {" ice "}}\n"                                         \
    "- {id: raft, children: {a: {}, b: {}}, relations: {Rope: {a: {r: 2}, b: {r: 4, h: " h         \
    "}}}}\n"                                                                                       \
    "- {id: road, components: {Path: {points: [3, 4]}}}\n"                                         \
    "- {id: tower, children: {gun: {}}, relations: {Aims: {gun: {at: gun}}}}\n"
#define ICE "Body: {r: 4, h: 4}"

/* Also the value of a Rope. */
typedef struct Body {
    int32_t *radius, *height;
    int32_t mass;
} Body;

typedef struct Path {
    kith_array points;
    const int32_t *first;
    uint32_t length;
    int32_t *start; /* a copy of the first point */
} Path;

typedef struct Aims {
    kith_entity at, cached;
} Aims;

static bool make_number(void *field, kith_value source, const kith_setup *setup) {
    (void)setup;
    int32_t *number = malloc(sizeof *number);
    assert_non_null(number);
    *number = *(const int32_t *)source.data;
    *(int32_t **)field = number;
    return true;
}

static void free_number(void *field, void *context) {
    (void)context;
    free(*(int32_t **)field);
}

static bool make_mass(void *field, kith_value source, const kith_setup *setup) {
    (void)setup;
    *(int32_t *)field = 10 * *(const int32_t *)source.data;
    return true;
}

static bool find_first(void *field, kith_value source, const kith_setup *setup) {
    (void)setup;
    *(const void **)field = kith_value_at(source, 0).data;
    return true;
}

static bool make_start(void *field, kith_value source, const kith_setup *setup) {
    return make_number(field, kith_value_at(source, 0), setup);
}

static bool find_length(void *field, kith_value source, const kith_setup *setup) {
    (void)setup;
    *(uint32_t *)field = (uint32_t)kith_value_count(source);
    return true;
}

static bool cache_entity(void *field, kith_value source, const kith_setup *setup) {
    (void)setup;
    return kith_value_entity(source, field);
}

static void start(studio *game) {
    const kith_field body[] = {KITH_DERIVED(Body, radius, "r", make_number, free_number),
                               KITH_DERIVED(Body, height, "h", make_number, free_number),
                               KITH_DERIVED(Body, mass, "r", make_mass, NULL)};
    const kith_field path[] = {KITH_FIELD_AS(Path, points, "owned list<i32>"),
                               KITH_DERIVED(Path, first, "points", find_first, NULL),
                               KITH_DERIVED(Path, length, "points", find_length, NULL),
                               KITH_DERIVED(Path, start, "points", make_start, free_number)};
    const kith_field aims[] = {KITH_FIELD(Aims, at),
                               KITH_DERIVED(Aims, cached, "at", cache_entity, NULL)};
    const kith_binding bindings[] = {{KITH_STRUCT(Body), KITH_FIELDS(body)},
                                     {.name = "Rope", .size = sizeof(Body), KITH_FIELDS(body)},
                                     {KITH_STRUCT(Path), KITH_FIELDS(path)},
                                     {KITH_STRUCT(Aims), KITH_FIELDS(aims)}};
    for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
        assert_true(kith_bind(game->registry, &bindings[i]).index);
    }
    studio_load(game, SCHEMAS(""), DATA("3", ICE));
}

static kith_component body_of(studio *game) {
    return studio_component(game, "Body");
}

typedef struct looks {
    char text[128];
} looks;

/* "radius height mass;" of its Body, and then of each Rope. */
static looks look_at(studio *game, kith_entity entity) {
    const kith_component rope = studio_component(game, "Rope");
    kith_entity targets[4];
    const size_t count = kith_targets(game->world, entity, rope, targets, 4);
    looks seen = {""};
    for (size_t i = 0, used = 0; i <= count; i++) {
        const Body *body = i ? kith_relation_data(game->world, entity, rope, targets[i - 1])
                             : kith_try_get(game->world, entity, body_of(game));
        if (body) {
            used += (size_t)snprintf(seen.text + used, sizeof seen.text - used, "%d %d %d;",
                                     *body->radius, *body->height, body->mass);
        }
    }
    return seen;
}

static void expect(studio *game, kith_entity entity, const char *wanted) {
    const looks seen = look_at(game, entity);
    assert_string_equal(seen.text, wanted);
}

/* The second round copies what the first has restored. */
static void expect_in_copies(studio *game, kith_entity entity, const char *wanted) {
    kith_world *world = game->world;
    expect(game, entity, wanted);
    for (int round = 0; round < 2; round++) {
        const kith_entity clone = kith_clone(world, entity);
        expect(game, clone, wanted);
        kith_snapshot *snapshot = kith_snapshot_take(world);
        assert_ok(kith_despawn(world, entity));
        assert_ok(kith_snapshot_restore(world, snapshot));
        kith_snapshot_destroy(snapshot);
        expect(game, entity, wanted);
        expect(game, clone, wanted);
        assert_ok(kith_despawn(world, clone));
        studio_validate(game);
    }
}

static kith_entity spawn_big(studio *game) {
    const kith_override big = KITH_OVERRIDE_STATIC(body_of(game), "r", &(int32_t){9});
    return kith_factory_spawn_with(game->factory, studio_id(game, "rock"), &big, 1);
}

static void an_override_lasts_until_its_field_is_made_again(void **state) {
    studio *game = *state;
    start(game);
    const kith_entity rock = spawn_big(game);
    expect_in_copies(game, rock, "9 3 90;");
    studio_edit(game, NULL, DATA("4", ICE));
    expect_in_copies(game, rock, "9 4 90;");
    assert_ok(kith_mode_enter(game->world, rock, "tall"));
    expect_in_copies(game, rock, "9 8 90;");
    assert_ok(kith_mode_enter(game->world, rock, "wide"));
    expect_in_copies(game, rock, "7 8 70;");
    assert_ok(kith_mode_leave(game->world, rock, "wide"));
    expect_in_copies(game, rock, "2 8 20;");
}

static void defaults_stay_where_the_game_asked_for_them(void **state) {
    studio *game = *state;
    start(game);
    const kith_entity rock = spawn_big(game);
    assert_ok(kith_remove(game->world, rock, body_of(game)));
    assert_ok(kith_add(game->world, rock, body_of(game), NULL));
    expect_in_copies(game, rock, "1 1 10;");
    assert_ok(kith_set(game->world, rock, body_of(game), &(Body){0}));
    expect_in_copies(game, rock, "2 3 20;");
    assert_ok(kith_set(game->world, rock, body_of(game), NULL));
    expect_in_copies(game, rock, "1 1 10;");
}

static void a_field_without_a_release_keeps_what_the_game_wrote(void **state) {
    studio *game = *state;
    start(game);
    const kith_entity rock = studio_spawn(game, "rock");
    KITH_GET(game->world, rock, body_of(game), Body)->mass = 77;
    expect_in_copies(game, rock, "2 3 77;");
}

static void what_the_game_added_outlasts_becoming(void **state) {
    studio *game = *state;
    start(game);
    kith_spawner *spawner = kith_spawner_create_from(game->factory, studio_id(game, "pebble"));
    assert_ok(kith_spawner_set(spawner, body_of(game), NULL));
    const kith_entity pebbles[] = {kith_spawner_spawn(spawner), studio_spawn(game, "pebble")};
    kith_spawner_destroy(spawner);
    assert_ok(kith_add(game->world, pebbles[1], body_of(game), NULL));
    for (size_t i = 0; i < 2; i++) {
        assert_ok(kith_become(game->world, pebbles[i], studio_id(game, "boulder")));
        expect_in_copies(game, pebbles[i], "1 1 10;");
        assert_ok(kith_set(game->world, pebbles[i], body_of(game), &(Body){0}));
        assert_ok(kith_become(game->world, pebbles[i], studio_id(game, "rock")));
        expect_in_copies(game, pebbles[i], "5 6 50;");
    }
}

static void a_save_forgets_the_override_and_its_copies_agree(void **state) {
    studio *game = *state;
    start(game);
    const kith_entity rock = spawn_big(game);
    kith_buffer save = {0};
    assert_ok(kith_save_memory(game->world, &save, NULL, NULL));
    assert_ok(kith_despawn(game->world, rock));
    assert_ok(kith_restore_memory(game->world, save.bytes, save.size, NULL, NULL));
    kith_buffer_release(&save);
    expect_in_copies(game, kith_only(game->world, body_of(game)), "2 3 20;");
}

static void a_restored_addition_outlasts_becoming(void **state) {
    studio *game = *state;
    start(game);
    kith_entity pebble = studio_spawn(game, "pebble");
    assert_ok(kith_add(game->world, pebble, body_of(game), NULL));
    kith_buffer save = {0};
    assert_ok(kith_save_memory(game->world, &save, NULL, NULL));
    assert_ok(kith_despawn(game->world, pebble));
    assert_ok(kith_restore_memory(game->world, save.bytes, save.size, NULL, NULL));
    kith_buffer_release(&save);
    pebble = kith_only(game->world, body_of(game));
    assert_ok(kith_become(game->world, pebble, studio_id(game, "boulder")));
    expect_in_copies(game, pebble, "1 1 10;");
}

static void an_applied_component_outlasts_its_source_and_its_schema(void **state) {
    studio *game = *state;
    start(game);
    const kith_entity rock = spawn_big(game);
    assert_ok(kith_apply(game->world, rock, studio_id(game, "ice")));
    expect_in_copies(game, rock, "4 4 40;");
    studio_edit(game, NULL, DATA("3", "Body: {r: 4, h: 5}"));
    expect_in_copies(game, rock, "4 5 40;");
    studio_edit(game, SCHEMAS("extra: f64, "), DATA("3", ""));
    expect_in_copies(game, rock, "4 5 40;");
    assert_ok(kith_unapply(game->world, rock, studio_id(game, "ice")));
    expect_in_copies(game, rock, "2 3 20;");
}

static void each_pair_keeps_its_own(void **state) {
    studio *game = *state;
    start(game);
    const kith_entity raft = studio_spawn(game, "raft");
    assert_ok(kith_relate(game->world, raft, studio_component(game, "Rope"),
                          studio_spawn(game, "pebble"), NULL));
    expect_in_copies(game, raft, "2 1 20;4 3 40;1 1 10;");
    studio_edit(game, NULL, DATA("6", ICE));
    expect_in_copies(game, raft, "2 1 20;4 6 40;1 1 10;");
    const kith_entity pebble = studio_spawn(game, "pebble");
    assert_ok(kith_become(game->world, pebble, studio_id(game, "raft")));
    expect_in_copies(game, pebble, "2 1 20;4 6 40;");
}

static void a_field_that_points_into_its_source_points_into_the_copys(void **state) {
    studio *game = *state;
    start(game);
    kith_world *world = game->world;
    const kith_component component = studio_component(game, "Path");
    kith_entity roads[2] = {studio_spawn(game, "road")};
    KITH_GET(world, roads[0], component, Path)->length = 77;
    roads[1] = kith_clone(world, roads[0]);
    kith_snapshot *snapshot = kith_snapshot_take(world);
    assert_ok(kith_snapshot_restore(world, snapshot));
    kith_snapshot_destroy(snapshot);
    for (size_t i = 0; i < 2; i++) {
        const Path *path = kith_get(world, roads[i], component);
        assert_ptr_equal(path->first, path->points.items);
        assert_int_equal(path->length, 77);
    }

    const kith_entity tower = kith_clone(world, studio_spawn(game, "tower"));
    const kith_entity gun = kith_child(world, tower, "gun");
    const Aims *aims = kith_relation_data(world, tower, studio_component(game, "Aims"), gun);
    assert_int_equal(aims->at.bits, gun.bits);
    assert_int_equal(aims->cached.bits, gun.bits);
}

static void a_field_follows_a_member_that_was_set(void **state) {
    studio *game = *state;
    start(game);
    kith_world *world = game->world;
    const kith_component component = studio_component(game, "Path");
    const kith_entity pebble = studio_spawn(game, "pebble");
    assert_ok(kith_add_from(world, pebble, component, studio_id(game, "road")));
    assert_ok(kith_set_field_number(world, pebble, component, "points[0]", 8));
    assert_int_equal(*KITH_GET(world, kith_clone(world, pebble), component, Path)->start, 8);
    studio_validate(game);
}

static void an_orphan_outlasts_a_schema_edit(void **state) {
    studio *game = *state;
    start(game);
    const kith_entity rock = studio_spawn(game, "rock");
    studio_edit(game, NULL, "- {id: pebble}\n");
    expect_in_copies(game, rock, "2 3 20;");
    studio_edit(game, SCHEMAS("extra: f64, "), NULL);
    expect_in_copies(game, rock, "2 3 20;");
}

enum {
    ACTS = 8
};

static kith_status act(studio *game, kith_entity rock, int which) {
    kith_world *world = game->world;
    switch (which) {
    case 0:
        return spawn_big(game).bits ? KITH_OK : kith_world_error(world).status;
    case 1:
        return kith_set(world, rock, body_of(game), NULL);
    case 2:
        return kith_mode_enter(world, rock, "tall");
    case 3:
        return kith_apply(world, rock, studio_id(game, "ice"));
    case 4:
        return kith_relate(world, rock, studio_component(game, "Rope"), rock, NULL);
    case 5:
        return kith_clone(world, rock).bits ? KITH_OK : kith_world_error(world).status;
    case 6:
        return kith_become(world, rock, studio_id(game, "raft"));
    default:
        return kith_add(world, rock, body_of(game), NULL);
    }
}

/* False once the act needs fewer allocations than that. The world is new, so all must grow. */
static bool starve(int which, size_t nth) {
    static const char *const after[ACTS] = {"2 3 20;",        "1 1 10;",        "9 8 90;",
                                            "4 4 40;",        "2 3 20;1 1 10;", "9 3 90;",
                                            "2 1 20;4 3 40;", "1 1 10;"};
    studio game;
    studio_open(&game, true);
    start(&game);
    const kith_entity rock =
        which == 2 || which == 5 ? spawn_big(&game) : studio_spawn(&game, "rock");
    if (which == ACTS - 1) {
        assert_ok(kith_remove(game.world, rock, body_of(&game)));
    }
    const looks before = look_at(&game, rock);
    tally_fail(&game.memory, nth, true);
    const kith_status status = act(&game, rock, which);
    const bool starved = game.memory.failures > 0;
    tally_fail(&game.memory, 0, false);
    if (status != KITH_OK) {
        assert_int_equal(status, KITH_ERROR_MEMORY);
        expect_in_copies(&game, rock, before.text);
        assert_ok(act(&game, rock, which));
    }
    expect_in_copies(&game, rock, after[which]);
    studio_close(&game);
    return starved;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    for (int which = 0; which < ACTS; which++) {
        for (size_t nth = 1; starve(which, nth); nth++) {
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(an_override_lasts_until_its_field_is_made_again),
        studio_test(defaults_stay_where_the_game_asked_for_them),
        studio_test(a_field_without_a_release_keeps_what_the_game_wrote),
        studio_test(what_the_game_added_outlasts_becoming),
        studio_test(a_save_forgets_the_override_and_its_copies_agree),
        studio_test(a_restored_addition_outlasts_becoming),
        studio_test(an_applied_component_outlasts_its_source_and_its_schema),
        studio_test(each_pair_keeps_its_own),
        studio_test(a_field_that_points_into_its_source_points_into_the_copys),
        studio_test(a_field_follows_a_member_that_was_set),
        studio_test(an_orphan_outlasts_a_schema_edit),
        cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
