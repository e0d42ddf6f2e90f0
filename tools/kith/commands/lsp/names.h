/* The name under the cursor, and going to where it is declared and used. */
#ifndef KITH_CLI_LSP_NAMES_H
#define KITH_CLI_LSP_NAMES_H

#include "commands/lsp/request.h"
#include "edit/meanings.h"

typedef struct kith_lsp_location {
    kith_lsp_page *page;
    kith_lsp_span span;
} kith_lsp_location;

/* Of the name alone, in the text as it was typed. */
kith_lsp_location kith_lsp_locate(kith_lsp_server *server, kith_lsp_game *game,
                                  const kith_occurrence *occurrence);
void kith_lsp_write_location(kith_text *out, kith_lsp_location location);

typedef struct kith_lsp_mention {
    kith_occurrence occurrence; /* zeroed if there is no name there, or only a former one */
    kith_lsp_span span;
} kith_lsp_mention;

kith_lsp_mention kith_lsp_mention_at_cursor(const kith_lsp_request *request);

typedef struct kith_lsp_name {
    kith_lsp_span span;
    kith_meanings meanings;
    const kith_meaning *meaning; /* NULL if there is no name there */
} kith_lsp_name;

/* Takes time that follows the project's size. Release its meanings whatever it is. */
kith_lsp_name kith_lsp_name_at_cursor(kith_lsp_request *request);

/* textDocument/definition and textDocument/references. */
void kith_lsp_find_definition(kith_lsp_request *request);
void kith_lsp_find_references(kith_lsp_request *request);

#endif
