/* What becomes of a value of the game's when a schema edit changes its field's type. */
#include "reload/studio.h"

typedef struct conversion {
    const char *from, *value, *to, *result;
    bool lost;
} conversion;

static const char types[] =
    "- {enum: Mood, values: [calm, angry]}\n"
    "- {enum: Temper, values: [mild, calm]}\n"
    "- {variant: Effect, cases: {Heal: {by: i8}, Stun: {}}}\n"
    "- {variant: Harm, cases: {Burn: {}, Stun: {}}}\n"
    "- {variant: Bare, cases: {Heal: {}}}\n"
    "- {struct: Both, fields: {old: i32, new: i32, gone: i32}}\n"
    "- {struct: Old, fields: {old: i32}}\n"
    "- {struct: New, fields: {new: {type: i32, formerly: [old]}}}\n"
    "- {struct: Two, fields: {x: u8, y: u8}}\n"
    "- {struct: One, fields: {z: {type: u8, formerly: [x, y]}}}\n"
    "- {struct: Wide, fields: {n: u8, must: i32}}\n"
    "- {struct: Narrow, fields: {n: u8, must: {type: u8, required: true}}}\n";

static void write_schemas(studio *game, const char *type) {
    char text[1024];
    snprintf(text, sizeof text, "%s- {component: Thing, fields: {x: %s}}\n", types, type);
    studio_write(game, "schemas/all.yaml", text);
}

/* A definition only serves to write the value down: its copy belongs to no static data. */
static kith_entity give_value(studio *game, const conversion *change) {
    char text[256];
    snprintf(text, sizeof text, "{id: sample, components: {Thing: {x: %s}}}", change->value);
    write_schemas(game, change->from);
    studio_write(game, "data/all.yaml", text);
    assert_true(studio_start(game)->ok);
    const kith_component thing = studio_component(game, "Thing");
    const kith_entity sample = studio_spawn(game, "sample");
    const kith_entity holder = kith_spawn(game->world);
    assert_ok(kith_add(game->world, holder, thing, kith_get(game->world, sample, thing)));
    assert_ok(kith_despawn(game->world, sample));
    return holder;
}

static void check(const conversion *changes, size_t count) {
    for (const conversion *change = changes; change < changes + count; change++) {
        studio game;
        studio_open(&game, true);
        const kith_entity holder = give_value(&game, change);
        write_schemas(&game, change->to);
        const kith_reload_report *report = studio_edit(&game, NULL, "[]");
        char expected[256];
        snprintf(expected, sizeof expected, "bare(Thing{x:%s})", change->result);
        assert_looks(&game, holder, expected);
        assert_int_equal(kith_diagnostics_count(report->diagnostics), change->lost);
        studio_close(&game);
    }
}

static void numbers_keep_their_worth_or_are_lost(void **state) {
    (void)state;
    const conversion changes[] = {
        {"f32", "2.5", "i8", "3", true},
        {"f64", "-2.5", "i64", "-3", true},
        {"f64", "-1", "u32", "0", true},
        {"f64", "1e30", "u64", "0", true},
        {"f64", "1e300", "f32", "0", true},
        {"f64", "0.5", "f32", "0.5", false},
        {"u64", "9007199254740993", "i64", "9007199254740993", false},
        {"f64", "2", "u8", "2", false},
        {"f64", "0.1", "f32", "0.1", true},
        {"i32", "16777216", "f32", "16777216", false},
        {"i32", "16777217", "f32", "16777216", true},
        {"bool", "true", "i32", "0", true},
    };
    check(changes, KITH_COUNT(changes));
}

static void texts_and_vectors_convert_among_themselves(void **state) {
    (void)state;
    const conversion changes[] = {
        {"string", "a.png", "asset", "\"a.png\"", false},
        {"asset", "a.png", "string", "\"a.png\"", false},
        {"vec2", "[1, 2]", "vec4", "[1, 2, 0, 0]", false},
        {"vec4", "[1, 2, 3, 4]", "vec3", "[1, 2, 3]", true},
        {"vec4", "[1, 2, 0, 0]", "vec2", "[1, 2]", false},
        {"vec2", "[1, 2]", "f32", "0", true},
    };
    check(changes, KITH_COUNT(changes));
}

