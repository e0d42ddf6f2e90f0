/* What was measured, and whether the targets hold. */
#ifndef BENCH_RESULT_H
#define BENCH_RESULT_H

#include "run/row.h"

typedef struct bench_figure {
    const char *contender;
    double best, median, worst; /* of the rounds, in the result's unit */
} bench_figure;

/* One line of a table. */
typedef struct bench_result {
    const bench_row *row;
    size_t size; /* 0 for a row without one */
    bench_state state;
    bench_metric metric;
    size_t rounds;
    uint64_t checksum;
    bench_figure figures[BENCH_MOST_CONTENDERS];
    size_t figure_count;
} bench_result;

typedef struct bench_verdict {
    const bench_target *target;
    const char *rival; /* who was compared; NULL for a bound on the figure itself */
    double achieved;   /* to set beside the target's factor */
    bool holds;
} bench_verdict;

/* NULL if that contender did not run. */
const bench_figure *bench_find_figure(const bench_result *result, const char *contender);

/* How far the median lies above the best, as a fraction. */
double bench_spread(const bench_figure *figure);

/* The best of a library's forms, or of both peers' for BENCH_BEST_PEER. NULL if none ran. */
const bench_figure *bench_find_best(const bench_result *result, const char *library);

/* "ns", "ms", "bytes", "MB" or "%". */
const char *bench_unit(const bench_result *result);

/* The targets for this state whose contenders ran, by the medians. Returns how many. */
size_t bench_judge(const bench_result *result, bench_verdict verdicts[BENCH_MOST_TARGETS]);

/* Whether the targets were set for this size: from 100,000 entities up. */
bool bench_is_headline(const bench_result *result);

#endif
