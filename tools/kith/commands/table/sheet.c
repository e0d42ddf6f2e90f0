#include "commands/table/sheet.h"

#include "base/os/file.h"
#include "document/encoding.h"
#include "loader/model/path.h"

#include <csv.h>

void kith_cli_add_cell(kith_text *out, const char *text) {
    const size_t length = strlen(text);
    if (!strpbrk(text, ",;\"\t\r\n") && (!length || (text[0] != ' ' && text[length - 1] != ' '))) {
        kith_text_add(out, text);
        return;
    }
    const size_t size = csv_write(NULL, 0, text, length);
    char *quoted = kith_allocate(out->allocator, size);
    out->failed |= !quoted;
    if (quoted) {
        kith_text_add_bytes(out, quoted, csv_write(quoted, size, text, length));
    }
    kith_release(out->allocator, quoted);
}

typedef struct reading {
    kith_cli_sheet *sheet;
    kith_arena *arena;
    KITH_VECTOR(const char *) cells;
    size_t filled;       /* of those */
    uint32_t start, end; /* of the row so far */
    bool ended;          /* a row did, in this line */
    bool failed;
} reading;

static void take_cell(void *bytes, size_t size, void *context) {
    reading *self = context;
    const char *cell = size ? kith_arena_string(self->arena, bytes, size) : "";
    self->failed |= !cell || !KITH_PUSH(self->arena->allocator, &self->cells, cell);
    self->filled += cell && cell[strspn(cell, " ")];
}

static bool is_header(reading *self) {
    for (size_t i = 0; self->filled > 1 && i < self->cells.count; i++) {
        if (kith_same_letters(self->cells.items[i], "id")) {
            self->sheet->id_column = i;
            return true;
        }
    }
    return false;
}

static void take_row(int terminator, void *context) {
    (void)terminator;
    reading *self = context;
    if (!self->failed && self->filled && (self->sheet->rows.count || is_header(self))) {
        const kith_cli_row row = {kith_arena_copy(self->arena, (const void *)self->cells.items,
                                                  self->cells.count * sizeof(const char *)),
                                  self->cells.count, self->start, self->end - self->start};
        self->failed = !row.cells || !KITH_PUSH(self->arena->allocator, &self->sheet->rows, row);
    }
    self->cells.count = self->filled = 0;
    self->ended = true;
}

/* Goes a line at a time, so that each row knows its place. KITH_ERROR_DATA at a misplaced quote,
 * whose row starts at `*fault`. Above the header, quotes may stand as they like. */
static kith_status read_rows(kith_cli_sheet *sheet, uint32_t *fault) {
    const char *source = sheet->document.source;
    reading self = {.sheet = sheet, .arena = &sheet->document.arena};
    struct csv_parser parser;
    (void)csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)sheet->delimiter);
    csv_set_blk_size(&parser, sheet->document.source_length + 2);
    bool parsed = true;
    for (uint32_t at = 0; parsed && source[at];) {
        self.end = at + (uint32_t)strcspn(source + at, "\n");
        const size_t size = self.end - at + (source[self.end] == '\n');
        parsed = csv_parse(&parser, source + at, size, take_cell, take_row, &self) == size;
        at += (uint32_t)size;
        self.start = self.ended ? at : self.start;
        self.ended = false;
        if (sheet->rows.count) {
            (void)csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
        }
    }
    parsed = parsed && csv_fini(&parser, take_cell, take_row, &self) == 0;
    self.failed |= !parsed && csv_error(&parser) != CSV_EPARSE;
    csv_free(&parser);
    KITH_VECTOR_RELEASE(self.arena->allocator, &self.cells);
    *fault = self.start;
    return self.failed ? KITH_ERROR_MEMORY : parsed ? KITH_OK : KITH_ERROR_DATA;
}

static kith_status find_rows(kith_parser *parser, kith_cli_sheet *sheet) {
    kith_status status = KITH_OK;
    uint32_t fault = 0;
    for (const char *next = ",;\t|"; *next && status == KITH_OK && !sheet->rows.count; next++) {
        sheet->delimiter = *next;
        status = read_rows(sheet, &fault);
    }
    if (status == KITH_ERROR_MEMORY) {
        kith_parser_no_memory(parser);
    } else if (status != KITH_OK) {
        kith_parser_fail(parser, "syntax", (kith_extent){fault, 1},
                         "in this row a quote is not closed, or stands within a cell");
        kith_parser_hint(parser, "put the whole cell in quotes, and double those within it");
    } else if (!sheet->rows.count) {
        kith_parser_fail(parser, "missing-key", (kith_extent){0, 0},
                         "no row is a header, with a column 'id' and one for each field");
        kith_parser_hint(parser, "start from what 'kith table' exports, and save it as CSV");
    }
    return parser->status;
}

kith_status kith_cli_sheet_read(kith_cli_sheet *sheet, const kith_allocator *allocator,
                                const char *path, kith_diagnostics *diagnostics) {
    *sheet = (kith_cli_sheet){
        .document = {.file = path, .path = path, .arena = {.allocator = allocator}}};
    char *bytes = NULL;
    size_t size = 0;
    kith_file_problem problem;
    if (kith_file_read(allocator, path, KITH_DOCUMENT_MAX_BYTES, &bytes, &size, &problem) !=
        KITH_OK) {
        kith_report(diagnostics, KITH_SEVERITY_ERROR, "file", NULL, "cannot read '%s': %s", path,
                    problem.text);
        return KITH_ERROR_FILE;
    }
    kith_parser parser = {
        .allocator = allocator, .document = &sheet->document, .diagnostics = diagnostics};
    const bool decoded = kith_parser_decode(&parser, bytes, size);
    kith_release(allocator, bytes);
    return decoded ? find_rows(&parser, sheet) : parser.status;
}

void kith_cli_sheet_release(kith_cli_sheet *sheet) {
    KITH_VECTOR_RELEASE(sheet->document.arena.allocator, &sheet->rows);
    kith_document_release(&sheet->document);
}
