/* Every field type and operator. */
#include "fixture.h"

#include <locale.h>

#define TYPES                                                                                      \
    "- {enum: Side, values: [none, left, 'true']}\n"                                               \
    "- {struct: Pair, fields: {a: {type: i32, default: 1}, b: {type: i32, default: 2}}}\n"         \
    "- {variant: Act, cases: {Go: {far: {type: u8, default: 3}}, Stop: {}}}\n"

static void load_field(const char *field, const char *syntax, const char *first,
                       const char *second) {
    char project[1024];
    (void)snprintf(
        project, sizeof project,
        "--- schemas/a.yaml\n" TYPES "- {component: C, fields: {v: %s}}\n"
        "--- data/a.%s\n"
        "[{\"id\": \"base\", \"abstract\": true, \"components\": {\"C\": {\"v\": %s}}},\n"
        " {\"id\": \"a\", \"extends\": \"base\", \"components\": {\"C\": {%s%s}}}]\n",
        field, syntax, first, second ? "\"v\": " : "", second ? second : "");
    load(project);
}

static void assert_value(const char *expected) {
    char whole[256];
    (void)snprintf(whole, sizeof whole, "C{v: %s}", expected);
    assert_string_equal(shown("a"), whole);
}

static void scalars_mean_what_the_schema_says(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"bool", "ON", "true"},
        {"bool", "No", "false"},
        {"i8", "-128", "-128"},
        {"u8", "0xff", "255"},
        {"i16", "010", "10"},
        {"u16", "1_000", "1000"},
        {"i32", "30.0", "30"},
        {"u32", "1e3", "1000"},
        {"i64", "-9223372036854775808", "-9223372036854775808"},
        {"u64", "18446744073709551615", "18446744073709551615"},
        {"f32", "0.1", "0.1"},
        {"f64", "+.25", "0.25"},
        {"string", "1.10", "1.10"},
        {"string", "no", "no"},
        {"string", "~", ""},
        {"asset", "a/b.png", "a/b.png"},
        {"vec2", "[1, 2.5]", "[1, 2.5]"},
        {"vec3", "{z: 3}", "[0, 0, 3]"},
        {"vec4", "{w: 4, x: 1}", "[1, 0, 0, 4]"},
        {"color", "'#F80'", "#ff8800ff"},
        {"color", "'#010203'", "#010203ff"},
        {"color", "'#0102030a'", "#0102030a"},
        {"definition", "a", "a"},
        {"entity", ".", "."},
        {"Side", "true", "true"},
        {"Pair", "{b: 5}", "{a: 1, b: 5}"},
        {"Act", "Go", "{Go: {far: 3}}"},
        {"Act", "{Stop: }", "{Stop: {}}"},
        {"Act", "null", "null"},
        {"list< list<u8> >", "[[1], []]", "[[1], []]"},
        {"list<definition>", "[null, a]", "[null, a]"},
        {"map<Pair>", "{z: null, a: {a: 7}}", "{a: {a: 7, b: 2}, z: {a: 1, b: 2}}"},
        {"any", "{z: [010, 0x10, 1_0, 1e2, no, TRUE, ~], $add: 18446744073709551615}",
         "{z: [10, 16, 1_0, 100, no, true, null], $add: 18446744073709551615}"},
    };
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        load_field(cases[i][0], "yaml", cases[i][1], NULL);
        assert_value(cases[i][2]);
    }
}

