/* Anchors, aliases and merge keys. */
#ifndef KITH_DOCUMENT_YAML_ALIASES_H
#define KITH_DOCUMENT_YAML_ALIASES_H

#include "document/yaml/parser.h"

/* The number of an anchor, which from here on means the node that is being read. 0 on failure. */
uint32_t kith_yaml_declare_anchor(kith_yaml_parser *yaml, const char *name);

/* NULL if the alias is unknown, circular, or one too many. Otherwise it is counted. */
const kith_yaml_anchor *kith_yaml_follow_alias(kith_yaml_parser *yaml, const char *name,
                                               kith_extent where);

void kith_yaml_forget_anchors(kith_yaml_parser *yaml);

static inline bool kith_yaml_is_merge_key(const kith_node *key) {
    return key->kind == KITH_NODE_PLAIN && key->length == 2 && key->text[0] == '<' &&
           key->text[1] == '<';
}

/* Applies the `<<`, if any, among the pending entries from `first` on, which have no repeats. */
bool kith_yaml_merge(kith_parser *parser, size_t first);

#endif
