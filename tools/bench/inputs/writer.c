#include "inputs/writer.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

static void make_folders_above(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST) {
            bench_fail("cannot make %s: %s", path, strerror(errno));
        }
        *slash = '/';
    }
}

static void break_line(const bench_writer *writer, size_t indent) {
    fprintf(writer->stream, "\n%*s", (int)(2 * indent), "");
}

/* Whatever parts an entry from the one before it. */
static void separate(const bench_writer *writer) {
    bool first = writer->levels[writer->depth].empty;
    if (writer->levels[writer->depth].layout == BENCH_INLINE) {
        fputs(first ? "" : ", ", writer->stream);
    } else if (writer->syntax == BENCH_JSON) {
        fputs(first ? "" : ",", writer->stream);
        break_line(writer, writer->depth + 1);
    } else if (writer->depth == 0) {
        fputs(first ? "- " : "\n\n- ", writer->stream);
    } else if (!first || writer->depth > 1) {
        break_line(writer, writer->depth);
    }
}

static void begin_entry(bench_writer *writer, const char *key, bench_layout layout) {
    separate(writer);
    writer->levels[writer->depth].empty = false;
    if (key && writer->syntax == BENCH_JSON) {
        fprintf(writer->stream, "\"%s\": ", key);
    } else if (key) {
        fprintf(writer->stream, "%s:%s", key, layout == BENCH_BLOCK ? "" : " ");
    }
}

static void descend(bench_writer *writer, const char *key, bool list, bench_layout layout) {
    if (writer->depth + 1 == BENCH_COUNT(writer->levels)) {
        bench_fail("a generated file is nested too deep");
    }
    begin_entry(writer, key, layout);
    writer->depth++;
    writer->levels[writer->depth].list = list;
    writer->levels[writer->depth].empty = true;
    writer->levels[writer->depth].layout = layout;
    if (writer->syntax == BENCH_JSON || layout == BENCH_INLINE) {
        fputc(list ? '[' : '{', writer->stream);
    }
}

bench_writer bench_writer_open(const char *folder, const char *stem, bench_syntax syntax) {
    char path[BENCH_PATH_SIZE];
    bench_format(path, sizeof path, "%s/%s.%s", folder, stem,
                 syntax == BENCH_JSON ? "json" : "yaml");
    make_folders_above(path);
    bench_writer writer = {.stream = fopen(path, "wb"), .syntax = syntax};
    if (!writer.stream) {
        bench_fail("cannot write %s: %s", path, strerror(errno));
    }
    writer.levels[0].list = writer.levels[0].empty = true;
    fputs(syntax == BENCH_JSON ? "[" : "", writer.stream);
    return writer;
}

void bench_writer_close(bench_writer *writer) {
    fputs(writer->syntax == BENCH_JSON ? "\n]\n" : "\n", writer->stream);
    if (ferror(writer->stream) || fclose(writer->stream) != 0) {
        bench_fail("cannot write a generated file: %s", strerror(errno));
    }
}

void bench_begin_map(bench_writer *writer, const char *key, bench_layout layout) {
    descend(writer, key, false, layout);
}

void bench_begin_list(bench_writer *writer, const char *key) {
    descend(writer, key, true, BENCH_INLINE);
}

void bench_end(bench_writer *writer) {
    bool empty = writer->levels[writer->depth].empty;
    if (writer->levels[writer->depth].layout == BENCH_INLINE) {
        fputc(writer->levels[writer->depth].list ? ']' : '}', writer->stream);
    } else if (writer->syntax == BENCH_JSON) {
        if (!empty) {
            break_line(writer, writer->depth);
        }
        fputc('}', writer->stream);
    } else if (empty) {
        fputs(" {}", writer->stream);
    }
    writer->depth--;
}

void bench_write_text(bench_writer *writer, const char *key, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    begin_entry(writer, key, BENCH_INLINE);
    const char *quote = writer->syntax == BENCH_JSON || text[0] == '#' ? "\"" : "";
    fprintf(writer->stream, "%s%s%s", quote, text, quote);
}

void bench_write_bare(bench_writer *writer, const char *key, const char *format, ...) {
    begin_entry(writer, key, BENCH_INLINE);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(writer->stream, format, arguments);
    va_end(arguments);
}
