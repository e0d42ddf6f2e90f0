#include "view/printer.h"

#include <string.h>

enum {
    LINE_WIDTH = 100
};

static void start_line(kith_text *out, size_t depth) {
    kith_text_format(out, "\n%*s", (int)(2 * depth), "");
}

/* In the outline a line is ended by what follows it, so that an empty group can still get "{}". */
static void start_entry(kith_cli_printer *printer, const char *key) {
    if (printer->json) {
        kith_text_add(printer->out, printer->filled ? ", " : "");
        kith_text_add_json(printer->out, key);
        kith_text_add(printer->out, ": ");
    } else {
        if (printer->depth > 0 || printer->filled) {
            kith_text_add(printer->out, printer->depth == 0 ? "\n" : "");
            start_line(printer->out, printer->depth);
        }
        kith_text_add_printable(printer->out, key);
        kith_text_add_char(printer->out, ':');
    }
    printer->filled = true;
}

void kith_cli_printer_begin(kith_cli_printer *printer) {
    printer->filled = false;
    kith_text_add(printer->out, printer->json ? "{" : "");
}

void kith_cli_printer_end(kith_cli_printer *printer) {
    KITH_ASSERT(printer->depth == 0);
    if (printer->json || printer->filled) {
        kith_text_add_char(printer->out, printer->json ? '}' : '\n');
    }
}

void kith_cli_printer_open(kith_cli_printer *printer, const char *key) {
    start_entry(printer, key);
    kith_text_add(printer->out, printer->json ? "{" : "");
    printer->depth++;
    printer->filled = false;
}

void kith_cli_printer_close(kith_cli_printer *printer) {
    KITH_ASSERT(printer->depth > 0);
    if (printer->json || !printer->filled) {
        kith_text_add(printer->out, printer->json ? "}" : " {}");
    }
    printer->depth--;
    printer->filled = true;
}

void kith_cli_printer_comment(kith_cli_printer *printer, const char *comment) {
    const kith_allocator allocator = {0};
    while (!printer->json && *comment) {
        const size_t length = strcspn(comment, "\n");
        kith_text line = {.allocator = &allocator};
        kith_text_add_bytes(&line, comment, length);
        start_line(printer->out, printer->depth);
        kith_text_add(printer->out, length ? "# " : "#");
        kith_text_add_printable(printer->out, kith_text_string(&line));
        printer->out->failed |= line.failed;
        kith_text_release(&line);
        comment += length + (comment[length] == '\n');
    }
}

static void write_field(const kith_cli_printer *printer, kith_text *out, kith_value record,
                        size_t index) {
    kith_text_add_printable(out, kith_value_key(record, index));
    kith_text_add(out, ": ");
    kith_write_json(out, kith_value_at(record, index), &printer->style);
}

static void write_on_one_line(const kith_cli_printer *printer, kith_text *out, kith_value record) {
    kith_text_add(out, " {");
    for (size_t i = 0; i < kith_value_count(record); i++) {
        kith_text_add(out, i ? ", " : "");
        write_field(printer, out, record, i);
    }
    kith_text_add_char(out, '}');
}

void kith_cli_printer_record(kith_cli_printer *printer, const char *key, kith_value record) {
    start_entry(printer, key);
    if (printer->json) {
        kith_write_json(printer->out, record, &printer->style);
        return;
    }
    char buffer[LINE_WIDTH];
    kith_text line = {.bytes = buffer, .capacity = sizeof(buffer)};
    write_on_one_line(printer, &line, record);
    const size_t count = kith_value_count(record);
    if (count == 0 || 2 * printer->depth + strlen(key) + line.length < LINE_WIDTH) {
        kith_text_add(printer->out, buffer);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        start_line(printer->out, printer->depth + 1);
        write_field(printer, printer->out, record, i);
    }
}

void kith_cli_printer_names(kith_cli_printer *printer, const char *key, kith_names names) {
    start_entry(printer, key);
    kith_text_add(printer->out, printer->json ? "[" : " [");
    for (size_t i = 0; i < names.count; i++) {
        kith_text_add(printer->out, i ? ", " : "");
        (printer->json ? kith_text_add_json : kith_text_add_printable)(printer->out,
                                                                       names.items[i]);
    }
    kith_text_add_char(printer->out, ']');
}
