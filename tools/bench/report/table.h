/* A table of short texts, printed as aligned text or as Markdown. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "run/options.h"

enum {
    BENCH_MOST_COLUMNS = BENCH_MOST_CONTENDERS + 3,
    BENCH_CELL_SIZE = 192
};

typedef char bench_cell[BENCH_CELL_SIZE];

/* The first line is the heading. Columns from `first_figure` to `end_figure` align right. */
typedef struct bench_table {
    bench_cell (*lines)[BENCH_MOST_COLUMNS];
    size_t line_count, column_count;
    size_t first_figure, end_figure;
} bench_table;

/* Each adds to the end of a cell. */
void bench_append(char *text, const char *format, ...) BENCH_PRINTF(2, 3);
void bench_append_count(char *text, size_t count);
void bench_append_figure(char *text, double figure);
void bench_append_ratio(char *text, double ratio);

void bench_print_table(bench_style style, const char *title, const bench_table *self);

#endif
