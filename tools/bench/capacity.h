#ifndef BENCH_CAPACITY_H
#define BENCH_CAPACITY_H

#include "support/support.h"

#define BENCH_FULL_WORLD ((size_t)1 << 30)

/* Fills one world with `count` entities without components, reserved ahead, and prints what that
 * took. A full world must then refuse one more and go on working. */
void bench_fill_world(size_t count);

#endif
