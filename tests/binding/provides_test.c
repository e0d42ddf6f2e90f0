/* Several static-data types that build one runtime component. */
#include "support/stage_load.h"

typedef struct Transform {
    float x, spin;
    int32_t maker;
} Transform;

static const char schemas[] =
    "- {component: Transform, fields: {x: {type: f32, default: 1}, spin: {type: f32, default: 2},\n"
    "                                  maker: {type: i32, default: 3}}}\n"
    "- {component: Orbit, provides: Transform, fields: {x: f32, spin: i32, radius: f32}}\n"
    "- {component: Wings, provides: Flying, fields: {span: f32}}\n"
    "- {component: Grid, fields: {column: f32}}\n";

static const char data[] = "- {id: rock, components: {Transform: {x: 5}}}\n"
                           "- {id: moon, components: {Orbit: {x: 6, spin: 7, radius: 8}}}\n"
                           "- {id: bat, components: {Wings: {span: 2}}}\n";

static bool mark_maker(void *component, const kith_setup *setup) {
    ((Transform *)component)->maker = *(const int32_t *)setup->context;
    return true;
}

static kith_component bind_transform(stage *game, const char *static_type, const char *source,
                                     int32_t *maker) {
    const kith_field fields[] = {KITH_FIELD_FROM(Transform, x, source)};
    return kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Transform), KITH_FIELDS(fields),
                                                     .static_type = static_type,
                                                     .construct = mark_maker, .context = maker});
}

static void assert_transform(stage *game, kith_entity entity, Transform expected) {
    assert_memory_equal(kith_get(game->world, entity, stage_component(game, "Transform")),
                        &expected, sizeof expected);
}

static void code_asks_for_the_capability_whichever_data_built_it(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    int32_t makers[] = {10, 20};
    const kith_component transform = bind_transform(game, NULL, "x", &makers[0]);
    assert_int_equal(bind_transform(game, "Orbit", "radius", &makers[1]).index, transform.index);
    stage_load(game, schemas, data);
    assert_int_equal(stage_component(game, "Orbit").index, transform.index);
    const kith_entity moon = stage_spawn(game, "moon");
    assert_transform(game, stage_spawn(game, "rock"), (Transform){5, 0, 10});
    assert_transform(game, moon, (Transform){8, 0, 20});
    assert_int_equal(kith_components(world, moon, NULL, 0), 1);
    assert_int_equal(kith_query_count(STAGE_QUERY(game, {.component = transform})), 2);
    assert_string_equal(kith_component_static_data_of(world, moon, transform)->type->name, "Orbit");
    assert_int_equal(kith_component_describe(game->registry, transform)->member_count, 1);

    const kith_entity bare = kith_spawn(world);
    assert_ok(kith_add_from(world, bare, transform, stage_id(game, "moon")));
    assert_transform(game, bare, (Transform){8, 0, 20});
}

static void an_unbound_provider_gives_its_own_component_and_an_implied_one(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    stage_load(game, schemas, data);
    const kith_entity moon = stage_spawn(game, "moon");
    assert_int_equal(kith_components(world, moon, NULL, 0), 2);
    assert_true(stage_number(game, moon, "Orbit", "radius") == 8);
    assert_transform(game, moon, (Transform){6, 2, 3});

    const kith_entity bat = stage_spawn(game, "bat");
    const kith_component flying = stage_component(game, "Flying");
    assert_int_equal(kith_component_describe(game->registry, flying)->kind, KITH_COMPONENT_TAG);
    assert_true(kith_has(world, bat, flying));
    assert_true(stage_number(game, bat, "Wings", "span") == 2);
}

static void an_implied_component_goes_through_its_binding(void **state) {
    stage *game = *state;
    int32_t maker = 10;
    bind_transform(game, NULL, "x", &maker);
    stage_load(game, schemas, data);
    assert_transform(game, stage_spawn(game, "moon"), (Transform){6, 0, 10});
}

static void two_types_that_build_one_component_cannot_share_an_entity(void **state) {
    stage *game = *state;
    static const char both[] = "- {id: both, components: {Transform: {}, Grid: {}}}\n";
    int32_t maker = 0;
    bind_transform(game, NULL, "x", &maker);
    bind_transform(game, "Grid", "column", &maker);
    kith_diagnostics *problems = NULL;
    assert_int_equal(stage_try_load(game, schemas, both, &problems), KITH_ERROR_DATA);
    const kith_diagnostic *problem = kith_diagnostics_at(problems, 0);
    assert_contains(problem->message, "Grid");
    assert_contains(problem->message, "Transform");
    assert_string_equal(problem->place.file, "data/all.yaml");
    kith_diagnostics_destroy(problems);
    assert_int_equal(stage_try_load(game, schemas,
                                    "- {id: both, components: {Transform: {}, Orbit: {}}}\n", NULL),
                     KITH_ERROR_DATA);
}

static void a_later_binding_that_would_make_two_is_refused(void **state) {
    stage *game = *state;
    int32_t maker = 0;
    stage_load(game, schemas, "- {id: both, components: {Transform: {}, Grid: {column: 4}}}\n");
    assert_true(bind_transform(game, NULL, "x", &maker).index);
    assert_false(bind_transform(game, "Grid", "column", &maker).index);
    assert_contains(kith_registry_error(game->registry).message, "both");
    assert_true(stage_number(game, stage_spawn(game, "both"), "Grid", "column") == 4);
}

static void a_bound_type_and_a_provider_of_its_component_cannot_share_an_entity(void **state) {
    stage *game = *state;
    const kith_binding binding = {.name = "Flying", .static_type = "Grid", .size = 4};
    assert_true(kith_bind(game->registry, &binding).index);
    assert_int_equal(
        stage_try_load(game, schemas, "- {id: both, components: {Wings: {}, Grid: {}}}\n", NULL),
        KITH_ERROR_DATA);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(code_asks_for_the_capability_whichever_data_built_it),
        stage_test(an_unbound_provider_gives_its_own_component_and_an_implied_one),
        stage_test(an_implied_component_goes_through_its_binding),
        stage_test(two_types_that_build_one_component_cannot_share_an_entity),
        stage_test(a_later_binding_that_would_make_two_is_refused),
        stage_test(a_bound_type_and_a_provider_of_its_component_cannot_share_an_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
