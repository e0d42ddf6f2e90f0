/* Bindings and handles when a later load brings another schema. */
#include "support/stage_load.h"

typedef struct Loot {
    uint32_t rarity;
    int32_t amount;
    const char *icon;
} Loot;

static kith_component bind_loot(stage *game) {
    const kith_field fields[] = {KITH_FIELD_AS(Loot, rarity, "Rarity"), KITH_FIELD(Loot, amount),
                                 KITH_FIELD(Loot, icon)};
    return kith_bind(game->registry,
                     &(kith_binding){KITH_STRUCT(Loot), KITH_FIELDS(fields), .formerly = "Drop"});
}

static const char first_schemas[] =
    "- {enum: Rarity, values: [common, rare]}\n"
    "- {component: Loot, fields: {rarity: Rarity, amount: i32, icon: string}}\n";

static const char renamed_schemas[] =
    "- {enum: Grade, formerly: [Rarity], values: [common, rare, epic]}\n"
    "- component: Prize\n"
    "  formerly: [Loot]\n"
    "  fields: {icon: asset, count: {type: i32, formerly: [amount]}, rarity: Grade}\n";

static void assert_prize(stage *game, kith_component loot) {
    assert_int_equal(stage_component(game, "Prize").index, loot.index);
    const Loot *prize = KITH_GET(game->world, stage_spawn(game, "chest"), loot, Loot);
    assert_true(prize->rarity == 2 && prize->amount == 3);
}

static void a_binding_follows_renames_and_added_values(void **state) {
    stage *game = *state;
    const kith_component loot = bind_loot(game);
    assert_ok(kith_bind_layout(game->registry, "Rarity", "common rare"));
    stage_load(game, first_schemas, "- {id: chest, components: {Loot: {}}}\n");
    stage_spawn(game, "chest");
    stage_load(game, renamed_schemas,
               "- {id: chest, components: {Prize: {rarity: epic, count: 3}}}\n");
    assert_prize(game, loot);
}

static void a_binding_made_after_the_rename_follows_it_too(void **state) {
    stage *game = *state;
    stage_load(game, renamed_schemas,
               "- {id: chest, components: {Prize: {rarity: epic, count: 3}}}\n");
    assert_prize(game, bind_loot(game));
}

static void a_change_that_c_would_misread_asks_for_a_rebuild(void **state) {
    stage *game = *state;
    const char *edits[] = {
        "[{enum: Rarity, values: [rare, common]}, {component: Loot, fields: {rarity: Rarity, "
        "amount: i32, icon: string}}]",
        "[{enum: Rarity, values: [common]}, {component: Loot, fields: {rarity: Rarity, amount: "
        "i32, icon: string}}]",
        "[{enum: Rarity, values: [common, rare]}, {component: Loot, fields: {rarity: Rarity, "
        "amount: f32, icon: string}}]",
        "[{enum: Rarity, values: [common, rare]}, {component: Lot}]",
        "[{enum: Rarity, values: [common, rare]}, {struct: Loot, fields: {amount: i32}}]",
    };
    bind_loot(game);
    stage_load(game, first_schemas, "- {id: chest, components: {Loot: {amount: 4}}}\n");
    for (size_t i = 0; i < KITH_COUNT(edits); i++) {
        kith_diagnostics *problems = NULL;
        assert_int_equal(stage_try_load(game, edits[i], "", &problems), KITH_ERROR_DATA);
        assert_contains(kith_diagnostics_at(problems, 0)->message, "Loot");
        assert_contains(kith_diagnostics_at(problems, 0)->message, "rebuild");
        kith_diagnostics_destroy(problems);
        assert_true(stage_number(game, stage_spawn(game, "chest"), "Loot", "amount") == 4);
    }
}

static void a_stored_unbound_component_takes_only_changes_that_keep_its_bytes(void **state) {
    stage *game = *state;
    const struct {
        const char *fields;
        kith_status status;
    } edits[] = {
        {"{a: i32, b: list<i32>, c: string}", KITH_OK},
        {"{z: {type: i32, formerly: [a]}, b: list<i32>, c: asset}", KITH_OK},
        {"{a: f32, b: list<i32>, c: string}", KITH_ERROR_DATA},
        {"{a: i32, b: list<i64>, c: string}", KITH_ERROR_DATA},
        {"{a: i32, b: list<i32>, c: any}", KITH_ERROR_DATA},
        {"{y: i32, b: list<i32>, c: string}", KITH_ERROR_DATA},
        {"{z: i32, b: {type: list<i32>, owned: true}, c: string}", KITH_ERROR_DATA},
    };
    for (size_t i = 0; i < KITH_COUNT(edits); i++) {
        char schemas[128];
        (void)snprintf(schemas, sizeof schemas, "{component: Mix, fields: %s}", edits[i].fields);
        assert_int_equal(stage_try_load(game, schemas, "{id: mix, components: {Mix: {}}}", NULL),
                         edits[i].status);
        stage_spawn(game, "mix");
    }
}

static void a_handle_outlasts_its_type_but_never_changes_its_kind(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    stage_load(game, "[{component: Wet}, {component: Near}]", "{id: fish, components: {Wet: {}}}");
    const kith_component wet = stage_component(game, "Wet");
    const kith_component near = stage_component(game, "Near");
    const kith_entity fish = stage_spawn(game, "fish");
    stage_load(game, "[{relation: Near}]", "");
    assert_true(kith_component_is_null(kith_component_find(game->registry, "Wet")));
    assert_true(kith_has(world, fish, wet));
    assert_string_equal(kith_component_static_data_of(world, fish, wet)->type->name, "Wet");
    assert_int_not_equal(stage_component(game, "Near").index, near.index);
    stage_load(game, "[{component: Wet}]", "");
    assert_int_equal(stage_component(game, "Wet").index, wet.index);
}

static void the_schema_may_make_a_binding_a_relation(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_field fields[] = {KITH_FIELD(Score, points)};
    const kith_component fears =
        kith_bind(game->registry,
                  &(kith_binding){.name = "Fears", .size = sizeof(Score), KITH_FIELDS(fields)});
    stage_load(game, "{relation: Fears, fields: {points: i64}}",
               "{id: coward, relations: {Fears: {.: {points: 6}}}}");
    const kith_entity coward = stage_spawn(game, "coward");
    assert_int_equal(((Score *)kith_relation_data(world, coward, fears, coward))->points, 6);
    assert_string_equal(kith_component_static_data_of(world, coward, fears)->type->name, "Fears");
}

static void a_layout_may_be_stated_ahead_of_its_type(void **state) {
    stage *game = *state;
    const char *absent[] = {"Effect", "Effect.Heal", "Rarity.common", "Loot.x.y"};
    for (size_t i = 0; i < KITH_COUNT(absent); i++) {
        assert_ok(kith_bind_layout(game->registry, absent[i], "amount:i32"));
    }
    assert_int_equal(kith_bind_layout(game->registry, "Rarity", NULL), KITH_ERROR_ARGUMENT);
    stage_load(game, first_schemas, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_binding_follows_renames_and_added_values),
        stage_test(a_binding_made_after_the_rename_follows_it_too),
        stage_test(a_change_that_c_would_misread_asks_for_a_rebuild),
        stage_test(a_stored_unbound_component_takes_only_changes_that_keep_its_bytes),
        stage_test(a_handle_outlasts_its_type_but_never_changes_its_kind),
        stage_test(the_schema_may_make_a_binding_a_relation),
        stage_test(a_layout_may_be_stated_ahead_of_its_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
