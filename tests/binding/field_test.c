/* How static data reaches a bound struct, and how a misfit is reported. */
#include "support/stage_load.h"

typedef struct Health {
    float unlisted;
    int32_t current, max;
    float regen;
} Health;

static const char schemas[] =
    "- {component: Health, fields: {max: {type: i32, default: 10}, regen: {type: f32, default: "
    "2},\n"
    "                               unlisted: {type: f32, default: 3}}}\n"
    "- {component: Sprite, fields: {path: {type: asset, default: blank.png}, layer: i32}}\n"
    "- {enum: Faction, values: [neutral, player, monster]}\n"
    "- {struct: Drop, fields: {item: definition, chance: f32}}\n"
    "- {variant: Effect, cases: {Heal: {amount: i32}, Stun: {}}}\n"
    "- component: Mixed\n"
    "  fields: {side: Faction, at: vec2, drop: Drop, drops: list<Drop>, effect: Effect,\n"
    "           route: {type: list<i32>, owned: true}, prices: map<u8>, extra: any}\n"
    "- {relation: Guards, fields: {radius: {type: f32, default: 4}}}\n";

static const char data[] =
    "- {id: goblin, components: {Health: {max: 15}, Sprite: {path: goblin.png, layer: 2}}}\n"
    "- id: chest\n"
    "  components:\n"
    "    Mixed: {side: monster, at: [1, 2], drop: {item: goblin}, drops: [{chance: 0.5}],\n"
    "            effect: {Heal: {amount: 3}}, route: [4, 5], prices: {axe: 6}, extra: 7}\n";

static bool construct_health(void *component, const kith_setup *setup) {
    stage *game = setup->context;
    assert_memory_equal(component, &(Health){0}, sizeof(Health));
    assert_string_equal(setup->data->type->name, "Health");
    stage_note(game, setup->definition ? setup->definition->name : "none");
    stage_note(game, kith_alive(setup->world, setup->entity) ? "alive" : "unborn");
    game->cast[0] = setup->entity;
    *(Health *)component = (Health){-1, -1, -1, -1};
    return true;
}

static kith_component bind_health(stage *game, kith_construct_hook construct) {
    const kith_field fields[] = {KITH_FIELD(Health, max), KITH_FIELD_FROM(Health, current, "max"),
                                 KITH_STATE(Health, regen)};
    return kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(fields),
                                                     .construct = construct, .context = game});
}

static void assert_health(stage *game, kith_entity entity, Health expected) {
    assert_memory_equal(kith_get(game->world, entity, stage_component(game, "Health")), &expected,
                        sizeof expected);
}

static void only_fields_with_an_initializer_receive_data(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component health = bind_health(game, NULL);
    stage_load(game, schemas, data);
    assert_health(game, stage_spawn(game, "goblin"), (Health){0, 15, 15, 0});
    const kith_entity bare = kith_spawn(world);
    assert_ok(kith_add(world, bare, health, NULL));
    assert_health(game, bare, (Health){0, 10, 10, 0});
}

static void initializers_run_after_the_constructor(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    stage_load(game, schemas, data);
    const kith_component health = bind_health(game, construct_health);
    const kith_entity goblin = stage_spawn(game, "goblin");
    assert_entity(game->cast[0], goblin);
    assert_health(game, goblin, (Health){-1, 15, 15, -1});
    const kith_entity bare = kith_spawn(world);
    assert_ok(kith_add(world, bare, health, NULL));
    assert_health(game, bare, (Health){-1, 10, 10, -1});
    assert_log(game, "goblin unborn none alive");

    assert_ok(kith_remove(world, goblin, health));
    assert_ok(kith_add(world, goblin, health, &(Health){1, 2, 3, 4}));
    assert_health(game, goblin, (Health){1, 2, 3, 4});
    assert_log(game, "");
}

typedef struct Drop {
    kith_static_id item;
    float chance;
} Drop;

typedef struct Mixed {
    uint32_t side;
    float at[2];
    Drop drop;
    kith_list drops;
    kith_variant effect;
    kith_array route;
    kith_map prices;
    const kith_any *extra;
} Mixed;

