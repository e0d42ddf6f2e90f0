/* The one short table: a line for each notable row and size, with cold beside warm. */
#include "report/report.h"
#include "report/table.h"

#include <stdlib.h>

enum {
    WORK,
    SIZE,
    UNIT,
    KITH,
    FLECS,
    ENTT,
    RATIO,
    OTHER,
    COLUMNS
};

/* The contender that is neither Kith, a peer nor the baseline; NULL if there is none. */
static const char *find_other(const bench_result *result) {
    static const char *const others[] = {"arrays", "parser", "kith/load"};
    for (size_t i = 0; i < BENCH_COUNT(others); i++) {
        if (bench_find_figure(result, others[i])) {
            return others[i];
        }
    }
    return NULL;
}

static void add_figure(char *text, const bench_figure *figure) {
    if (figure) {
        bench_append(text, "%s", text[0] ? " / " : "");
        bench_append_figure(text, figure->median);
    }
}

static void add_state(bench_cell *cells, const bench_result *result) {
    const bench_figure *kith = bench_find_figure(result, "kith");
    const bench_figure *peer = bench_find_best(result, BENCH_BEST_PEER);
    const char *other = find_other(result);
    add_figure(cells[KITH], kith);
    add_figure(cells[FLECS], bench_find_best(result, "flecs"));
    add_figure(cells[ENTT], bench_find_best(result, "entt"));
    add_figure(cells[OTHER], other ? bench_find_figure(result, other) : NULL);
    if (kith && peer && kith->median > 0) {
        bench_append(cells[RATIO], "%s", cells[RATIO][0] ? " / " : "");
        bench_append_ratio(cells[RATIO], peer->median / kith->median);
    }
}

/* Takes the results of one row at one size, and returns the one after them. */
static const bench_result *fill_line(bench_cell *cells, const bench_result *first,
                                     const bench_result *end) {
    const bench_row *row = first->row;
    bench_append(cells[WORK], "%s", row->title);
    if (row->sized) {
        bench_append_count(cells[SIZE], first->size);
    }
    bench_append(cells[UNIT], "%s%s%s", bench_unit(first), row->per ? " per " : "",
                 row->per ? row->per : "");
    const bench_result *next = first;
    for (; next < end && next->row == row && next->size == first->size; next++) {
        if (next->state != BENCH_CHURNED) {
            add_state(cells, next);
        }
    }
    if (find_other(first)) {
        bench_append(cells[OTHER], " (%s)", find_other(first));
    }
    return next;
}

void bench_print_brief(bench_style style, const bench_result *results, size_t count) {
    static const char *const headings[COLUMNS] = {
        "Work", "Size", "Unit", "Kith", "flecs", "EnTT", "Best peer / Kith", "Others"};
    bench_table self = {.lines = bench_allocate(count + 1, sizeof *self.lines),
                        .line_count = 1,
                        .column_count = COLUMNS,
                        .first_figure = KITH,
                        .end_figure = OTHER};
    for (size_t i = 0; i < COLUMNS; i++) {
        bench_append(self.lines[0][i], "%s", headings[i]);
    }
    for (const bench_result *next = results; next < results + count;) {
        next = next->row->rank == BENCH_DETAIL
                   ? next + 1
                   : fill_line(self.lines[self.line_count++], next, results + count);
    }
    if (self.line_count > 1) {
        bench_print_table(style, "Medians, cold / warm, with each peer in its best form", &self);
    }
    free(self.lines);
}
