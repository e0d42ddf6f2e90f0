/* Copies whose size is small but known only at run time, where a call to memcpy would cost more
 * than the copy. */
#ifndef KITH_BASE_COPY_H
#define KITH_BASE_COPY_H

#include "base/assert.h"
#include "base/compiler.h"

#include <string.h>

enum {
    KITH_COPY_UNIT = 16
};

/* The two ends overlap in the middle, so two fixed moves cover a range of sizes. */
static KITH_INLINE void kith_copy(char *to, const char *from, size_t size) {
    if (size - 8 <= 8) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size - 4 <= 4) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size - 16 <= 16) {
        memcpy(to, from, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else if (size - 1 <= 2) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    } else {
        memcpy(to, from, size);
    }
}

/* For a size from `unit` to twice that, where `last` may be `gap`. */
static KITH_INLINE void kith_shift_ends(char *to, char *gap, const char *last, size_t size,
                                        size_t unit) {
    KITH_ASSERT(unit <= size && size <= 2 * unit);
    char moved[2][KITH_COPY_UNIT];
    char filling[2][KITH_COPY_UNIT];
    memcpy(moved[0], gap, unit);
    memcpy(moved[1], gap + size - unit, unit);
    memcpy(filling[0], last, unit);
    memcpy(filling[1], last + size - unit, unit);
    memcpy(to, moved[0], unit);
    memcpy(to + size - unit, moved[1], unit);
    memcpy(gap, filling[0], unit);
    memcpy(gap + size - unit, filling[1], unit);
}

/* Copies `gap` to `to`, and `last`, which may be `gap`, into it. */
static KITH_INLINE void kith_shift(char *to, char *gap, const char *last, size_t size) {
    if (size - 8 <= 8) {
        kith_shift_ends(to, gap, last, size, 8);
    } else if (size - 4 <= 4) {
        kith_shift_ends(to, gap, last, size, 4);
    } else if (size - 16 <= 16) {
        kith_shift_ends(to, gap, last, size, 16);
    } else if (size <= 2) {
        kith_shift_ends(to, gap, last, size, 1);
    } else {
        memcpy(to, gap, size);
        memmove(gap, last, size);
    }
}

/* Rounds a size above 0 up to whole units, so both sides need that much slack behind them. Returns
 * the end of what it has read. */
static KITH_INLINE const char *kith_copy_units(char *to, const char *from, size_t size) {
    KITH_ASSERT(size > 0);
    memcpy(to, from, KITH_COPY_UNIT);
    from += KITH_COPY_UNIT;
    for (; KITH_UNLIKELY(size > KITH_COPY_UNIT); size -= KITH_COPY_UNIT) {
        to += KITH_COPY_UNIT;
        memcpy(to, from, KITH_COPY_UNIT);
        from += KITH_COPY_UNIT;
    }
    return from;
}

#endif
