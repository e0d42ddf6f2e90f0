/* JSON and YAML as one tree, each node of which knows where it was typed.
 *
 * Different documents may be parsed and used on different threads at once, each reporting into its
 * own diagnostics. One document is for one thread at a time where places are made; its nodes may be
 * read from any number. */
#ifndef KITH_DOCUMENT_DOCUMENT_H
#define KITH_DOCUMENT_DOCUMENT_H

#include "base/arena.h"
#include "base/diagnostics/diagnostics.h"
#include "document/node.h"

enum {
    KITH_DOCUMENT_MAX_BYTES = 256 << 20,
    KITH_DOCUMENT_MAX_DEPTH = 64,            /* mappings and lists within one another */
    KITH_DOCUMENT_MAX_ALIAS_NODES = 1000000, /* that aliases add to one file */
    KITH_SOURCE_LINE_COLUMNS = 160           /* a longer line is cut to this around the place */
};

typedef enum kith_syntax {
    KITH_SYNTAX_JSON,
    KITH_SYNTAX_YAML
} kith_syntax;

typedef struct kith_landmarks kith_landmarks;

/* May be moved. Zeroed, it is empty and may be released. */
typedef struct kith_document {
    const kith_node *roots; /* one for each YAML document that holds anything; at most 1 in JSON */
    size_t root_count;
    const char *source; /* terminated UTF-8, '\n' for each line end, no BOM; never NULL if parsed */
    size_t source_length;
    const char *file, *path; /* copies, as in kith_place */
    kith_syntax syntax;
    uint8_t unit; /* the bytes in a code unit of the file: 1, 2 or 4 */
    bool big_endian;
    kith_landmarks *landmarks;
    kith_arena arena; /* holds all of the above */
} kith_document;

typedef struct kith_document_input {
    const void *bytes; /* not needed afterwards */
    size_t size;
    kith_syntax syntax;
    const char *file, *path;
    /* For editing: an alias is the plain scalar "*name" in its own place, and `<<` is a key. */
    bool as_written;
} kith_document_input;

/* Fills in `document`, which the caller releases whatever the result. The allocator must outlast
 * it. Every failure is reported, running out of memory too.
 *
 * KITH_OK: the tree is usable. It may still have had errors: a `duplicate-key`, where the first
 *     entry stays, or a `<<` of the `wrong-type`, which is left out.
 * KITH_ERROR_DATA: a `syntax`, `encoding` or `limit` error. There are no roots, but `source` holds
 *     as much of the text as could be decoded.
 * KITH_ERROR_MEMORY: there are no roots, and `source` may be empty. */
kith_status kith_document_parse(const kith_allocator *allocator, const kith_document_input *input,
                                kith_diagnostics *diagnostics, kith_document *document);

void kith_document_release(kith_document *document);

/* Room for the line that a place shows. */
typedef struct kith_source_line {
    char text[KITH_SOURCE_LINE_COLUMNS * 4 + 1];
} kith_source_line;

/* The place borrows from the document and the line. Without a line its text is empty, which
 * is quicker. Needs no memory, and takes constant time once the source up to there has been seen.
 */
kith_place kith_document_place_at(const kith_document *document, size_t offset, size_t span,
                                  kith_source_line *source_line);

static inline kith_place kith_document_place(const kith_document *document, const kith_node *node,
                                             kith_source_line *source_line) {
    return kith_document_place_at(document, node->offset, node->span, source_line);
}

#endif
