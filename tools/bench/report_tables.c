#include "report.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>

enum {
    MOST_COLUMNS = BENCH_MOST_CONTENDERS + 3,
    CELL_SIZE = 192
};

typedef char cell[CELL_SIZE];

/* The first line is the heading. Columns from `first_figure` to `end_figure` align right. */
typedef struct table {
    cell (*lines)[MOST_COLUMNS];
    size_t line_count, column_count;
    size_t first_figure, end_figure;
} table;

static void append(char *text, const char *format, ...) KITH_PRINTF(2, 3);
static void append(char *text, const char *format, ...) {
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, CELL_SIZE - length, format, arguments);
    va_end(arguments);
}

static void append_count(char *text, size_t count) {
    char digits[32];
    bench_format(digits, sizeof digits, "%zu", count);
    for (size_t i = 0, length = strlen(digits); i < length; i++) {
        append(text, "%s%c", i > 0 && (length - i) % 3 == 0 ? "," : "", digits[i]);
    }
}

/* About three significant digits. */
static void append_figure(char *text, double figure) {
    if (figure >= 99.95) {
        append_count(text, (size_t)(figure + 0.5));
    } else {
        append(text, "%.*f", figure >= 9.995 ? 1 : figure >= 0.1 ? 2 : 3, figure);
    }
}

static void append_ratio(char *text, double ratio) {
    append_figure(text, ratio);
    append(text, "x");
}

static void append_target(char *text, const bench_target *target) {
    if (target->bound == BENCH_AT_MOST) {
        append(text, "at most %g", target->factor);
    } else {
        append(text, "%s%gx %s", target->bound == BENCH_WITHIN ? "within " : "", target->factor,
               target->rival);
    }
}

static const char *verdict_word(bench_style style, bool holds) {
    const char *missed = style == BENCH_MARKDOWN ? "**missed**" : "MISSED";
    return holds ? "holds" : missed;
}

static void print_markdown(const table *self) {
    for (size_t line = 0; line < self->line_count; line++) {
        for (size_t column = 0; column < self->column_count; column++) {
            printf("| %s ", self->lines[line][column]);
        }
        puts("|");
        for (size_t column = 0; line == 0 && column < self->column_count; column++) {
            bool right = column >= self->first_figure && column < self->end_figure;
            printf("|%s%s", right ? "--:" : "---", column + 1 == self->column_count ? "|\n" : "");
        }
    }
}

static void print_text(const table *self) {
    size_t widths[MOST_COLUMNS] = {0};
    for (size_t line = 0; line < self->line_count; line++) {
        for (size_t column = 0; column + 1 < self->column_count || column < self->end_figure;
             column++) {
            widths[column] = bench_most(widths[column], strlen(self->lines[line][column]));
        }
    }
    for (size_t line = 0; line < self->line_count; line++) {
        for (size_t column = 0; column < self->column_count; column++) {
            bool right = column >= self->first_figure && column < self->end_figure;
            printf("  %*s", right ? (int)widths[column] : -(int)widths[column],
                   self->lines[line][column]);
        }
        putchar('\n');
    }
}

static void print_table(bench_style style, const char *title, const table *self) {
    if (style == BENCH_MARKDOWN) {
        printf("\n### %s\n\n", title);
        print_markdown(self);
    } else {
        printf("\n%s\n", title);
        print_text(self);
    }
    fflush(stdout);
}

void bench_print_facts(const bench_options *options) {
    bench_fact facts[BENCH_FACTS];
    bench_gather_facts(options, facts);
    for (size_t i = 0; i < BENCH_FACTS; i++) {
        bool code = options->style == BENCH_MARKDOWN && i == 0;
        printf("%s%c%s: %s", options->style == BENCH_MARKDOWN ? "- " : "",
               toupper(facts[i].name[0]), facts[i].name + 1, code ? "`" : "");
        for (const char *next = facts[i].text; *next; next++) {
            putchar(iscntrl((unsigned char)*next) ? '?' : *next);
        }
        puts(code ? "`" : "");
    }
    puts(
        "\nEach figure is the best round, +how far the median lies above it, (its ratio to Kith).");
}

static void fill_figure(char *text, const bench_result *result, const bench_figure *figure) {
    const bench_figure *kith = bench_find_figure(result, "kith");
    append_figure(text, figure->best);
    if (result->rounds > 1 && result->metric == BENCH_TIME) {
        append(text, " +%.0f%%", 100 * bench_spread(figure));
    }
    if (kith && figure != kith && kith->best > 0) {
        append(text, " (");
        append_ratio(text, figure->best / kith->best);
        append(text, ")");
    }
}

