/* The command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "inputs/writer.h"
#include "run/row.h"

enum {
    BENCH_MOST_ROUNDS = 1000
};

typedef enum bench_command {
    BENCH_RUN,
    BENCH_LIST,
    BENCH_GENERATE,
    BENCH_CAPACITY,
    BENCH_SERVE
} bench_command;

typedef enum bench_style {
    BENCH_TEXT,
    BENCH_MARKDOWN,
    BENCH_AS_JSON
} bench_style;

typedef struct bench_options {
    bench_command command;
    const char *rows, *contenders, *states; /* patterns separated by commas; NULL: all */
    size_t sizes[BENCH_MOST_SIZES];
    size_t size_count; /* 0: the usual ones */
    size_t rounds;
    size_t passes; /* 0: by the size */
    bool in_process, headline, brief;
    const char *baseline; /* another kith_bench, or NULL */
    bench_style style;
    const char *json_path;
    bench_source source;
    const char *folder; /* to generate into */
    bench_syntax syntax;
    int argument_count;
    char **arguments;
} bench_options;

/* Ends the process after --help or wrong usage. */
bench_options bench_parse_options(int count, char **arguments);

/* Whether one of the patterns, which may hold `*`, matches. NULL matches everything. */
bool bench_selects(const char *patterns, const char *name);

#endif
