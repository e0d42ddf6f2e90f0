/* Messages on standard error, and output files. */
#ifndef KITH_CLI_OUTPUT_H
#define KITH_CLI_OUTPUT_H

#include "command.h"

/* Prints "kith: error: ..." as one line, and returns KITH_CLI_TROUBLE. Control characters are spelt
 * out, so the arguments may be anything that a user typed. */
kith_cli_exit kith_cli_fail(const char *format, ...) KITH_PRINTF(1, 2);
kith_cli_exit kith_cli_no_memory(void);

/* A line of advice beneath it. The second prints nothing for NULL. */
void kith_cli_hint(const char *format, ...) KITH_PRINTF(1, 2);
void kith_cli_suggest(const char *name_or_null);

/* As kith_text_format, with control characters spelt out. A final '\n' in `format` stays. */
void kith_cli_print(kith_text *text, const char *format, ...) KITH_PRINTF(2, 3);

/* "1 error", "2 errors". */
void kith_cli_print_count(kith_text *text, size_t count, const char *one, const char *many);

/* A JSON member whose value is text or null, and the ", " after it. */
void kith_cli_print_member(kith_text *text, const char *key, const char *value_or_null);

typedef struct kith_cli_file {
    const char *path;
    const void *bytes;
    size_t size;
} kith_cli_file;

/* Writes each file whole or not at all, making its folder if need be. One that already holds these
 * bytes is left untouched, so that a build does not redo its work. Says so in the call's format:
 * "wrote PATH" or "PATH is up to date", or {"files": [{"path", "bytes", "changed"}]}. */
kith_cli_exit kith_cli_write_files(const kith_cli_call *call, const kith_cli_file *files,
                                   size_t count);

/* The same for one text in memory, which may have failed. */
kith_cli_exit kith_cli_write_text(const kith_cli_call *call, const char *path,
                                  const kith_text *text);

#endif
