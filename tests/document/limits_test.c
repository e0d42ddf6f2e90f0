/* The limits, lack of memory, and files that are cut short. */
#include "outline.h"
#include "support/tally.h"

static void repeat(kith_text *text, const char *piece, size_t count) {
    for (size_t i = 0; i < count; i++) {
        kith_text_add(text, piece);
    }
}

/* Within a small memory cap. `refusal` is NULL if the text is within the limits. */
static void check(kith_syntax syntax, kith_text *text, const char *refusal) {
    tally counts = {.byte_limit = (size_t)4 << 20};
    const kith_allocator allocator = tally_allocator(&counts);
    parsed result = parse_with(&allocator, syntax, text->bytes, text->length);
    assert_int_equal(result.status, refusal ? KITH_ERROR_DATA : KITH_OK);
    if (refusal) {
        assert_first_error(&result, refusal, "limit");
    }
    parsed_release(&result);
    kith_text_release(text);
}

static void nesting_stops_after_64(void **state) {
    (void)state;
    static const size_t depths[] = {64, 65, 100000};
    for (size_t i = 0; i < 2 * KITH_COUNT(depths); i++) {
        kith_text text = {.allocator = &system_allocator};
        repeat(&text, "[", depths[i / 2]);
        repeat(&text, "]", depths[i / 2]);
        check(i % 2 ? KITH_SYNTAX_YAML : KITH_SYNTAX_JSON, &text, i < 2 ? NULL : "1:65: limit");
    }
}

static void aliases_count_towards_the_depth(void **state) {
    (void)state;
    for (unsigned depth = 64; depth <= 65; depth++) {
        kith_text text = {.allocator = &system_allocator};
        kith_text_add(&text, "- &a2 []\n");
        for (unsigned i = 3; i <= depth; i++) {
            kith_text_format(&text, i % 2 ? "- &a%u [*a%u]\n" : "- &a%u {<<: [{k: *a%u}]}\n", i,
                             i - 1);
        }
        check(KITH_SYNTAX_YAML, &text, depth == 64 ? NULL : "64:9: limit");
    }
}

static void a_long_chain_of_merges_is_not_deep(void **state) {
    (void)state;
    kith_text text = {.allocator = &system_allocator};
    kith_text_add(&text, "- &a0 {k: 1}\n");
    for (unsigned i = 1; i < 200; i++) {
        kith_text_format(&text, i % 2 ? "- &a%u {<<: *a%u}\n" : "- &a%u {<<: [*a%u]}\n", i, i - 1);
    }
    check(KITH_SYNTAX_YAML, &text, NULL);
}

static void aliases_may_add_a_million_nodes(void **state) {
    (void)state;
    for (size_t extra = 0; extra < 2; extra++) {
        kith_text text = {.allocator = &system_allocator};
        kith_text_add(&text, "- &one x\n- &thousand [");
        repeat(&text, "x,", 999);
        kith_text_add(&text, "]\n");
        repeat(&text, "- *thousand\n", 1000);
        repeat(&text, "- *one\n", extra);
        check(KITH_SYNTAX_YAML, &text, extra ? "1003:3: limit" : NULL);
    }
}

static void alias_bombs_are_refused(void **state) {
    (void)state;
    kith_text text = {.allocator = &system_allocator};
    kith_text_add(&text, "- &a0 [x]\n");
    for (unsigned i = 1; i < 60; i++) {
        kith_text_format(&text, "- &a%u [*a%u, *a%u]\n", i, i - 1, i - 1);
    }
    check(KITH_SYNTAX_YAML, &text, "19:9: limit: aliases add more than 1000000 nodes");

    kith_text_add(&text, "- &long ");
    repeat(&text, "sixteen letters_", 1 << 12);
    repeat(&text, "\n- *long", (1 << 12) + 1);
    check(KITH_SYNTAX_YAML, &text, "4098:3: limit: aliases add more than 256 MiB");
}

static void a_huge_file_is_refused_unread(void **state) {
    (void)state;
    const kith_document_input input = {.bytes = "", .size = (size_t)KITH_DOCUMENT_MAX_BYTES + 1};
    parsed result = {.diagnostics = kith_diagnostics_create(&system_allocator)};
    assert_int_equal(
        kith_document_parse(&system_allocator, &input, result.diagnostics, &result.document),
        KITH_ERROR_DATA);
    assert_first_error(&result, "1:1: limit: the file is larger than the limit of 256 MiB", NULL);
    parsed_release(&result);
}

static const struct {
    kith_syntax syntax;
    const char *text;
} samples[] = {
    {KITH_SYNTAX_JSON,
     "\xef\xbb\xbf// é\r\n{\"a\": [1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,-1.5e+3, true, null,],"
     "/* c */\"b\": \"\\ud83d\\ude00\\n剣\", \"c\":0,\"d\":0,\"e\":0,\"f\":0,\"g\":0,\"h\":0,"
     "\"i\":{\"j\":[]}}"},
    {KITH_SYNTAX_YAML, "%YAML 1.2\n---\n- &base\n  é: 'it''s'\n\t\n  b: &n \"\\u00e9😀\"\r\n"
                       "- {<<: [*base], c: *n, d, e, f, g, h, i, j, k: !!str 5}\n"
                       "- >-\n  folded\n  text\n---\n? a\n: [b, c: d]\n...\n"}};

static void any_allocation_may_fail(void **state) {
    (void)state;
    tally counts = {0};
    const kith_allocator allocator = tally_allocator(&counts);
    for (size_t i = 0; i < KITH_COUNT(samples); i++) {
        /* The first allocation is for the diagnostics. */
        for (size_t step = 4, failures = 1; failures; step++) {
            tally_fail(&counts, step / 2, step % 2);
            parsed result =
                parse_with(&allocator, samples[i].syntax, samples[i].text, strlen(samples[i].text));
            failures = counts.failures;
            assert_int_equal(result.status, failures ? KITH_ERROR_MEMORY : KITH_OK);
            assert_int_equal(kith_diagnostics_status(result.diagnostics), result.status);
            assert_int_equal(result.document.root_count == 0, failures > 0);
            parsed_release(&result);
            assert_int_equal(counts.blocks, 0);
        }
    }
}

static void a_file_may_be_cut_anywhere(void **state) {
    (void)state;
    for (size_t i = 0; i < KITH_COUNT(samples); i++) {
        for (size_t size = 0; size < strlen(samples[i].text); size++) {
            parsed result = parse_with(&system_allocator, samples[i].syntax, samples[i].text, size);
            assert_int_not_equal(result.status, KITH_ERROR_MEMORY);
            assert_int_equal(kith_diagnostics_count(result.diagnostics), result.status != KITH_OK);
            assert_true(samples[i].syntax == KITH_SYNTAX_YAML || result.document.root_count == 0);
            parsed_release(&result);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nesting_stops_after_64),
        cmocka_unit_test(aliases_count_towards_the_depth),
        cmocka_unit_test(a_long_chain_of_merges_is_not_deep),
        cmocka_unit_test(aliases_may_add_a_million_nodes),
        cmocka_unit_test(alias_bombs_are_refused),
        cmocka_unit_test(a_huge_file_is_refused_unread),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_file_may_be_cut_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
