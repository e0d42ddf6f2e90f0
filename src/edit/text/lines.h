/* What became of each line of a source as it was spliced, and from that its diff. Nothing is
 * searched for, so both take linear time. */
#ifndef KITH_EDIT_TEXT_LINES_H
#define KITH_EDIT_TEXT_LINES_H

#include "edit/text/splices.h"

typedef struct kith_lines {
    const char *source; /* as it was at first */
    uint32_t *starts;   /* where each of its lines starts now, unless it has gone */
    size_t count;
} kith_lines;

/* Copies the source. False when memory runs out. */
bool kith_lines_begin(kith_lines *lines, kith_arena *arena, const kith_document *document);

void kith_lines_follow(kith_lines *lines, const kith_splices *splices);

/* Whole lines of the first source, and those that stand in their place. Either may be none. */
typedef struct kith_line_change {
    const char *before, *after;
    size_t before_size, after_size;
} kith_line_change;

/* Visits the changes from the first source to this one, in order. */
void kith_lines_visit_changes(const kith_lines *lines, const char *source,
                              void (*visit)(kith_line_change change, void *context), void *context);

/* The hunks of a unified diff from the first source to this one, safe for a terminal. */
void kith_lines_diff(const kith_lines *lines, const char *source, kith_text *out);

/* The same with each line's own CRLF and a byte order mark, which `patch` needs. `first` and
 * `bytes` are the UTF-8 files that the two sources were read from, each followed by a zero. */
void kith_lines_diff_files(const kith_lines *lines, const char *source, const char *first,
                           const char *bytes, kith_text *out);

#endif
