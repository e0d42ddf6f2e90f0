/* What was measured, and whether the targets hold. */
#ifndef BENCH_RESULT_H
#define BENCH_RESULT_H

#include "rows.h"

typedef struct bench_figure {
    const char *contender;
    double best, median; /* of the rounds, in the result's unit */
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

/* "ns", "ms", "bytes" or "MB". */
const char *bench_unit(const bench_result *result);

/* The targets for this size whose contenders ran. Returns how many. */
size_t bench_judge(const bench_result *result, bench_verdict verdicts[BENCH_MOST_TARGETS]);

/* Whether the targets were set for these conditions: warm where a row has that state, and from
 * 100,000 entities up. */
bool bench_is_headline(const bench_result *result);

#endif
