/* Prints the results. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "run/options.h"
#include "run/result.h"

typedef struct bench_fact {
    const char *name;
    char text[1024];
} bench_fact;

enum {
    BENCH_FACTS = 5
};

/* The command, machine, build, versions and project of this run. */
void bench_gather_facts(const bench_options *options, bench_fact facts[BENCH_FACTS]);

/* As text or Markdown. A row's table takes all of that row's results. */
void bench_print_facts(const bench_options *options);
void bench_print_row(bench_style style, const bench_result *results, size_t count);
void bench_print_summary(bench_style style, const bench_result *results, size_t count);
void bench_print_brief(bench_style style, const bench_result *results, size_t count);

void bench_print_json(FILE *stream, const bench_options *options, const bench_result *results,
                      size_t count);

#endif
