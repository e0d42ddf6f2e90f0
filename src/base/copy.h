/* Copies whose size is small but known only at run time, where a call to memcpy would cost more
 * than the copy. */
#ifndef KITH_BASE_COPY_H
#define KITH_BASE_COPY_H

#include "base/compiler.h"

#include <string.h>

enum {
    KITH_COPY_UNIT = 16
};

/* The two ends overlap in the middle, so two fixed moves cover a range of sizes. */
static KITH_INLINE void kith_copy(char *to, const char *from, size_t size) {
    if (size <= 16) {
        if (size >= 8) {
            memcpy(to, from, 8);
            memcpy(to + size - 8, from + size - 8, 8);
        } else if (size >= 4) {
            memcpy(to, from, 4);
            memcpy(to + size - 4, from + size - 4, 4);
        } else if (size) {
            to[0] = from[0];
            to[size / 2] = from[size / 2];
            to[size - 1] = from[size - 1];
        }
    } else if (size <= 32) {
        memcpy(to, from, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else {
        memcpy(to, from, size);
    }
}

/* Rounds the size up to whole units, so both sides need that much slack behind them. */
static KITH_INLINE void kith_copy_units(char *to, const char *from, size_t size) {
    memcpy(to, from, KITH_COPY_UNIT);
    for (size_t done = KITH_COPY_UNIT; KITH_UNLIKELY(done < size); done += KITH_COPY_UNIT) {
        memcpy(to + done, from + done, KITH_COPY_UNIT);
    }
}

#endif
