/* JSON and YAML as one tree, each node of which knows where it was typed.
 *
 * Different documents may be parsed and used on different threads at once, each reporting into its
 * own diagnostics. One document is for one thread at a time where places are made; its nodes may be
 * read from any number. */
#ifndef KITH_DOCUMENT_DOCUMENT_H
#define KITH_DOCUMENT_DOCUMENT_H

#include "base/arena.h"
#include "base/diagnostics/diagnostics.h"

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

typedef enum kith_node_kind {
    KITH_NODE_MAPPING,
    KITH_NODE_LIST,
    KITH_NODE_NULL,   /* JSON's null; YAML's null, Null, NULL or ~ */
    KITH_NODE_EMPTY,  /* YAML: nothing after the colon or the dash */
    KITH_NODE_PLAIN,  /* YAML: any other unquoted scalar, whose meaning the schema decides */
    KITH_NODE_STRING, /* JSON's string; YAML's quoted or block scalar, or one tagged !!str */
    KITH_NODE_NUMBER, /* JSON only; `text` is as typed */
    KITH_NODE_BOOL    /* JSON only; `text` is "true" or "false" */
} kith_node_kind;

/* A mapping's children are its keys and values in turn, so there are 2 * count. Keys are scalars
 * whose texts differ, and none is a merge key: `<<` has been applied, and merged entries follow the
 * mapping's own. An alias is a copy of its anchor's node, place included, and shares its children,
 * so a mistake in it is found where it was typed. The limits hold with aliases expanded, which
 * makes it safe to walk a tree by recursion. */
typedef struct kith_node {
    union {
        const char *text; /* every scalar, null and empty too: terminated UTF-8 without NUL */
        const struct kith_node *children;
    };
    union {
        uint32_t length; /* of the text, in bytes */
        uint32_t count;  /* of a list's elements or a mapping's entries */
    };
    uint32_t offset, span; /* the bytes of the source to underline */
    kith_node_kind kind;
} kith_node;

typedef struct kith_landmarks kith_landmarks;

/* May be moved. Zeroed, it is empty and may be released. */
typedef struct kith_document {
    const kith_node *roots; /* one for each YAML document that holds anything; at most 1 in JSON */
    size_t root_count;
    const char *source; /* terminated UTF-8, '\n' for each line end, no BOM; never NULL if parsed */
    size_t source_length;
    const char *file, *path; /* copies, as in kith_place */
    kith_syntax syntax;
    kith_landmarks *landmarks;
    kith_arena arena; /* holds all of the above */
} kith_document;

typedef struct kith_document_input {
    const void *bytes; /* not needed afterwards */
    size_t size;
    kith_syntax syntax;
    const char *file, *path;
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

static inline bool kith_node_is_scalar(const kith_node *node) {
    return node->kind > KITH_NODE_LIST;
}

static inline const kith_node *kith_node_key(const kith_node *mapping, size_t entry) {
    return &mapping->children[2 * entry];
}

static inline const kith_node *kith_node_value(const kith_node *mapping, size_t entry) {
    return &mapping->children[2 * entry + 1];
}

/* The value under a key, whose own node is the one before it. NULL if there is none, or if
 * `mapping` is no mapping. A linear search. */
const kith_node *kith_node_find(const kith_node *mapping, const char *key);

/* Room for the line that a place shows. */
typedef struct kith_source_line {
    char text[KITH_SOURCE_LINE_COLUMNS * 4 + 1];
} kith_source_line;

/* The place borrows from the document and the excerpt. Without an excerpt its text is empty, which
 * is quicker. Needs no memory, and takes constant time once the source up to there has been seen.
 */
kith_place kith_document_place_at(const kith_document *document, size_t offset, size_t span,
                                  kith_source_line *source_line);

static inline kith_place kith_document_place(const kith_document *document, const kith_node *node,
                                             kith_source_line *source_line) {
    return kith_document_place_at(document, node->offset, node->span, source_line);
}

#endif
