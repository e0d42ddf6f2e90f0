#include "loader/read/keys.h"

#include "loader/read/constants.h"
#include "loader/read/punctuation.h"

bool kith_read_keys(kith_reading *reading, const kith_node *mapping, kith_keys keys,
                    const kith_node **values) {
    bool known = true;
    for (size_t i = 0; i < keys.count; i++) {
        values[i] = NULL;
    }
    for (size_t entry = 0; entry < mapping->count; entry++) {
        const kith_node *key = kith_node_key(mapping, entry);
        size_t i = 0;
        while (i < keys.count && !(keys.names[i] && kith_node_is(key, keys.names[i]))) {
            i++;
        }
        if (i < keys.count) {
            values[i] = kith_node_value(mapping, entry);
        } else if ((!kith_node_is(key, "$schema") || mapping != reading->root) &&
                   !kith_is_rest_of_type(reading, key)) {
            kith_read_error_key(reading, key, keys);
            known = false;
        }
    }
    return known;
}

bool kith_read_mapping(kith_reading *reading, const kith_node *node, const char *subject) {
    if (node->kind != KITH_NODE_MAPPING) {
        kith_read_error_type(reading, node, subject, "a mapping");
    }
    return node->kind == KITH_NODE_MAPPING;
}

const kith_node *kith_read_replacement(kith_reading *reading, const kith_node *node) {
    const kith_node *value = NULL;
    for (size_t i = 0; node->kind == KITH_NODE_MAPPING && i < node->count; i++) {
        value = kith_node_is(kith_node_key(node, i), "$replace") ? kith_node_value(node, i) : value;
    }
    for (size_t i = 0; value && i < node->count; i++) {
        const kith_node *key = kith_node_key(node, i);
        if (kith_node_value(node, i) != value) {
            kith_read_error(reading, "unknown-key", key, "'%s' cannot stand beside '$replace'",
                            key->text);
            kith_report_hint(reading->diagnostics, "move it into the replacement");
        }
    }
    return value;
}

kith_nodes kith_read_removals(kith_reading *reading, const kith_node *mapping) {
    for (size_t entry = 0; entry < mapping->count; entry++) {
        if (!kith_node_is(kith_node_key(mapping, entry), "$remove")) {
            continue;
        }
        const kith_node *value = kith_node_value(mapping, entry);
        if (kith_read_error_empty(reading, value - 1, value)) {
            kith_report_hint(reading->diagnostics, "list what to remove, or leave the key out");
        }
        const kith_nodes nodes = kith_one_or_many(kith_read_constant(reading, value));
        kith_node *names = KITH_SCRATCH(reading->project, kith_node, nodes.count);
        size_t count = 0;
        for (size_t i = 0; names && i < nodes.count; i++) {
            const kith_node *name = kith_read_constant(reading, &nodes.items[i]);
            if (name && kith_node_is_text(name)) {
                names[count++] = *name;
            } else if (name) {
                kith_read_error_type(reading, name, "$remove", "a list of keys");
            }
        }
        return (kith_nodes){names, count};
    }
    return (kith_nodes){0};
}

bool kith_skip_operator(kith_reading *reading, const kith_node *key, const char *owner) {
    static const char *const names[] = {"$remove"};
    if (key->text[0] == '$' && !kith_node_is(key, names[0])) {
        kith_read_error_key(reading, key, (kith_keys){owner, names, 1});
    }
    return key->text[0] == '$';
}
