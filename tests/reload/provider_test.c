/* An edit after which another binding builds a component that owns things. */
#include "reload/studio.h"

#include <kith/instance.h>
#include <kith/save.h>

#define FIELDS "fields: {mesh: string, size: i32, marks: {type: list<i32>, owned: true}}"
#define SCHEMAS                                                                                    \
    "- {component: Box, provides: Shape, " FIELDS "}\n"                                            \
    "- {component: Ball, provides: Shape, " FIELDS "}\n"
#define CRATE(components) "- {id: crate, components: {" components "}}\n"

typedef struct Shape {
    char *mesh;
    int32_t size;
    kith_array marks;
} Shape;

static int meshes;
static bool constructor_fails;
static int32_t previous_size;

static bool load_mesh(void *field, kith_value source, const kith_setup *setup) {
    const char *name = NULL;
    assert_true(kith_value_string(source, &name));
    if (strcmp(name, "corrupt") == 0) {
        return kith_fail(setup, "the mesh is corrupt");
    }
    *(char **)field = strdup(name);
    meshes++;
    return true;
}

static void free_mesh(void *field, void *context) {
    (void)context;
    free(*(char **)field);
    meshes--;
}

static bool construct(void *component, const kith_setup *setup) {
    (void)component;
    return !constructor_fails || kith_fail(setup, "no room for a body");
}

static void note_previous(void *component, const kith_patch *patch) {
    (void)component;
    assert_string_equal(patch->before->type->name, "Box");
    assert_string_equal(patch->after->type->name, "Ball");
    previous_size = ((const Shape *)patch->previous)->size;
}

/* Returns a box whose list the game has changed. */
static kith_entity start(studio *game) {
    const kith_field fields[] = {KITH_DERIVED(Shape, mesh, "mesh", load_mesh, free_mesh),
                                 KITH_FIELD(Shape, size), KITH_FIELD(Shape, marks)};
    const char *const types[] = {"Box", "Ball"};
    for (size_t i = 0; i < KITH_COUNT(types); i++) {
        assert_true(kith_bind(game->registry,
                              &(kith_binding){KITH_STRUCT(Shape), KITH_FIELDS(fields),
                                              .static_type = types[i], .construct = construct,
                                              .reload = note_previous})
                        .index);
    }
    meshes = previous_size = 0;
    constructor_fails = false;
    studio_load(game, SCHEMAS, CRATE("Box: {mesh: cube, size: 1, marks: [1]}"));
    const kith_entity crate = studio_spawn(game, "crate");
    assert_ok(KITH_ARRAY_PUSH(game->world, studio_field(game, crate, "Shape", "marks"), int32_t,
                              &(int32_t){9}));
    return crate;
}

static void assert_mesh(studio *game, kith_entity crate, const char *name) {
    assert_string_equal(KITH_GET(game->world, crate, studio_component(game, "Shape"), Shape)->mesh,
                        name);
    assert_int_equal(meshes, 1);
}

static void the_games_list_stays_and_the_rest_is_made_anew(void **state) {
    studio *game = *state;
    const kith_entity crate = start(game);
    studio_edit(game, NULL, CRATE("Ball: {mesh: sphere, size: 2, marks: [2]}"));
    assert_looks(game, crate, "crate(Shape{size:2 marks:[1, 9]})");
    assert_mesh(game, crate, "sphere");
    assert_int_equal(previous_size, 1);
}

static void assert_refused(studio *game, kith_entity crate, const char *reason) {
    assert_contains(studio_diagnostic(studio_await(game, false), "hook")->message, reason);
    assert_looks(game, crate, "crate(Shape{size:1 marks:[1, 9]})");
    assert_mesh(game, crate, "cube");
    assert_int_equal(previous_size, 0);
}

static void a_failing_derived_field_leaves_the_old_component(void **state) {
    studio *game = *state;
    const kith_entity crate = start(game);
    studio_write(game, "data/all.yaml", CRATE("Ball: {mesh: corrupt, marks: [2]}"));
    assert_refused(game, crate, "the mesh is corrupt");
}

static void a_failing_constructor_leaves_the_old_component(void **state) {
    studio *game = *state;
    const kith_entity crate = start(game);
    constructor_fails = true;
    studio_write(game, "data/all.yaml", CRATE("Ball: {mesh: sphere}"));
    assert_refused(game, crate, "no room for a body");
}

static void a_later_failure_releases_the_component_that_was_built(void **state) {
    studio *game = *state;
    const kith_entity crate = start(game);
    studio_write(game, "data/all.yaml",
                 "{id: crate, components: {Ball: {mesh: sphere}},"
                 " children: {lid: {components: {Box: {mesh: corrupt}}}}}");
    assert_refused(game, crate, "the mesh is corrupt");
}

