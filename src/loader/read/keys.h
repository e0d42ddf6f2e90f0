/* Mappings: their known keys, and the operators that stand among keys. */
#ifndef KITH_LOADER_READ_KEYS_H
#define KITH_LOADER_READ_KEYS_H

#include "loader/read/errors.h"

/* False, with an error, for any other node. */
bool kith_read_mapping(kith_reading *reading, const kith_node *node, const char *subject);

/* Stores each key's value, or NULL, at the key's position. False if there were other keys. */
bool kith_read_keys(kith_reading *reading, const kith_node *mapping, kith_keys keys,
                    const kith_node **values);

/* The V of `{$replace: V}`; NULL for any other node. */
const kith_node *kith_read_replacement(kith_reading *reading, const kith_node *node);

/* The names under a mapping's `$remove`. */
kith_nodes kith_read_removals(kith_reading *reading, const kith_node *mapping);

/* True for a key that starts with '$', of which all but `$remove` are reported. */
bool kith_skip_operator(kith_reading *reading, const kith_node *key, const char *owner);

#endif
