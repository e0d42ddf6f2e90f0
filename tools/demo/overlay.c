/* The status bars, notices, and the errors of a failed reload. */
#include "draw.h"
#include "font.h"

#include <inttypes.h>

enum {
    MARGIN = 16,
    BAR_HEIGHT = 34,
    MAX_LINES = 14, /* in the error panel */
    MAX_ERRORS = 3,
    TEXT_SIZE = 400
};

static const kith_color shade = {8, 12, 18, 200};
static const kith_color bright = {241, 245, 249, 255};
static const kith_color quiet = {148, 163, 184, 255};
static const kith_color good = {94, 234, 212, 255};
static const kith_color bad = {252, 129, 129, 255};
static const kith_color panel_color = {44, 12, 18, 240};

typedef struct PanelLine {
    char text[TEXT_SIZE];
    kith_color color;
} PanelLine;

typedef struct Panel {
    PanelLine lines[MAX_LINES];
    size_t count;
    size_t columns;
} Panel;

static float width_of(const char *text) {
    return (float)(font_length(text) * FONT_ADVANCE);
}

static void draw_bar(Canvas *canvas, float top, const char *left, kith_color left_color,
                     const char *right) {
    canvas_box(canvas, (kith_vec2){0, top}, (kith_vec2){canvas->size.x, BAR_HEIGHT}, shade);
    font_draw(canvas, (kith_vec2){MARGIN, top + 10}, left, SIZE_MAX, left_color);
    const float start = canvas->size.x - MARGIN - width_of(right);
    if (start > 2 * MARGIN + width_of(left)) {
        font_draw(canvas, (kith_vec2){start, top + 10}, right, SIZE_MAX, quiet);
    }
}

static void draw_status(Canvas *canvas, const Battle *battle) {
    const Stage *stage = FIND(battle, kith_query_first(battle->queries.stages), Stage);
    const kith_entity holder = kith_query_first(battle->queries.keeps);
    const Keep *keep = FIND(battle, holder, Keep);
    const Health *health = FIND(battle, holder, Health);
    char figures[TEXT_SIZE] = "";
    if (keep && health) {
        snprintf(figures, sizeof(figures),
                 "keep %.0f/%.0f   gold %" PRIu64 "   slain %" PRIu64 "   %zu entities",
                 (double)fmaxf(full_health(health) - health->wounds, 0),
                 (double)full_health(health), keep->gold, keep->slain,
                 kith_world_measure(battle->world).entities);
    }
    draw_bar(canvas, 0, stage ? stage->title : "Waiting for a definition with a Stage", bright,
             figures);
}

static void add_line(Panel *panel, kith_color color, const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);

static void add_line(Panel *panel, kith_color color, const char *format, ...) {
    if (panel->count == MAX_LINES) {
        return;
    }
    PanelLine *line = &panel->lines[panel->count++];
    line->color = color;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text, sizeof(line->text), format, arguments);
    va_end(arguments);
}

static void add_source(Panel *panel, const kith_place *place) {
    const char *text = place->text;
    size_t column = place->column > place->text_from ? place->column - place->text_from : 0;
    /* Scrolls a long line until the mistake is in view. */
    for (; *text && column > panel->columns / 2; text++) {
        column -= ((unsigned char)text[1] & 0xc0) == 0x80 ? 0 : 1;
    }
    static const char carets[] = "^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^";
    add_line(panel, quiet, "%.*s", (int)panel->columns, text);
    add_line(panel, bad, "%*s%.*s", (int)column, "", place->length ? (int)place->length : 1,
             carets);
}

static void add_error(Panel *panel, const kith_diagnostic *error) {
    const kith_place *place = &error->place;
    if (place->line) {
        add_line(panel, bright, "%s:%" PRIu32 ":%" PRIu32 ": %s", place->file, place->line,
                 place->column, error->message);
        add_source(panel, place);
    } else {
        add_line(panel, bright, "%s%s%s", place->file, *place->file ? ": " : "", error->message);
    }
    if (error->hint) {
        add_line(panel, good, "%s", error->hint);
    }
}

static void draw_panel(Canvas *canvas, const Panel *panel) {
    size_t rows = 0;
    for (size_t i = 0; i < panel->count; i++) {
        rows += (font_length(panel->lines[i].text) + panel->columns - 1) / panel->columns;
    }
    const kith_vec2 size = {canvas->size.x - 2 * MARGIN, (float)(rows * FONT_LINE + 2 * MARGIN)};
    const kith_vec2 corner = {MARGIN, canvas->size.y - BAR_HEIGHT - MARGIN - size.y};
    canvas_box(canvas, corner, size, panel_color);
    canvas_box(canvas, corner, (kith_vec2){4, size.y}, bad);
    kith_vec2 pen = plus(corner, (kith_vec2){MARGIN + 4, MARGIN + 2});
    for (size_t i = 0; i < panel->count; i++) {
        for (const char *rest = panel->lines[i].text; *rest;) {
            rest = font_draw(canvas, pen, rest, panel->columns, panel->lines[i].color);
            pen.y += FONT_LINE;
        }
    }
}

static void draw_errors(Canvas *canvas, const kith_diagnostics *diagnostics) {
    Panel panel = {.columns = (size_t)fmaxf((canvas->size.x - 4 * MARGIN) / FONT_ADVANCE, 1)};
    const size_t errors = kith_diagnostics_error_count(diagnostics);
    add_line(&panel, bad, "The data has %zu error%s. Nothing changes until the next good save.",
             errors, errors == 1 ? "" : "s");
    for (size_t i = 0, shown = 0; i < kith_diagnostics_count(diagnostics) && shown < MAX_ERRORS;
         i++) {
        const kith_diagnostic *diagnostic = kith_diagnostics_at(diagnostics, i);
        if (diagnostic->severity == KITH_SEVERITY_ERROR) {
            add_error(&panel, diagnostic);
            shown++;
        }
    }
    draw_panel(canvas, &panel);
}

void draw_overlay(Canvas *canvas, const Game *game) {
    const kith_reload_report *report = kith_reloader_report(game->reloader);
    const char *idle = KITH_HOT_RELOAD ? "Edit a file in data/ and save it" : "";
    const bool fresh = game->notice_seconds > 0;
    const kith_color notice_color = game->notice_is_bad ? bad : good;
    draw_status(canvas, &game->battle);
    draw_bar(canvas, canvas->size.y - BAR_HEIGHT, fresh ? game->notice : idle,
             fresh ? notice_color : quiet, "F5 save  F9 load  R restart  Space pause");
    if (!report->ok) {
        draw_errors(canvas, report->diagnostics);
    }
}