static void an_owned_list_of_a_bound_component_takes_the_new_items(void **state) {
    studio *game = *state;
    const kith_field fields[] = {KITH_FIELD(Shape, marks)};
    kith_bind(game->registry,
              &(kith_binding){KITH_STRUCT(Shape), KITH_FIELDS(fields), .static_type = "Box"});
    studio_load(game, SCHEMAS, CRATE("Box: {marks: [1]}"));
    const kith_entity crate = studio_spawn(game, "crate");
    studio_edit(game, NULL, CRATE("Box: {marks: [2, 3]}"));
    assert_looks(game, crate, "crate(Shape{marks:[2, 3]})");
}

#define TOYS(second)                                                                               \
    "- {id: toy, modes: {a: {components: {Box: {size: 1}}}, b: {components: {" second "}}}}\n"     \
    "- {id: top, modes: {a: {components: {Box: {size: 1}}}, b: {components: {Ball: }}}}\n"

/* Only C knows that the two types build one component. Returns a toy in both its modes. */
static kith_entity start_toys(studio *game) {
    const kith_field fields[] = {KITH_FIELD(Shape, size)};
    kith_binding binding = {KITH_STRUCT(Shape), KITH_FIELDS(fields), .static_type = "Box"};
    assert_true(kith_bind(game->registry, &binding).index);
    binding.static_type = "Ball";
    assert_true(kith_bind(game->registry, &binding).index);
    studio_load(game,
                "- {component: Box, fields: {size: i32}}\n"
                "- {component: Ball, fields: {size: i32}}\n",
                TOYS(""));
    const kith_entity toy = studio_spawn(game, "toy");
    assert_ok(kith_mode_enter(game->world, toy, "a"));
    assert_ok(kith_mode_enter(game->world, toy, "b"));
    return toy;
}

static void assert_only_a_box(studio *game, kith_entity toy) {
    assert_true(kith_mode_active(game->world, toy, "a"));
    assert_false(kith_mode_active(game->world, toy, "b"));
    assert_int_equal(KITH_GET(game->world, toy, studio_component(game, "Shape"), Shape)->size, 1);
    studio_validate(game);
}

static void modes_that_build_one_component_twice_are_refused(void **state) {
    studio *game = *state;
    const kith_entity toy = start_toys(game);
    assert_ok(kith_become(game->world, toy, studio_id(game, "top")));
    assert_only_a_box(game, toy);
    assert_int_equal(kith_mode_enter(game->world, toy, "b"), KITH_ERROR_DATA);
    assert_contains(kith_world_error(game->world).message,
                    "both 'Box' and 'Ball', which both build the component 'Shape'");
    assert_only_a_box(game, toy);
}

static void a_reload_and_a_restore_drop_such_a_mode(void **state) {
    studio *game = *state;
    const kith_entity toy = start_toys(game);
    assert_ok(kith_save(game->world, studio_path(game, "../a.save"),
                        &(kith_save_options){.all_entities = true}, NULL));
    studio_diagnostic(studio_edit(game, NULL, TOYS("Ball: ")), "lost-mode");
    assert_only_a_box(game, toy);
    kith_diagnostics *problems = NULL;
    assert_int_equal(kith_restore(game->world, studio_path(game, "../a.save"), NULL, &problems),
                     KITH_ERROR_DATA);
    assert_string_equal(kith_diagnostics_at(problems, 0)->code, "unknown-mode");
    kith_diagnostics_destroy(problems);
}

static void an_abstract_definition_that_builds_one_twice_is_not_applied(void **state) {
    studio *game = *state;
    const kith_entity toy = start_toys(game);
    assert_ok(kith_mode_leave(game->world, toy, "b"));
    const kith_entity host = studio_spawn(game, "top");
    studio_edit(game, NULL, TOYS("") "- {id: both, abstract: true, components: {Box: }}\n");
    assert_ok(kith_apply(game->world, host, studio_id(game, "both")));
    studio_edit(game, NULL, TOYS("") "- {id: both, abstract: true, components: {Box: , Ball: }}\n");
    assert_int_equal(kith_apply(game->world, toy, studio_id(game, "both")), KITH_ERROR_DATA);
    assert_contains(kith_world_error(game->world).message, "both build the component 'Shape'");
    assert_only_a_box(game, toy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(the_games_list_stays_and_the_rest_is_made_anew),
        studio_test(a_failing_derived_field_leaves_the_old_component),
        studio_test(a_failing_constructor_leaves_the_old_component),
        studio_test(a_later_failure_releases_the_component_that_was_built),
        studio_test(an_owned_list_of_a_bound_component_takes_the_new_items),
        studio_test(modes_that_build_one_component_twice_are_refused),
        studio_test(a_reload_and_a_restore_drop_such_a_mode),
        studio_test(an_abstract_definition_that_builds_one_twice_is_not_applied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
