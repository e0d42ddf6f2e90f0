/* Whether <kith/kith.hpp> costs anything over C, on the same world of a game's shapes. */
#include "contenders/kith_cpp.h"
#include "run/row.h"

#ifdef BENCH_CPP

static uint64_t loop_in_c(void *opaque) {
    const bench_kith *self = opaque;
    KITH_LOOP(rows, self->moving) {
        bench_move(KITH_COLUMN(&rows, 0, bench_position), KITH_COLUMN(&rows, 1, bench_velocity),
                   rows.count);
    }
    return 0;
}

static const bench_task loops[] = {
    {BENCH_OWN_WORK, "kith", &bench_cpp_engine, bench_cpp_each, NULL, NULL},
    {BENCH_OWN_WORK, "kith/range-for", &bench_cpp_engine, bench_cpp_range_for, NULL, NULL},
    {BENCH_OWN_WORK, "kith/c", &bench_cpp_engine, loop_in_c, NULL, NULL},
    {0}};

static const bench_task lookups[] = {
    {BENCH_OWN_WORK, "kith", &bench_cpp_engine, bench_cpp_get, NULL, NULL},
    {BENCH_OWN_WORK, "kith/c", &bench_cpp_engine, bench_kith_get_present, NULL, NULL},
    {0}};

#define LIVING .sized = "entities", .last_state = BENCH_WARM, .populated = true, .steady = true

/* clang-format off */
const bench_row bench_cpp_rows[] = {
    {"cpp-each", "C++ each, over all archetypes that match", BENCH_OWN_WORK, bench_make_movers,
     loops, BENCH_NOTABLE, "entity", LIVING, .passes = 25,
     .targets = {BENCH_WITHIN_OF("kith/c", 1.05)}},
    {"cpp-each-one", "C++ each, over one archetype", BENCH_OWN_WORK, bench_make_median_movers,
     loops, BENCH_DETAIL, "entity", LIVING, .passes = 25,
     .targets = {BENCH_WITHIN_OF("kith/c", 1.05)}},
    {"cpp-get", "C++ get at random", BENCH_OWN_WORK, bench_make_gets, lookups, BENCH_DETAIL, "get",
     LIVING, .passes = 9},
    {0}};
/* clang-format on */

#else

const bench_row bench_cpp_rows[] = {{0}};

#endif
