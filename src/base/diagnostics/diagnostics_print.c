#include "base/diagnostics/diagnostics.h"
#include "base/os/file.h"

#include <string.h>

enum {
    TAB_CELLS = 4
};

typedef struct palette {
    const char *bold, *error, *warning, *note, *hint, *margin, *reset;
} palette;

static const palette plain = {"", "", "", "", "", "", ""};
static const palette colored = {"\x1b[1m",    "\x1b[1;31m", "\x1b[1;35m", "\x1b[1;36m",
                                "\x1b[1;32m", "\x1b[34m",   "\x1b[0m"};

static const char *severity_name(kith_severity severity) {
    return severity == KITH_SEVERITY_ERROR ? "error" : "warning";
}

static const char *path_of(const kith_place *place) {
    return *place->path ? place->path : place->file;
}

static void add_repeated(kith_text *text, char character, size_t count) {
    for (size_t i = 0; i < count; i++) {
        kith_text_add_char(text, character);
    }
}

static void add_location(kith_text *text, const kith_place *place) {
    if (!*path_of(place)) {
        return;
    }
    kith_text_add_printable(text, path_of(place));
    if (place->line) {
        kith_text_format(text, ":%u", (unsigned)place->line);
    }
    if (place->line && place->column) {
        kith_text_format(text, ":%u", (unsigned)place->column);
    }
    kith_text_add(text, ": ");
}

typedef struct underline {
    size_t from, to; /* terminal cells */
} underline;

/* Writes the line as a terminal can show it, and finds the cells that the place covers. */
static underline add_source_line(kith_text *text, const kith_place *place) {
    size_t column = place->text_from ? place->text_from : 1;
    size_t cells = 0;
    if (column > 1) {
        kith_text_add(text, "...");
        cells = 3;
    }
    underline marked = {cells, cells};
    const char *end = place->text + strlen(place->text);
    for (const char *at = place->text; at < end; column++) {
        if (*at == '\t') {
            const size_t width = TAB_CELLS - cells % TAB_CELLS;
            add_repeated(text, ' ', width);
            cells += width;
            at++;
        } else {
            at += kith_text_add_printable_character(text, at, (size_t)(end - at), &cells);
        }
        marked.from = column < place->column ? cells : marked.from;
        marked.to = column < (size_t)place->column + place->length ? cells : marked.to;
    }
    return marked;
}

static void add_excerpt(kith_text *text, const palette *colors, const char *color,
                        const kith_place *place) {
    if (!place->line || !*place->text) {
        return;
    }
    kith_text number = {0};
    kith_text_format(&number, "%5u", (unsigned)place->line);
    kith_text_format(text, "%s%5u |%s ", colors->margin, (unsigned)place->line, colors->reset);
    const underline marked = add_source_line(text, place);
    kith_text_add_char(text, '\n');
    if (!place->column) {
        return;
    }
    kith_text_format(text, "%s%*s |%s ", colors->margin, (int)number.length, "", colors->reset);
    add_repeated(text, ' ', marked.from);
    kith_text_format(text, "%s^", color);
    add_repeated(text, '~', marked.to > marked.from ? marked.to - marked.from - 1 : 0);
    kith_text_format(text, "%s\n", colors->reset);
}

static void add_heading(kith_text *text, const palette *colors, const char *color,
                        const char *label, const kith_place *place, const char *message) {
    kith_text_add(text, colors->bold);
    add_location(text, place);
    kith_text_format(text, "%s%s:%s %s", color, label, colors->reset, colors->bold);
    kith_text_add_printable(text, message);
    kith_text_add(text, colors->reset);
}

static void add_for_people(kith_text *text, const palette *colors,
                           const kith_diagnostic *diagnostic) {
    const char *color =
        diagnostic->severity == KITH_SEVERITY_ERROR ? colors->error : colors->warning;
    add_heading(text, colors, color, severity_name(diagnostic->severity), &diagnostic->place,
                diagnostic->message);
    kith_text_format(text, " [%s]\n", diagnostic->code);
    add_excerpt(text, colors, color, &diagnostic->place);
    if (diagnostic->hint) {
        kith_text_format(text, "%s      = hint:%s ", colors->hint, colors->reset);
        kith_text_add_printable(text, diagnostic->hint);
        kith_text_add_char(text, '\n');
    }
    for (size_t i = 0; i < diagnostic->note_count; i++) {
        const kith_note *note = &diagnostic->notes[i];
        add_heading(text, colors, colors->note, "note", &note->place, note->message);
        kith_text_add_char(text, '\n');
        add_excerpt(text, colors, colors->note, &note->place);
    }
}

static void add_json_message(kith_text *text, const char *message, const kith_place *place) {
    kith_text_add(text, "\"message\": ");
    kith_text_add_json(text, message);
    kith_text_add(text, ", \"file\": ");
    kith_text_add_json(text, place->file);
    kith_text_format(text, ", \"line\": %u, \"column\": %u, \"length\": %u", (unsigned)place->line,
                     (unsigned)place->column, (unsigned)place->length);
}

