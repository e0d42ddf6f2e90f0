#include "outline.h"

static void scalars_keep_how_they_were_written(void **state) {
    (void)state;
    assert_outline(KITH_SYNTAX_YAML, "[no, 1.10, '5', \"\", ~, null, Null, NULL, nULL, 'null']",
                   "[no 1.10 '5' '' (~) (null) (Null) (NULL) nULL 'null']");
    assert_outline(KITH_SYNTAX_YAML, "a:\nb: #ff0000\nc: |\n  x\nnull: {d}\ne:\n-\n",
                   "{a=_ b=_ c='x\n' (null)={d=_} e=[_]}");
    assert_outline(KITH_SYNTAX_YAML, "!!seq [!!str 5, !!int '6', !!null ~, !!map {}]",
                   "['5' 6 (~) {}]");
}

static void each_document_with_content_is_a_root(void **state) {
    (void)state;
    assert_outline(KITH_SYNTAX_YAML, "", "");
    assert_outline(KITH_SYNTAX_YAML, "# nothing yet\n---\n", "");
    assert_outline(KITH_SYNTAX_YAML, "%YAML 1.2\n---\na: 1\n---\n---\n- b\n...\n", "{a=1} | [b]");
}

static void aliases_and_merges_are_resolved(void **state) {
    (void)state;
    assert_outline(KITH_SYNTAX_YAML, "[&a 1, *a, &a [&b 2], *a, {*b : 3}]", "[1 1 [2] [2] {2=3}]");
    assert_outline(KITH_SYNTAX_YAML, "[&a [&a 1], *a]", "[[1] 1]");
    assert_outline(KITH_SYNTAX_YAML, "[&a {x: 1, y: 1}, &b {y: 2, z: 2}, {<<: [*a, *b], x: 3}]",
                   "[{x=1 y=1} {y=2 z=2} {x=3 y=1 z=2}]");
    assert_outline(KITH_SYNTAX_YAML, "{<<: {<<: {a: 1}, b: 2}}", "{b=2 a=1}");
    assert_outline(KITH_SYNTAX_YAML, "{'<<': {a: 1}}", "{'<<'={a=1}}");
}

static void a_bad_merge_or_a_repeated_key_leaves_a_tree(void **state) {
    (void)state;
    static const mistake mistakes[] = {
        {"{a: 1, <<: base}", "1:12: wrong-type: '<<' merges a mapping", NULL},
        {"{<<: [{a: 1}, 2]}", "1:15: wrong-type", NULL},
        {"{<<: {a: 1}, <<: {b: 1}}", "1:14: duplicate-key", NULL},
        {"a: 1\n'a': 2", "2:1: duplicate-key: the key 'a' is given twice", "1:1: it is first"}};
    for (size_t i = 0; i < KITH_COUNT(mistakes); i++) {
        parsed result = parse(KITH_SYNTAX_YAML, mistakes[i].text);
        assert_first_error(&result, mistakes[i].start, mistakes[i].help);
        assert_int_equal(result.status, KITH_OK);
        assert_int_equal(result.document.roots[0].count, 1);
        assert_string_equal(kith_node_find(result.document.roots, "a")->text, "1");
        parsed_release(&result);
    }
}

static void tabs_on_idle_lines_are_harmless(void **state) {
    (void)state;
    assert_outline(KITH_SYNTAX_YAML,
                   "a:\n\t\n  b:\t1\n  \t# note\n  c: |\n    y\n    \t# x\n\t\nd: 2\n\t",
                   "{a={b=1 c='y\n\t# x\n'} d=2}");
}

