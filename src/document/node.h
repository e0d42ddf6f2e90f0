/* A node of the tree that JSON and YAML are read into, and questions about one. */
#ifndef KITH_DOCUMENT_NODE_H
#define KITH_DOCUMENT_NODE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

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

static inline bool kith_node_is_scalar(const kith_node *node) {
    return node->kind > KITH_NODE_LIST;
}

static inline bool kith_node_is_nothing(const kith_node *node) {
    return node->kind == KITH_NODE_NULL || node->kind == KITH_NODE_EMPTY;
}

static inline bool kith_node_is_text(const kith_node *node) {
    return node->kind == KITH_NODE_PLAIN || node->kind == KITH_NODE_STRING;
}

static inline bool kith_node_is(const kith_node *scalar, const char *text) {
    return scalar->text[0] == text[0] && strcmp(scalar->text, text) == 0;
}

static inline const kith_node *kith_node_key(const kith_node *mapping, size_t entry) {
    return &mapping->children[2 * entry];
}

static inline const kith_node *kith_node_value(const kith_node *mapping, size_t entry) {
    return &mapping->children[2 * entry + 1];
}

/* Of a list or a mapping. */
static inline size_t kith_node_child_count(const kith_node *node) {
    return node->kind == KITH_NODE_MAPPING ? 2 * (size_t)node->count : node->count;
}

/* The value under a key, whose own node is the one before it. NULL if there is none, or if
 * `mapping` is no mapping. A linear search. */
const kith_node *kith_node_find(const kith_node *mapping, const char *key);

typedef struct kith_nodes {
    const kith_node *items;
    size_t count;
} kith_nodes;

/* The elements of a list, none of null or NULL, and else the node alone. */
kith_nodes kith_one_or_many(const kith_node *node);

#endif
