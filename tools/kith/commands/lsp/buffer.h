/* A file that is open in the editor, whose text counts in place of the disk's. */
#ifndef KITH_CLI_LSP_BUFFER_H
#define KITH_CLI_LSP_BUFFER_H

#include "commands/lsp/mend.h"

typedef struct kith_lsp_buffer {
    char *uri;
    char *path; /* NULL unless it is a file with an ending that Kith reads */
    kith_syntax syntax;
    int version;
    bool unpublished; /* it has changed since its diagnostics were sent */
    kith_text bytes;
    kith_lsp_text text; /* of those */

    /* Set by a study, until the next change. */
    const kith_lsp_node *outline;
    bool broken;
    kith_lsp_mended mended; /* if it is broken */
    kith_arena arena;
} kith_lsp_buffer;

typedef KITH_VECTOR(kith_lsp_buffer *) kith_lsp_buffers;

kith_lsp_buffer *kith_lsp_buffer_create(const char *uri, const char *path_or_null,
                                        kith_lsp_encoding encoding);
void kith_lsp_buffer_destroy(kith_lsp_buffer *buffer);

void kith_lsp_buffer_replace(kith_lsp_buffer *buffer, kith_lsp_span span, const char *added);

/* Takes `text` from the object, for its `range` or else for the whole. False, with nothing changed,
 * if it is no such change. */
bool kith_lsp_buffer_change(kith_lsp_buffer *buffer, const cJSON *change);

void kith_lsp_buffer_study(kith_lsp_buffer *buffer);

#endif
