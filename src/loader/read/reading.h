/* What the functions that check a document's nodes and compile them share. */
#ifndef KITH_LOADER_READ_READING_H
#define KITH_LOADER_READ_READING_H

#include "loader/internal.h"

typedef struct kith_reading {
    kith_project *project;
    kith_project_file *file;
    kith_diagnostics *diagnostics;
    kith_item *item;
    const kith_node *root;        /* of the item; may be NULL */
    const kith_type *record_type; /* if the item is a record */
    kith_arena *arena;            /* for what is compiled */
    kith_unset_states *unset_states;
    size_t budget;                       /* comparisons left for hints */
    size_t mistakes;                     /* reported or spared so far */
    size_t warnings;                     /* among those */
    size_t added_nodes;                  /* to the file, by constants */
    const char *holders[KITH_MAX_DEPTH]; /* the children that the node is within */
    size_t depth;
    bool blames_constant; /* the last diagnostic stands at the use of one */
    bool removing;        /* the node is under `$remove` */
} kith_reading;

/* A budget for hints that grows with the input. */
static inline size_t kith_hint_budget(size_t bytes) {
    return 16384 + bytes / 4;
}

static inline kith_spot kith_spot_of(const kith_reading *reading, const kith_node *node) {
    return (kith_spot){node->offset - reading->item->start, node->span};
}

/* Turns to a declaration's file. */
void kith_reading_enter(kith_reading *reading, const kith_declaration *declaration);

/* Starts a new item, with memory of its own if it may be replaced later, and ends it. */
bool kith_item_begin(kith_reading *reading);
void kith_item_end(kith_reading *reading);

/* Visits the items of the reading's file, but for blank ones. */
void kith_visit_items(kith_reading *reading,
                      void (*visit)(kith_reading *reading, const kith_node *item));

#endif
