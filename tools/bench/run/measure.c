#include "run/measure.h"

#include "run/baseline.h"
#include "support/machine.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

enum {
    ENTITIES_IN_A_STATE = 50000 /* small worlds get more passes, up to about this many */
};

typedef bench_sample round_samples[BENCH_MOST_CONTENDERS][BENCH_STATES];

typedef struct contest {
    const bench_options *options;
    const bench_row *row;
    size_t size;
    bench_trial trials[BENCH_MOST_CONTENDERS];
    size_t trial_count;
    round_samples *samples;
    size_t rounds;
} contest;

static volatile sig_atomic_t interrupted;

/* Ending through exit removes the temporary folder. */
static void note_interrupt(int number) {
    interrupted = 1;
    signal(number, SIG_DFL);
}

/* Its turns are taken elsewhere. */
static const bench_task earlier = {.contender = BENCH_EARLIER};

static bool wants_baseline(const bench_row *row) {
    bool wanted = row->rank == BENCH_HEADLINE;
    for (size_t i = 0; i < BENCH_MOST_TARGETS; i++) {
        wanted |= row->targets[i].rival && strcmp(row->targets[i].rival, BENCH_EARLIER) == 0;
    }
    return wanted;
}

static void choose_trials(contest *self) {
    const bench_options *options = self->options;
    size_t states = 0;
    for (size_t state = 0; state <= self->row->last_state; state++) {
        states = bench_selects(options->states, bench_state_names[state]) ? state + 1 : states;
    }
    bool by_size = self->row->sizing == BENCH_BY_ENTITIES && self->row->visits == 0;
    size_t passes =
        by_size ? bench_most(ENTITIES_IN_A_STATE / bench_most(self->size, 10000), 1) : 1;
    passes = self->row->passes ? self->row->passes : passes;
    const bench_task *tasks[BENCH_MOST_CONTENDERS];
    size_t count = states > 0 ? bench_find_tasks(self->row, tasks) : 0;
    if (count > 0 && count < BENCH_MOST_CONTENDERS && options->baseline &&
        wants_baseline(self->row)) {
        tasks[count++] = &earlier;
    }
    for (size_t i = 0; i < count; i++) {
        size_t most = tasks[i] == &earlier ? 0 : tasks[i]->engine->most_entities;
        if (bench_selects(options->contenders, tasks[i]->contender) &&
            (most == 0 || self->size <= most)) {
            self->trials[self->trial_count++] =
                (bench_trial){.row = self->row,
                              .task = tasks[i],
                              .last_state = (bench_state)(states - 1),
                              .passes = options->passes ? options->passes : passes};
        }
    }
}

/* Against the first contender's first round. A growth row's contenders do different amounts of
 * work, so each counts what is missing from its own. */
static bool checksums_agree(const contest *self, size_t contender) {
    const bench_trial *trial = &self->trials[contender];
    for (size_t state = 0; state <= trial->last_state; state++) {
        uint64_t expected = self->row->growth ? 0 : self->samples[0][0][state].checksum;
        uint64_t found = self->samples[self->rounds][contender][state].checksum;
        if (found != expected) {
            fprintf(stderr,
                    "kith_bench: %s, size %zu, %s: the checksum of %s is %016" PRIx64
                    ", but that of %s is %016" PRIx64 "\n",
                    self->row->name, self->size, bench_state_names[state], trial->task->contender,
                    found, self->row->growth ? "the whole work" : self->trials[0].task->contender,
                    expected);
            return false;
        }
    }
    return true;
}

/* Each round starts with another contender. */
static bool run_round(contest *self) {
    for (size_t turn = 0; turn < self->trial_count; turn++) {
        size_t contender = (turn + self->rounds) % self->trial_count;
        const bench_trial *trial = &self->trials[contender];
        bench_sample *samples = self->samples[self->rounds][contender];
        bool ran = true;
        if (trial->task == &earlier) {
            ran = bench_baseline_run(trial, self->size, samples);
        } else if (self->options->in_process) {
            bench_trial_run(trial, samples);
        } else {
            ran = bench_trial_run_apart(trial, samples);
        }
        if (interrupted) {
            bench_fail("interrupted");
        }
        if (!ran) {
            fprintf(stderr, "kith_bench: %s, size %zu: %s failed\n", self->row->name, self->size,
                    trial->task->contender);
        }
        if (!ran || !checksums_agree(self, contender)) {
            return false;
        }
    }
    self->rounds++;
    return true;
}

/* What is allocated is the same every time. */
static size_t count_rounds(const contest *self) {
    bench_metric metric = self->row->metric;
    return metric == BENCH_HEAP || metric == BENCH_HELD ? 1 : self->options->rounds;
}

