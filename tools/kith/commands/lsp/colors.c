#include "commands/lsp/colors.h"

#include "base/text/number.h"
#include "commands/lsp/shape.h"
#include "loader/read/scalars.h"

static const char *const channels[] = {"red", "green", "blue", "alpha"};

/* A constant has no type of its own, so one that reads as a colour is shown as one. */
static void write_color(kith_lsp_request *request, kith_lsp_shape shape,
                        const kith_lsp_node *node) {
    const bool expected = shape.form == KITH_LSP_CONSTANT ||
                          (shape.form == KITH_LSP_VALUE && shape.type->kind == KITH_KIND_COLOR);
    uint8_t color[KITH_COUNT(channels)];
    if (!expected || !kith_parse_color(node->text, color)) {
        return;
    }
    kith_text *out = request->out;
    kith_lsp_separate(out);
    kith_text_add(out, "{\"color\":{");
    for (size_t i = 0; i < KITH_COUNT(channels); i++) {
        kith_lsp_separate(out);
        kith_text_format(out, "\"%s\":", channels[i]);
        kith_text_add_f64(out, color[i] / (double)UINT8_MAX);
    }
    kith_text_add_char(out, '}');
    kith_lsp_write_range(out, "range", &request->page->text, kith_lsp_node_inside(node));
    kith_text_add_char(out, '}');
}

void kith_lsp_list_colors(kith_lsp_request *request) {
    kith_text_add_char(request->out, '[');
    kith_lsp_visit_values(request, write_color);
    kith_text_add_char(request->out, ']');
}

static void present(kith_lsp_request *request, const char *spelling) {
    kith_text *out = request->out;
    kith_lsp_separate(out);
    kith_text_format(out, "{\"label\":\"%s\",\"textEdit\":", spelling);
    kith_lsp_write_edit(out, &request->page->text, request->span, spelling, strlen(spelling));
    kith_text_add_char(out, '}');
}

void kith_lsp_present_color(kith_lsp_request *request) {
    unsigned color[KITH_COUNT(channels)];
    bool doubled = true;
    for (size_t i = 0; i < KITH_COUNT(channels); i++) {
        const cJSON *part = kith_lsp_member(kith_lsp_member(request->params, "color"), channels[i]);
        if (!cJSON_IsNumber(part) || part->valuedouble < 0 || part->valuedouble > 1) {
            kith_lsp_refuse(request, KITH_LSP_INVALID_PARAMS,
                            "expected a color of red, green, blue and alpha from 0 to 1");
            return;
        }
        color[i] = (unsigned)(part->valuedouble * 2 * UINT8_MAX + 1) / 2;
        doubled &= color[i] >> 4 == (color[i] & 0xf);
    }
    kith_arena *arena = request->arena;
    const char *opaque = kith_lsp_format(arena, "#%02x%02x%02x", color[0], color[1], color[2]);
    kith_text_add_char(request->out, '[');
    if (color[3] == UINT8_MAX) {
        present(request, opaque);
    }
    present(request, kith_lsp_format(arena, "%s%02x", opaque, color[3]));
    if (color[3] == UINT8_MAX && doubled) {
        present(request, kith_lsp_format(arena, "#%c%c%c", opaque[1], opaque[3], opaque[5]));
    }
    kith_text_add_char(request->out, ']');
}
