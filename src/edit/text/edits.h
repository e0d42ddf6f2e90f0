/* The edits that a draft takes. Each returns the node that it made or changed, or NULL after a
 * failure, and passes a NULL node on, so that calls can be chained:
 *
 *     kith_draft_set(draft, kith_draft_enter(draft, item, "stats"), "max", &twelve);
 *
 * Values are nodes of any origin, and are copied. A STRING gets the quotes that it needs. A value
 * that an alias shares is refused. */
#ifndef KITH_EDIT_TEXT_EDITS_H
#define KITH_EDIT_TEXT_EDITS_H

#include "edit/text/draft.h"

static inline kith_node kith_scalar_node(kith_node_kind kind, const char *text) {
    return (kith_node){.text = text, .length = (uint32_t)strlen(text), .kind = kind};
}

/* `count` is of a list's elements, or of a mapping's entries, which are two children each. */
static inline kith_node kith_container_node(kith_node_kind kind, const kith_node *children,
                                            size_t count) {
    return (kith_node){.children = children, .count = (uint32_t)count, .kind = kind};
}

/* Whether two texts spell one number. */
bool kith_same_number(const char *left, const char *right);

/* Of a mapping or a list, only the parts that differ are written. */
kith_written *kith_draft_replace(kith_draft *draft, kith_written *node, const kith_node *value);

/* Adds an entry to a mapping, or with a NULL key an element to a list: after the part `after`, or
 * if that is NULL, last. */
kith_written *kith_draft_add(kith_draft *draft, kith_written *container, kith_written *after,
                             const char *key, const kith_node *value);

/* Replaces a mapping's entry, or adds it. */
kith_written *kith_draft_set(kith_draft *draft, kith_written *mapping, const char *key,
                             const kith_node *value);

/* The mapping under a key, which is made if the key is missing or holds nothing. */
kith_written *kith_draft_enter(kith_draft *draft, kith_written *mapping, const char *key);

/* Moves a mapping's entries, with their comments, down under a new key, and returns that entry. */
kith_written *kith_draft_wrap(kith_draft *draft, kith_written *mapping, const char *key);

/* Removes an entry or an element, and the comments within its lines. */
kith_written *kith_draft_remove(kith_draft *draft, kith_written *part);

/* Puts `name` in place of some bytes of a key's or a scalar's text. `uses` is how many of the
 * values that it stands for mean that name: if aliases make it stand for more, it is refused. */
kith_written *kith_draft_rename(kith_draft *draft, kith_written *scalar, size_t start,
                                size_t length, const char *name, size_t uses);

/* Refuses an alias, or a node that one shares. */
kith_written *kith_draft_own(kith_draft *draft, kith_written *node);

#endif