static int compare_doubles(const void *left, const void *right) {
    double first = *(const double *)left;
    double second = *(const double *)right;
    return (first > second) - (first < second);
}

static bench_result summarise(const contest *self, bench_state state, bench_metric metric) {
    bench_result result = {.row = self->row,
                           .size = self->size,
                           .state = state,
                           .metric = metric,
                           .rounds = self->rounds,
                           .checksum = self->samples[0][0][state].checksum,
                           .figure_count = self->trial_count};
    for (size_t contender = 0; contender < self->trial_count; contender++) {
        const bench_trial *trial = &self->trials[contender];
        size_t units = self->row->units ? self->row->units : trial->input->units;
        double divisor = metric == BENCH_STALL ? 1 : self->row->per ? (double)units : 1e6;
        double values[BENCH_MOST_ROUNDS];
        for (size_t round = 0; round < self->rounds; round++) {
            values[round] = self->samples[round][contender][state].figures[metric] / divisor;
        }
        qsort(values, self->rounds, sizeof *values, compare_doubles);
        double median = (values[(self->rounds - 1) / 2] + values[self->rounds / 2]) / 2;
        result.figures[contender] =
            (bench_figure){trial->task->contender, values[0], median, values[self->rounds - 1]};
    }
    return result;
}

static bool run_contest(contest *self, bench_result *results, size_t *count) {
    self->samples = bench_allocate(count_rounds(self), sizeof *self->samples);
    bench_trim_heap();
    bool agreed = true;
    while (agreed && self->rounds < count_rounds(self)) {
        agreed = run_round(self);
    }
    for (size_t state = 0; agreed && state <= self->trials[0].last_state; state++) {
        if (bench_selects(self->options->states, bench_state_names[state])) {
            results[(*count)++] = summarise(self, (bench_state)state, self->row->metric);
        }
    }
    if (agreed && self->row->peaked) {
        results[(*count)++] = summarise(self, BENCH_COLD, BENCH_PEAK);
    }
    free(self->samples);
    return agreed;
}

static bool measure_size(contest *self, bench_result *results, size_t *count) {
    choose_trials(self);
    if (self->trial_count == 0) {
        return true;
    }
    bench_input input = {0};
    bench_input tenth = {0};
    self->row->make(&input, &self->options->source, self->size);
    if (self->row->growth) {
        self->row->make(&tenth, &self->options->source, self->size / 10);
    }
    for (size_t i = 0; i < self->trial_count; i++) {
        bool smaller = strcmp(self->trials[i].task->contender, BENCH_TENTH) == 0;
        self->trials[i].input = smaller ? &tenth : &input;
    }
    bool fits = input.memory <= bench_available_bytes();
    if (!fits) {
        fprintf(stderr, "kith_bench: %s, size %zu: skipped, as it may need %zu MB\n",
                self->row->name, self->size, input.memory / 1000000);
    }
    bool agreed = !fits || run_contest(self, results, count);
    bench_input_release(&input);
    bench_input_release(&tenth);
    return agreed;
}

static size_t list_sizes(const bench_options *options, const bench_row *row, size_t *sizes) {
    static const size_t usual[BENCH_MOST_SIZES] = {100000};
    if (row->sizing == BENCH_UNSIZED) {
        sizes[0] = 0;
        return 1;
    }
    const size_t *entities = options->size_count ? options->sizes : usual;
    const size_t *given = row->sizing == BENCH_BY_ENTITIES ? entities : row->sizes;
    size_t percent = row->sizing == BENCH_SCALED ? bench_least(options->source.percent, 100) : 100;
    size_t count = 0;
    for (; count < BENCH_MOST_SIZES && given[count]; count++) {
        sizes[count] = (size_t)((uint64_t)given[count] * percent / 100);
    }
    return count;
}

bool bench_measure(const bench_options *options, const bench_row *row, bench_result *results,
                   size_t *count) {
    signal(SIGINT, note_interrupt);
    signal(SIGTERM, note_interrupt);
    signal(SIGPIPE, note_interrupt);
    size_t sizes[BENCH_MOST_SIZES];
    size_t size_count = list_sizes(options, row, sizes);
    bool agreed = true;
    for (size_t i = 0; i < size_count; i++) {
        contest self = {.options = options, .row = row, .size = sizes[i]};
        size_t before = *count;
        agreed &= measure_size(&self, results, count);
        if ((row->metric == BENCH_HEAP || row->metric == BENCH_HELD) && !bench_can_measure_heap()) {
            *count = before; /* the checksums still had to agree */
        }
    }
    return agreed;
}
