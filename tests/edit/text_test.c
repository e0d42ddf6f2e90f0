#include "edit/text/edits.h"
#include "edit/typed.h"
#include "support/tally.h"
#include "support/test.h"

#include <stdlib.h>

static const kith_allocator system_allocator = {0};

/* An edit is "a/b=VALUE", "a/b+VALUE" to append, "a/b-" to remove, or "a/b>name" to rename the key.
 * Several are apart by ';'. */
typedef struct example {
    const char *before, *edits;
    const char *after; /* or after a '!', a part of the refusal */
} example;

static void make_edit(kith_draft *draft, char *path) {
    char *verb = path + strcspn(path, "=+->");
    const char sign = *verb;
    *verb = '\0';
    kith_written *node = kith_draft_tree(draft) ? draft->tree->first : NULL;
    for (char *slash; node && (slash = strchr(path, '/')); path = slash + 1) {
        *slash = '\0';
        kith_written *list = kith_written_find(node, path);
        node = node->kind == KITH_NODE_LIST
                   ? kith_written_element(node, (size_t)strtol(path, NULL, 10))
               : list && list->kind == KITH_NODE_LIST ? list
                                                      : kith_draft_enter(draft, node, path);
    }
    if (!node) {
        return;
    }
    kith_written *part = node->kind == KITH_NODE_LIST
                             ? kith_written_element(node, (size_t)strtol(path, NULL, 10))
                             : kith_written_find(node, path);
    kith_node value;
    const kith_type any = {.kind = KITH_KIND_ANY};
    if (sign == '-') {
        kith_draft_remove(draft, part);
    } else if (sign == '>') {
        kith_draft_rename(draft, part->key, 0, strlen(path), verb + 1, 1);
    } else if (kith_read_typed(&draft->document.arena, &any, verb + 1, &value) != KITH_OK) {
        kith_draft_no_memory(draft);
    } else if (sign == '+') {
        kith_draft_add(draft, part, NULL, NULL, &value);
    } else if (part) {
        kith_draft_replace(draft, part, &value);
    } else {
        kith_draft_set(draft, node, path, &value);
    }
}

static kith_status edit(kith_draft *draft, const kith_allocator *allocator, const char *bytes,
                        size_t size, kith_syntax syntax, const char *edits) {
    const kith_document_input input = {
        .bytes = bytes, .size = size, .syntax = syntax, .file = "a", .path = "a"};
    (void)kith_draft_open(draft, allocator, &input, kith_diagnostics_create(&system_allocator));
    char copy[256];
    snprintf(copy, sizeof copy, "%s;", edits);
    for (char *next = copy, *end; (end = strchr(next, ';')); next = end + 1) {
        *end = '\0';
        make_edit(draft, next);
    }
    return kith_draft_settle(draft);
}

static void finish(kith_draft *draft) {
    kith_diagnostics_destroy(draft->diagnostics);
    kith_draft_release(draft);
}

static void check(kith_syntax syntax, const example *examples, size_t count) {
    for (const example *each = examples; each < examples + count; each++) {
        kith_draft draft;
        const kith_status status = edit(&draft, &system_allocator, each->before,
                                        strlen(each->before), syntax, each->edits);
        if (each->after[0] == '!') {
            assert_int_equal(status, KITH_ERROR_DATA);
            assert_contains(kith_diagnostics_at(draft.diagnostics, 0)->message, each->after + 1);
            assert_true(kith_diagnostics_at(draft.diagnostics, 0)->place.line > 0);
            assert_false(kith_draft_differs(&draft));
        } else {
            assert_string_equal(kith_text_string(&draft.bytes), each->after);
        }
        finish(&draft);
    }
}

