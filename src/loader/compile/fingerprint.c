#include "loader/compile/fingerprint.h"

#include "loader/read/ambiguous.h"

static uint64_t fingerprint(const char *source, const kith_node *node, uint32_t start,
                            uint64_t state) {
    state = kith_mix(state ^ ((uint64_t)(node->offset - start) << 32 | node->span));
    state = kith_mix(state + ((uint64_t)node->kind << 32 | node->length));
    if (kith_node_is_scalar(node)) {
        state += kith_ambiguity_of(source, node);
        for (size_t at = 0; at < node->length; at += sizeof state) {
            uint64_t word = 0;
            memcpy(&word, node->text + at,
                   node->length - at < sizeof word ? node->length - at : sizeof word);
            state = kith_mix(state ^ word);
        }
        return state;
    }
    const size_t count = kith_node_child_count(node);
    for (size_t i = 0; i < count; i++) {
        state = fingerprint(source, &node->children[i], start, state);
    }
    return state;
}

uint64_t kith_fingerprint(const kith_document *document, const kith_node *node) {
    return fingerprint(document->source, node, node->offset, 0);
}
