/* The part of cmocka's interface that Kith's tests use, for targets that have no cmocka package. */
#ifndef KITH_TESTS_STANDALONE_CMOCKA_H
#define KITH_TESTS_STANDALONE_CMOCKA_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

typedef int (*standalone_fixture)(void **state);

struct CMUnitTest {
    const char *name;
    void (*test_func)(void **state);
    standalone_fixture setup_func, teardown_func;
    void *initial_state;
};

#define cmocka_unit_test_prestate_setup_teardown(test, setup, teardown, state)                     \
    { #test, test, setup, teardown, state }
#define cmocka_unit_test_setup_teardown(test, setup, teardown)                                     \
    cmocka_unit_test_prestate_setup_teardown(test, setup, teardown, NULL)
#define cmocka_unit_test_prestate(test, state)                                                     \
    cmocka_unit_test_prestate_setup_teardown(test, NULL, NULL, state)
#define cmocka_unit_test_setup(test, setup) cmocka_unit_test_setup_teardown(test, setup, NULL)
#define cmocka_unit_test_teardown(test, teardown)                                                  \
    cmocka_unit_test_setup_teardown(test, NULL, teardown)
#define cmocka_unit_test(test) cmocka_unit_test_setup_teardown(test, NULL, NULL)

/* Returns how many failed. */
int standalone_run(const struct CMUnitTest *tests, size_t count, standalone_fixture setup,
                   standalone_fixture teardown);
#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    standalone_run(tests, sizeof(tests) / sizeof((tests)[0]), setup, teardown)

/* Unlike cmocka's, these do not look for leaks. */
#define test_malloc malloc
#define test_calloc calloc
#define test_realloc realloc
#define test_free free

void print_message(const char *format, ...) KITH_PRINTF(1, 2);
#define print_error print_message

/* Each leaves the test, at once or if its check fails. */
void skip(void);
void standalone_fail(const char *file, int line);
void standalone_check(bool holds, const char *what, const char *file, int line);
void standalone_integers(uintmax_t left, uintmax_t right, bool equal, const char *file, int line);
void standalone_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *file, int line);
void standalone_floats(float left, float right, float epsilon, const char *file, int line);
void standalone_strings(const char *left, const char *right, bool equal, const char *file,
                        int line);
void standalone_bytes(const void *left, const void *right, size_t size, bool equal,
                      const char *file, int line);

#define STANDALONE_HERE __FILE__, __LINE__
#define fail() standalone_fail(STANDALONE_HERE)
#define fail_msg(...) (print_message(__VA_ARGS__), fail())
#define assert_true(value) standalone_check(!!(value), #value, STANDALONE_HERE)
#define assert_false(value) standalone_check(!(value), "not " #value, STANDALONE_HERE)
#define assert_non_null(pointer) assert_true(pointer)
#define assert_null(pointer) assert_false(pointer)
#define assert_int_equal(left, right)                                                              \
    standalone_integers((uintmax_t)(left), (uintmax_t)(right), true, STANDALONE_HERE)
#define assert_int_not_equal(left, right)                                                          \
    standalone_integers((uintmax_t)(left), (uintmax_t)(right), false, STANDALONE_HERE)
#define assert_ptr_equal(left, right) assert_int_equal((uintptr_t)(left), (uintptr_t)(right))
#define assert_ptr_not_equal(left, right)                                                          \
    assert_int_not_equal((uintptr_t)(left), (uintptr_t)(right))
#define assert_in_range(value, least, most)                                                        \
    standalone_range((uintmax_t)(value), (uintmax_t)(least), (uintmax_t)(most), STANDALONE_HERE)
#define assert_float_equal(left, right, epsilon)                                                   \
    standalone_floats((float)(left), (float)(right), (float)(epsilon), STANDALONE_HERE)
#define assert_string_equal(left, right) standalone_strings(left, right, true, STANDALONE_HERE)
#define assert_string_not_equal(left, right) standalone_strings(left, right, false, STANDALONE_HERE)
#define assert_memory_equal(left, right, size)                                                     \
    standalone_bytes(left, right, size, true, STANDALONE_HERE)
#define assert_memory_not_equal(left, right, size)                                                 \
    standalone_bytes(left, right, size, false, STANDALONE_HERE)

#endif