static void enums_variants_and_structs_go_by_name(void **state) {
    (void)state;
    const conversion changes[] = {
        {"Mood", "calm", "Temper", "\"calm\"", false},
        {"Mood", "angry", "Temper", "\"mild\"", true},
        {"Effect", "Stun", "Harm", "{\"Stun\": {}}", false},
        {"Effect", "{Heal: {by: 1}}", "Harm", "null", true},
        {"Effect", "null", "Harm", "null", false},
        {"Both", "{new: 2}", "New", "{\"new\": 2}", false},
        {"Effect", "{Heal: {by: 1}}", "Bare", "{\"Heal\": {}}", true},
        {"Old", "{old: 1}", "New", "{\"new\": 1}", false},
        {"Both", "{new: 2, old: 1, gone: 3}", "New", "{\"new\": 2}", true},
    };
    check(changes, KITH_COUNT(changes));
}

static void containers_drop_what_does_not_fit(void **state) {
    (void)state;
    const conversion changes[] = {
        {"list<i32>", "[1, 300, 2]", "list<u8>", "[1, 2]", true},
        {"map<Mood>", "{a: angry, b: calm}", "map<Temper>", "{\"b\": \"calm\"}", true},
        {"list<f32>", "[1, 1.5]", "{type: list<u8>, owned: true}", "[1, 2]", true},
        {"map<list<vec3>>", "{a: [[1, 2, 3]]}", "map<list<vec2>>", "{\"a\": [[1, 2]]}", true},
        {"list<i32>", "[1]", "map<i32>", "{}", true},
        {"list<i32>", "[1]", "{type: list<string>, owned: true}", "[]", true},
    };
    check(changes, KITH_COUNT(changes));
}

/* A restore decides each of these the other way; see tests/persist/change_test.c. */
static void a_reload_keeps_what_it_can(void **state) {
    (void)state;
    const conversion changes[] = {
        {"f32", "0.5", "i32", "1", true},
        {"vec3", "[1, 2, 3]", "vec2", "[1, 2]", true},
        {"Two", "{x: 3, y: 4}", "Old", "{\"old\": 0}", true},
        {"Two", "{x: 3, y: 4}", "One", "{\"z\": 4}", true},
        {"Wide", "{n: 9, must: 300}", "Narrow", "{\"n\": 9, \"must\": 0}", true},
    };
    check(changes, KITH_COUNT(changes));
}

#define POTS(type, id, smell)                                                                      \
    "- {record: " type ", id: " id "}\n- {record: " type ", id: oil}\n"                            \
    "- {id: pot, components: {Pot: {smell: " smell ", all: [" smell "]}}}\n"
#define POT_TYPES(type, more)                                                                      \
    "- {record: " type more "}\n"                                                                  \
    "- {component: Pot, fields: {smell: " type ", all: {type: list<" type ">, owned: true}}}\n"

static void a_reference_stays_the_datas_through_a_rename_with_a_schema_edit(void **state) {
    studio *game = *state;
    studio_load(game, POT_TYPES("Stuff", ""), POTS("Stuff", "tar", "tar"));
    const kith_entity pot = studio_spawn(game, "pot");
    studio_edit(game, POT_TYPES("Stuff", ", doc: Sticky."),
                POTS("Stuff", "pitch, formerly: tar", "pitch"));
    studio_edit(game, NULL, POTS("Stuff", "pitch", "oil"));
    assert_looks(game, pot, "pot(Pot{smell:\"oil\" all:[\"oil\"]})");
    studio_edit(game, POT_TYPES("Goo", ", formerly: Stuff"), POTS("Goo", "pitch", "oil"));
    studio_edit(game, NULL, POTS("Goo", "pitch", "pitch"));
    assert_looks(game, pot, "pot(Pot{smell:\"pitch\" all:[\"pitch\"]})");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_keep_their_worth_or_are_lost),
        cmocka_unit_test(texts_and_vectors_convert_among_themselves),
        cmocka_unit_test(enums_variants_and_structs_go_by_name),
        cmocka_unit_test(containers_drop_what_does_not_fit),
        cmocka_unit_test(a_reload_keeps_what_it_can),
        studio_test(a_reference_stays_the_datas_through_a_rename_with_a_schema_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
