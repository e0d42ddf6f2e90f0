#include "base/text/suggest.h"
#include "base/text/utf8.h"
#include "support/test.h"

static void every_code_point_survives_encoding(void **state) {
    (void)state;
    for (uint32_t point = 0; point <= 0x10ffff; point += point < 0x10100 ? 1 : 255) {
        char bytes[4];
        uint32_t read = 0;
        const size_t size = kith_utf8_encode(point, bytes);
        const bool surrogate = point >= 0xd800 && point <= 0xdfff;
        assert_int_equal(kith_utf8_decode(bytes, size, &read), surrogate ? 0 : size);
        assert_true(surrogate || read == point);
        assert_int_equal(kith_utf8_decode(bytes, size - 1, &read), 0);
    }
}

static void validation_stops_at_the_first_bad_byte(void **state) {
    (void)state;
    static const char *const cases[] = {"ten bytes \x80",     "ten bytes \xc0\x80",
                                        "ten bytes \xe2\x82", "ten bytes \xe0\x9f\xbf",
                                        "ten bytes \xe9 x",   "ten bytes \xf4\x90\x80\x80",
                                        "ten bytes \xff",     "10 bytés "};
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        assert_int_equal(kith_utf8_valid_prefix(cases[i], strlen(cases[i])), 10);
    }
    assert_int_equal(kith_utf8_count("aé€😀", 10), 4);
}

static const char *problem(const char *name) {
    return kith_name_problem(name, strlen(name));
}

static void a_bad_name_gets_its_reason(void **state) {
    (void)state;
    assert_null(problem("Gobelin.élite-2$"));
    assert_null(problem(".."));
    assert_contains(problem(""), "empty");
    assert_contains(problem("$x"), "'$'");
    assert_contains(problem("a/b"), "'/'");
    assert_contains(problem("a b"), "white space");
    assert_contains(problem("a\xc2\xa0"), "white space");
    assert_contains(problem("a\xe2\x80\x8b"), "white space");
    assert_contains(problem("a\x7f"), "control");
    assert_contains(problem("a\xe9"), "UTF-8");
    assert_contains(kith_child_name_problem(".", 1), "paths");
    assert_contains(kith_child_name_problem("..", 2), "paths");
    assert_contains(kith_child_name_problem("a/", 2), "'/'");
    assert_null(kith_child_name_problem("...", 3));
}

static const char *suggest(const char *typed) {
    static const char *const names[] = {"Health", "health", "Wealth", "max",   "min",
                                        "x",      "base",   "épée",   "float", "components"};
    kith_suggestion forward = {.typed = typed};
    kith_suggestion backward = {.typed = typed};
    for (size_t i = 0; i < KITH_COUNT(names); i++) {
        kith_suggest(&forward, names[i]);
        kith_suggest(&backward, names[KITH_COUNT(names) - 1 - i]);
    }
    assert_ptr_equal(forward.best, backward.best);
    return forward.best ? forward.best : "";
}

static void only_a_near_name_is_suggested(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"Helth", "Health"},
                                           {"HEALTH", "Health"},
                                           {"Dealth", "Health"},
                                           {"mx", "max"},
                                           {"bsae", "base"},
                                           {"flaot", "float"},
                                           {"epée", "épée"},
                                           {"X", "x"},
                                           {"component", "components"},
                                           {"y", ""},
                                           {"", ""},
                                           {"Speed", ""}};
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        assert_string_equal(suggest(cases[i][0]), cases[i][1]);
    }
    char endless[400] = {0};
    memset(endless, 'a', sizeof endless - 1);
    assert_string_equal(suggest(endless), "");
}

static void statuses_and_the_version_have_texts(void **state) {
    (void)state;
#define CHECK_STATUS(name, text) assert_string_equal(kith_status_text(name), text);
    KITH_STATUSES(CHECK_STATUS)
    assert_string_equal(kith_status_text((kith_status)999), "unknown status");
    assert_string_equal(kith_version(), KITH_PROJECT_VERSION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_code_point_survives_encoding),
        cmocka_unit_test(validation_stops_at_the_first_bad_byte),
        cmocka_unit_test(a_bad_name_gets_its_reason),
        cmocka_unit_test(only_a_near_name_is_suggested),
        cmocka_unit_test(statuses_and_the_version_have_texts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
