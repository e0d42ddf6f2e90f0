/* Values as a person types them on a command line or in a cell: text bare, and all else as YAML on
 * one line, which JSON also is. */
#ifndef KITH_EDIT_TYPED_H
#define KITH_EDIT_TYPED_H

#include "edit/text/edits.h"

#include <kith/registry.h>

/* Whether values of the type are typed bare: text, colours and names. */
bool kith_is_typed_bare(const kith_type *type);

/* The type of an optional's value, or else the type itself. */
static inline const kith_type *kith_without_optional(const kith_type *type) {
    return type->kind == KITH_KIND_OPTIONAL ? type->element : type;
}

static inline kith_value kith_unwrapped(kith_value value) {
    return kith_value_kind(value) == KITH_KIND_OPTIONAL ? kith_value_at(value, 0) : value;
}

/* Reads the text as the type, into a node in the arena that suits a file of either syntax. Whether
 * the type can hold it is the loader's to say. KITH_ERROR_DATA if it is no one value, or
 * KITH_ERROR_MEMORY. */
kith_status kith_read_typed(kith_arena *arena, const kith_type *type, const char *text,
                            kith_node *out);

/* Writes a value in that form. Returns false, with nothing written, if it is null or no value. */
bool kith_write_typed(kith_text *out, const kith_registry *registry, kith_value value);

/* Whether two nodes that were read so say the same. */
bool kith_same_typed(const kith_node *left, const kith_node *right);

/* Whether the value is what such a node asks for. What it leaves open can be anything: a field that
 * it does not name, a null, an operator, and an `entity` or an `any`, which have many spellings. */
bool kith_is_as_typed(const kith_registry *registry, kith_value value, const kith_node *node);

/* Spells each vector in such a node as `written` does, by position or by name, so that only the
 * parts that differ need writing. False when memory runs out. */
bool kith_spell_typed_like(kith_arena *arena, const kith_type *type, const kith_written *written,
                           kith_node *node);

/* Whether it is a mapping of operators, or a constant. */
static inline bool kith_is_operator_node(const kith_node *node) {
    return node->kind == KITH_NODE_MAPPING && node->count && node->children->text[0] == '$';
}

#endif