static void a_value_changes_and_nothing_around_it(void **state) {
    (void)state;
    static const example examples[] = {
        {"# top\na:   1   # one\nb: 2\n", "a=5", "# top\na:   5   # one\nb: 2\n"},
        {"a: 'x'\nb: \"x\"\nc: x\n", "a=it's;b=y;c=z", "a: 'it''s'\nb: \"y\"\nc: z\n"},
        {"a: x\nb: x\nc: [x]\n", "a='12';b='no';c/0='p, q'",
         "a: \"12\"\nb: \"no\"\nc: [\"p, q\"]\n"},
        {"a: 1.0\nb: 0x10\n", "a=1;b=16", "a: 1.0\nb: 0x10\n"},
        {"a:\nb: # why\nc: {d: , e}\n", "a=1;b=2;c/d=3;c/e=4",
         "a: 1\nb: 2 # why\nc: {d: 3 , e: 4}\n"},
        {"a: &unused 1\nb: !!str 2\n", "a=3;b=4", "a: &unused 3\nb: 4\n"},
        {"a: |\n  x\n  y\n\nb: 1\n", "a=z", "a: z\n\nb: 1\n"},
        {"a: # list\n- 1\n- 2\nb: 1\n", "a=3", "a: 3 # list\nb: 1\n"},
        {"a:\n  - 1 # one\n  - 2\n  - 3\n", "a=[1, 3, 4]", "a:\n  - 1 # one\n  - 3\n  - 4\n"},
        {"a:\n  - 1\n  - 2\n  - 3 # three\n", "a=[1, 3]", "a:\n  - 1\n  - 3 # three\n"},
        {"é: 1\n剣: {'x y':   2}\n", "剣/x y>z;é>e", "e: 1\n剣: {'z':   2}\n"},
    };
    check(KITH_SYNTAX_YAML, examples, KITH_COUNT(examples));
}

static void a_missing_path_is_added_in_the_manner_of_the_file(void **state) {
    (void)state;
    static const example examples[] = {
        {"- id: a # x\n- id: b\n", "0/c/H/m=1;0/c/H/n=2",
         "- id: a # x\n  c:\n    H:\n      m: 1\n      n: 2\n- id: b\n"},
        {"c:\n    A:\n        x: 1\n# end\n", "c/B/y=2",
         "c:\n    A:\n        x: 1\n    B:\n        y: 2\n# end\n"},
        {"c:\n  A: {x: 1}\n", "c/B/y=2;c/A/z=3", "c:\n  A: {x: 1, z: 3}\n  B: {y: 2}\n"},
        {"c:\n  A: # tag\n  B: {}\n", "c/A/x=1;c/B/y=2", "c:\n  A: # tag\n    x: 1\n  B: {y: 2}\n"},
        {"a: 1", "b=2;c=3", "a: 1\nb: 2\nc: 3"},
        {"a: |\n  x", "b=1;c=2", "a: |-\n  x\nb: 1\nc: 2"},
        {"a:\n  b: >2+ # why\n    x", "c=1", "a:\n  b: >2- # why\n    x\nc: 1"},
        {"a: |-\n  x", "b=1", "a: |-\n  x\nb: 1"},
        {"a: {b: }\nc: {d: , e: 1}\n", "a/x=1;a/y=2", "a: {b: , x: 1, y: 2}\nc: {d: , e: 1}\n"},
        {"a: {\n  b: # tag\n}\n", "a/c=1", "a: {\n  b: , # tag\n  c: 1\n}\n"},
        {"a: {b:\n}\n", "a/c=1", "a: {b: , c: 1\n}\n"},
        {"a: |+\n  x\n\n", "b=2", "a: |+\n  x\n\nb: 2\n"},
        {"a:\n- 1\nb: [1, 2,]\n", "a+2;b+3", "a:\n- 1\n- 2\nb: [1, 2, 3,]\n"},
        {"a: [\n  x, # one\n  y # two\n]\n", "a+'p, q'",
         "a: [\n  x, # one\n  y, # two\n  \"p, q\"\n]\n"},
    };
    check(KITH_SYNTAX_YAML, examples, KITH_COUNT(examples));
}

static void a_part_is_removed_with_its_comma_or_its_lines(void **state) {
    (void)state;
    static const example examples[] = {
        {"a: 1 # one\n# about b\nb:\n  c: 2\nd: 3\n", "b-", "a: 1 # one\n# about b\nd: 3\n"},
        {"a: [1, 2, 3]\nb: [1, 2, 3]\nc: [1]\n", "a/0-;b/2-;b/1-;c/0-",
         "a: [2, 3]\nb: [1]\nc: []\n"},
        {"a: |\n  x\nb: 1", "b-", "a: |\n  x\n"},
        {"- a: 1\n  b: 2\n", "0/a-", "-\n  b: 2\n"},
        {"a: # kept\n  b: 1\nc: 2\n", "a/b-", "a: {} # kept\nc: 2\n"},
        {"a:\n  b: 1\n  c: 2", "a/c-;d=3", "a:\n  b: 1\nd: 3"},
    };
    check(KITH_SYNTAX_YAML, examples, KITH_COUNT(examples));
}