static void assert_chest(stage *game) {
    const Mixed *mixed =
        KITH_GET(game->world, stage_spawn(game, "chest"), stage_component(game, "Mixed"), Mixed);
    assert_true(mixed->side == 2 && mixed->at[1] == 2);
    assert_int_equal(mixed->drop.item.index, stage_id(game, "goblin").index);
    assert_true(KITH_LIST_ITEMS(mixed->drops, Drop)[0].chance == 0.5F);
    assert_true(mixed->effect.which == 1 && *(const int32_t *)mixed->effect.fields == 3);
    assert_true(mixed->route.count == 2 && mixed->route.capacity >= 2);
    assert_int_equal(KITH_ARRAY_ITEMS(mixed->route, int32_t)[1]++, 5);
    assert_int_equal(*KITH_MAP_FIND(mixed->prices, uint8_t, "axe"), 6);
    assert_int_equal(mixed->extra->as.integer, 7);
}

static void every_shape_of_field_can_be_bound(void **state) {
    stage *game = *state;
    const kith_field fields[] = {KITH_FIELD_AS(Mixed, side, "Faction"),
                                 KITH_FIELD_AS(Mixed, at, "vec2"),
                                 KITH_FIELD_AS(Mixed, drop, "Drop"),
                                 KITH_FIELD_AS(Mixed, drops, "list<Drop>"),
                                 KITH_FIELD(Mixed, effect),
                                 KITH_FIELD(Mixed, route),
                                 KITH_FIELD(Mixed, prices),
                                 KITH_FIELD(Mixed, extra)}; /* NOLINT(bugprone-sizeof-expression) */
    assert_true(
        kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Mixed), KITH_FIELDS(fields)}).index);
    stage_load(game, schemas, data);
    assert_chest(game);
    assert_chest(game);
}

static void an_unbound_type_has_the_schemas_own_layout(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    stage_load(game, schemas, data);
    assert_false(kith_component_describe(game->registry, stage_component(game, "Mixed"))->bound);
    assert_chest(game);
    assert_chest(game);
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_relate(world, entity, stage_component(game, "Guards"), entity, NULL));
    assert_true(
        *(float *)kith_relation_data(world, entity, stage_component(game, "Guards"), entity) == 4);
}

static bool derive_nothing(void *field, kith_value source, const kith_setup *setup) {
    (void)field;
    (void)source;
    (void)setup;
    return true;
}

/* Whichever of the binding and the load comes second is refused, naming both sides. */
static void assert_misfit(const kith_binding *binding, const char *in_c, const char *in_schema) {
    stage game;
    stage_open(&game);
    assert_true(kith_bind(game.registry, binding).index);
    kith_diagnostics *problems = NULL;
    assert_int_equal(stage_try_load(&game, schemas, data, &problems), KITH_ERROR_DATA);
    assert_int_equal(kith_diagnostics_count(problems), 1);
    const kith_diagnostic *problem = kith_diagnostics_at(problems, 0);
    assert_contains(problem->message, in_c);
    assert_contains(problem->message, in_schema);
    assert_string_equal(problem->place.file, "schemas/all.yaml");
    assert_int_equal(kith_static_id_count(game.registry), 0);
    kith_diagnostics_destroy(problems);
    stage_close(&game);

    stage_open(&game);
    stage_load(&game, schemas, data);
    assert_false(kith_bind(game.registry, binding).index);
    assert_int_equal(kith_registry_error(game.registry).status, KITH_ERROR_BINDING);
    assert_contains(kith_registry_error(game.registry).message, in_c);
    assert_contains(kith_registry_error(game.registry).message, in_schema);
    assert_chest(&game);
    stage_close(&game);
}