static void nothing_is_coerced(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"bool", "yaml", "@wrong-type@flase", "did you mean 'false'?"},
        {"bool", "json", "@wrong-type@\"true\"", "without quotes"},
        {"bool", "json", "@wrong-type@1", "true or false"},
        {"i32", "yaml", "@wrong-type@1.5", "a whole number"},
        {"i32", "yaml", "@wrong-type@'30'", "without quotes"},
        {"i32", "yaml", "@wrong-type@30hp", "units"},
        {"i32", "yaml", "@wrong-type@{}", "not a mapping"},
        {"u8", "yaml", "@out-of-range@300", "from 0 to 255"},
        {"u64", "json", "@out-of-range@18446744073709551616", "to 18446744073709551615"},
        {"f32", "json", "@out-of-range@1e39", "a finite f32"},
        {"f64", "yaml", "@out-of-range@.nan", "a finite f64"},
        {"f32", "yaml", "1,@unknown-field@5", "a comma ends a value"},
        {"string", "json", "@wrong-type@5", "put it in quotes"},
        {"vec2", "yaml", "@wrong-type@[1, 2, 3]", "2 numbers, not 3"},
        {"vec2", "yaml", "@wrong-type@1", "[x, y]"},
        {"vec2", "yaml", "{@unknown-field@z: 1}", "vec2 has no field 'z'"},
        {"color", "yaml", "@wrong-type@ff0000", "write \"#ff0000\""},
        {"color", "yaml", "@wrong-type@'#ff00'", "#rrggbb"},
        {"Side", "yaml", "@unknown-value@Left", "did you mean 'left'?"},
        {"Side", "yaml", "@unknown-value@elsewhere", "none, left, true"},
        {"Side", "json", "@wrong-type@1", "the name of a value"},
        {"Act", "yaml", "{@unknown-value@Goo: {}}", "did you mean 'Go'?"},
        {"Act", "yaml", "@wrong-type@{Go: {}, Stop: {}}", "exactly one case"},
        {"Pair", "yaml", "@wrong-type@1", "name the field, as in {a: ...}"},
        {"list<Pair>", "yaml", "[@wrong-type@1]", "'Pair' must be a mapping"},
        {"i32", "yaml", "@wrong-type@{mul: 2}", "starts with '$': $mul"},
        {"list<u8>", "yaml", "@wrong-type@{add: [2]}", "starts with '$': $add"},
        {"list<u8>", "yaml", "@wrong-type@1", "put it in [ ]"},
        {"list<u8>", "yaml", "[@wrong-type@null]", "of type u8"},
        {"list<u8>", "yaml", "{$add: @wrong-type@1}", "put it in [ ]"},
        {"list<u8>", "yaml", "{@unknown-key@$mul: 2}", "$remove, $add"},
        {"map<u8>", "yaml", "{@unknown-key@$remvoe: [a]}", "did you mean '$remove'?"},
        {"map<u8>", "yaml", "{@empty-value@a: }", "has no value"},
        {"Pair", "yaml", "{@unknown-field@a:1}", "a space after its colon"},
        {"Pair", "yaml", "{$replace: {}, @unknown-key@a: 1}", "beside '$replace'"},
        {"i32", "yaml", "{$mul: @wrong-type@twice}", "a number"},
        {"definition", "yaml", "@abstract-definition@base", "is abstract"},
        {"definition", "yaml", "@unknown-definition@a/gun", "a child's id"},
        {"entity", "yaml", "@wrong-type@/gun", "no path"},
        {"any", "yaml", "[@out-of-range@.inf, @out-of-range@99999999999999999999]", "64 bits"},
        {"{type: list<vec2>, max: 2}", "yaml", "[[1, @out-of-range@3]]", "at most 2"},
        {"{type: map<u64>, min: 18446744073709551615}", "yaml",
         "{a: @out-of-range@18446744073709551614}", "from 18446744073709551615"},
    };
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        load_field(cases[i][0], cases[i][1], cases[i][2], NULL);
        assert_contains(said(), cases[i][3]);
    }
}

