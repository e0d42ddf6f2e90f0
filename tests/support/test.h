/* cmocka, with the headers that it needs ahead of it. */
#ifndef KITH_TESTS_TEST_H
#define KITH_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *whole_text = (text);                                                           \
        if (!whole_text || !strstr(whole_text, (part))) {                                          \
            fail_msg("\"%s\" does not contain \"%s\"", whole_text ? whole_text : "", (part));      \
        }                                                                                          \
    } while (0)

/* Needs world/validate.h. */
#define assert_valid_world(world)                                                                  \
    do {                                                                                           \
        const char *broken_rule = kith_world_validate(world);                                      \
        if (broken_rule) {                                                                         \
            fail_msg("the world breaks a rule: %s", broken_rule);                                  \
        }                                                                                          \
    } while (0)

/* A seeded sequence that is the same on every platform. */
static inline uint64_t random_next(uint64_t *state) {
    uint64_t word = (*state += UINT64_C(0x9e3779b97f4a7c15));
    word = (word ^ (word >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ (word >> 27)) * UINT64_C(0x94d049bb133111eb);
    return word ^ (word >> 31);
}

static inline size_t random_below(uint64_t *state, size_t bound) {
    return (size_t)(random_next(state) % bound);
}

#endif
