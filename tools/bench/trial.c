#include "trial.h"

#include "machine.h"

#include <errno.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHECKED_ENTITIES = 4000
};

static uint64_t hash_entity(const bench_trial *trial, void *state, size_t entity) {
    const bench_input *input = trial->input;
    const bench_engine *engine = trial->task->engine;
    const bench_definition *definition = &input->definitions[input->picks[entity]];
    uint64_t hash = entity;
    for (size_t i = 0; i < definition->count; i++) {
        uint32_t type = definition->entries[i].type;
        bool present = engine->has(state, entity, type);
        size_t size = present && !input->types[type].varies ? input->types[type].size : 0;
        hash = bench_hash(hash + present, size ? engine->get(state, entity, type) : NULL, size);
    }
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
    engine->populate(state);
    for (size_t i = 0; i < trial->input->count; i++) {
        float number = (float)i;
        memcpy(engine->get(state, i, trial->input->probed), &number, sizeof number);
    }
}

/* All that is timed runs beneath this function, where a profiler can find it. */
uint64_t bench_timed(const bench_task *task, void *state, uint64_t *checksum);
KITH_NOINLINE uint64_t bench_timed(const bench_task *task, void *state, uint64_t *checksum) {
    uint64_t start = bench_nanoseconds();
    *checksum += task->run(state);
    return bench_nanoseconds() - start;
}

static bench_sample run_pass(const bench_trial *trial, void *state, size_t sweeps) {
    const bench_task *task = trial->task;
    if (trial->row->populated) {
        populate(trial, state);
    }
    if (task->prepare) {
        task->prepare(state);
    }
    bool weighed = trial->row->metric == BENCH_HEAP;
    size_t heap = weighed ? bench_heap_bytes() + trial->input->payload : 0;
    bool peaked = trial->row->metric == BENCH_PEAK || trial->row->growth;
    size_t peak = peaked ? bench_peak_bytes() : 0;
    bench_sample sample = {0};
    uint64_t best = UINT64_MAX;
    for (size_t i = 0; i < sweeps; i++) {
        uint64_t time = bench_timed(task, state, &sample.checksum);
        best = time < best ? time : best;
    }
    sample.figures[BENCH_TIME] = (double)best;
    sample.figures[BENCH_PEAK] = peaked ? (double)(bench_most(bench_peak_bytes(), peak) - peak) : 0;
    sample.checksum += task->finish ? task->finish(state) : 0;
    sample.figures[BENCH_HEAP] = weighed ? (double)bench_heap_bytes() - (double)heap : 0;
    if (task->engine->living && !trial->row->growth) {
        sample.checksum += hash_world(trial, state);
    }
    return sample;
}

static bench_sample run_again(const bench_trial *trial, void *state, bool churned) {
    const bench_engine *engine = trial->task->engine;
    size_t sweeps = 1 + trial->row->visits / bench_most(trial->input->count, 10000);
    bench_sample best = {0};
    uint64_t checksum = 0;
    for (size_t pass = 0; pass < trial->passes; pass++) {
        engine->clear(state);
        if (churned) {
            engine->scramble(state);
        }
        bench_sample sample = run_pass(trial, state, sweeps);
        checksum += sample.checksum;
        if (pass == 0 || sample.figures[BENCH_TIME] < best.figures[BENCH_TIME]) {
            best = sample;
        }
    }
    best.checksum = checksum;
    return best;
}

static void *run_states(const bench_trial *trial, bench_sample samples[BENCH_STATES]) {
    void *state = trial->task->engine->open(trial->input);
    samples[BENCH_COLD] = run_pass(trial, state, 1);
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
