#include "base/diagnostics/diagnostics.h"
#include "support/tally.h"
#include "support/test.h"

static const kith_allocator system_allocator = {0};

static kith_place place(const char *file, uint32_t line, uint32_t column, const char *text) {
    return (kith_place){file, "game/a,b.yaml", line, column, 2, 1, text};
}

static void report_sample(kith_diagnostics *list) {
    const kith_place here = place("a.yaml", 3, 5, "  - mx: 5");
    const kith_place there = place("a.yaml", 1, 1, "max");
    kith_report(list, KITH_SEVERITY_ERROR, "unknown-field", &here, "unknown field '%s'", "mx");
    kith_report_suggestion(list, NULL);
    kith_report_suggestion(list, "max");
    kith_report_note(list, &there, "declared here");
    kith_report_note(list, NULL, "100%% sure");
}

static void assert_prints(kith_diagnostics *list, kith_diagnostics_style style, const char *want) {
    kith_text text = {.allocator = &system_allocator};
    kith_text_add_diagnostics(&text, list, style);
    assert_string_equal(kith_text_string(&text), want);
    kith_text_release(&text);
}

static void each_style_has_its_form(void **state) {
    (void)state;
    kith_diagnostics *list = kith_diagnostics_create(&system_allocator);
    report_sample(list);
    assert_prints(list, KITH_DIAGNOSTICS_TEXT,
                  "game/a,b.yaml:3:5: error: unknown field 'mx' [unknown-field]\n"
                  "    3 |   - mx: 5\n"
                  "      |     ^~\n"
                  "      = hint: did you mean 'max'?\n"
                  "game/a,b.yaml:1:1: note: declared here\n"
                  "    1 | max\n"
                  "      | ^~\n"
                  "note: 100% sure\n");
    assert_prints(list, KITH_DIAGNOSTICS_JSON,
                  "{\"diagnostics\": [{\"severity\": \"error\", \"code\": \"unknown-field\", "
                  "\"message\": \"unknown field 'mx'\", \"file\": \"a.yaml\", \"line\": 3, "
                  "\"column\": 5, \"length\": 2, \"hint\": \"did you mean 'max'?\", \"notes\": ["
                  "{\"message\": \"declared here\", \"file\": \"a.yaml\", \"line\": 1, "
                  "\"column\": 1, \"length\": 2}, {\"message\": \"100% sure\", \"file\": \"\", "
                  "\"line\": 0, \"column\": 0, \"length\": 0}]}]}\n");
    assert_prints(list, KITH_DIAGNOSTICS_GITHUB,
                  "::error file=game/a%2Cb.yaml,line=3,col=5,title=unknown-field::unknown field "
                  "'mx'%0Ahint: did you mean 'max'?%0Anote: declared here (game/a,b.yaml:1)"
                  "%0Anote: 100%25 sure\n");
    kith_diagnostics_destroy(list);
    assert_prints(NULL, KITH_DIAGNOSTICS_JSON, "{\"diagnostics\": []}\n");
    assert_prints(NULL, KITH_DIAGNOSTICS_TEXT, "");
}

static void a_warning_without_a_place_stands_alone(void **state) {
    (void)state;
    kith_diagnostics *list = kith_diagnostics_create(&system_allocator);
    kith_report(list, KITH_SEVERITY_WARNING, "odd", NULL, "a\n\x1b[2J");
    assert_int_equal(kith_diagnostics_status(list), KITH_OK);
    assert_prints(list, KITH_DIAGNOSTICS_TEXT, "warning: a\\n\\x1b[2J [odd]\n");
    assert_prints(list, KITH_DIAGNOSTICS_GITHUB, "::warning title=odd::a\\n\\x1b[2J\n");
    assert_prints(list, KITH_DIAGNOSTICS_COLOR,
                  "\x1b[1m\x1b[1;35mwarning:\x1b[0m \x1b[1ma\\n\\x1b[2J\x1b[0m [odd]\n");
    kith_diagnostics_destroy(list);
}

