/* A file's text as the loader reads it, and the protocol's positions in it. */
#ifndef KITH_CLI_LSP_TEXT_H
#define KITH_CLI_LSP_TEXT_H

#include "commands/lsp/memory.h"
#include "commands/lsp/wire.h"

#include <kith/diagnostics.h>

/* What a column counts. */
typedef enum kith_lsp_encoding {
    KITH_LSP_UTF16,
    KITH_LSP_UTF8,
    KITH_LSP_UTF32
} kith_lsp_encoding;

#define KITH_LSP_BOM "\xef\xbb\xbf"

/* Bytes of the source. */
typedef struct kith_lsp_span {
    uint32_t start, end;
} kith_lsp_span;

typedef struct kith_lsp_text {
    const char *source; /* terminated, with '\n' for each line end and no BOM */
    uint32_t length;
    kith_lsp_encoding encoding;
    bool bom;  /* the editor counts one in the first line */
    bool crlf; /* its lines end so in the editor */
    const uint32_t *lines;
    uint32_t line_count;
    uint32_t last_offset, last_column; /* keeps a walk along one long line linear */
} kith_lsp_text;

/* Finds the lines of `source`. */
void kith_lsp_text_index(kith_lsp_text *text, kith_arena *arena);

/* From 0. Takes logarithmic time. */
uint32_t kith_lsp_line_of(const kith_lsp_text *text, uint32_t offset);

/* False if it is no Position or Range. One past the end of its line, or of the text, is that end.
 */
bool kith_lsp_read_position(const kith_lsp_text *text, const cJSON *position, uint32_t *offset);
bool kith_lsp_read_range(const kith_lsp_text *text, const cJSON *range, kith_lsp_span *span);

kith_lsp_span kith_lsp_span_of_place(const kith_lsp_text *text, const kith_place *place);

/* Writes a member whose value is a Range. */
void kith_lsp_write_range(kith_text *out, const char *key, kith_lsp_text *text, kith_lsp_span span);

/* Writes a TextEdit, with the text's own line ends. */
void kith_lsp_write_edit(kith_text *out, kith_lsp_text *text, kith_lsp_span span, const char *bytes,
                         size_t size);

#endif
