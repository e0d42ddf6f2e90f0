#include "outline.h"

static void every_kind_of_value_is_read(void **state) {
    (void)state;
    assert_outline(KITH_SYNTAX_JSON, "{\"a\": [1, true, false, null, \"\", {}, []], \"A\": \"5\"}",
                   "{'a'=[<1> <true> <false> (null) '' {} []] 'A'='5'}");
    assert_outline(KITH_SYNTAX_JSON, "7", "<7>");
    assert_outline(KITH_SYNTAX_JSON, "\"\\\"\\\\\\/\\t\\u00e9\\uD83D\\ude00é\"", "'\"\\/\té😀é'");
}

static void numbers_keep_their_text(void **state) {
    (void)state;
    assert_outline(KITH_SYNTAX_JSON, "[18446744073709551615,1e999,-0.50E-3,0,0,0,0,0,0,0,0,0,0,0]",
                   "[<18446744073709551615> <1e999> <-0.50E-3> <0> <0> <0> <0> <0> <0> <0> <0> "
                   "<0> <0> <0>]");
    char digits[201] = {0};
    parsed result = parse(KITH_SYNTAX_JSON, memset(digits, '1', 200));
    assert_string_equal(result.document.roots[0].text, digits);
    parsed_release(&result);
}

static void comments_and_trailing_commas_are_passed_over(void **state) {
    (void)state;
    assert_outline(
        KITH_SYNTAX_JSON,
        "// a\n/* b */ /**/{\t\"u\"/*c*/:/*/*/\"http://x/*y*/\", // d\n\"v\":[1,/**/],}//",
        "{'u'='http://x/*y*/' 'v'=[<1>]}");
    assert_outline(KITH_SYNTAX_JSON, "", "");
    assert_outline(KITH_SYNTAX_JSON, " // nothing yet\n", "");
}

static void mistakes_are_named_where_they_are(void **state) {
    (void)state;
    static const mistake mistakes[] = {
        {"{\"é\": 5 \"b\": 1}", "1:9: syntax: expected ',' or '}'", "comma is probably missing"},
        {"[1,,2]", "1:4: syntax: expected a value, found ','", NULL},
        {"[,]", "1:2: syntax: expected a value", NULL},
        {"{max: 1}", "1:2: syntax: expected a key in double quotes, found 'max'", "double quotes"},
        {"{'a': 1}", "1:2: syntax", "straight double quotes"},
        {"[“a”]", "1:2: syntax", "straight double quotes"},
        {"[\xc2\xa0]", "1:2: syntax", "not an ordinary space"},
        {"[−1]", "1:2: syntax", "minus sign"},
        {"{\"a\" = 1}", "1:6: syntax: expected ':'", NULL},
        {"{\"a\": 1,5}", "1:9: syntax", "decimal point"},
        {"[True]", "1:2: syntax: expected a value, found 'True'", "lower case"},
        {"[nullable]", "1:2: syntax", "double quotes"},
        {"[NaN]", "1:2: syntax", "finite"},
        {"# a\n{}", "1:1: syntax", "a comment starts with"},
        {"```json\n{}\n```", "1:1: syntax: this is a Markdown code fence", NULL},
        {"- id: a", "1:1: syntax", "YAML"},
        {"{}\n{}", "2:1: syntax: expected the end of the file", "in a list"},
        {"{\"a\": [1}", "1:9: syntax", "1:7: this bracket is still open"},
        {"[\n {\"a\": 1\n\n", "2:9: syntax: expected ',' or '}', but the file ends", "2:2: this"},
        {"[1] /* a", "1:5: syntax: this comment is never closed", NULL},
        {"[010]", "1:2: syntax: '010' is not a number", "leading zeros"},
        {"[.5]", "1:2: syntax: '.5' is not a number", NULL},
        {"[5.]", "1:2: syntax: '5.' is not a number", NULL},
        {"[+5]", "1:2: syntax: '+5' is not a number", NULL},
        {"[1e]", "1:2: syntax: '1e' is not a number", NULL},
        {"[0x1f]", "1:2: syntax: '0x1f' is not a number", NULL},
        {"[\"a,\n\"b\"]", "1:2: syntax: this text has no closing quote", NULL},
        {"\"a\\", "1:1: syntax: this text has no closing quote", NULL},
        {"\"a\tb\"", "1:3: syntax", "write it as \\t"},
        {"\"\x1b\"", "1:2: syntax", "\\u001b"},
        {"\"art\\été\"", "1:5: syntax: '\\é' is not an escape", "use / in paths"},
        {"\"\\u12\"", "1:2: syntax: '\\u12' is not an escape", NULL},
        {"\"a\\u0000b\"", "1:3: syntax: text cannot contain the NUL", NULL},
        {"\"\\ud83dx\"", "1:2: syntax: '\\ud83d' is half", NULL},
        {"\"\\ude00\\ude00\"", "1:2: syntax: '\\ude00' is half", NULL},
        {"[\n<<<<<<< HEAD\n1]", "2:1: syntax: this is an unresolved merge conflict", NULL}};
    assert_mistakes(KITH_SYNTAX_JSON, mistakes, KITH_COUNT(mistakes));
}

static void a_repeated_key_is_found_among_few_or_many(void **state) {
    (void)state;
    for (unsigned count = 1; count < 40; count++) {
        kith_text text = {.allocator = &system_allocator};
        kith_text_add(&text, "{\"k\": \"first\",\n\"\\u006b\": 0");
        for (unsigned i = 1; i < count; i++) {
            kith_text_format(&text, ", \"k%u\": %u", i, i);
        }
        kith_text_add(&text, "}");
        parsed result = parse(KITH_SYNTAX_JSON, text.bytes);
        const kith_node *root = result.document.roots;
        assert_int_equal(result.status, KITH_OK);
        assert_first_error(&result, "2:1: duplicate-key", "1:2: it is first given here");
        assert_int_equal(kith_diagnostics_count(result.diagnostics), 1);
        assert_int_equal(root->count, count);
        assert_string_equal(kith_node_find(root, "k")->text, "first");
        assert_null(kith_node_find(root, "K"));
        assert_null(kith_node_find(kith_node_key(root, 0), "k"));
        parsed_release(&result);
        kith_text_release(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_value_is_read),
        cmocka_unit_test(numbers_keep_their_text),
        cmocka_unit_test(comments_and_trailing_commas_are_passed_over),
        cmocka_unit_test(mistakes_are_named_where_they_are),
        cmocka_unit_test(a_repeated_key_is_found_among_few_or_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
