#include "run/trial.h"

#include "support/machine.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHECKED_ENTITIES = 4000
};

/* Of how the bytes differ from the definition's, since pointers in them differ between programs. */
static uint64_t hash_change(const unsigned char *bytes, const unsigned char *initial, size_t size) {
    uint64_t hash = size;
    for (size_t i = 0; i < size; i++) {
        hash = hash * 257 + (bytes[i] ^ initial[i]);
    }
    return bench_mix(hash);
}

static uint64_t hash_entity(const bench_trial *trial, void *state, size_t entity) {
    const bench_input *input = trial->input;
    const bench_engine *engine = trial->task->engine;
    const bench_definition *definition = &input->definitions[input->picks[entity]];
    uint64_t hash = entity;
    for (size_t i = 0; i < definition->count; i++) {
        const bench_entry *entry = &definition->entries[i];
        const bench_type *type = &input->types[entry->type];
        if ((!input->standard_only || entry->type < BENCH_STANDARD_TYPES) &&
            engine->has(state, entity, entry->type)) {
            size_t size = type->varies ? 0 : type->size;
            hash += 1 + hash_change(size ? engine->get(state, entity, entry->type) : NULL,
                                    entry->value, size);
        }
    }
    hash = bench_mix(hash);
    if (input->standard) {
        hash = bench_mix(hash + engine->has(state, entity, BENCH_BURNING));
    }
    return trial->row->relations ? bench_mix(hash + engine->relation_of(state, entity)) : hash;
}

/* How many are alive, and all about a random few thousand. */
static uint64_t hash_world(const bench_trial *trial, void *state) {
    const bench_input *input = trial->input;
    uint64_t sum = trial->task->engine->living(state);
    for (size_t i = 0; i < bench_least(input->count, CHECKED_ENTITIES); i++) {
        sum += hash_entity(trial, state, input->order[i]);
    }
    return sum;
}

/* Tells the entities apart, so that work on the wrong one shows. */
static void populate(const bench_trial *trial, void *state) {
    const bench_engine *engine = trial->task->engine;
    const bench_input *input = trial->input;
    engine->populate(state);
    for (size_t i = 0; i < input->count; i++) {
        float number = (float)i;
        if (!input->holders || engine->has(state, i, input->probed)) {
            memcpy(engine->get(state, i, input->probed), &number, sizeof number);
        }
    }
}

static struct {
    uint64_t start, slowest, total;
    uint64_t reading; /* what a look at the clock costs, which would thin out the slowest's share */
} laps;

static void start_laps(void) {
    laps.slowest = laps.total = 0;
    laps.reading = UINT64_MAX;
    for (int i = 0; i < 100; i++) {
        uint64_t before = bench_thread_nanoseconds();
        laps.start = bench_thread_nanoseconds();
        laps.reading = laps.start - before < laps.reading ? laps.start - before : laps.reading;
    }
}

void bench_end_lap(void) {
    uint64_t now = bench_thread_nanoseconds();
    uint64_t time = now - laps.start > laps.reading ? now - laps.start - laps.reading : 1;
    laps.slowest = time > laps.slowest ? time : laps.slowest;
    laps.total += time;
    laps.start = now;
}

/* All that is timed runs beneath this function, where a profiler can find it. */
uint64_t bench_timed(const bench_trial *trial, void *state, uint64_t *checksum);
__attribute__((noinline)) uint64_t bench_timed(const bench_trial *trial, void *state,
                                               uint64_t *checksum) {
    uint64_t (*now)(void) = trial->row->threaded ? bench_nanoseconds : bench_thread_nanoseconds;
    uint64_t start = now();
    *checksum += trial->task->run(state);
    return now() - start;
}