static void json_keeps_its_commas_comments_and_indentation(void **state) {
    (void)state;
    static const example examples[] = {
        {"{\n\t\"a\": 1 // one\n}", "b/c=x",
         "{\n\t\"a\": 1, // one\n\t\"b\": {\n\t\t\"c\": \"x\"\n\t}\n}"},
        {"{\n  \"a\": 1,\n}", "b=[1, true]", "{\n  \"a\": 1,\n  \"b\": [1, true],\n}"},
        {"{\"a\" /* , */ : 1 /* , */, \"b\": 2}", "b-;a=null", "{\"a\" /* , */ : null /* , */}"},
        {"{\n  \"a\": 1,\n  \"b\": 2\n}\n", "b-", "{\n  \"a\": 1\n}\n"},
        {"{\"a\": {}}", "a/b='\"\\';a>é", "{\"é\": {\"b\": \"\\\"\\\\\"}}"},
    };
    check(KITH_SYNTAX_JSON, examples, KITH_COUNT(examples));
}

static void comments_stay_with_what_they_stand_by(void **state) {
    (void)state;
    static const example yaml[] = {
        {"a: [\n  # 3, left out\n]\n", "a=[1, 2]", "a: [\n  # 3, left out\n  1,\n  2\n]\n"},
        {"a: [ # why\n  1, # one\n]\n", "a=[]", "a: [ # why\n]\n"},
        {"a: { # why\n  b: 1}\n", "a={c: 2}", "a: { # why\n  c: 2}\n"},
        {"a: [ # why\n  1\n]\nb: 1\n", "a=null;c=2", "a: null # why\nb: 1\nc: 2\n"},
        {"a: |  # short\n  x\nb: >- # too\n  y", "a=z;b=w;c=1", "a: z  # short\nb: w # too\nc: 1"},
        {"a:\n  # first\n  - 2 # two\n", "a=[0, 1, 2]",
         "a:\n  - 0\n  - 1\n  # first\n  - 2 # two\n"},
        {"a: [\n  2 # two\n]\nb: [2]\n", "a=[1, 2];b=[1, 2, 3]",
         "a: [\n  1,\n  2 # two\n]\nb: [1, 2, 3]\n"},
        {"- - 2 # two\n", "0=[1, 2]", "- - 1\n  - 2 # two\n"},
        {"a: | # none\nb: 1\n", "a=z", "a: z # none\nb: 1\n"},
        {"a: |\n  # text\n", "a=z", "a: z\n"},
    };
    check(KITH_SYNTAX_YAML, yaml, KITH_COUNT(yaml));
    static const example json[] = {
        {"{\n  \"a\": {\n    // off\n  }\n}", "a/b=1",
         "{\n  \"a\": {\n    // off\n    \"b\": 1\n  }\n}"},
        {"{\"a\": [/* none */]}", "a=[1, 2]", "{\"a\": [/* none */1, 2]}"},
        {"{\n  \"a\": [ // why\n    1\n  ]\n}", "a=null;b=1",
         "{\n  // why\n  \"a\": null,\n  \"b\": 1\n}"},
    };
    check(KITH_SYNTAX_JSON, json, KITH_COUNT(json));
}

static void what_an_alias_shares_is_refused(void **state) {
    (void)state;
    static const char shared[] = "a: &x {m: 1, n: {o: 1}}\nb: *x\nc:\n  <<: *x\n";
    static const example examples[] = {
        {shared, "a/m=2", "!shared through the alias '*x'"},
        {shared, "a/new=2", "!shared through the alias '*x'"},
        {shared, "b/m=2", "!shared through the alias '*x'"},
        {shared, "a-", "!shared through the alias '*x'"},
        {shared, "a/m>p", "!shared through the alias '*x'"},
        {shared, "c/n/o=2", "!shared through '<<'"},
        {shared, "c/m=2", "a: &x {m: 1, n: {o: 1}}\nb: *x\nc:\n  <<: *x\n  m: 2\n"},
        {"a: &x 1\nb: &x 2\nc: *x\n", "a=3", "a: &x 3\nb: &x 2\nc: *x\n"},
        {"a: 1\nb: 2\n", "a>b", "!would not read as meant"},
    };
    check(KITH_SYNTAX_YAML, examples, KITH_COUNT(examples));
}

