/* Compiler hints, each with a plain fallback. */
#ifndef KITH_BASE_COMPILER_H
#define KITH_BASE_COMPILER_H

#include <stdint.h>

#ifdef __GNUC__
#define KITH_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define KITH_NOINLINE __attribute__((noinline))
#define KITH_PREFETCH(address) __builtin_prefetch(address)
#else
#define KITH_UNLIKELY(condition) (condition)
#define KITH_NOINLINE
#define KITH_PREFETCH(address) ((void)(address))
#endif

/* Forced in an unoptimised build, it would only make that slow to compile. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define KITH_INLINE inline __attribute__((always_inline))
#else
#define KITH_INLINE inline
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define KITH_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define KITH_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define KITH_PRINTF(text, first)
#endif

/* The position of the highest bit that is set; one must be. */
static inline uint32_t kith_highest_bit(uint32_t bits) {
#ifdef __GNUC__
    return 31U ^ (uint32_t)__builtin_clz(bits);
#else
    uint32_t position = 0;
    for (uint32_t step = 16; step; step /= 2) {
        position += bits >> (position + step) ? step : 0;
    }
    return position;
#endif
}

#endif