static void a_misfit_names_both_sides(void **state) {
    (void)state;
    const struct {
        kith_field field;
        const char *static_type, *in_schema;
    } cases[] = {
        {KITH_FIELD_FROM(Health, regen, "max"), "Health", "i32"},
        {KITH_FIELD_FROM(Mixed, side, "max"), "Health", "i32"},
        {KITH_FIELD_FROM(Health, current, "maxx"), "Health", "maxx"},
        {KITH_DERIVED(Health, current, "paht", derive_nothing, NULL), "Sprite", "paht"},
        {KITH_FIELD_FROM_AS(Mixed, at, "side", "Faction"), "Mixed", "Faction"},
        {KITH_FIELD_AS(Mixed, drops, "list<i32>"), "Mixed", "list<Drop>"},
        {KITH_FIELD_FROM(Mixed, drops, "route"), "Mixed", "route"},
        {KITH_FIELD_FROM(Mixed, prices, "effect"), "Mixed", "Effect"},
        {KITH_STATE_AS(Mixed, side, "Fraction"), "Mixed", "Fraction"},
        {KITH_STATE_AS(Mixed, drops, "list<i32"), "Mixed", "list<i32"},
        {KITH_STATE_AS(Mixed, drops, "list<Health>"), "Mixed", "Health"},
    };
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        assert_misfit(&(kith_binding){.name = "InC",
                                      .size = sizeof(Mixed),
                                      .align = 8,
                                      .fields = &cases[i].field,
                                      .field_count = 1,
                                      .static_type = cases[i].static_type},
                      cases[i].field.name, cases[i].in_schema);
    }
    assert_misfit(&(kith_binding){.name = "Health", .kind = KITH_COMPONENT_RELATION}, "relation",
                  "Health");
    assert_misfit(&(kith_binding){.name = "Guards", .kind = KITH_COMPONENT_LINK}, "link", "Guards");
}

static void a_stored_component_cannot_change_its_layout(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    stage_load(game, schemas, data);
    const kith_entity goblin = stage_spawn(game, "goblin");
    assert_false(bind_health(game, NULL).index);
    assert_contains(kith_registry_error(game->registry).message, "Health");
    assert_true(stage_number(game, goblin, "Health", "max") == 15);
    assert_ok(kith_despawn(world, goblin));
    assert_true(bind_health(game, NULL).index);
    assert_health(game, stage_spawn(game, "goblin"), (Health){0, 15, 15, 0});
}

static void a_stated_layout_must_match_the_schema(void **state) {
    (void)state;
    const struct {
        const char *type, *layout;
        bool fits;
    } cases[] = {
        {"Faction", "neutral player monster", true},
        {"Faction", "neutral player", true},
        {"Faction", "player neutral monster", false},
        {"Faction", "neutral player monster ghost", false},
        {"Faction", "neutral play", false},
        {"Drop", "item:definition chance:f32", true},
        {"Drop", "item:definition", false},
        {"Drop", "item:definition chance:f64", false},
        {"Drop", "chance:f32 item:definition", false},
        {"Effect", "Heal", true},
        {"Effect", "Stun Heal", false},
        {"Effect.Heal", "amount:i32", true},
        {"Effect.Heal", "amount:u32", false},
    };
    for (size_t i = 0; i < KITH_COUNT(cases) * 2; i++) {
        stage game;
        stage_open(&game);
        const bool fits = cases[i / 2].fits;
        if (i % 2) {
            stage_load(&game, schemas, data);
            assert_int_equal(
                kith_bind_layout(game.registry, cases[i / 2].type, cases[i / 2].layout),
                fits ? KITH_OK : KITH_ERROR_BINDING);
        } else {
            assert_ok(kith_bind_layout(game.registry, cases[i / 2].type, cases[i / 2].layout));
        }
        assert_int_equal(stage_try_load(&game, schemas, data, NULL),
                         fits || i % 2 ? KITH_OK : KITH_ERROR_DATA);
        assert_int_equal(kith_bind_layout(game.registry, NULL, ""), KITH_ERROR_ARGUMENT);
        stage_close(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(only_fields_with_an_initializer_receive_data),
        stage_test(initializers_run_after_the_constructor),
        stage_test(every_shape_of_field_can_be_bound),
        stage_test(an_unbound_type_has_the_schemas_own_layout),
        cmocka_unit_test(a_misfit_names_both_sides),
        stage_test(a_stored_component_cannot_change_its_layout),
        cmocka_unit_test(a_stated_layout_must_match_the_schema),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
