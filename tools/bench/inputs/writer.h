/* Writes one project file, a list of items, as YAML or JSON laid out as people write them. */
#ifndef BENCH_WRITER_H
#define BENCH_WRITER_H

#include "support/support.h"

#include <stdio.h>

typedef enum bench_syntax {
    BENCH_YAML,
    BENCH_JSON
} bench_syntax;

typedef enum bench_layout {
    BENCH_BLOCK, /* an entry to a line */
    BENCH_INLINE
} bench_layout;

typedef struct bench_writer {
    FILE *stream;
    bench_syntax syntax;
    size_t depth;
    struct {
        bool list, empty;
        bench_layout layout;
    } levels[12];
} bench_writer;

/* Creates `folder`/`stem` with the syntax's extension, and the folders above it. */
bench_writer bench_writer_open(const char *folder, const char *stem, bench_syntax syntax);
void bench_writer_close(bench_writer *writer);

/* `key` is NULL inside a list. Lists are always inline. */
void bench_begin_map(bench_writer *writer, const char *key, bench_layout layout);
void bench_begin_list(bench_writer *writer, const char *key);
void bench_end(bench_writer *writer);

/* A string that needs no escapes. */
void bench_write_text(bench_writer *writer, const char *key, const char *format, ...)
    BENCH_PRINTF(3, 4);

/* A number or a boolean. */
void bench_write_bare(bench_writer *writer, const char *key, const char *format, ...)
    BENCH_PRINTF(3, 4);

#endif
