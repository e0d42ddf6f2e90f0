/* CSV, through libcsv. */
#ifndef KITH_CLI_TABLE_SHEET_H
#define KITH_CLI_TABLE_SHEET_H

#include "document/document.h"

typedef struct kith_cli_row {
    const char *const *cells;
    size_t count;
    uint32_t offset, span; /* in the document's source */
} kith_cli_row;

typedef struct kith_cli_sheet {
    kith_document document;         /* only its text */
    KITH_VECTOR(kith_cli_row) rows; /* the header, then each beneath it that holds anything */
    size_t id_column;
    char delimiter;
} kith_cli_sheet;

/* The header is the first row with a cell `id` and another, be they apart by commas, semicolons,
 * tabs or bars. Reports every failure. Release the sheet whatever the result. */
kith_status kith_cli_sheet_read(kith_cli_sheet *sheet, const kith_allocator *allocator,
                                const char *path, kith_diagnostics *diagnostics);
void kith_cli_sheet_release(kith_cli_sheet *sheet);

/* Adds one cell, in quotes if it needs them. */
void kith_cli_add_cell(kith_text *out, const char *text);

#endif
