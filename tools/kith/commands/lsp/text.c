#include "commands/lsp/text.h"

#include "base/text/utf8.h"

#include <inttypes.h>
#include <string.h>

void kith_lsp_text_index(kith_lsp_text *text, kith_arena *arena) {
    uint32_t count = 1;
    for (const char *at = text->source; (at = strchr(at, '\n')); at++) {
        count++;
    }
    uint32_t *lines = KITH_ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 1; i < count; i++) {
        lines[i] = lines[i - 1] + (uint32_t)strcspn(text->source + lines[i - 1], "\n") + 1;
    }
    text->lines = lines;
    text->line_count = count;
    text->last_offset = text->last_column = 0;
}

uint32_t kith_lsp_line_of(const kith_lsp_text *text, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = text->line_count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(text->lines[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

/* The columns that a byte adds. A character's first byte carries them all, except in UTF-8. */
static uint32_t width(char byte, kith_lsp_encoding encoding) {
    if (encoding == KITH_LSP_UTF8) {
        return 1;
    }
    return kith_utf8_continues(byte)                                   ? 0
           : encoding == KITH_LSP_UTF16 && (unsigned char)byte >= 0xf0 ? 2
                                                                       : 1;
}

static uint32_t columns_between(const kith_lsp_text *text, uint32_t from, uint32_t to) {
    uint32_t columns = 0;
    for (; from < to; from++) {
        columns += width(text->source[from], text->encoding);
    }
    return columns;
}

static uint32_t bom_columns(const kith_lsp_text *text, uint32_t line) {
    return line || !text->bom ? 0 : text->encoding == KITH_LSP_UTF8 ? sizeof KITH_LSP_BOM - 1 : 1;
}

/* Stays within the line, and never stops inside a character. */
static uint32_t advance(const char *source, uint32_t at, uint32_t columns,
                        kith_lsp_encoding encoding) {
    for (uint32_t passed = 0; source[at] && source[at] != '\n' &&
                              (passed < columns || (passed && kith_utf8_continues(source[at])));) {
        passed += width(source[at++], encoding);
    }
    return at;
}

bool kith_lsp_read_position(const kith_lsp_text *text, const cJSON *position, uint32_t *offset) {
    uint32_t line = 0;
    uint32_t column = 0;
    if (!kith_lsp_number(position, "line", &line) ||
        !kith_lsp_number(position, "character", &column)) {
        return false;
    }
    column = column > bom_columns(text, line) ? column - bom_columns(text, line) : 0;
    *offset = line < text->line_count
                  ? advance(text->source, text->lines[line], column, text->encoding)
                  : text->length;
    return true;
}

bool kith_lsp_read_range(const kith_lsp_text *text, const cJSON *range, kith_lsp_span *span) {
    return kith_lsp_read_position(text, kith_lsp_member(range, "start"), &span->start) &&
           kith_lsp_read_position(text, kith_lsp_member(range, "end"), &span->end) &&
           span->start <= span->end;
}

kith_lsp_span kith_lsp_span_of_place(const kith_lsp_text *text, const kith_place *place) {
    if (place->line == 0 || place->line > text->line_count) {
        return place->line ? (kith_lsp_span){text->length, text->length} : (kith_lsp_span){0};
    }
    const uint32_t start =
        advance(text->source, text->lines[place->line - 1], place->column - 1, KITH_LSP_UTF32);
    return (kith_lsp_span){start, advance(text->source, start, place->length, KITH_LSP_UTF32)};
}

static void write_position(kith_text *out, kith_lsp_text *text, uint32_t offset) {
    offset = offset < text->length ? offset : text->length;
    const uint32_t line = kith_lsp_line_of(text, offset);
    if (kith_lsp_line_of(text, text->last_offset) != line) {
        text->last_offset = text->lines[line];
        text->last_column = 0;
    }
    text->last_column += columns_between(text, text->last_offset, offset);
    text->last_column -= columns_between(text, offset, text->last_offset);
    text->last_offset = offset;
    kith_text_format(out, "{\"line\":%" PRIu32 ",\"character\":%" PRIu32 "}", line,
                     text->last_column + bom_columns(text, line));
}

void kith_lsp_write_range(kith_text *out, const char *key, kith_lsp_text *text,
                          kith_lsp_span span) {
    kith_lsp_separate(out);
    kith_text_format(out, "\"%s\":{\"start\":", key);
    write_position(out, text, span.start);
    kith_text_add(out, ",\"end\":");
    write_position(out, text, span.end);
    kith_text_add_char(out, '}');
}

void kith_lsp_write_edit(kith_text *out, kith_lsp_text *text, kith_lsp_span span, const char *bytes,
                         size_t size) {
    kith_text spelt = {.allocator = &kith_lsp_memory};
    for (size_t i = 0; i < size; i++) {
        kith_text_add(&spelt, bytes[i] == '\n' && text->crlf ? "\r" : "");
        kith_text_add_char(&spelt, bytes[i]);
    }
    kith_text_add_char(out, '{');
    kith_lsp_write_range(out, "range", text, span);
    kith_lsp_write_member(out, "newText", kith_text_string(&spelt));
    kith_text_add_char(out, '}');
    kith_text_release(&spelt);
}
