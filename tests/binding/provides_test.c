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

static bool halve(void *field, kith_value source, const kith_setup *setup) {
    double number = 0;
    const bool read = kith_value_number(source, &number) && number >= 0;
    *(float *)field = (float)number / 2;
    return read || kith_fail(setup, "it is negative");
}

static void release_nothing(void *field, void *context) {
    (void)field;
    (void)context;
}

static kith_component bind_field(stage *game, const char *static_type, kith_field field) {
    return kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Transform), .fields = &field,
                                                     .field_count = 1, .static_type = static_type});
}

static void one_binding_may_compute_what_another_copies(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component transform =
        bind_field(game, "Orbit", (kith_field)KITH_DERIVED(Transform, x, "radius", halve, NULL));
    assert_true(bind_field(game, NULL, (kith_field)KITH_FIELD(Transform, x)).index);
    stage_load(game, schemas,
               "- {id: moon, components: {Orbit: {radius: 8}}}\n"
               "- {id: hole, components: {Orbit: {radius: -1}}}\n"
               "- {id: both, abstract: true, components: {Grid: {}, Orbit: {}}}\n");
    assert_true(
        bind_field(game, "Grid", (kith_field)KITH_DERIVED(Transform, x, "column", halve, NULL))
            .index);
    assert_true(stage_number(game, stage_spawn(game, "moon"), "Transform", "x") == 4);
    assert_gives_null(game, kith_factory_spawn(game->factory, stage_id(game, "hole")).bits,
                      KITH_ERROR_HOOK);

    /* The function gives only a first value, and the binding of its own name gives the default. */
    const kith_override override = KITH_OVERRIDE_FIELD(transform, Transform, x, &(float){9});
    assert_transform(game,
                     kith_factory_spawn_with(game->factory, stage_id(game, "moon"), &override, 1),
                     (Transform){9, 0, 0});
    assert_true(KITH_ENSURE(world, kith_spawn(world), transform, Transform, NULL)->x == 1);
}

static void bindings_of_one_component_must_agree_on_its_fields(void **state) {
    stage *game = *state;
    stage_load(game, schemas, data);
    assert_false(bind_field(game, "Grid", (kith_field)KITH_STATE(Transform, x)).index);
    assert_contains(kith_registry_error(game->registry).message, "bind it before 'Grid'");
    assert_true(bind_field(game, NULL, (kith_field)KITH_STATE(Transform, x)).index);
    const kith_field differing[] = {
        {.name = "x", .offset = 4, .size = 4, .role = KITH_FIELD_STATE, .type = "f32"},
        {.name = "x", .size = 8, .role = KITH_FIELD_STATE, .type = "f64"},
        {.name = "x", .size = 4, .role = KITH_FIELD_STATE, .type = "i32"},
        KITH_DERIVED(Transform, x, "column", halve, release_nothing),
        KITH_DERIVED(Transform, spin, "column", halve, release_nothing),
    };
    for (size_t i = 0; i < KITH_COUNT(differing); i++) {
        assert_false(bind_field(game, "Grid", differing[i]).index);
        assert_contains(kith_registry_error(game->registry).message, differing[i].name);
    }
    const kith_component grid = stage_component(game, "Grid");
    const kith_component transform =
        bind_field(game, "Grid", (kith_field)KITH_FIELD_FROM(Transform, x, "column"));
    assert_int_not_equal(grid.index, transform.index);
    assert_int_equal(stage_component(game, "Grid").index, transform.index);
}

static void a_declared_type_needs_a_binding_once_c_has_taken_its_name(void **state) {
    stage *game = *state;
    assert_true(bind_field(game, "Grid", (kith_field)KITH_STATE(Transform, x)).index);
    assert_int_equal(stage_try_load(game, schemas, data, NULL), KITH_ERROR_DATA);
}

static void an_implied_component_can_be_added_from_its_provider_or_left_out(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    stage_load(game, schemas, data);
    const kith_component transform = stage_component(game, "Transform");
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_add_from(world, entity, transform, stage_id(game, "moon")));
    assert_transform(game, entity, (Transform){6, 2, 3});
    assert_string_equal(kith_component_static_data_of(world, entity, transform)->type->name,
                        "Orbit");

    kith_spawner *spawner = kith_spawner_create_from(game->factory, stage_id(game, "moon"));
    assert_ok(kith_spawner_remove(spawner, transform));
    assert_int_equal(kith_components(world, kith_spawner_spawn(spawner), NULL, 0), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(code_asks_for_the_capability_whichever_data_built_it),
        stage_test(an_unbound_provider_gives_its_own_component_and_an_implied_one),
        stage_test(an_implied_component_goes_through_its_binding),
        stage_test(two_types_that_build_one_component_cannot_share_an_entity),
        stage_test(a_later_binding_that_would_make_two_is_refused),
        stage_test(a_bound_type_and_a_provider_of_its_component_cannot_share_an_entity),
        stage_test(one_binding_may_compute_what_another_copies),
        stage_test(bindings_of_one_component_must_agree_on_its_fields),
        stage_test(a_declared_type_needs_a_binding_once_c_has_taken_its_name),
        stage_test(an_implied_component_can_be_added_from_its_provider_or_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
