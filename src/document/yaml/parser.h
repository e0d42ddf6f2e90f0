/* What the parts of the YAML parser share. */
#ifndef KITH_DOCUMENT_YAML_PARSER_H
#define KITH_DOCUMENT_YAML_PARSER_H

#include "base/dictionary.h"
#include "document/parser.h"

#include <yaml.h>

/* Comes with text that is pasted from a web page, and is an ordinary letter to YAML. */
#define KITH_NO_BREAK_SPACE "\xc2\xa0"

/* The size of a tree, with aliases expanded. */
typedef struct kith_yaml_size {
    uint64_t nodes, text_bytes;
} kith_yaml_size;

typedef struct kith_yaml_anchor {
    kith_node node;
    kith_yaml_size size;
    int height;    /* 0 for a scalar */
    size_t opener; /* until its mapping or list ends: the number of that frame, from 1 */
} kith_yaml_anchor;

/* A mapping or a list that has not ended yet. */
typedef struct kith_yaml_frame {
    kith_node_kind kind;
    size_t first; /* of its children, among the pending nodes */
    uint32_t offset;
    uint32_t anchor; /* or 0 */
    kith_yaml_size before;
    int level, deepest; /* its own depth once merges are applied, and its contents' */
} kith_yaml_frame;

typedef struct kith_yaml_parser {
    kith_parser *parser;
    yaml_parser_t libyaml;
    bool ascii;
    size_t cursor_index, cursor_offset; /* the last mark, in code points and in bytes */
    size_t searched;                    /* for line separators, in bytes */

    kith_yaml_frame frames[KITH_DOCUMENT_MAX_DEPTH];
    size_t depth;

    kith_dictionary anchor_names;
    KITH_VECTOR(kith_yaml_anchor) anchors;
    kith_yaml_size total, aliased;

    kith_extent last_scalar;
    yaml_scalar_style_t last_style; /* YAML_ANY_SCALAR_STYLE if another event has followed */
} kith_yaml_parser;

#endif
