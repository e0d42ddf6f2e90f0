#include "base/text/text.h"
#include "support/tally.h"
#include "support/test.h"

static void write_sample(kith_text *text) {
    for (int i = 0; i < 100; i++) {
        kith_text_format(text, "%03d", i);
        kith_text_add(text, ", ");
    }
}

static void text_grows_and_a_failure_sticks(void **state) {
    (void)state;
    tally counts = {0};
    const kith_allocator allocator = tally_allocator(&counts);
    for (size_t nth = 1, failures = 1; failures; nth++) {
        tally_fail(&counts, nth, false);
        kith_text text = {.allocator = &allocator};
        write_sample(&text);
        failures = counts.failures;
        assert_int_equal(text.failed, failures > 0);
        assert_int_equal(strlen(kith_text_string(&text)), text.length);
        if (!failures) {
            assert_int_equal(text.length, 500);
            assert_string_equal(text.bytes + 490, "098, 099, ");
            kith_text_truncate(&text, 3);
            assert_string_equal(text.bytes, "000");
        }
        kith_text_release(&text);
        assert_int_equal(counts.blocks, 0);
    }
}

static void a_fixed_buffer_is_cut_between_characters(void **state) {
    (void)state;
    static const char *const kept[] = {"", "a", "a", "aé", "aé", "aé", "aé€", "aé€z"};
    for (size_t size = 1; size <= KITH_COUNT(kept); size++) {
        char added[8];
        char formatted[8];
        kith_text one = {.bytes = added, .capacity = size};
        kith_text other = {.bytes = formatted, .capacity = size};
        kith_text_add(&one, "aé€");
        kith_text_add_char(&one, 'z');
        kith_text_format(&other, "a%s", "é€");
        kith_text_format(&other, "%c", 'z');
        assert_string_equal(added, kept[size - 1]);
        assert_string_equal(formatted, kept[size - 1]);
        assert_true(one.length == 7 && other.length == 7 && !one.failed && !other.failed);
    }
}

static void text_without_a_place_is_only_measured(void **state) {
    (void)state;
    kith_text text = {0};
    write_sample(&text);
    assert_int_equal(text.length, 500);
    assert_string_equal(kith_text_string(&text), "");
}

static void nothing_that_a_terminal_acts_on_stays_raw(void **state) {
    (void)state;
    const char hostile[] = {'"',    '\\',   '\n',   '\r',   '\t',   '\x1b', '\x7f', '\xc2',
                            '\x9b', '\xe2', '\x80', '\xae', '\xff', '\xc3', '\xa9', '\0'};
    char buffer[100];
    kith_text text = {.bytes = buffer, .capacity = sizeof buffer};
    kith_text_add_json(&text, hostile);
    assert_string_equal(buffer, "\"\\\"\\\\\\n\\r\\t\\u001b\\u007f\\u009b\\u202e\xef\xbf\xbdé\"");
    kith_text_truncate(&text, 0);
    kith_text_add_printable(&text, hostile);
    assert_string_equal(buffer, "\"\\\\n\\r\\t\\x1b\\x7f\\u009b\\u202e\\xffé");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_grows_and_a_failure_sticks),
        cmocka_unit_test(a_fixed_buffer_is_cut_between_characters),
        cmocka_unit_test(text_without_a_place_is_only_measured),
        cmocka_unit_test(nothing_that_a_terminal_acts_on_stays_raw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
