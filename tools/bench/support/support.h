/* What every part of the benchmark needs. A benchmark that cannot go on has nothing to save, so
 * these end the process instead of returning errors. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BENCH_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define BENCH_PRINTF(text, first) __attribute__((format(printf, text, first)))

enum {
    BENCH_EXIT_FAILED = 1,
    BENCH_EXIT_USAGE = 2,
    BENCH_PATH_SIZE = 4096
};

__attribute__((noreturn)) void bench_fail(const char *format, ...) BENCH_PRINTF(1, 2);

/* As snprintf, but text that does not fit is a failure. */
void bench_format(char *buffer, size_t size, const char *format, ...) BENCH_PRINTF(3, 4);

/* Zeroed, but not yet touched. Release with free. */
void *bench_allocate(size_t count, size_t size);

/* For memory that a contender fills but whose page faults are no part of its work. */
void *bench_allocate_touched(size_t count, size_t size);

/* SplitMix64's finaliser. Generated projects depend on it, so it must not change. */
static inline uint64_t bench_mix(uint64_t word) {
    word = (word ^ (word >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ (word >> 27)) * UINT64_C(0x94d049bb133111eb);
    return word ^ (word >> 31);
}

uint64_t bench_hash(uint64_t seed, const void *bytes, size_t size);

typedef struct bench_random {
    uint64_t state;
} bench_random;

/* From 0 to `limit` - 1. */
static inline uint32_t bench_below(bench_random *random, size_t limit) {
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(((bench_mix(random->state) >> 32) * limit) >> 32);
}

static inline bool bench_chance(bench_random *random, uint32_t per_thousand) {
    return bench_below(random, 1000) < per_thousand;
}

static inline size_t bench_least(size_t left, size_t right) {
    return left < right ? left : right;
}

static inline size_t bench_most(size_t left, size_t right) {
    return left > right ? left : right;
}

#endif
