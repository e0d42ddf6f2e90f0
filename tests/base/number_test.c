#include "base/text/number.h"
#include "support/test.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

static kith_number_result integer(const char *text, kith_integer *out) {
    return kith_parse_integer(text, strlen(text), out);
}

static double f64(const char *text) {
    double value = 0;
    assert_int_equal(kith_parse_f64(text, strlen(text), &value), KITH_NUMBER_OK);
    return value;
}

static float f32(const char *text) {
    float value = 0;
    assert_int_equal(kith_parse_f32(text, strlen(text), &value), KITH_NUMBER_OK);
    return value;
}

static const char *print(double number, bool single, char buffer[40]) {
    kith_text text = {.bytes = buffer, .capacity = 40};
    if (single) {
        kith_text_add_f32(&text, (float)number);
    } else {
        kith_text_add_f64(&text, number);
    }
    return buffer;
}

static void integers_are_exact_in_every_spelling(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint64_t magnitude;
        bool negative;
    } cases[] = {{"0", 0, false},
                 {"-0", 0, false},
                 {"+7", 7, false},
                 {"010", 10, false},
                 {"1_000", 1000, false},
                 {"0xfF", 255, false},
                 {"-0x1_0", 16, true},
                 {"0o17", 15, false},
                 {"0b101", 5, false},
                 {"30.0", 30, false},
                 {"5.", 5, false},
                 {"1e3", 1000, false},
                 {"1500e-2", 15, false},
                 {"0.25E+2", 25, false},
                 {"0e999999999999999999999", 0, false},
                 {"9007199254740993", UINT64_C(9007199254740993), false},
                 {"-9223372036854775808", UINT64_C(1) << 63, true},
                 {"1.8446744073709551615e19", UINT64_MAX, false},
                 {"0xffffffffffffffff", UINT64_MAX, false}};
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        kith_integer value = {0};
        assert_int_equal(integer(cases[i].text, &value), KITH_NUMBER_OK);
        assert_true(value.magnitude == cases[i].magnitude);
        assert_int_equal(value.negative, cases[i].negative);
    }
}

static void what_is_no_integer_says_why(void **state) {
    (void)state;
    static const char *const invalid[] = {
        "",    "-",   ".",   "e5", "1e", "1e+", "12abc", "_1",  "1_",  "1__0",  "0x",
        "0xg", "0b2", "1,5", " 1", "1 ", "--1", "1._5",  "inf", "nan", "1.2.3", "0x1.8"};
    static const char *const large[] = {"18446744073709551616",
                                        "1e20",
                                        "0x10000000000000000",
                                        "1e999999999999999999999",
                                        ".inf",
                                        "-.Inf",
                                        ".NAN"};
    kith_integer value;
    for (size_t i = 0; i < KITH_COUNT(invalid); i++) {
        assert_int_equal(integer(invalid[i], &value), KITH_NUMBER_INVALID);
    }
    for (size_t i = 0; i < KITH_COUNT(large); i++) {
        assert_int_equal(integer(large[i], &value), KITH_NUMBER_TOO_LARGE);
    }
    assert_int_equal(integer("1.5", &value), KITH_NUMBER_FRACTION);
    assert_int_equal(integer("1e-400", &value), KITH_NUMBER_FRACTION);
    assert_int_equal(integer("1.00000000000000000000001", &value), KITH_NUMBER_FRACTION);
}

static void floats_round_once_to_their_own_type(void **state) {
    (void)state;
    assert_true(f64(".5") == 0.5 && f64("-0x10") == -16 && f64("1_0.2_5") == 10.25);
    assert_true(f64("1.7976931348623157e308") == DBL_MAX);
    assert_true(f64("1e-999") == 0 && copysign(1, f64("-0.0")) < 0);
    assert_true(f32("3.4028235e38") == FLT_MAX);
    /* Just above a tie between two floats, but exactly that tie as a double. */
    assert_true(f32("1.0000000596046447753906250001") == 1 + FLT_EPSILON);
    float single = 0;
    double full = 0;
    assert_int_equal(kith_parse_f32("3.5e38", 6, &single), KITH_NUMBER_TOO_LARGE);
    assert_int_equal(kith_parse_f64("1e309", 5, &full), KITH_NUMBER_TOO_LARGE);
    assert_int_equal(kith_parse_f32("x", 1, &single), KITH_NUMBER_INVALID);
    assert_int_equal(kith_parse_f64("x", 1, &full), KITH_NUMBER_INVALID);
}

