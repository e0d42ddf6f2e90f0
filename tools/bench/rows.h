/* The rows of the benchmark, each with its work, its input and its targets. */
#ifndef BENCH_ROWS_H
#define BENCH_ROWS_H

#include "contender.h"

enum {
    BENCH_MOST_SIZES = 8,
    BENCH_MOST_TARGETS = 4,
    BENCH_MOST_CONTENDERS = 8
};

/* In the order in which one process goes through them. */
typedef enum bench_state {
    BENCH_COLD,
    BENCH_WARM,
    BENCH_CHURNED,
    BENCH_STATES
} bench_state;

typedef enum bench_metric {
    BENCH_TIME, /* nanoseconds */
    BENCH_HEAP, /* bytes still allocated after the work, less the components' own */
    BENCH_PEAK, /* bytes by which the peak of resident memory rose */
    BENCH_METRICS
} bench_metric;

typedef enum bench_bound {
    BENCH_NO_BOUND, /* ends a list of targets */
    BENCH_FASTER,   /* than the rival, by `factor` at least */
    BENCH_WITHIN,   /* `factor` times the rival at most */
    BENCH_AT_MOST   /* `factor`, in the row's unit */
} bench_bound;

/* As a rival: whichever form of flecs or EnTT does best. */
#define BENCH_BEST_PEER "best peer"

typedef struct bench_target {
    bench_bound bound;
    double factor;
    const char *rival;
    size_t from_size, below_size; /* 0: no bound */
} bench_target;

typedef enum bench_sizing {
    BENCH_BY_ENTITIES, /* at each size of the run */
    BENCH_SCALED,      /* at its own sizes, which --scale reduces */
    BENCH_FIXED,       /* at its own sizes */
    BENCH_UNSIZED
} bench_sizing;

typedef struct bench_row {
    const char *name, *title;
    bench_work work;
    bench_input_maker make;
    const char *per;   /* what a figure is for; NULL: the whole work, in milliseconds or MB */
    const char *sized; /* what its size counts */
    bench_sizing sizing;
    size_t sizes[BENCH_MOST_SIZES];
    bench_state last_state;
    bench_metric metric;
    bool populated; /* the work starts from a full world */
    bool relations; /* the checksum follows them */
    bool growth;    /* time and peak memory, against a tenth of the size */
    size_t visits;  /* work that can be repeated on one world is, for about so many entities */
    bench_target targets[BENCH_MOST_TARGETS];
} bench_row;

extern const bench_row bench_rows[];
extern const size_t bench_row_count;
extern const char *const bench_state_names[BENCH_STATES];

/* Every task of this build for a row, Kith's first. Returns how many. */
size_t bench_find_tasks(const bench_row *row, const bench_task *tasks[BENCH_MOST_CONTENDERS]);

#endif