static void bodies_build_on_what_is_inherited(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"i32", "5", "{$mul: 1.5, $add: 1}", "9"},
        {"i32", "-5", "{$mul: 0.5}", "-3"},
        {"i32", "5", "{$mul: -1, $add: 5}", "0"},
        {"i64", "9007199254740993", "{$mul: 3, $add: -1}", "27021597764222978"},
        {"u64", "9223372036854775808", "{$mul: 2, $add: -1}", "18446744073709551615"},
        {"f32", "0.5", "{$add: 0.25}", "0.75"},
        {"f64", "0.1", "{$mul: 3}", "0.30000000000000004"},
        {"{type: u8, default: 200}", "{$mul: 2}", "{$add: -300}", "100"},
        {"{type: i32, default: 4}", "9", "{$replace: {$mul: 2}}", "8"},
        {"{type: i32, default: 4}", "9", "null", "4"},
        {"vec2", "[1, 2]", "{y: {$mul: 3}}", "[1, 6]"},
        {"{type: vec2, default: [7, 8]}", "[1, 2]", "{x: null}", "[7, 2]"},
        {"Pair", "{a: 5}", "{b: 6}", "{a: 5, b: 6}"},
        {"{type: Pair, default: {a: 9}}", "{a: 5, b: 5}", "{$replace: {b: 6}}", "{a: 9, b: 6}"},
        {"{type: Pair, default: {a: 9}}", "{}", "{a: null}", "{a: 1, b: 2}"},
        {"list<u8>", "[1, 2, 1]", "{$add: [1, 3], $remove: [1]}", "[2, 1, 3]"},
        {"list<Pair>", "[{a: 1}, {a: 5}]", "{$remove: [{b: 2}]}", "[{a: 5, b: 2}]"},
        {"list<Pair>", "[{a: 5}]", "[{b: 6}]", "[{a: 1, b: 6}]"},
        {"list<Act>", "[Go, Stop]", "{$remove: [{Go: {far: 3}}]}", "[{Stop: {}}]"},
        {"map<u8>", "{a: 1, c: 3}", "{b: 2, c: {$add: 1}}", "{a: 1, b: 2, c: 4}"},
        {"map<u8>", "{a: 1, c: 3}", "{c: {$add: 1}, $remove: [a, c]}", "{c: 1}"},
        {"map<u8>", "{a: 1}", "{$replace: {b: 2}}", "{b: 2}"},
        {"Act", "{Go: {far: 9}}", "Go", "{Go: {far: 3}}"},
        {"any", "{a: 1}", "{$replace: 2}", "{$replace: 2}"},
    };
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        load_field(cases[i][0], "yaml", cases[i][1], cases[i][2]);
        assert_value(cases[i][3]);
    }
}

static void an_operators_result_is_judged_at_the_end(void **state) {
    (void)state;
    load_field("{type: u8, default: 200}", "yaml", "@out-of-range@{$mul: 2}", NULL);
    assert_contains(said(), "in 'a', C.v comes to 400, but it must be from 0 to 255");
    load_field("{type: u8, default: 200}", "yaml", "{$mul: 2}", "@out-of-range@{$add: -1}");
    load_field("{type: u8, default: 200}", "yaml", "{$mul: 2}", "7");
    load_field("u64", "yaml", "9223372036854775808", "@out-of-range@{$mul: 2}");
    load_field("f32", "yaml", "1e38", "@out-of-range@{$mul: 10}");
    load_field("f64", "yaml", "1e308", "@out-of-range@{$mul: 10}");
    load_field("{type: map<i8>, min: 0}", "yaml", "{a: 1}", "{a: @out-of-range@{$add: -2}}");
    load(GAME DATA
         "- {id: base, abstract: true, components: {Health: {max: @out-of-range@{$mul: 0}}}}\n"
         "- {id: one, extends: base}\n"
         "- {id: two, extends: one, children: {pet: {extends: base}}}\n");
    assert_contains(said(), "in 'one'");
}

static void a_field_that_starts_out_of_range_must_be_set(void **state) {
    (void)state;
    load("--- schemas/a.yaml\n"
         "{component: Size, fields: {of: {type: vec2, min: 1}, by: {type: i32, min: 1}}}\n" DATA
         "- {id: fine, components: {Size: {of: [1, 1], by: {$add: 1}}}}\n"
         "- {id: @missing-field@flat, components: {Size: {of: {x: 1}, by: 1}}}\n");
    assert_contains(said(), "Size.of.y is not set, which leaves it at 0");
}

static void numbers_ignore_a_decimal_comma_locale(void **state) {
    (void)state;
#ifdef __EMSCRIPTEN__
    skip(); /* it takes any name for the C locale */
#endif
    static const char *const names[] = {"de_DE.UTF-8", "fr_FR.UTF-8", "de_DE", "de-DE"};
    size_t i = 0;
    while (i < KITH_COUNT(names) && !setlocale(LC_ALL, names[i])) {
        i++;
    }
    if (i == KITH_COUNT(names)) {
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    load_field("f64", "json", "1.5", "{\"$mul\": 2.5e-1}");
    assert_value("0.375");
    load_field("{type: f32, max: 0.5}", "yaml", "0.25", "@out-of-range@{$add: 0.5}");
    assert_contains(said(), "comes to 0.75, but it must be a finite f32 of at most 0.5");
    assert_non_null(setlocale(LC_ALL, "C"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(scalars_mean_what_the_schema_says),
        loader_test(nothing_is_coerced),
        loader_test(bodies_build_on_what_is_inherited),
        loader_test(an_operators_result_is_judged_at_the_end),
        loader_test(a_field_that_starts_out_of_range_must_be_set),
        loader_test(numbers_ignore_a_decimal_comma_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
