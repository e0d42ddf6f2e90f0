#include "document/yaml/aliases.h"

#include "base/text/suggest.h"

uint32_t kith_yaml_declare_anchor(kith_yaml_parser *yaml, const char *name) {
    kith_parser *parser = yaml->parser;
    const size_t length = strlen(name);
    const char *copy = kith_arena_string(&parser->document->arena, name, length);
    const uint32_t number =
        copy && KITH_RESERVE(parser->allocator, &yaml->anchors, 1)
            ? kith_dictionary_add(parser->allocator, &yaml->anchor_names, copy, length)
            : 0;
    if (!number) {
        kith_parser_no_memory(parser);
    }
    yaml->anchors.count = yaml->anchor_names.keys.count;
    return number;
}

void kith_yaml_forget_anchors(kith_yaml_parser *yaml) {
    kith_dictionary_release(yaml->parser->allocator, &yaml->anchor_names);
    KITH_VECTOR_RELEASE(yaml->parser->allocator, &yaml->anchors);
}

static void fail_unknown(kith_yaml_parser *yaml, const char *name, kith_extent where) {
    kith_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < yaml->anchor_names.keys.count; i++) {
        kith_suggest(&suggestion, yaml->anchor_names.keys.items[i].text);
    }
    kith_parser_fail(yaml->parser, "syntax", where, "there is no anchor '&%s' before this alias",
                     name);
    if (suggestion.best) {
        kith_report_suggestion(yaml->parser->diagnostics, suggestion.best);
    } else {
        kith_parser_hint(yaml->parser, "an anchor reaches to the end of its own document; text "
                                       "that starts with '*' needs quotes");
    }
}

static bool count_alias(kith_yaml_parser *yaml, kith_yaml_size size, kith_extent where) {
    yaml->total.nodes += size.nodes;
    yaml->total.text_bytes += size.text_bytes;
    yaml->aliased.nodes += size.nodes;
    yaml->aliased.text_bytes += size.text_bytes;
    if (yaml->aliased.nodes > KITH_DOCUMENT_MAX_ALIAS_NODES) {
        return kith_parser_fail(yaml->parser, "limit", where,
                                "aliases add more than %d nodes to this file",
                                KITH_DOCUMENT_MAX_ALIAS_NODES);
    }
    return yaml->aliased.text_bytes <= KITH_DOCUMENT_MAX_BYTES ||
           kith_parser_fail(yaml->parser, "limit", where,
                            "aliases add more than %d MiB of text to this file",
                            KITH_DOCUMENT_MAX_BYTES >> 20);
}

const kith_yaml_anchor *kith_yaml_follow_alias(kith_yaml_parser *yaml, const char *name,
                                               kith_extent where) {
    const uint32_t number = kith_dictionary_find(&yaml->anchor_names, name, strlen(name));
    if (!number) {
        fail_unknown(yaml, name, where);
        return NULL;
    }
    const kith_yaml_anchor *anchor = &yaml->anchors.items[number - 1];
    if (anchor->opener) {
        kith_parser_fail(yaml->parser, "syntax", where,
                         "the alias '*%s' lies within the value that it stands for", name);
        return NULL;
    }
    return count_alias(yaml, anchor->size, where) ? anchor : NULL;
}

static bool add_entries(kith_parser *parser, const kith_node *source) {
    if (source->kind != KITH_NODE_MAPPING) {
        kith_parser_report(parser, "wrong-type", kith_node_extent(source),
                           "'<<' merges a mapping or a list of mappings, and this is neither");
        return true;
    }
    for (size_t i = 0; i < 2 * (size_t)source->count; i++) {
        if (!kith_parser_push(parser, source->children[i])) {
            return false;
        }
    }
    return true;
}

/* The mapping's own entries win, then those of each source in turn. */
bool kith_yaml_merge(kith_parser *parser, size_t first) {
    if (first == parser->pending.count) {
        return true;
    }
    kith_node *key = parser->pending.items + first;
    const kith_node *end = parser->pending.items + parser->pending.count;
    while (key < end && !kith_yaml_is_merge_key(key)) {
        key += 2;
    }
    if (key == end) {
        return true;
    }
    const kith_node value = key[1];
    memmove(key, key + 2, (size_t)(end - key - 2) * sizeof *key);
    parser->pending.count -= 2;

    const bool several = value.kind == KITH_NODE_LIST;
    for (size_t i = 0; i < (several ? value.count : 1); i++) {
        if (!add_entries(parser, several ? &value.children[i] : &value)) {
            return false;
        }
    }
    return kith_parser_drop_repeats(parser, first, false);
}
