/* A row of the benchmark: its work, its input and its targets.
 *
 * Each file rows/NAME.c defines `const bench_row bench_NAME_rows[]`, which ends with {0}, and the
 * build finds it. A row of Kith alone brings its own tasks, as that of rows/messages.c does. */
#ifndef BENCH_ROW_H
#define BENCH_ROW_H

#include "contenders/contender.h"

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
    BENCH_TIME,  /* nanoseconds */
    BENCH_HEAP,  /* bytes still allocated after the work, less the components' own */
    BENCH_PEAK,  /* bytes by which the peak of resident memory rose */
    BENCH_HELD,  /* bytes allocated for the whole world, spare capacity included */
    BENCH_STALL, /* the slowest lap, in percent of all laps */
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
    bool cold; /* judged in the cold state, not in the warm one */
} bench_target;

/* clang-format off */
#define BENCH_FASTER_THAN(name, times) {.bound = BENCH_FASTER, .factor = (times), .rival = (name)}
#define BENCH_WITHIN_OF(name, times) {.bound = BENCH_WITHIN, .factor = (times), .rival = (name)}
/* clang-format on */

#define BENCH_NO_SLOWER BENCH_WITHIN_OF(BENCH_EARLIER, 1.1)
#define BENCH_NO_GROWTH BENCH_WITHIN_OF(BENCH_TENTH, 3)

typedef enum bench_rank {
    BENCH_DETAIL,
    BENCH_NOTABLE, /* in the short table */
    BENCH_HEADLINE /* on a game's shapes: first in the short table, and chosen by --headline */
} bench_rank;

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
    const bench_task *tasks; /* with BENCH_OWN_WORK; "kith" comes first */
    bench_rank rank;
    const char *per;   /* what a figure is for; NULL: the whole work, in milliseconds or MB */
    size_t units;      /* how many of those the work has; 0: as the input says */
    const char *sized; /* what its size counts */
    bench_sizing sizing;
    size_t sizes[BENCH_MOST_SIZES];
    bench_state last_state;
    bench_metric metric;
    bool populated; /* the work starts from a full world */
    bool relations; /* the checksum follows them */
    bool growth;    /* against a tenth of the size; the checksum counts faults, and must be 0 */
    bool peaked;    /* peak memory too */
    bool steady;    /* warm passes go on in the same world, and their median counts */
    bool threaded;  /* timed by the wall clock, not by the thread's processor time */
    size_t passes;  /* in each state but the cold one; 0: by the size */
    size_t visits;  /* work that can be repeated on one world is, for about so many entities */
    bench_target targets[BENCH_MOST_TARGETS];
} bench_row;

/* NULL past the last. */
const bench_row *bench_row_at(size_t index);

extern const char *const bench_state_names[BENCH_STATES];

/* Every task of this build for a row, Kith's first. Returns how many. */
size_t bench_find_tasks(const bench_row *row, const bench_task *tasks[BENCH_MOST_CONTENDERS]);

#endif