static void the_caret_follows_tabs_wide_and_control_characters(void **state) {
    (void)state;
    kith_diagnostics *list = kith_diagnostics_create(&system_allocator);
    kith_place at = place("a", 123456, 16, "\t剣e\xcc\x81\x1b 盾x!");
    at.text_from = 10;
    kith_report(list, KITH_SEVERITY_ERROR, "c", &at, "m");
    assert_prints(list, KITH_DIAGNOSTICS_TEXT,
                  "game/a,b.yaml:123456:16: error: m [c]\n"
                  "123456 | ... 剣e\xcc\x81\\x1b 盾x!\n"
                  "       |             ^~~\n");
    kith_diagnostics_destroy(list);
}

static void finishing_sorts_and_drops_repeats(void **state) {
    (void)state;
    static const struct {
        const char *file;
        uint32_t line, column;
        const char *message;
    } reports[] = {{"b", 1, 1, "5"}, {"a", 10, 1, "4"}, {"a", 9, 2, "z"},
                   {"a", 9, 2, "a"}, {"a", 9, 2, "z"},  {"a", 9, 1, "1"}};
    kith_diagnostics *list = kith_diagnostics_create(&system_allocator);
    for (size_t i = 0; i < KITH_COUNT(reports); i++) {
        const kith_place at = place(reports[i].file, reports[i].line, reports[i].column, "");
        kith_report(list, KITH_SEVERITY_ERROR, "c", &at, "%s", reports[i].message);
    }
    kith_diagnostics *out = NULL;
    kith_diagnostics_hand_over(list, &out);
    assert_int_equal(kith_diagnostics_error_count(out), 5);
    for (size_t i = 0; i < 5; i++) {
        assert_int_equal(kith_diagnostics_at(out, i)->message[0], "1za45"[i]);
    }
    assert_null(kith_diagnostics_at(out, 5));
    kith_diagnostics_destroy(out);
}

static void running_out_of_memory_is_one_more_error(void **state) {
    (void)state;
    tally counts = {0};
    const kith_allocator allocator = tally_allocator(&counts);
    for (size_t step = 2, failures = 1; failures; step++) {
        tally_fail(&counts, step / 2, step % 2);
        kith_diagnostics *first = kith_diagnostics_create(&allocator);
        kith_diagnostics *all = kith_diagnostics_create(&allocator);
        for (size_t i = 0; i < 9; i++) {
            report_sample(first);
        }
        kith_diagnostics_append(all, first);
        kith_diagnostics_finish(all);
        failures = counts.failures;
        if (first && all) {
            const kith_diagnostic *last = kith_diagnostics_at(all, kith_diagnostics_count(all) - 1);
            assert_int_equal(kith_diagnostics_status(all),
                             failures ? KITH_ERROR_MEMORY : KITH_ERROR_DATA);
            assert_string_equal(last->code, failures ? "memory" : "unknown-field");
            assert_int_equal(last->note_count, failures ? 0 : 2);
            assert_int_equal(kith_diagnostics_error_count(all), kith_diagnostics_count(all));
        }
        kith_diagnostics_destroy(first);
        kith_diagnostics_hand_over(all, NULL);
        assert_int_equal(counts.blocks, 0);
    }
}

static void a_file_gets_no_colour_and_a_refusal_is_an_error(void **state) {
    (void)state;
    kith_diagnostics *list = kith_diagnostics_create(&system_allocator);
    kith_report(list, KITH_SEVERITY_ERROR, "c", NULL, "m");
    const char *path = "diagnostics_test.txt";
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    kith_diagnostics_print(list, file);
    assert_int_equal(kith_diagnostics_write(list, file, 99), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_diagnostics_write(list, NULL, 0), KITH_ERROR_ARGUMENT);
    fclose(file);

    file = fopen(path, "rb");
    char line[40];
    assert_non_null(fgets(line, sizeof line, file));
    assert_string_equal(line, "error: m [c]\n");
    assert_int_equal(kith_diagnostics_write(list, file, KITH_DIAGNOSTICS_JSON), KITH_ERROR_FILE);
    fclose(file);
    remove(path);
    kith_diagnostics_destroy(list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_style_has_its_form),
        cmocka_unit_test(a_warning_without_a_place_stands_alone),
        cmocka_unit_test(the_caret_follows_tabs_wide_and_control_characters),
        cmocka_unit_test(finishing_sorts_and_drops_repeats),
        cmocka_unit_test(running_out_of_memory_is_one_more_error),
        cmocka_unit_test(a_file_gets_no_colour_and_a_refusal_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
