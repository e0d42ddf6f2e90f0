/* Saves of a component that several static-data types build. */
#include "persist/inspect/inspect.h"
#include "shipped/exercise.h"
#include "version.h"

typedef struct Shape {
    int32_t side, radius; /* each copied by one builder */
    int32_t reach;        /* copied by Box, derived by Ball */
    int32_t weight;       /* copied by both */
    int32_t corners;      /* state that a constructor may set */
    bool round;           /* unlisted */
} Shape;

#define BOX "- {component: Box, fields: {side: i32, weight: i32}}\n"
#define BALL "- {component: Ball, fields: {radius: i32, weight: i32}}\n"
#define HERO(components) "{id: hero, components: {" components "}}"

static bool construct_box(void *shape, const kith_setup *setup) {
    (void)setup;
    ((Shape *)shape)->corners = 4;
    return true;
}

static bool construct_ball(void *shape, const kith_setup *setup) {
    (void)setup;
    ((Shape *)shape)->round = true;
    return true;
}

static bool double_radius(void *reach, kith_value source, const kith_setup *setup) {
    *(int32_t *)reach = 2 * *(const int32_t *)source.data;
    return !setup->context || !*(const bool *)setup->context;
}

static const kith_field box_fields[] = {KITH_FIELD(Shape, side),
                                        KITH_FIELD_FROM(Shape, reach, "side"),
                                        KITH_FIELD(Shape, weight), KITH_STATE(Shape, corners)};
static const kith_field ball_fields[] = {KITH_FIELD(Shape, radius),
                                         KITH_DERIVED(Shape, reach, "radius", double_radius, NULL),
                                         KITH_FIELD(Shape, weight)};

#define AS_BOX KITH_STRUCT(Shape), KITH_FIELDS(box_fields), .static_type = "Box"
#define AS_BALL KITH_STRUCT(Shape), KITH_FIELDS(ball_fields), .static_type = "Ball"

static const kith_binding plain[] = {{AS_BOX}, {AS_BALL}, {0}};
static const kith_binding constructed[] = {
    {AS_BOX, .construct = construct_box}, {AS_BALL, .construct = construct_ball}, {0}};

static Shape *shape_of(const version *game) {
    return KITH_GET(game->world, game->hero, component(game, "Shape"), Shape);
}

static void expect_shape(const version *game, Shape expected) {
    const Shape *shape = shape_of(game);
    assert_int_equal(shape->side, expected.side);
    assert_int_equal(shape->radius, expected.radius);
    assert_int_equal(shape->reach, expected.reach);
    assert_int_equal(shape->weight, expected.weight);
    assert_int_equal(shape->corners, expected.corners);
    assert_int_equal(shape->round, expected.round);
}

static void a_patch_reaches_a_field_that_a_function_starts(void **state) {
    static const struct {
        Shape played, restored;
        bool everything;
    } cases[] = {{{.radius = 2, .reach = 4}, {.radius = 3, .reach = 6}, false},
                 {{.radius = 2, .reach = 9}, {.radius = 3, .reach = 9}, false},
                 {{.radius = 5, .reach = 4}, {.radius = 5, .reach = 4}, false},
                 {{.radius = 5, .reach = 10}, {.radius = 5, .reach = 10}, false},
                 {{.radius = 2, .reach = 4}, {.radius = 2, .reach = 4}, true}};
    version *game = *state;
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        play(game, BOX BALL, HERO("Ball: {radius: 2}"), plain);
        *shape_of(game) = cases[i].played;
        save(game, cases[i].everything);
        load(game, BOX BALL, HERO("Ball: {radius: 3}"), plain);
        restore(game, false, KITH_OK, 0);
        expect_shape(game, cases[i].restored);
    }
}

static void that_function_may_fail_the_save(void **state) {
    version *game = *state;
    bool failing = false;
    play(game, BOX BALL, HERO("Ball: "), BINDINGS({AS_BOX}, {AS_BALL, .context = &failing}));
    failing = true;
    assert_int_equal(kith_save_memory(game->world, &game->save,
                                      &(kith_save_options){.all_entities = true}, &game->problems),
                     KITH_ERROR_HOOK);
    expect_problem(game->problems, KITH_SEVERITY_ERROR, "hook", "Shape.reach");
}

static void another_builder_gets_only_what_play_changed(void **state) {
    version *game = *state;
    play(game, BOX BALL, HERO("Ball: {radius: 2, weight: 1}"), plain);
    shape_of(game)->weight = 7;
    shape_of(game)->corners = 3;
    save(game, false);
    load(game, BOX BALL, HERO("Box: {side: 5}"), plain);
    restore(game, false, KITH_OK, 0);
    expect_shape(game, (Shape){.side = 5, .reach = 5, .weight = 7, .corners = 3});
}

static void what_the_former_constructor_may_have_set_is_left_out_and_named(void **state) {
    version *game = *state;
    play(game, BOX BALL, HERO("Box: {side: 5}"), constructed);
    save(game, false);
    load(game, "- {component: Cube, formerly: [Box], fields: {side: i32, weight: i32}}\n" BALL,
         HERO("Ball: {radius: 2}"), constructed);
    restore(game, false, KITH_OK, 1);
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "other-builder",
                   "Shape.corners: starts afresh, since 'Cube' no longer builds the component");
    expect_shape(game, (Shape){.radius = 2, .reach = 4, .round = true});
}

