/* Searching a few bytes without a branch, where the processor can. */
#ifndef KITH_BASE_FIND_H
#define KITH_BASE_FIND_H

#include "base/compiler.h"

#include <stddef.h>
#include <stdint.h>

#if defined(__SSE2__) && defined(__GNUC__)
#define KITH_FIND_WITH_SSE2
#include <emmintrin.h>
#endif

enum {
    KITH_FIND_WIDTH = 16
};

/* The position of the first such byte, or KITH_FIND_WIDTH. */
static KITH_INLINE size_t kith_find_byte(const uint8_t bytes[KITH_FIND_WIDTH], uint8_t wanted) {
#ifdef KITH_FIND_WITH_SSE2
    const __m128i all = _mm_loadu_si128((const __m128i *)(const void *)bytes);
    const int equal = _mm_movemask_epi8(_mm_cmpeq_epi8(all, _mm_set1_epi8((char)wanted)));
    return (unsigned)__builtin_ctz((unsigned)equal | 1U << KITH_FIND_WIDTH);
#else
    size_t position = 0;
    while (position < KITH_FIND_WIDTH && bytes[position] != wanted) {
        position++;
    }
    return position;
#endif
}

#endif
