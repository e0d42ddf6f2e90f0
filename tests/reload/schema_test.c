/* Schema edits under live entities. */
#include "reload/studio.h"

#define THING(fields) "- {component: Thing, fields: {" fields "}}\n"
#define GOBLIN(values) "- {id: goblin, components: {Thing: {" values "}}}\n"

static int32_t *number(studio *game, kith_entity entity, const char *field) {
    return studio_field(game, entity, "Thing", field);
}

static void fields_move_by_name(void **state) {
    studio *game = *state;
    studio_load(game, THING("a: i32, b: i32, c: i32"), GOBLIN("a: 1, b: 2, c: 3"));
    const kith_component thing = studio_component(game, "Thing");
    const kith_entity plain = studio_spawn(game, "goblin");
    const kith_entity worn = studio_spawn(game, "goblin");
    const kith_entity bare = kith_spawn(game->world);
    assert_ok(kith_add(game->world, bare, thing, (int32_t[]){4, 5, 6}));
    kith_query *query = kith_query_create(
        game->world, &(kith_query_options){.terms = &(kith_term){.component = thing}, 1});
    assert_int_equal(kith_query_count(query), 3);
    *number(game, worn, "a") = -7;
    *number(game, worn, "c") = 8;

    studio_edit(game,
                THING("new: {type: string, default: x}, z: {type: f64, formerly: [c]}, a: i64"),
                GOBLIN("a: 10, z: 0.5, new: y"));
    assert_int_equal(studio_component(game, "Thing").index, thing.index);
    assert_looks(game, plain, "goblin(Thing{new:\"y\" z:0.5 a:10})");
    assert_looks(game, worn, "goblin(Thing{new:\"y\" z:8 a:-7})");
    assert_looks(game, bare, "bare(Thing{new:\"x\" z:6 a:4})");

    typedef struct Thing {
        const char *new;
        double z;
        int64_t a;
    } Thing;
    studio_spawn(game, "goblin");
    int64_t total = 0;
    for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            total += KITH_COLUMN(&rows, 0, Thing)[i].a;
        }
    }
    assert_int_equal(total, 10 - 7 + 4 + 10);
}

static void a_value_that_no_longer_fits_takes_the_definitions(void **state) {
    studio *game = *state;
    studio_load(game, THING("a: i32, b: i32"), GOBLIN(""));
    const kith_entity goblin = studio_spawn(game, "goblin");
    *number(game, goblin, "a") = 300;
    *number(game, goblin, "b") = 1;
    const kith_reload_report *report = studio_edit(game, THING("a: u8, b: string"), GOBLIN("a: 2"));
    assert_looks(game, goblin, "goblin(Thing{a:2 b:\"\"})");
    assert_contains(studio_diagnostic(report, "lost-value")->message, "2 values");
    assert_contains(studio_diagnostic(report, "lost-value")->message, "the first in Thing.a");
}

static void a_new_default_reaches_what_the_game_has_not_changed(void **state) {
    studio *game = *state;
    studio_load(game, THING("a: {type: i32, default: 1}, b: i32"), GOBLIN(""));
    const kith_entity goblin = studio_spawn(game, "goblin");
    *number(game, goblin, "b") = 5;
    studio_edit(game, THING("a: {type: i32, default: 2}, b: {type: i32, default: 3}"), NULL);
    assert_looks(game, goblin, "goblin(Thing{a:2 b:5})");
}

#define NESTED                                                                                     \
    THING("mood: Mood, loot: list<Drop>, effects: map<Effect>,"                                    \
          "bag: {type: list<Drop>, owned: true}")

static void values_inside_values_move_by_name(void **state) {
    studio *game = *state;
    studio_load(game,
                NESTED "- {enum: Mood, values: [calm, angry]}\n"
                       "- {struct: Drop, fields: {count: i8, mood: Mood}}\n"
                       "- {variant: Effect, cases: {Heal: {by: i8}, Stun: {}, Burn: {}}}\n",
                GOBLIN("mood: angry, loot: [{count: 1, mood: angry}], bag: [{count: 2}],"
                       "effects: {a: {Heal: {by: 3}}, b: Stun, c: Burn}"));
    const kith_component thing = studio_component(game, "Thing");
    const kith_entity bare = kith_spawn(game->world);
    assert_ok(kith_add(game->world, bare, thing,
                       kith_get(game->world, studio_spawn(game, "goblin"), thing)));
    studio_edit(game,
                NESTED "- {enum: Mood, values: [{name: cross, formerly: [angry]}, calm]}\n"
                       "- {struct: Drop, fields: {mood: Mood, odds: {type: f32, default: 1},"
                       "                          count: i32}}\n"
                       "- {variant: Effect, cases: {Burn: {for: i8}, Heal: {by: f64}}}\n",
                "[]");
    assert_looks(
        game, bare,
        "bare(Thing{mood:\"cross\" loot:[{\"mood\": \"cross\", \"odds\": 1, \"count\": 1}] "
        "effects:{\"a\": {\"Heal\": {\"by\": 3}}, \"c\": {\"Burn\": {\"for\": 0}}} "
        "bag:[{\"mood\": \"calm\", \"odds\": 1, \"count\": 2}]})");
}