static void state_stays_under_the_same_constructor(void **state) {
    version *game = *state;
    const kith_binding *bindings =
        BINDINGS({AS_BOX, .construct = construct_box}, {AS_BALL, .construct = construct_box});
    play(game, BOX BALL, HERO("Box: {side: 5}"), bindings);
    shape_of(game)->corners = 0;
    save(game, false);
    load(game, BOX BALL, HERO("Ball: {radius: 2}"), bindings);
    restore(game, false, KITH_OK, 0);
    expect_shape(game, (Shape){.radius = 2, .reach = 4});
}

static void a_source_may_change_its_builder_too(void **state) {
    version *game = *state;
    play(game, BOX BALL, "[{id: hero}, {id: mould, components: {Ball: {radius: 2}}}]", plain);
    assert_int_equal(kith_add_from(game->world, game->hero, component(game, "Shape"),
                                   kith_static_id_find(game->registry, "mould")),
                     KITH_OK);
    save(game, false);
    load(game, BOX BALL, "[{id: hero}, {id: mould, components: {Box: {side: 5}}}]", plain);
    restore(game, false, KITH_OK, 0);
    expect_shape(game, (Shape){.side = 5, .reach = 5});
}

static void a_save_of_everything_keeps_its_values_and_needs_no_definition(void **state) {
    version *game = *state;
    play(game, BOX BALL, HERO("Ball: {radius: 2}"), constructed);
    save(game, true);
    load(game, BOX BALL, HERO("Box: {side: 5}"), constructed);
    restore(game, false, KITH_OK, 0);
    expect_shape(game, (Shape){.radius = 2, .reach = 4});
    load(game, BOX BALL, HERO(""), constructed);
    restore(game, false, KITH_OK, 0);
    expect_shape(game, (Shape){.radius = 2, .reach = 4, .round = true});
}

static void the_builder_is_inspected(void **state) {
    version *game = *state;
    const kith_allocator standard = {0};
    kith_text json = {.allocator = &standard};
    play(game, BOX BALL, HERO("Ball: "), plain);
    save(game, false);
    assert_int_equal(kith_inspect_memory(&standard, game->save.bytes, game->save.size, &json, NULL),
                     KITH_OK);
    assert_contains(json.bytes, "\"builder\": \"Ball\"");
    kith_text_release(&json);
}

static void a_builder_that_the_file_cannot_have_is_refused(void **state) {
    version *game = *state;
    play(game, BOX BALL, HERO("Ball: "), plain);
    save(game, false);
    /* The group has one part: the first component, from the definition and with a builder. */
    static const uint8_t group[] = {1, 1, 0, 1, 0, 4, 0};
    uint8_t *found = game->save.bytes;
    for (size_t left = game->save.size; memcmp(found, group, sizeof group) != 0; found++) {
        assert_true(--left >= sizeof group);
    }
    static const uint8_t origins[] = {8, 9, 127};
    for (size_t i = 0; i < KITH_COUNT(origins); i++) {
        found[5] = origins[i];
        mend_envelope(game->save.bytes, game->save.size);
        restore(game, false, KITH_ERROR_CORRUPT, 1);
        expect_problem(game->problems, KITH_SEVERITY_ERROR, "corrupt", "no known origin");
    }
}

static void another_builder_of_a_relation_gets_only_what_play_changed(void **state) {
    static const char schema[] = "- {relation: Box, fields: {side: i32, weight: i32}}\n"
                                 "- {relation: Ball, fields: {radius: i32, weight: i32}}\n";
    static const kith_binding bindings[] = {
        {AS_BOX, .kind = KITH_COMPONENT_RELATION}, {AS_BALL, .kind = KITH_COMPONENT_RELATION}, {0}};
    version *game = *state;
    play(game, schema, "{id: hero, relations: {Box: {.: {side: 3, weight: 1}}}}", bindings);
    save(game, false);
    load(game, schema, "{id: hero, relations: {Ball: {.: {radius: 2, weight: 4}}}}", bindings);
    restore(game, false, KITH_OK, 0);
    const Shape *shape =
        kith_relation_data(game->world, game->hero, component(game, "Shape"), game->hero);
    assert_non_null(shape);
    assert_int_equal(shape->side, 0);
    assert_int_equal(shape->radius, 2);
    assert_int_equal(shape->weight, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VERSIONS(another_builder_of_a_relation_gets_only_what_play_changed),
        VERSIONS(a_patch_reaches_a_field_that_a_function_starts),
        VERSIONS(that_function_may_fail_the_save),
        VERSIONS(another_builder_gets_only_what_play_changed),
        VERSIONS(what_the_former_constructor_may_have_set_is_left_out_and_named),
        VERSIONS(state_stays_under_the_same_constructor),
        VERSIONS(a_source_may_change_its_builder_too),
        VERSIONS(a_save_of_everything_keeps_its_values_and_needs_no_definition),
        VERSIONS(the_builder_is_inspected),
        VERSIONS(a_builder_that_the_file_cannot_have_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