static void mistakes_are_named_where_they_are(void **state) {
    (void)state;
    static const mistake mistakes[] = {
        {"a:\n\tb: 1", "2:1: syntax: YAML does not allow a tab", "indent with spaces"},
        {"a: 1\n\tb: 1", "2:1: syntax: YAML does not allow a tab", NULL},
        {"é: 1\nmax 30\nc: 1", "2:1: syntax: expected 'key: value'", NULL},
        {"a: 1\nmax:30\n", "2:1: syntax: expected 'key: value'", "needs a space after it"},
        {"a:\n  max:30\n  b: 1", "2:3: syntax: expected 'key: value'", "needs a space after it"},
        {"a: 1\nmax:\u00a030\n", "2:1: syntax", "no-break space"},
        {"a:\n\u00a0\u00a0b: 1", "2:1: syntax: this key starts with a no-break space", NULL},
        {"```yaml\na: 1\n```", "1:1: syntax: this is a Markdown code fence", NULL},
        {"- a\n-b\n- c", "2:1: syntax", "the dash"},
        {"a: 1\n  b: 2", "2:3: syntax: this key is indented beneath", "line it up"},
        {"doc: Note: mean", "1:10: syntax", "put quotes around"},
        {"a:\n    b: 1\n  c: 2", "3:3: syntax: expected a key", "1:1: the mapping starts here"},
        {"- a\nb: 1", "2:1: syntax: expected a '-'", "the list starts here"},
        {"a: 'x' y", "1:8: syntax: the line should have ended", NULL},
        {"a: \"x\nb: 1\n", "1:4: syntax: this quote is never closed", NULL},
        {"a: \"x\nb: \"y\"\n", "2:5: syntax", "1:4: this quote is not closed on its own line"},
        {"a: \"c:\\dir\"", "1:7: syntax: this is not a valid escape", "single quotes"},
        {"a: {b: 1\n", "1:4: syntax: this '{' is never closed", NULL},
        {"a: [1", "1:4: syntax: this '[' is never closed", NULL},
        {"{a: 1 b: 2}", "1:8: syntax: expected ',' or '}'", "comma is probably missing"},
        {"[a}", "1:3: syntax: expected ',' or ']'", "1:1: this bracket is still open"},
        {"a: {b: #f00}\nc: 1", "2:2: syntax: expected ',' or '}'", "'#' starts a comment"},
        {"a: [#f00]", "1:4: syntax: this '[' is never closed", "'#' starts a comment"},
        {"a: {b: 1\nc: 1", "2:2: syntax: expected ',' or '}'", "closing bracket is probably"},
        {"a: {b: 1\n    c: 1}", "2:6: syntax: expected ',' or '}'", "comma is probably missing"},
        {"a: 'x',\nb: 1", "1:7: syntax: the line should have ended", "does not end in ','"},
        {"-id: a\n  b: 1", "1:1: syntax: this dash is read as part of a key", "needs a space"},
        {"a: {b: #f00}\n", "1:4: syntax: this '{' is never closed", "'#' starts a comment"},
        {"a: [1,\n", "1:4: syntax: this '[' is never closed", NULL},
        {"[a,,]", "1:4: syntax: expected a value", NULL},
        {"a: @b", "1:4: syntax: unquoted text cannot start", "quotes"},
        {"a: {Enemy:}", "1:10: syntax: this colon needs a space", "write 'Enemy: }'"},
        {"[{Health:{max: 1}}]", "1:9: syntax: this colon needs a space", "write 'Health: {'"},
        {"a: &b.c 1", "1:4: syntax: this is no name for an anchor", "only ASCII letters"},
        {"a: *\u00e9", "1:4: syntax: this is no name for an alias", "only ASCII letters"},
        {"a: &b 1\nc: [*b@d]", "2:5: syntax: this is no name for an alias", NULL},
        {"a: \"\\uD83D\\uDE00\"", "1:5: syntax: YAML does not join a surrogate", "\\U0001F600"},
        {"a: \"\\uD83D!\"", "1:5: syntax: this escape stands for no character", NULL},
        {"a: \"\\U00110000\"", "1:5: syntax: this escape stands for no character", NULL},
        {"a: b\u2028c\nd: 1", "1:5: syntax: the invisible character U+2028", NULL},
        {"a: *", "1:5: syntax", "needs quotes"},
        {"{}\n{}", "2:1: syntax: expected the end of the document", NULL},
        {"é: \x1b", "1:4: syntax: YAML does not allow the control character U+001B", NULL},
        {"\"a\\0\"", "1:1: syntax: text cannot contain the NUL", NULL},
        {"a: {{b}}", "1:5: syntax: a key must be text", NULL},
        {"[&a [], {*a : 1}]", "1:10: syntax: a key must be text", NULL},
        {"a: !include b", "1:4: syntax: the tag '!include'", NULL},
        {"a: !!set {}", "1:4: syntax: the tag '!!set'", NULL},
        {"[&base 1, *bsae]", "1:11: syntax: there is no anchor '&bsae'", "did you mean 'base'"},
        {"&a 1\n---\n*a", "3:1: syntax: there is no anchor", "its own document"},
        {"&a [*a]", "1:5: syntax: the alias '*a' lies within", NULL},
        {"a: 1\n<<<<<<< HEAD\nb: 1\n", "2:1: syntax: this is an unresolved merge conflict", NULL}};
    assert_mistakes(KITH_SYNTAX_YAML, mistakes, KITH_COUNT(mistakes));
}

static void what_is_read_otherwise_than_it_looks_is_warned_of(void **state) {
    (void)state;
    static const mistake doubts[] = {
        {"a: &mod:name b", "1:4: ambiguous: this anchor is named 'mod'", "only ASCII letters"},
        {"a: !!str &who?me b", "1:10: ambiguous: this anchor is named 'who'", NULL},
        {"a: 1 # \u00e9\u2028b: 2", "1:9: ambiguous: the invisible character U+2028", NULL},
        {"a: 1\u2029b: 2", "1:5: ambiguous: the invisible character U+2029", NULL},
        {"a: 'x\xc2\x85y'", "1:6: ambiguous: the invisible character U+0085", NULL}};
    for (size_t i = 0; i < KITH_COUNT(doubts); i++) {
        parsed result = parse(KITH_SYNTAX_YAML, doubts[i].text);
        assert_first_error(&result, doubts[i].start, doubts[i].help);
        assert_int_equal(kith_diagnostics_count(result.diagnostics), 1);
        assert_int_equal(kith_diagnostics_error_count(result.diagnostics), 0);
        parsed_release(&result);
    }
    assert_outline(KITH_SYNTAX_YAML, "a: &b 'x\u2028y' # c\u2028\nd: R&D:e",
                   "{a='x\u2028y' d=R&D:e}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_keep_how_they_were_written),
        cmocka_unit_test(each_document_with_content_is_a_root),
        cmocka_unit_test(aliases_and_merges_are_resolved),
        cmocka_unit_test(a_bad_merge_or_a_repeated_key_leaves_a_tree),
        cmocka_unit_test(tabs_on_idle_lines_are_harmless),
        cmocka_unit_test(mistakes_are_named_where_they_are),
        cmocka_unit_test(what_is_read_otherwise_than_it_looks_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
