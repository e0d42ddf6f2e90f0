/* Runs a row's contenders in turn, round after round, and compares their checksums. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "run/options.h"
#include "run/result.h"

enum {
    /* A growth row has two metrics, but one state. */
    BENCH_MOST_RESULTS_OF_A_ROW = BENCH_MOST_SIZES * BENCH_STATES
};

/* Appends to `results`. False if a contender failed or a checksum differs, which is said on
 * standard error; that size then has no results. */
bool bench_measure(const bench_options *options, const bench_row *row, bench_result *results,
                   size_t *count);

#endif
