#include "run/baseline.h"

#include "support/machine.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/* Each message is far smaller than PIPE_BUF, so it is written and read whole. */
typedef struct greeting {
    size_t request_size, reply_size; /* that the work is the same shows in the checksums */
    char version[32];
} greeting;

typedef struct request {
    char row[64];
    size_t size, passes;
    bench_state last_state;
} request;

typedef struct reply {
    bool ran;
    bench_sample samples[BENCH_STATES];
} reply;

static struct {
    int requests, replies;
    greeting greeting;
} other;

static bool put(int file, const void *message, size_t size) {
    return write(file, message, size) == (ssize_t)size;
}

static bool take(int file, void *message, size_t size) {
    return read(file, message, size) == (ssize_t)size;
}

__attribute__((noreturn)) static void become_server(const bench_options *options) {
    char seed[32];
    char scale[32];
    bench_format(seed, sizeof seed, "%" PRIu64, options->source.seed);
    bench_format(scale, sizeof scale, "%zu", options->source.percent);
    const char *project = options->source.project;
    execl(options->baseline, options->baseline, "serve", "--seed", seed, "--scale", scale,
          project ? "--project" : (char *)NULL, project, (char *)NULL);
    fprintf(stderr, "kith_bench: cannot run %s: %s\n", options->baseline, strerror(errno));
    _exit(BENCH_EXIT_FAILED);
}

void bench_baseline_start(const bench_options *options) {
    int requests[2];
    int replies[2];
    fflush(NULL);
    pid_t child = pipe(requests) == 0 && pipe(replies) == 0 ? fork() : -1;
    if (child < 0) {
        bench_fail("cannot start a process: %s", strerror(errno));
    }
    if (child == 0) {
        dup2(requests[0], STDIN_FILENO);
        dup2(replies[1], STDOUT_FILENO);
        close(requests[1]);
        close(replies[0]);
        become_server(options);
    }
    close(requests[0]);
    close(replies[1]);
    other.requests = requests[1];
    other.replies = replies[0];
    if (!take(other.replies, &other.greeting, sizeof other.greeting) ||
        other.greeting.request_size != sizeof(request) ||
        other.greeting.reply_size != sizeof(reply)) {
        bench_fail("%s is not a kith_bench built from the same source as this one",
                   options->baseline);
    }
}

const char *bench_baseline_version(void) {
    return other.greeting.version[0] ? other.greeting.version : NULL;
}

bool bench_baseline_run(const bench_trial *trial, size_t size, bench_sample samples[BENCH_STATES]) {
    request asked = {.size = size, .passes = trial->passes, .last_state = trial->last_state};
    bench_format(asked.row, sizeof asked.row, "%s", trial->row->name);
    reply answer = {0};
    if (!put(other.requests, &asked, sizeof asked) ||
        !take(other.replies, &answer, sizeof answer)) {
        bench_fail("the baseline has stopped");
    }
    memcpy(samples, answer.samples, sizeof answer.samples);
    return answer.ran;
}

static const bench_row *find_row(const char *name) {
    for (size_t i = 0; bench_row_at(i); i++) {
        if (strcmp(bench_row_at(i)->name, name) == 0) {
            return bench_row_at(i);
        }
    }
    bench_fail("the baseline has no row %s", name);
}

void bench_baseline_serve(const bench_options *options) {
    greeting hello = {.request_size = sizeof(request), .reply_size = sizeof(reply)};
    bench_format(hello.version, sizeof hello.version, "%s", kith_version());
    bench_input input = {0};
    request made = {0};
    request asked;
    bool heard = put(STDOUT_FILENO, &hello, sizeof hello);
    while (heard && take(STDIN_FILENO, &asked, sizeof asked)) {
        const bench_row *row = find_row(asked.row);
        if (strcmp(asked.row, made.row) != 0 || asked.size != made.size) {
            bench_input_release(&input);
            input = (bench_input){0};
            row->make(&input, &options->source, asked.size);
            bench_trim_heap();
            made = asked;
        }
        const bench_task *tasks[BENCH_MOST_CONTENDERS];
        reply answer = {0};
        if (bench_find_tasks(row, tasks) > 0 && strcmp(tasks[0]->contender, "kith") == 0) {
            const bench_trial trial = {row, tasks[0], &input, asked.last_state, asked.passes};
            answer.ran = bench_trial_run_apart(&trial, answer.samples);
        }
        heard = put(STDOUT_FILENO, &answer, sizeof answer);
    }
    bench_input_release(&input);
}
