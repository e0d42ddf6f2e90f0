#include "cmocka.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef enum outcome {
    PASSED,
    FAILED,
    SKIPPED
} outcome;

static jmp_buf way_out;
static outcome way_out_reason;

void print_message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    fflush(stdout);
}

static void leave(outcome reason) {
    way_out_reason = reason;
    longjmp(way_out, 1);
}

void skip(void) {
    leave(SKIPPED);
}

void standalone_fail(const char *file, int line) {
    print_message("\n%s:%d: failure\n", file, line);
    leave(FAILED);
}

void standalone_check(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        print_message("expected %s", what);
        standalone_fail(file, line);
    }
}

void standalone_integers(uintmax_t left, uintmax_t right, bool equal, const char *file, int line) {
    if ((left == right) != equal) {
        print_message("%llu %s %llu", (unsigned long long)left,
                      equal ? "!=" : "==", (unsigned long long)right);
        standalone_fail(file, line);
    }
}

void standalone_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *file,
                      int line) {
    standalone_check(value >= least && value <= most, "a value in range", file, line);
}

void standalone_floats(float left, float right, float epsilon, const char *file, int line) {
    standalone_check(left == right || (left - right <= epsilon && right - left <= epsilon),
                     "equal floats", file, line);
}

void standalone_strings(const char *left, const char *right, bool equal, const char *file,
                        int line) {
    if ((strcmp(left, right) == 0) != equal) {
        print_message("\"%s\" %s \"%s\"", left, equal ? "!=" : "==", right);
        standalone_fail(file, line);
    }
}

void standalone_bytes(const void *left, const void *right, size_t size, bool equal,
                      const char *file, int line) {
    standalone_check((size == 0 || memcmp(left, right, size) == 0) == equal,
                     equal ? "equal bytes" : "different bytes", file, line);
}

static outcome run_fixture(standalone_fixture fixture, void **state) {
    if (setjmp(way_out)) {
        return way_out_reason;
    }
    return fixture && fixture(state) ? FAILED : PASSED;
}

static outcome run_body(const struct CMUnitTest *test, void **state) {
    if (setjmp(way_out)) {
        return way_out_reason;
    }
    test->test_func(state);
    return PASSED;
}

static outcome run_test(const struct CMUnitTest *test, void *state) {
    const outcome prepared = run_fixture(test->setup_func, &state);
    if (prepared != PASSED) {
        return prepared;
    }
    const outcome result = run_body(test, &state);
    return run_fixture(test->teardown_func, &state) == FAILED ? FAILED : result;
}

int standalone_run(const struct CMUnitTest *tests, size_t count, standalone_fixture setup,
                   standalone_fixture teardown) {
    static const char *const words[] = {"passed", "FAILED", "skipped"};
    void *state = NULL;
    if (run_fixture(setup, &state) != PASSED) {
        return 1;
    }
    int failures = 0;
    for (size_t i = 0; i < count; i++) {
        const outcome result = run_test(&tests[i], state ? state : tests[i].initial_state);
        print_message("%s: %s\n", tests[i].name, words[result]);
        failures += result == FAILED;
    }
    return failures + (run_fixture(teardown, &state) == FAILED);
}
