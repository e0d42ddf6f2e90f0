/* One YAML or JSON file while it is being changed. edits.h changes its tree, and settling makes its
 * bytes follow: those of a value, a key or an item change, and all else stays as it is, be it
 * comments, order, quoting, indentation, anchors, line ends or encoding.
 *
 * What cannot be done safely is reported as an `unsafe-edit`, with its place and reason, and the
 * failure sticks in `status`. */
#ifndef KITH_EDIT_TEXT_DRAFT_H
#define KITH_EDIT_TEXT_DRAFT_H

#include "edit/text/lines.h"

typedef struct kith_draft {
    kith_diagnostics *diagnostics;
    kith_status status;
    kith_document_input first; /* the file as it was found */
    kith_text bytes;           /* as last settled */
    kith_document document;    /* of those bytes, as written */
    kith_written *tree;        /* NULL until it is needed */
    kith_lines lines;
    KITH_VECTOR(uint32_t) copies; /* the offset of each scalar once aliases are expanded, sorted */
    kith_arena arena;             /* `first` and `lines` */
} kith_draft;

/* Copies the input. The draft must not move; release it whatever the result. */
kith_status kith_draft_open(kith_draft *draft, const kith_allocator *allocator,
                            const kith_document_input *input, kith_diagnostics *diagnostics);
void kith_draft_release(kith_draft *draft);

/* The list of the file's roots; NULL after a failure. Nodes last until the draft is settled. */
kith_written *kith_draft_tree(kith_draft *draft);

/* Makes the bytes say what the tree does, and proves it by reading them again. */
kith_status kith_draft_settle(kith_draft *draft);

/* Whether the settled bytes are other than the first. */
bool kith_draft_differs(const kith_draft *draft);

/* How many values a scalar of the source stands for: more than one through aliases. */
size_t kith_draft_copies(kith_draft *draft, const kith_written *scalar);

/* Report an error at a node, or that memory ran out. Both return NULL. */
kith_written *kith_draft_refuse(kith_draft *draft, const kith_written *where, const char *format,
                                ...) KITH_PRINTF(3, 4);
kith_written *kith_draft_no_memory(kith_draft *draft);

/* The key or value at a place that the loader gave for these bytes; NULL after a failure. */
kith_written *kith_draft_find(kith_draft *draft, const kith_place *place);

kith_place kith_draft_place(const kith_draft *draft, const kith_written *node,
                            kith_source_line *source_line);

#endif
