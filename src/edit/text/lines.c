#include "edit/text/lines.h"

enum {
    CONTEXT_LINES = 3
};

#define GONE UINT32_MAX

/* With its end, if it has one. */
static size_t line_length(const char *line) {
    const size_t length = strcspn(line, "\n");
    return length + (line[length] == '\n');
}

bool kith_lines_begin(kith_lines *lines, kith_arena *arena, const kith_document *document) {
    const char *source = document->source;
    *lines = (kith_lines){.source = kith_arena_string(arena, source, document->source_length)};
    for (const char *line = source; *line; line += line_length(line)) {
        lines->count++;
    }
    lines->starts = KITH_ARENA_NEW(arena, uint32_t, lines->count);
    for (size_t i = 1; lines->starts && i < lines->count; i++) {
        const uint32_t above = lines->starts[i - 1];
        lines->starts[i] = above + (uint32_t)line_length(source + above);
    }
    return lines->source && lines->starts;
}

void kith_lines_follow(kith_lines *lines, const kith_splices *splices) {
    const kith_splice *list = splices->list.items;
    size_t next = 0;
    uint32_t shift = 0; /* wraps round where the text has shrunk */
    for (size_t i = 0; i < lines->count; i++) {
        const uint32_t start = lines->starts[i];
        if (start == GONE) {
            continue;
        }
        for (; next < splices->list.count && list[next].end <= start; next++) {
            shift += list[next].length - (list[next].end - list[next].start);
        }
        const bool covered = next < splices->list.count && list[next].start <= start;
        lines->starts[i] = covered ? GONE : start + shift;
    }
}

/* A line of each source. */
typedef struct position {
    const char *before, *after;
    size_t line_before, line_after;       /* from 0 */
    const char *file_before, *file_after; /* the same lines in the files, or NULL */
} position;

typedef struct comparing {
    const kith_lines *lines;
    const char *source;
    position at;
} comparing;

/* Whether the next line of the first source still stands, and where. */
static const char *survivor(const comparing *self) {
    const position *at = &self->at;
    const uint32_t start = *at->before ? self->lines->starts[at->line_before] : GONE;
    if (start == GONE || (start && self->source[start - 1] != '\n')) {
        return NULL;
    }
    const char *line = self->source + start;
    const size_t length = line_length(at->before);
    return line_length(line) == length && memcmp(line, at->before, length) == 0 ? line : NULL;
}

static size_t mark_length(const char *file) {
    size_t length = 0;
    while (strncmp(file + length, "\xef\xbb\xbf", 3) == 0) {
        length += 3;
    }
    return length;
}

static bool ends_in_crlf(const char *file_line) {
    return strncmp(file_line + strcspn(file_line, "\r\n"), "\r\n", 2) == 0;
}

static const char *next_in_file(const char *file_line) {
    if (!file_line) {
        return NULL;
    }
    const char *end = file_line + strcspn(file_line, "\r\n");
    return end + (*end != '\0') + ends_in_crlf(end);
}

/* Passes the next line of the diff, and gives its sign: ' ', '-', '+', or 0 at the end. */
static char step(comparing *self, const char **line) {
    position *at = &self->at;
    const char *same = survivor(self);
    const char sign = (char)(*at->before && !same ? '-'
                             : same == at->after  ? ' '
                             : *at->after         ? '+'
                                                  : '\0');
    *line = sign == '+' ? at->after : at->before;
    if (sign == ' ' || sign == '-') {
        at->before += line_length(at->before);
        at->file_before = next_in_file(at->file_before);
        at->line_before++;
    }
    if (sign == ' ' || sign == '+') {
        at->after += line_length(at->after);
        at->file_after = next_in_file(at->file_after);
        at->line_after++;
    }
    return sign;
}

void kith_lines_visit_changes(const kith_lines *lines, const char *source,
                              void (*visit)(kith_line_change change, void *context),
                              void *context) {
    comparing self = {lines, source, {.before = lines->source, .after = source}};
    const char *line = NULL;
    for (char sign = ' '; sign;) {
        const position start = self.at;
        position end = start;
        while ((sign = step(&self, &line)) && sign != ' ') {
            end = self.at;
        }
        if (end.before != start.before || end.after != start.after) {
            visit((kith_line_change){start.before, start.after, (size_t)(end.before - start.before),
                                     (size_t)(end.after - start.after)},
                  context);
        }
    }
}

/* `from` is where the diff stood before this line. */
static void add_line(kith_text *out, char sign, const char *line, const position *from) {
    const char *in_file = sign == '+' ? from->file_after : from->file_before;
    kith_text_add_char(out, sign);
    if (in_file && (sign == '+' ? from->line_after : from->line_before) == 0) {
        kith_text_add_bytes(out, in_file, mark_length(in_file));
    }
    size_t cells = 0;
    for (const char *end = line + strcspn(line, "\n"); line < end;) {
        if (*line == '\t') {
            kith_text_add_char(out, *line++);
        } else {
            line += kith_text_add_printable_character(out, line, (size_t)(end - line), &cells);
        }
    }
    kith_text_add(out, in_file && ends_in_crlf(in_file) ? "\r" : "");
    kith_text_add(out, *line ? "\n" : "\n\\ No newline at end of file\n");
}

/* From a hunk's start, where it ends. */
static position end_of_hunk(comparing ahead) {
    position end = ahead.at;
    const char *line = NULL;
    size_t unchanged = 0;
    for (char sign; unchanged <= 2 * (size_t)CONTEXT_LINES && (sign = step(&ahead, &line));) {
        unchanged = sign == ' ' ? unchanged + 1 : 0;
        end = unchanged <= CONTEXT_LINES ? ahead.at : end;
    }
    return end;
}

static void add_hunk(comparing *self, kith_text *out) {
    const position start = self->at;
    const position end = end_of_hunk(*self);
    const size_t before = end.line_before - start.line_before;
    const size_t after = end.line_after - start.line_after;
    kith_text_format(out, "@@ -%zu,%zu +%zu,%zu @@\n", start.line_before + (before > 0), before,
                     start.line_after + (after > 0), after);
    while (self->at.before < end.before || self->at.after < end.after) {
        const char *line = NULL;
        const position from = self->at;
        const char sign = step(self, &line);
        add_line(out, sign, line, &from);
    }
}

void kith_lines_diff(const kith_lines *lines, const char *source, kith_text *out) {
    kith_lines_diff_files(lines, source, NULL, NULL, out);
}

void kith_lines_diff_files(const kith_lines *lines, const char *source, const char *first,
                           const char *bytes, kith_text *out) {
    comparing ahead = {
        lines,
        source,
        {.before = lines->source, .after = source, .file_before = first, .file_after = bytes}};
    comparing behind = ahead;
    const char *line = NULL;
    for (char sign; (sign = step(&ahead, &line));) {
        if (sign != ' ') {
            add_hunk(&behind, out);
            ahead = behind;
        } else if (ahead.at.line_before - behind.at.line_before > CONTEXT_LINES) {
            (void)step(&behind, &line);
        }
    }
}
