/* A file's tree as it was typed, with aliases and `<<` left standing, and with the bytes that each
 * part takes. Edits change this tree first, and the text follows when the draft is settled. */
#ifndef KITH_EDIT_TEXT_WRITTEN_H
#define KITH_EDIT_TEXT_WRITTEN_H

#include "document/document.h"

typedef struct kith_written kith_written;

struct kith_written {
    kith_node_kind kind;
    const char *text;                  /* of a scalar */
    kith_written *key;                 /* of a mapping's entry */
    kith_written *parent;              /* of a key too */
    kith_written *first, *last, *next; /* its parts, with those added and those removed */

    /* What follows is zero in a node that was added. Offsets are into the document's source. */
    const kith_node *was;
    kith_written *parts;       /* as many as `was` has */
    const kith_written *means; /* of an alias */
    const kith_written *alias; /* one that stands for this node */
    uint32_t head;             /* its key or dash, else its own first byte */
    uint32_t mark;             /* past its colon or dash; 0 if it has none */
    uint32_t start, end;       /* itself, without anchor and tag */
    bool flow;                 /* it is written with brackets */

    bool replaced, removed;
    bool wraps;   /* what the source has here is now its first part, which has the same offsets */
    bool touched; /* it or something in it differs from the source */
};

/* A list of the roots of a document that was parsed `as_written`. NULL when memory runs out. */
kith_written *kith_written_build(kith_arena *arena, const kith_document *document);

static inline bool kith_written_is_scalar(const kith_written *node) {
    return node->kind > KITH_NODE_LIST;
}

static inline bool kith_written_is_nothing(const kith_written *node) {
    return node->kind == KITH_NODE_NULL || node->kind == KITH_NODE_EMPTY;
}

static inline bool kith_written_is_key(const kith_written *node) {
    return node->parent && node->parent->kind == KITH_NODE_MAPPING && !node->key;
}

/* Whether it is a mapping that is a root, or an element of one. */
static inline bool kith_written_is_item(const kith_written *node) {
    const kith_written *above = node->parent;
    return node->kind == KITH_NODE_MAPPING && above &&
           (!above->parent || (above->kind == KITH_NODE_LIST && !above->parent->parent));
}

/* The first part from `node` on that is not removed, or NULL. */
static inline kith_written *kith_written_kept(kith_written *node) {
    while (node && node->removed) {
        node = node->next;
    }
    return node;
}

#define KITH_EACH_WRITTEN(part, container)                                                         \
    for (kith_written * (part) = kith_written_kept((container)->first); (part);                    \
         (part) = kith_written_kept((part)->next))

/* The innermost key or value that holds a byte of the source. Takes logarithmic time. */
kith_written *kith_written_at(kith_written *top, uint32_t offset);

/* The value that a key belongs to. */
kith_written *kith_written_value_of(const kith_written *key);

/* A mapping's own entry and a list's element. NULL if there is none, or no such container. Both
 * search. */
kith_written *kith_written_find(const kith_written *mapping, const char *key);
kith_written *kith_written_element(const kith_written *list, size_t index);

/* The entry that a mapping takes in through `<<`, or NULL. */
const kith_written *kith_written_find_merged(const kith_written *mapping, const char *key);

/* The node, or one around it, that an alias stands for; NULL if there is none. */
const kith_written *kith_written_shared(const kith_written *node);

size_t kith_written_count(const kith_written *container);

/* The byte at a line and column. Takes logarithmic time. */
uint32_t kith_offset_of_place(const kith_document *document, const kith_place *place);

/* The first byte from `at` on that is neither white space nor in a comment. */
uint32_t kith_skip_blank(const kith_document *document, uint32_t at);

#endif