static void add_json(kith_text *text, const kith_diagnostic *diagnostic) {
    kith_text_format(text, "{\"severity\": \"%s\", \"code\": \"%s\", ",
                     severity_name(diagnostic->severity), diagnostic->code);
    add_json_message(text, diagnostic->message, &diagnostic->place);
    kith_text_add(text, ", \"hint\": ");
    if (diagnostic->hint) {
        kith_text_add_json(text, diagnostic->hint);
    } else {
        kith_text_add(text, "null");
    }
    kith_text_add(text, ", \"notes\": [");
    for (size_t i = 0; i < diagnostic->note_count; i++) {
        kith_text_add(text, i ? ", {" : "{");
        add_json_message(text, diagnostic->notes[i].message, &diagnostic->notes[i].place);
        kith_text_add_char(text, '}');
    }
    kith_text_add(text, "]}");
}

void kith_text_add_diagnostics_json(kith_text *text, const kith_diagnostics *diagnostics) {
    kith_text_add_char(text, '[');
    for (size_t i = 0; i < kith_diagnostics_count(diagnostics); i++) {
        kith_text_add(text, i ? ", " : "");
        add_json(text, kith_diagnostics_at(diagnostics, i));
    }
    kith_text_add_char(text, ']');
}

/* A workflow command has its `reserved` characters percent-encoded. */
static void add_encoded(kith_text *text, const char *string, const char *reserved) {
    size_t cells = 0;
    for (const char *end = string + strlen(string); string < end;) {
        if (strchr(reserved, *string)) {
            kith_text_format(text, "%%%02X", (unsigned char)*string++);
        } else {
            string +=
                kith_text_add_printable_character(text, string, (size_t)(end - string), &cells);
        }
    }
}

static void add_for_github(kith_text *text, const kith_diagnostic *diagnostic) {
    const kith_place *place = &diagnostic->place;
    kith_text_format(text, "::%s ", severity_name(diagnostic->severity));
    if (*path_of(place)) {
        kith_text_add(text, "file=");
        add_encoded(text, path_of(place), "%:,");
        kith_text_add_char(text, ',');
    }
    if (place->line) {
        kith_text_format(text, "line=%u,col=%u,", (unsigned)place->line, (unsigned)place->column);
    }
    kith_text_format(text, "title=%s::", diagnostic->code);
    add_encoded(text, diagnostic->message, "%");
    if (diagnostic->hint) {
        kith_text_add(text, "%0Ahint: ");
        add_encoded(text, diagnostic->hint, "%");
    }
    for (size_t i = 0; i < diagnostic->note_count; i++) {
        const kith_note *note = &diagnostic->notes[i];
        kith_text_add(text, "%0Anote: ");
        add_encoded(text, note->message, "%");
        if (note->place.line) {
            kith_text_add(text, " (");
            add_encoded(text, path_of(&note->place), "%");
            kith_text_format(text, ":%u)", (unsigned)note->place.line);
        }
    }
    kith_text_add_char(text, '\n');
}

void kith_text_add_diagnostics(kith_text *text, const kith_diagnostics *diagnostics,
                               kith_diagnostics_style style) {
    if (style == KITH_DIAGNOSTICS_JSON) {
        kith_text_add(text, "{\"diagnostics\": ");
        kith_text_add_diagnostics_json(text, diagnostics);
        kith_text_add(text, "}\n");
        return;
    }
    for (size_t i = 0; i < kith_diagnostics_count(diagnostics); i++) {
        const kith_diagnostic *diagnostic = kith_diagnostics_at(diagnostics, i);
        if (style == KITH_DIAGNOSTICS_GITHUB) {
            add_for_github(text, diagnostic);
        } else {
            add_for_people(text, style == KITH_DIAGNOSTICS_COLOR ? &colored : &plain, diagnostic);
        }
    }
}

kith_status kith_diagnostics_write(const kith_diagnostics *diagnostics, FILE *stream,
                                   kith_diagnostics_style style) {
    if (!stream || (unsigned)style > KITH_DIAGNOSTICS_GITHUB) {
        return KITH_ERROR_ARGUMENT;
    }
    kith_text text = {.stream = stream};
    kith_text_add_diagnostics(&text, diagnostics, style);
    return fflush(stream) != 0 || text.failed ? KITH_ERROR_FILE : KITH_OK;
}

void kith_diagnostics_print(const kith_diagnostics *diagnostics, FILE *stream) {
    const bool color = stream && kith_stream_wants_color(stream);
    (void)kith_diagnostics_write(diagnostics, stream,
                                 color ? KITH_DIAGNOSTICS_COLOR : KITH_DIAGNOSTICS_TEXT);
}
