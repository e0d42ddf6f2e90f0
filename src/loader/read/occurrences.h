/* Noting where names are written, if the project keeps that. */
#ifndef KITH_LOADER_READ_OCCURRENCES_H
#define KITH_LOADER_READ_OCCURRENCES_H

#include "loader/model/occurrence.h"
#include "loader/read/reading.h"

typedef struct kith_name_use {
    kith_name_kind kind;
    kith_name_role role;
    const char *owner; /* for a child or a mode, NULL means the entity being read */
} kith_name_use;

/* As an item keeps it: `offset` counts from the item's start, or from the constant's value. */
typedef struct kith_name_site {
    kith_occurrence occurrence;
    const char *constant; /* that it is written in, or NULL */
    const struct kith_name_site *next;
} kith_name_site;

/* For a name that is only a part of the node's text. */
void kith_note_name_within(kith_reading *reading, kith_name_use use, const kith_node *node,
                           size_t start, size_t length);

static inline void kith_note_name(kith_reading *reading, kith_name_use use, const kith_node *node) {
    if (reading->project->keeps_occurrences) {
        kith_note_name_within(reading, use, node, 0, node->length);
    }
}

/* For one name or a list of them. */
void kith_note_names(kith_reading *reading, kith_name_use use, const kith_node *node_or_null);

/* For each child on an entity's path. */
void kith_note_path(kith_reading *reading, const kith_node *node);

#endif
