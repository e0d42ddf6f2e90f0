/* Compiler hints, each with a plain fallback. */
#ifndef KITH_BASE_COMPILER_H
#define KITH_BASE_COMPILER_H

#ifdef __GNUC__
#define KITH_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define KITH_NOINLINE __attribute__((noinline))
#define KITH_INLINE inline __attribute__((always_inline))
#define KITH_PREFETCH(address) __builtin_prefetch(address)
#else
#define KITH_UNLIKELY(condition) (condition)
#define KITH_NOINLINE
#define KITH_INLINE inline
#define KITH_PREFETCH(address) ((void)(address))
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define KITH_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define KITH_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define KITH_PRINTF(text, first)
#endif

#endif
