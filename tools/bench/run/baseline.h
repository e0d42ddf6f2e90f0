/* An earlier Kith as a contender. Another kith_bench, built from this source against that Kith,
 * stays running beside this one, makes the same inputs, and takes a turn whenever it is asked. */
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include "run/options.h"
#include "run/trial.h"

/* Starts the program that --baseline names. It ends with this process. */
void bench_baseline_start(const bench_options *options);

/* Of its Kith; NULL if none was started. */
const char *bench_baseline_version(void);

/* Its Kith's turn at the trial's row. False if that failed. */
bool bench_baseline_run(const bench_trial *trial, size_t size, bench_sample samples[BENCH_STATES]);

/* The other side, on standard input and output, until the input ends. */
void bench_baseline_serve(const bench_options *options);

#endif