/* Does the work `sweeps` times in the world as it is. */
static bench_sample run_pass(const bench_trial *trial, void *state, size_t sweeps) {
    const bench_task *task = trial->task;
    if (task->prepare) {
        task->prepare(state);
    }
    bool weighed = trial->row->metric == BENCH_HEAP;
    size_t heap = weighed ? bench_heap_bytes() + trial->input->payload : 0;
    bool peaked = trial->row->metric == BENCH_PEAK || trial->row->peaked;
    size_t peak = peaked ? bench_peak_bytes() : 0;
    bool lapped = trial->row->metric == BENCH_STALL;
    if (lapped) {
        start_laps();
    }
    bench_sample sample = {0};
    uint64_t best = UINT64_MAX;
    for (size_t i = 0; i < sweeps; i++) {
        uint64_t time = bench_timed(trial, state, &sample.checksum);
        best = time < best ? time : best;
    }
    sample.figures[BENCH_TIME] = (double)best;
    sample.figures[BENCH_STALL] = lapped ? 100 * (double)laps.slowest / (double)laps.total : 0;
    sample.figures[BENCH_PEAK] = peaked ? (double)(bench_most(bench_peak_bytes(), peak) - peak) : 0;
    sample.checksum += task->finish ? task->finish(state) : 0;
    sample.figures[BENCH_HEAP] = weighed ? (double)bench_heap_bytes() - (double)heap : 0;
    return sample;
}

static uint64_t check_world(const bench_trial *trial, void *state) {
    return trial->task->engine->living && !trial->row->growth ? hash_world(trial, state) : 0;
}

static void start_over(const bench_trial *trial, void *state, bool churned) {
    trial->task->engine->clear(state);
    if (churned) {
        trial->task->engine->scramble(state);
    }
    if (trial->row->populated) {
        populate(trial, state);
    }
}

static int compare_times(const void *left, const void *right) {
    double first = ((const bench_sample *)left)->figures[BENCH_TIME];
    double second = ((const bench_sample *)right)->figures[BENCH_TIME];
    return (first > second) - (first < second);
}

static bench_sample run_again(const bench_trial *trial, void *state, bool churned) {
    const bool steady = trial->row->steady;
    size_t sweeps = 1 + trial->row->visits / bench_most(trial->input->count, 10000);
    bench_sample *samples = bench_allocate(trial->passes, sizeof *samples);
    uint64_t checksum = 0;
    for (size_t pass = 0; pass < trial->passes; pass++) {
        if (!steady) {
            start_over(trial, state, churned);
        }
        samples[pass] = run_pass(trial, state, sweeps);
        checksum += samples[pass].checksum;
        checksum += !steady || pass + 1 == trial->passes ? check_world(trial, state) : 0;
    }
    qsort(samples, trial->passes, sizeof *samples, compare_times);
    bench_sample chosen = samples[steady ? trial->passes / 2 : 0];
    chosen.checksum = checksum;
    free(samples);
    return chosen;
}

static void *run_states(const bench_trial *trial, bench_sample samples[BENCH_STATES]) {
    bool held = trial->row->metric == BENCH_HELD;
    size_t heap = held ? bench_heap_bytes() : 0;
    void *state = trial->task->engine->open(trial->input);
    if (trial->row->populated) {
        populate(trial, state);
    }
    samples[BENCH_COLD] = run_pass(trial, state, 1);
    samples[BENCH_COLD].figures[BENCH_HELD] = held ? (double)bench_heap_bytes() - (double)heap : 0;
    samples[BENCH_COLD].checksum += check_world(trial, state);
    for (size_t next = BENCH_WARM; next <= trial->last_state; next++) {
        samples[next] = run_again(trial, state, next == BENCH_CHURNED);
    }
    return state;
}

void bench_trial_run(const bench_trial *trial, bench_sample samples[BENCH_STATES]) {
    trial->task->engine->close(run_states(trial, samples));
}

bool bench_trial_run_apart(const bench_trial *trial, bench_sample samples[BENCH_STATES]) {
    const size_t size = BENCH_STATES * sizeof *samples;
    int ends[2];
    fflush(NULL);
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0) {
        bench_fail("cannot start a process: %s", strerror(errno));
    }
    if (child == 0) {
        run_states(trial, samples);
        _exit(write(ends[1], samples, size) == (ssize_t)size ? 0 : BENCH_EXIT_FAILED);
    }
    close(ends[1]);
    bool complete = read(ends[0], samples, size) == (ssize_t)size;
    close(ends[0]);
    int status = 0;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status)) {
        fprintf(stderr, "kith_bench: %s\n", strsignal(WTERMSIG(status)));
    }
    return complete;
}
