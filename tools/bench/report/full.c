/* Every figure, a table to a row, and the verdicts. */
#include "report/report.h"
#include "report/table.h"

#include <ctype.h>
#include <stdlib.h>

static void append_target(char *text, const bench_target *target) {
    if (target->bound == BENCH_AT_MOST) {
        bench_append(text, "at most %g", target->factor);
    } else {
        bench_append(text, "%s%gx %s", target->bound == BENCH_WITHIN ? "within " : "",
                     target->factor, target->rival);
    }
}

static const char *verdict_word(bench_style style, bool holds) {
    const char *missed = style == BENCH_MARKDOWN ? "**missed**" : "MISSED";
    return holds ? "holds" : missed;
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
    if (!options->brief) {
        puts("\nEach figure is the median of the rounds, +-half their range, (its ratio to Kith).");
    }
}

static void fill_figure(char *text, const bench_result *result, const bench_figure *figure) {
    const bench_figure *kith = bench_find_figure(result, "kith");
    bench_append_figure(text, figure->median);
    if (result->rounds > 1 && figure->median > 0) {
        bench_append(text, " +-%.0f%%", 50 * (figure->worst - figure->best) / figure->median);
    }
    if (kith && figure != kith && kith->median > 0) {
        bench_append(text, " (");
        bench_append_ratio(text, figure->median / kith->median);
        bench_append(text, ")");
    }
}

static void fill_verdicts(char *text, bench_style style, const bench_result *result) {
    bench_verdict verdicts[BENCH_MOST_TARGETS];
    size_t count = bench_judge(result, verdicts);
    for (size_t i = 0; i < count; i++) {
        bench_append(text, "%s", i > 0 ? "; " : "");
        append_target(text, verdicts[i].target);
        bench_append(text, " %s", verdict_word(style, verdicts[i].holds));
    }
}

static void fill_title(char *text, bench_style style, const bench_result *first) {
    const bench_row *row = first->row;
    const char *quote = style == BENCH_MARKDOWN ? "`" : "";
    bench_append(text, "%s (%s%s%s): %s", row->title, quote, row->name, quote, bench_unit(first));
    bench_append(text, "%s", row->peaked ? " and peak bytes" : "");
    if (row->per) {
        bench_append(text, " per %s", row->per);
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
    bench_table self = {.lines = bench_allocate(count + 1, sizeof *self.lines),
                        .line_count = count + 1,
                        .first_figure = state_column + 1};
    self.column_count = self.end_figure = self.first_figure + fullest->figure_count;
    bench_append(self.lines[0][0], "%s", row->sized ? row->sized : "");
    bench_append(self.lines[0][state_column], "%s", row->peaked ? "of" : "state");
    bench_append(self.lines[0][self.end_figure], "targets");
    for (size_t i = 0; i < fullest->figure_count; i++) {
        bench_append(self.lines[0][self.first_figure + i], "%s", fullest->figures[i].contender);
    }
    for (size_t line = 0; line < count; line++) {
        const bench_result *result = &results[line];
        bench_cell *cells = self.lines[line + 1];
        if (row->sized) {
            bench_append_count(cells[0], result->size);
        }
        const char *metric = result->metric == BENCH_TIME ? "time" : "memory";
        bench_append(cells[state_column], "%s",
                     row->peaked ? metric : bench_state_names[result->state]);
        for (size_t i = 0; i < fullest->figure_count; i++) {
            const bench_figure *figure = bench_find_figure(result, fullest->figures[i].contender);
            if (figure) {
                fill_figure(cells[self.first_figure + i], result, figure);
            }
        }
        fill_verdicts(cells[self.end_figure], style, result);
        self.column_count = cells[self.end_figure][0] ? self.end_figure + 1 : self.column_count;
    }
    bench_cell title = "";
    fill_title(title, style, results);
    bench_print_table(style, title, &self);
    free(self.lines);
}

static void fill_summary(bench_cell *cells, bench_style style, const bench_result *result,
                         const bench_verdict *verdict) {
    bench_append(cells[0], "%s%s", result->row->title, verdict->target->cold ? ", cold" : "");
    if (result->row->sized) {
        bench_append_count(cells[1], result->size);
    }
    bench_append_figure(cells[2], bench_find_figure(result, "kith")->median);
    bench_append(cells[2], " %s", bench_unit(result));
    if (verdict->rival) {
        bench_append_ratio(cells[3], verdict->achieved);
    }
    append_target(cells[4], verdict->target);
    bench_append(cells[5], "%s", verdict_word(style, verdict->holds));
}

void bench_print_summary(bench_style style, const bench_result *results, size_t count) {
    static const char *const headings[] = {"work", "size", "kith", "ratio", "target", "verdict"};
    bench_table self = {.lines = bench_allocate(count * BENCH_MOST_TARGETS + 1, sizeof *self.lines),
                        .line_count = 1,
                        .column_count = BENCH_COUNT(headings),
                        .first_figure = 1,
                        .end_figure = 4};
    for (size_t i = 0; i < BENCH_COUNT(headings); i++) {
        bench_append(self.lines[0][i], "%s", headings[i]);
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
        bench_cell title = "";
        bench_append(title, "Targets: %zu of %zu hold", held, self.line_count - 1);
        bench_print_table(style, title, &self);
    }
    free(self.lines);
}
