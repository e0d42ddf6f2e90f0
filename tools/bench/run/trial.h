/* One contender's turn at one row: a new world, taken through each state. */
#ifndef BENCH_TRIAL_H
#define BENCH_TRIAL_H

#include "run/row.h"

typedef struct bench_trial {
    const bench_row *row;
    const bench_task *task;
    const bench_input *input;
    bench_state last_state;
    size_t passes; /* in each state but the cold one */
} bench_trial;

typedef struct bench_sample {
    double figures[BENCH_METRICS]; /* for the whole work; time is of one pass */
    uint64_t checksum;
} bench_sample;

void bench_trial_run(const bench_trial *trial, bench_sample samples[BENCH_STATES]);

/* In a process of its own, so that no contender inherits another's heap. False if that failed. */
bool bench_trial_run_apart(const bench_trial *trial, bench_sample samples[BENCH_STATES]);

#endif
