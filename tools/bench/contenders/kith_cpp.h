/* Kith through <kith/kith.hpp>. The engine's state is a bench_kith, so C can work on it too. */
#ifndef BENCH_KITH_CPP_H
#define BENCH_KITH_CPP_H

#include "contenders/kith_world.h"

extern const bench_engine bench_cpp_engine;

uint64_t bench_cpp_each(void *opaque);
uint64_t bench_cpp_range_for(void *opaque);
uint64_t bench_cpp_get(void *opaque);

#endif
