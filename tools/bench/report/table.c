#include "report/table.h"

#include <stdarg.h>

void bench_append(char *text, const char *format, ...) {
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, BENCH_CELL_SIZE - length, format, arguments);
    va_end(arguments);
}

void bench_append_count(char *text, size_t count) {
    char digits[32];
    bench_format(digits, sizeof digits, "%zu", count);
    for (size_t i = 0, length = strlen(digits); i < length; i++) {
        bench_append(text, "%s%c", i > 0 && (length - i) % 3 == 0 ? "," : "", digits[i]);
    }
}

/* About three significant digits. */
void bench_append_figure(char *text, double figure) {
    if (figure >= 99.95) {
        bench_append_count(text, (size_t)(figure + 0.5));
    } else {
        bench_append(text, "%.*f", figure >= 9.995 ? 1 : figure >= 0.1 ? 2 : 3, figure);
    }
}

void bench_append_ratio(char *text, double ratio) {
    bench_append_figure(text, ratio);
    bench_append(text, "x");
}

static void print_markdown(const bench_table *self) {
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

static void print_text(const bench_table *self) {
    size_t widths[BENCH_MOST_COLUMNS] = {0};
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

void bench_print_table(bench_style style, const char *title, const bench_table *self) {
    if (style == BENCH_MARKDOWN) {
        printf("\n### %s\n\n", title);
        print_markdown(self);
    } else {
        printf("\n%s\n", title);
        print_text(self);
    }
    fflush(stdout);
}