static void a_list_becomes_owned_and_back(void **state) {
    studio *game = *state;
    studio_load(game, THING("items: list<i32>"), GOBLIN("items: [1]"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_edit(game, THING("items: {type: list<i32>, owned: true}"), NULL);
    assert_ok(KITH_ARRAY_PUSH(game->world, studio_field(game, goblin, "Thing", "items"), int32_t,
                              &(int32_t){2}));
    studio_edit(game, THING("items: list<i32>"), NULL);
    assert_looks(game, goblin, "goblin(Thing{items:[1, 2]})");
    assert_looks(game, studio_spawn(game, "goblin"), "goblin(Thing{items:[1]})");
}

static void a_tag_gains_fields_and_loses_them(void **state) {
    studio *game = *state;
    studio_load(game, THING(""), GOBLIN(""));
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_edit(game, THING("a: i32"), GOBLIN("a: 4"));
    assert_looks(game, goblin, "goblin(Thing{a:4})");
    studio_edit(game, THING(""), GOBLIN(""));
    assert_looks(game, goblin, "goblin(Thing)");
}

static void a_relations_data_moves_too(void **state) {
    studio *game = *state;
    studio_load(game, "- {relation: Guards, fields: {radius: i32}}",
                "- {id: goblin, children: {a: {}}, relations: {Guards: {a: {radius: 1}}}}");
    const kith_entity goblin = studio_spawn(game, "goblin");
    assert_ok(kith_relate(game->world, goblin, studio_component(game, "Guards"),
                          kith_spawn(game->world), &(int32_t){5}));
    studio_edit(game, "- {relation: Guards, fields: {post: vec2, radius: f64}}",
                "- {id: goblin, children: {a: {}}, relations: {Guards: {a: {post: [1, 2]}}}}");
    assert_looks(game, goblin,
                 "goblin(Guards>bare{post:[0, 0] radius:5} Guards>goblin/a{post:[1, 2] radius:0} "
                 "a=goblin/a())");
}

static void a_renamed_component_keeps_its_handle_and_values(void **state) {
    studio *game = *state;
    studio_load(game, THING("a: i32, b: i32"), GOBLIN("a: 1"));
    const kith_component thing = studio_component(game, "Thing");
    const kith_entity goblin = studio_spawn(game, "goblin");
    *number(game, goblin, "b") = 5;
    studio_edit(game, "- {component: Item, formerly: [Thing], fields: {a: i32, b: i32}}",
                "- {id: goblin, components: {Item: {a: 2}}}");
    assert_int_equal(studio_component(game, "Item").index, thing.index);
    assert_looks(game, goblin, "goblin(Item{a:2 b:5})");
}

static void a_deleted_component_stays_only_where_the_game_put_it(void **state) {
    studio *game = *state;
    studio_load(game, THING("a: i32"), GOBLIN(""));
    const kith_entity goblin = studio_spawn(game, "goblin");
    const kith_entity bare = kith_spawn(game->world);
    assert_ok(kith_add(game->world, bare, studio_component(game, "Thing"), &(int32_t){5}));
    studio_edit(game, "[]", "- {id: goblin}");
    assert_looks(game, goblin, "goblin()");
    assert_looks(game, bare, "bare(Thing{a:5})");
    studio_edit(game, THING("b: i8, a: i32"), NULL);
    assert_looks(game, bare, "bare(Thing{b:0 a:5})");
}

static void instances_of_a_deleted_definition_are_migrated_and_rejoin_it(void **state) {
    studio *game = *state;
    studio_load(game, THING("a: i32"), GOBLIN("a: 1"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_edit(game, THING("b: i8, a: f64"), "[]");
    assert_looks(game, goblin, "goblin(Thing{b:0 a:1})");
    studio_edit(game, NULL, GOBLIN("a: 2, b: 3"));
    assert_looks(game, goblin, "goblin(Thing{b:3 a:2})");
}

static void layouts_follow_even_without_live_patching(void **state) {
    studio *game = *state;
    game->options.no_live_patching = true;
    studio_load(game, THING("a: i32"), GOBLIN("a: 1"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_edit(game, THING("b: i8, a: f64"), GOBLIN("a: 2, b: 3"));
    assert_looks(game, goblin, "goblin(Thing{b:3 a:1})");
}

static void a_bound_component_takes_what_it_can_follow_and_refuses_the_rest(void **state) {
    studio *game = *state;
    typedef struct Thing {
        int32_t a;
    } Thing;
    const kith_field fields[] = {KITH_FIELD(Thing, a)};
    kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Thing), KITH_FIELDS(fields)});
    studio_load(game, THING("a: i32"), GOBLIN("a: 1"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_edit(game, THING("extra: f64, a: i32"), GOBLIN("a: 2"));
    assert_looks(game, goblin, "goblin(Thing{a:2})");

    studio_write(game, "schemas/all.yaml", THING("a: f32"));
    const kith_diagnostic *refusal = kith_diagnostics_at(studio_await(game, false)->diagnostics, 0);
    assert_true(strstr(refusal->message, "rebuil") ||
                (refusal->hint && strstr(refusal->hint, "rebuil")));
    assert_string_equal(refusal->place.file, "schemas/all.yaml");
    assert_looks(game, goblin, "goblin(Thing{a:2})");
    studio_edit(game, THING("a: i32"), GOBLIN("a: 3"));
    assert_looks(game, goblin, "goblin(Thing{a:3})");
}

static void a_bound_enum_may_grow_at_its_end(void **state) {
    studio *game = *state;
    typedef struct Thing {
        uint32_t mood, last;
    } Thing;
    const kith_field fields[] = {KITH_FIELD_AS(Thing, mood, "Mood"),
                                 KITH_STATE_AS(Thing, last, "Mood")};
    kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Thing), KITH_FIELDS(fields)});
    studio_load(game, THING("mood: Mood") "- {enum: Mood, values: [calm, angry]}",
                GOBLIN("mood: angry"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_edit(game, THING("mood: Mood") "- {enum: Mood, values: [calm, angry, sad]}", NULL);
    assert_looks(game, goblin, "goblin(Thing{mood:\"angry\" last:\"calm\"})");
}

#define BOX "- {component: Box, provides: Thing, fields: {side: i32}}\n"

static void an_implied_component_follows_its_own_schema(void **state) {
    studio *game = *state;
    studio_load(game, BOX THING("a: {type: i32, default: 1}"),
                "- {id: crate, components: {Box: {side: 3}}}");
    const kith_entity crate = studio_spawn(game, "crate");
    studio_edit(game, BOX THING("a: {type: i32, default: 2}, side: i32"), NULL);
    assert_looks(game, crate, "crate(Box{side:3} Thing{a:2 side:3})");
}

static void a_relation_gains_fields_and_loses_them(void **state) {
    studio *game = *state;
    studio_load(game, "- {relation: Guards}", "- {id: goblin, relations: {Guards: {.: {}}}}");
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_edit(game, "- {relation: Guards, fields: {radius: {type: i32, default: 4}}}", NULL);
    assert_looks(game, goblin, "goblin(Guards>goblin{radius:4})");
    studio_edit(game, "- {relation: Guards}", NULL);
    assert_looks(game, goblin, "goblin(Guards>goblin{})");
}

static void a_definition_and_its_types_leave_and_come_back_together(void **state) {
    studio *game = *state;
    studio_load(game, THING("a: i32, b: i32"), GOBLIN("a: 1"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    *number(game, goblin, "b") = 5;
    studio_edit(game, "[]", "[]");
    assert_looks(game, goblin, "goblin(Thing{a:1 b:5})");
    studio_edit(game, THING("b: i64, a: i32"), GOBLIN("a: 2, b: 3"));
    assert_looks(game, goblin, "goblin(Thing{b:5 a:2})");
}

static void a_component_may_become_a_relation(void **state) {
    studio *game = *state;
    studio_load(game, THING("a: i32"), GOBLIN("a: 1"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_edit(game, "- {relation: Thing, fields: {a: i32}}",
                "- {id: goblin, relations: {Thing: {.: {a: 2}}}}");
    assert_looks(game, goblin, "goblin(Thing>goblin{a:2})");
}

static void a_spawner_needs_its_value_again_after_a_change_of_layout(void **state) {
    studio *game = *state;
    studio_load(game, THING("a: i32"), GOBLIN(""));
    const kith_component thing = studio_component(game, "Thing");
    kith_spawner *spawner = kith_spawner_create_from(game->factory, studio_id(game, "goblin"));
    assert_ok(kith_spawner_set(spawner, thing, &(int32_t){5}));
    studio_edit(game, THING("a: f64"), NULL);
    assert_int_equal(kith_spawner_spawn_many(spawner, 1, NULL), KITH_ERROR_BINDING);
    assert_ok(kith_spawner_set(spawner, thing, &(double){6}));
    assert_looks(game, kith_spawner_spawn(spawner), "goblin(Thing{a:6})");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test_both(fields_move_by_name),
        studio_test(a_value_that_no_longer_fits_takes_the_definitions),
        studio_test(a_new_default_reaches_what_the_game_has_not_changed),
        studio_test(values_inside_values_move_by_name),
        studio_test(a_list_becomes_owned_and_back),
        studio_test(a_tag_gains_fields_and_loses_them),
        studio_test(a_relations_data_moves_too),
        studio_test(a_renamed_component_keeps_its_handle_and_values),
        studio_test(a_deleted_component_stays_only_where_the_game_put_it),
        studio_test(instances_of_a_deleted_definition_are_migrated_and_rejoin_it),
        studio_test(layouts_follow_even_without_live_patching),
        studio_test(a_bound_component_takes_what_it_can_follow_and_refuses_the_rest),
        studio_test(a_bound_enum_may_grow_at_its_end),
        studio_test(an_implied_component_follows_its_own_schema),
        studio_test(a_relation_gains_fields_and_loses_them),
        studio_test(a_definition_and_its_types_leave_and_come_back_together),
        studio_test(a_component_may_become_a_relation),
        studio_test(a_spawner_needs_its_value_again_after_a_change_of_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
