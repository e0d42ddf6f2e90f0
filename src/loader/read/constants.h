/* `{$const: name}`. The constant's nodes are read in its place, as if they had been typed there. */
#ifndef KITH_LOADER_READ_CONSTANTS_H
#define KITH_LOADER_READ_CONSTANTS_H

#include "loader/read/reading.h"

const kith_node *kith_expand_constant(kith_reading *reading, const kith_node *use);

/* The value that a node stands for: itself, or a constant's, in scratch memory. NULL if the
 * constant is not to be had, which has been reported. */
static inline const kith_node *kith_read_constant(kith_reading *reading, const kith_node *node) {
    const bool use = node->kind == KITH_NODE_MAPPING && node->count == 1 &&
                     kith_node_is(node->children, "$const");
    return use ? kith_expand_constant(reading, node) : node;
}

/* The value under a key that needs one, such as an operator's. NULL if it has none. */
const kith_node *kith_read_operand(kith_reading *reading, const kith_node *value);

/* The use that a node of the item being read came from, or NULL. */
const kith_constant_use *kith_constant_use_of(const kith_reading *reading, const kith_node *node);

/* Gives the last diagnostic a note at the constant, if there is one of that name. */
void kith_note_constant(kith_project *project, const char *name, kith_diagnostics *diagnostics);

/* The same for each constant that is used at the site or, with `within`, anywhere inside it. */
void kith_note_constants(kith_project *project, kith_site site, bool within,
                         kith_diagnostics *diagnostics);

bool kith_site_is_constant(kith_site site);

#endif