static void a_digit_far_out_breaks_a_tie(void **state) {
    (void)state;
    char text[2000] = "9007199254740993.";
    memset(text + strlen(text), '0', 1500);
    assert_true(f64(text) == 9007199254740992.0);
    text[strlen(text)] = '1';
    assert_true(f64(text) == 9007199254740994.0);
}

static void floats_print_as_the_shortest_json(void **state) {
    (void)state;
    static const struct {
        double value;
        bool single;
        const char *text;
    } cases[] = {{0, false, "0"},
                 {-0.0, false, "-0"},
                 {0.1, true, "0.1"},
                 {-12.5, false, "-12.5"},
                 {0.30000000000000004, false, "0.30000000000000004"},
                 {1e20, false, "100000000000000000000"},
                 {1e21, false, "1e21"},
                 {1e-6, false, "0.000001"},
                 {1.5e-7, false, "1.5e-7"},
                 {5e-324, false, "5e-324"},
                 {0x1p-44, false, "5.684341886080802e-14"},
                 {FLT_MAX, true, "3.4028235e38"},
                 {16777216, true, "16777216"},
                 {INFINITY, false, "null"},
                 {NAN, true, "null"}};
    char buffer[40];
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        assert_string_equal(print(cases[i].value, cases[i].single, buffer), cases[i].text);
    }
}

static void any_float_reads_back_the_same(void **state) {
    (void)state;
    uint64_t seed = 1;
    char buffer[40];
    for (size_t i = 0; i < 5000; i++) {
        const uint64_t bits = random_next(&seed);
        double full = 0;
        float single = 0;
        memcpy(&full, &bits, sizeof full);
        memcpy(&single, &bits, sizeof single);
        assert_true(!(fabs(full) <= DBL_MAX) || f64(print(full, false, buffer)) == full);
        assert_true(!(fabsf(single) <= FLT_MAX) || f32(print(single, true, buffer)) == single);
    }
}

static void short_decimals_agree_with_the_c_library(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (size_t i = 0; i < 5000; i++) {
        char text[48];
        const uint64_t digits = random_next(&seed) >> random_below(&seed, 64);
        snprintf(text, sizeof text, "%llue%d", (unsigned long long)digits,
                 (int)random_below(&seed, 44) - 26);
        assert_true(f64(text) == strtod(text, NULL));
        assert_true(f32(text) == strtof(text, NULL));
    }
}

static void a_decimal_comma_locale_changes_nothing(void **state) {
    (void)state;
#ifdef __EMSCRIPTEN__
    skip(); /* it takes any name for the C locale */
#endif
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8") && !setlocale(LC_NUMERIC, "German")) {
        skip();
    }
    char buffer[40];
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_true(f64("0.12345678901234567") == 0.12345678901234567);
    assert_true(f32("1.5e-30") == 1.5e-30F);
    assert_string_equal(print(1234.5, false, buffer), "1234.5");
    setlocale(LC_NUMERIC, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_are_exact_in_every_spelling),
        cmocka_unit_test(what_is_no_integer_says_why),
        cmocka_unit_test(floats_round_once_to_their_own_type),
        cmocka_unit_test(a_digit_far_out_breaks_a_tie),
        cmocka_unit_test(floats_print_as_the_shortest_json),
        cmocka_unit_test(any_float_reads_back_the_same),
        cmocka_unit_test(short_decimals_agree_with_the_c_library),
        cmocka_unit_test(a_decimal_comma_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