static void fill_verdicts(char *text, bench_style style, const bench_result *result) {
    bench_verdict verdicts[BENCH_MOST_TARGETS];
    size_t count = bench_judge(result, verdicts);
    for (size_t i = 0; i < count; i++) {
        append(text, "%s", i > 0 ? "; " : "");
        append_target(text, verdicts[i].target);
        append(text, " %s", verdict_word(style, verdicts[i].holds));
    }
}

static void fill_title(char *text, bench_style style, const bench_result *first) {
    const bench_row *row = first->row;
    const char *quote = style == BENCH_MARKDOWN ? "`" : "";
    append(text, "%s (%s%s%s): %s", row->title, quote, row->name, quote, bench_unit(first));
    append(text, "%s", row->growth ? " and peak bytes" : "");
    if (row->per) {
        append(text, " per %s", row->per);
    }
}

/* A contender can be missing at a size that is beyond it, so the fullest line gives the columns. */
static const bench_result *find_fullest(const bench_result *results, size_t count) {
    const bench_result *fullest = results;
    for (size_t i = 1; i < count; i++) {
        fullest = results[i].figure_count > fullest->figure_count ? &results[i] : fullest;
    }
    return fullest;
}

void bench_print_row(bench_style style, const bench_result *results, size_t count) {
    const bench_result *fullest = find_fullest(results, count);
    const bench_row *row = results->row;
    size_t state_column = row->sized ? 1 : 0;
    table self = {.lines = bench_allocate(count + 1, sizeof *self.lines),
                  .line_count = count + 1,
                  .first_figure = state_column + 1};
    self.column_count = self.end_figure = self.first_figure + fullest->figure_count;
    append(self.lines[0][0], "%s", row->sized ? row->sized : "");
    append(self.lines[0][state_column], "%s", row->growth ? "of" : "state");
    append(self.lines[0][self.end_figure], "targets");
    for (size_t i = 0; i < fullest->figure_count; i++) {
        append(self.lines[0][self.first_figure + i], "%s", fullest->figures[i].contender);
    }
    for (size_t line = 0; line < count; line++) {
        const bench_result *result = &results[line];
        cell *cells = self.lines[line + 1];
        if (row->sized) {
            append_count(cells[0], result->size);
        }
        const char *metric = result->metric == BENCH_TIME ? "time" : "memory";
        append(cells[state_column], "%s", row->growth ? metric : bench_state_names[result->state]);
        for (size_t i = 0; i < fullest->figure_count; i++) {
            const bench_figure *figure = bench_find_figure(result, fullest->figures[i].contender);
            if (figure) {
                fill_figure(cells[self.first_figure + i], result, figure);
            }
        }
        fill_verdicts(cells[self.end_figure], style, result);
        self.column_count = cells[self.end_figure][0] ? self.end_figure + 1 : self.column_count;
    }
    cell title = "";
    fill_title(title, style, results);
    print_table(style, title, &self);
    free(self.lines);
}

static void fill_summary(cell *cells, bench_style style, const bench_result *result,
                         const bench_verdict *verdict) {
    append(cells[0], "%s", result->row->title);
    if (result->row->sized) {
        append_count(cells[1], result->size);
    }
    append_figure(cells[2], bench_find_figure(result, "kith")->best);
    append(cells[2], " %s", bench_unit(result));
    if (verdict->rival) {
        append_ratio(cells[3], verdict->achieved);
    }
    append_target(cells[4], verdict->target);
    append(cells[5], "%s", verdict_word(style, verdict->holds));
}

void bench_print_summary(bench_style style, const bench_result *results, size_t count) {
    static const char *const headings[] = {"work", "size", "kith", "ratio", "target", "verdict"};
    table self = {.lines = bench_allocate(count * BENCH_MOST_TARGETS + 1, sizeof *self.lines),
                  .line_count = 1,
                  .column_count = BENCH_COUNT(headings),
                  .first_figure = 1,
                  .end_figure = 4};
    for (size_t i = 0; i < BENCH_COUNT(headings); i++) {
        append(self.lines[0][i], "%s", headings[i]);
    }
    size_t held = 0;
    for (const bench_result *result = results; result < results + count; result++) {
        bench_verdict verdicts[BENCH_MOST_TARGETS];
        size_t judged = bench_is_headline(result) ? bench_judge(result, verdicts) : 0;
        for (size_t i = 0; i < judged; i++) {
            fill_summary(self.lines[self.line_count++], style, result, &verdicts[i]);
            held += verdicts[i].holds;
        }
    }
    if (self.line_count > 1) {
        cell title = "";
        append(title, "Targets: %zu of %zu hold", held, self.line_count - 1);
        print_table(style, title, &self);
    }
    free(self.lines);
}
