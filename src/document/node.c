#include "document/node.h"

#include <string.h>

const kith_node *kith_node_find(const kith_node *mapping, const char *key) {
    if (!mapping || mapping->kind != KITH_NODE_MAPPING) {
        return NULL;
    }
    const size_t length = strlen(key);
    for (size_t i = 0; i < mapping->count; i++) {
        const kith_node *candidate = kith_node_key(mapping, i);
        if (candidate->length == length && memcmp(candidate->text, key, length) == 0) {
            return kith_node_value(mapping, i);
        }
    }
    return NULL;
}

kith_nodes kith_one_or_many(const kith_node *node) {
    if (!node || kith_node_is_nothing(node)) {
        return (kith_nodes){0};
    }
    return node->kind == KITH_NODE_LIST ? (kith_nodes){node->children, node->count}
                                        : (kith_nodes){node, 1};
}
