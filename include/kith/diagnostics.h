/* Problems found in data, each with its place. A list is immutable once handed out, needs no
 * registry, and may be read from any thread. Every function takes NULL as an empty list. */
#ifndef KITH_DIAGNOSTICS_H
#define KITH_DIAGNOSTICS_H

#include <kith/types.h>
#include <stdio.h>

typedef enum kith_severity {
    KITH_SEVERITY_ERROR,
    KITH_SEVERITY_WARNING
} kith_severity;

/* A place in a file. Without a file the strings are empty; without a line the numbers are zero. */
typedef struct kith_place {
    const char *file;   /* relative to the project */
    const char *path;   /* opens from the working directory */
    uint32_t line;      /* from 1; 0, like the column, for a whole file */
    uint32_t column;    /* from 1, in code points */
    uint32_t length;    /* code points to underline */
    uint32_t text_from; /* the column at which `text` starts: above 1 if a long line was cut */
    const char *text;   /* the line as typed, which may hold control characters */
} kith_place;

/* A second place that explains a diagnostic, such as the first of two equal ids. */
typedef struct kith_note {
    const char *message;
    kith_place place;
} kith_note;

typedef struct kith_diagnostic {
    kith_severity severity;
    const char *code; /* such as "unknown-field" */
    const char *message;
    const char *hint; /* such as "did you mean 'max'?", or NULL */
    kith_place place;
    const kith_note *notes;
    size_t note_count;
    const char *replacement; /* the name to write at the place, if the hint is certain; else NULL */
} kith_diagnostic;

typedef enum kith_diagnostics_style {
    KITH_DIAGNOSTICS_TEXT,   /* like a compiler's, with the line and a caret */
    KITH_DIAGNOSTICS_COLOR,  /* the same with ANSI colours */
    KITH_DIAGNOSTICS_JSON,   /* {"diagnostics": [...]} on one line */
    KITH_DIAGNOSTICS_GITHUB, /* workflow commands that annotate a pull request */
} kith_diagnostics_style;

/* Errors and warnings together. */
KITH_API size_t kith_diagnostics_count(const kith_diagnostics *diagnostics);

/* Errors alone. */
KITH_API size_t kith_diagnostics_error_count(const kith_diagnostics *diagnostics);

/* Sorted by place. Lasts as long as the list. NULL past the end. */
KITH_API const kith_diagnostic *kith_diagnostics_at(const kith_diagnostics *diagnostics,
                                                    size_t index);

/* Prints the text form, in colour if the stream is a terminal and NO_COLOR is unset or empty. */
KITH_API void kith_diagnostics_print(const kith_diagnostics *diagnostics, FILE *stream);

/* Prints in the given style. No style writes a control character from the data raw. Needs no
 * memory. KITH_ERROR_FILE if the stream fails. */
KITH_API kith_status kith_diagnostics_write(const kith_diagnostics *diagnostics, FILE *stream,
                                            kith_diagnostics_style style);

KITH_API void kith_diagnostics_destroy(kith_diagnostics *diagnostics);

#endif