#define BYTES(literal) (literal), sizeof(literal) - 1

static void check_bytes(const char *before, size_t size, const char *after, size_t after_size) {
    kith_draft draft;
    assert_int_equal(edit(&draft, &system_allocator, before, size, KITH_SYNTAX_YAML, "b=😀"),
                     KITH_OK);
    assert_int_equal(draft.bytes.length, after_size);
    assert_memory_equal(draft.bytes.bytes, after, after_size);
    finish(&draft);
}

static void encodings_and_line_ends_stay(void **state) {
    (void)state;
    check_bytes(BYTES("\xef\xbb\xbf#\na: é\r\n"), BYTES("\xef\xbb\xbf#\na: é\r\nb: 😀\r\n"));
    check_bytes(BYTES("a: 1\rc: 2\r"), BYTES("a: 1\rc: 2\rb: 😀\r"));
    check_bytes(BYTES("\xff\xfe=\xd8\0\xde:\0\r\0\n\0"),
                BYTES("\xff\xfe=\xd8\0\xde:\0\r\0\n\0b\0:\0 \0=\xd8\0\xde\r\0\n\0"));
    check_bytes(BYTES("\xfe\xff\0b\0:\0 \0x\0\n"), BYTES("\xfe\xff\0b\0:\0 \xd8=\xde\0\0\n"));
    check_bytes(BYTES("\xff\xfe\0\0b\0\0\0:\0\0\0"),
                BYTES("\xff\xfe\0\0b\0\0\0:\0\0\0 \0\0\0\0\xf6\1\0"));
}

static void the_diff_spans_all_settled_edits(void **state) {
    (void)state;
    kith_draft draft;
    (void)edit(&draft, &system_allocator,
               BYTES("a: 1\nb: 1\nc: 1\nd: 1\ne: 1\nf: 1\ng: 1\nh: 1\ni: 1\nj: 1"),
               KITH_SYNTAX_YAML, "a-");
    make_edit(&draft, (char[]){"j=2"});
    assert_int_equal(kith_draft_settle(&draft), KITH_OK);
    kith_text diff = {.allocator = &system_allocator};
    kith_lines_diff(&draft.lines, draft.document.source, &diff);
    assert_string_equal(diff.bytes, "@@ -1,4 +1,3 @@\n-a: 1\n b: 1\n c: 1\n d: 1\n"
                                    "@@ -7,4 +6,4 @@\n g: 1\n h: 1\n i: 1\n"
                                    "-j: 1\n\\ No newline at end of file\n"
                                    "+j: 2\n\\ No newline at end of file\n");
    kith_text_release(&diff);
    finish(&draft);
}

static void running_out_of_memory_changes_and_leaks_nothing(void **state) {
    (void)state;
    for (size_t nth = 1;; nth++) {
        tally counts = {0};
        const kith_allocator allocator = tally_allocator(&counts);
        tally_fail(&counts, nth, false);
        kith_draft draft;
        const kith_status status =
            edit(&draft, &allocator, BYTES("a: &x 1\nb: *x\n"), KITH_SYNTAX_YAML, "c/d=[1];b>e");
        if (status == KITH_OK) {
            assert_string_equal(draft.bytes.bytes, "a: &x 1\ne: *x\nc:\n  d: [1]\n");
        } else {
            assert_int_equal(status, KITH_ERROR_MEMORY);
        }
        finish(&draft);
        assert_int_equal(counts.blocks, 0);
        if (!counts.failures) {
            break;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_changes_and_nothing_around_it),
        cmocka_unit_test(a_missing_path_is_added_in_the_manner_of_the_file),
        cmocka_unit_test(a_part_is_removed_with_its_comma_or_its_lines),
        cmocka_unit_test(json_keeps_its_commas_comments_and_indentation),
        cmocka_unit_test(comments_stay_with_what_they_stand_by),
        cmocka_unit_test(what_an_alias_shares_is_refused),
        cmocka_unit_test(encodings_and_line_ends_stay),
        cmocka_unit_test(the_diff_spans_all_settled_edits),
        cmocka_unit_test(running_out_of_memory_changes_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
