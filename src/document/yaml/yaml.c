#include "document/yaml/yaml.h"

#include "document/yaml/aliases.h"
#include "document/yaml/errors.h"
#include "document/yaml/pitfalls.h"
#include "document/yaml/text.h"

static kith_yaml_frame *innermost(kith_yaml_parser *yaml) {
    return yaml->depth ? &yaml->frames[yaml->depth - 1] : NULL;
}

static const kith_node *newest(const kith_yaml_parser *yaml) {
    return &yaml->parser->pending.items[yaml->parser->pending.count - 1];
}

static bool expects_key(kith_yaml_parser *yaml) {
    const kith_yaml_frame *frame = innermost(yaml);
    return frame && frame->kind == KITH_NODE_MAPPING &&
           (yaml->parser->pending.count - frame->first) % 2 == 0;
}

/* The depth at which the next mapping or list will end up. What `<<` merges lies no deeper than the
 * mapping that takes it, so a long chain of merges is not deep. */
static int next_level(kith_yaml_parser *yaml, kith_node_kind kind) {
    const kith_yaml_frame *frame = innermost(yaml);
    if (!frame) {
        return 1;
    }
    if (frame->kind == KITH_NODE_MAPPING && kith_yaml_is_merge_key(newest(yaml))) {
        return frame->level - (kind == KITH_NODE_LIST);
    }
    return frame->level + 1;
}

static void note_depth(kith_yaml_parser *yaml, int deepest) {
    kith_yaml_frame *frame = innermost(yaml);
    if (frame && deepest > frame->deepest) {
        frame->deepest = deepest;
    }
}

static bool fail_complex_key(kith_yaml_parser *yaml, kith_extent where) {
    kith_parser_fail(yaml->parser, "syntax", where, "a key must be text, not a mapping or a list");
    return kith_parser_hint(yaml->parser, "put quotes around text that starts with '{' or '['");
}

static bool fail_tag(kith_yaml_parser *yaml, const char *tag, kith_extent where) {
    static const char standard[] = "tag:yaml.org,2002:";
    const bool shorthand = strncmp(tag, standard, sizeof standard - 1) == 0;
    kith_parser_fail(yaml->parser, "syntax", where, "the tag '%s%s' has no meaning here",
                     shorthand ? "!!" : "", shorthand ? tag + sizeof standard - 1 : tag);
    return kith_parser_hint(yaml->parser, "put quotes around text that starts with '!'");
}

static kith_node_kind plain_kind(const char *text, size_t length) {
    if (length == 0) {
        return KITH_NODE_EMPTY;
    }
    const bool null = length == 4 ? memcmp(text, "null", 4) == 0 || memcmp(text, "Null", 4) == 0 ||
                                        memcmp(text, "NULL", 4) == 0
                                  : length == 1 && *text == '~';
    return null ? KITH_NODE_NULL : KITH_NODE_PLAIN;
}

/* The schema decides what a scalar means, so a tag can only stand in for quotes or undo them. */
static bool apply_tag(const char *tag, kith_node_kind unquoted, kith_node_kind *kind) {
    static const char *const plain_tags[] = {YAML_INT_TAG, YAML_FLOAT_TAG, YAML_BOOL_TAG,
                                             YAML_NULL_TAG, "tag:yaml.org,2002:merge"};
    for (size_t i = 0; i < KITH_COUNT(plain_tags); i++) {
        if (strcmp(tag, plain_tags[i]) == 0) {
            *kind = unquoted;
            return true;
        }
    }
    *kind = KITH_NODE_STRING;
    return strcmp(tag, YAML_STR_TAG) == 0;
}

static bool add_scalar(kith_yaml_parser *yaml, const yaml_event_t *event, kith_extent where) {
    const char *text = (const char *)event->data.scalar.value;
    const size_t length = event->data.scalar.length;
    const char *tag = (const char *)event->data.scalar.tag;
    const bool plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    kith_node_kind kind = plain ? plain_kind(text, length) : KITH_NODE_STRING;
    if (tag && !apply_tag(tag, plain_kind(text, length), &kind)) {
        return fail_tag(yaml, tag, where);
    }
    if (!plain && memchr(text, 0, length)) {
        return kith_parser_fail(yaml->parser, "syntax", where,
                                "text cannot contain the NUL character");
    }
    if (plain && length >= 2 && memcmp(text, KITH_NO_BREAK_SPACE, 2) == 0 && expects_key(yaml)) {
        kith_parser_fail(yaml->parser, "syntax", where,
                         "this key starts with a no-break space (U+00A0)");
        return kith_parser_hint(yaml->parser, "indent with ordinary spaces");
    }
    yaml->last_scalar = where;
    yaml->last_style = event->data.scalar.style;
    yaml->total.nodes++;
    yaml->total.text_bytes += length;
    if (!kith_parser_add_scalar(yaml->parser, kind, where, text, length)) {
        return false;
    }
    if (event->data.scalar.anchor) {
        const uint32_t number =
            kith_yaml_declare_anchor(yaml, (const char *)event->data.scalar.anchor);
        if (!number) {
            return false;
        }
        yaml->anchors.items[number - 1] =
            (kith_yaml_anchor){.node = *newest(yaml), .size = {1, length}};
    }
    return true;
}

static bool add_alias(kith_yaml_parser *yaml, const yaml_event_t *event, kith_extent where) {
    kith_parser *parser = yaml->parser;
    if (parser->as_written) {
        return kith_parser_add_scalar(parser, KITH_NODE_PLAIN, where,
                                      parser->document->source + where.offset, where.span);
    }
    const kith_yaml_anchor *anchor =
        kith_yaml_follow_alias(yaml, (const char *)event->data.alias.anchor, where);
    if (!anchor) {
        return false;
    }
    if (!kith_node_is_scalar(&anchor->node)) {
        if (expects_key(yaml)) {
            return fail_complex_key(yaml, where);
        }
        const int deepest = next_level(yaml, anchor->node.kind) + anchor->height - 1;
        if (deepest > KITH_DOCUMENT_MAX_DEPTH) {
            return kith_parser_too_deep(yaml->parser, where);
        }
        note_depth(yaml, deepest);
    }
    return kith_parser_push(yaml->parser, anchor->node);
}

static bool open_container(kith_yaml_parser *yaml, kith_node_kind kind, const yaml_char_t *anchor,
                           const yaml_char_t *tag, kith_extent where) {
    if (tag &&
        strcmp((const char *)tag, kind == KITH_NODE_LIST ? YAML_SEQ_TAG : YAML_MAP_TAG) != 0) {
        return fail_tag(yaml, (const char *)tag, where);
    }
    if (expects_key(yaml)) {
        return fail_complex_key(yaml, where);
    }
    if (yaml->depth == KITH_DOCUMENT_MAX_DEPTH) {
        return kith_parser_too_deep(yaml->parser, where);
    }
    const uint32_t number = anchor ? kith_yaml_declare_anchor(yaml, (const char *)anchor) : 0;
    if (anchor && !number) {
        return false;
    }
    const int level = next_level(yaml, kind);
    yaml->frames[yaml->depth++] = (kith_yaml_frame){.kind = kind,
                                                    .first = yaml->parser->pending.count,
                                                    .offset = where.offset,
                                                    .anchor = number,
                                                    .before = yaml->total,
                                                    .level = level,
                                                    .deepest = level};
    if (number) {
        yaml->anchors.items[number - 1] = (kith_yaml_anchor){.opener = yaml->depth};
    }
    yaml->total.nodes++;
    return true;
}

static bool close_container(kith_yaml_parser *yaml, kith_extent end) {
    kith_parser *parser = yaml->parser;
    const kith_yaml_frame *frame = innermost(yaml);
    if (frame->kind == KITH_NODE_MAPPING &&
        (!kith_parser_drop_repeats(parser, frame->first, true) ||
         (!parser->as_written && !kith_yaml_merge(parser, frame->first)))) {
        return false;
    }
    const kith_extent where = kith_extent_between(frame->offset, (size_t)end.offset + end.span);
    if (!kith_parser_close(parser, frame->kind, where, frame->first)) {
        return false;
    }
    /* The name may have been given to another node in the meantime. */
    kith_yaml_anchor *anchor = frame->anchor ? &yaml->anchors.items[frame->anchor - 1] : NULL;
    if (anchor && anchor->opener == yaml->depth) {
        *anchor = (kith_yaml_anchor){.node = *newest(yaml),
                                     .size = {yaml->total.nodes - frame->before.nodes,
                                              yaml->total.text_bytes - frame->before.text_bytes},
                                     .height = frame->deepest - frame->level + 1};
    }
    yaml->depth--;
    note_depth(yaml, frame->deepest);
    return true;
}

static bool take_event(kith_yaml_parser *yaml, const yaml_event_t *event) {
    const size_t start = kith_yaml_offset(yaml, event->start_mark);
    const kith_extent where = kith_extent_between(start, kith_yaml_offset(yaml, event->end_mark));
    yaml->last_style = YAML_ANY_SCALAR_STYLE;
    if (!yaml->ascii || (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor)) {
        kith_yaml_warn_of_pitfalls(yaml, event, where);
    }
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_scalar(yaml, event, where);
    case YAML_ALIAS_EVENT:
        return add_alias(yaml, event, where);
    case YAML_MAPPING_START_EVENT:
        return open_container(yaml, KITH_NODE_MAPPING, event->data.mapping_start.anchor,
                              event->data.mapping_start.tag, where);
    case YAML_SEQUENCE_START_EVENT:
        return open_container(yaml, KITH_NODE_LIST, event->data.sequence_start.anchor,
                              event->data.sequence_start.tag, where);
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        return close_container(yaml, where);
    case YAML_DOCUMENT_END_EVENT:
        kith_yaml_forget_anchors(yaml);
        yaml->parser->pending.count -= newest(yaml)->kind == KITH_NODE_EMPTY;
        return true;
    default:
        return true;
    }
}

static bool take_events(kith_yaml_parser *yaml) {
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&yaml->libyaml, &event)) {
            return kith_yaml_fail(yaml);
        }
        const bool ended = event.type == YAML_STREAM_END_EVENT;
        const bool taken = take_event(yaml, &event);
        yaml_event_delete(&event);
        if (ended || !taken) {
            return taken;
        }
    }
}

static bool read_text(kith_parser *parser, const char *text, size_t length) {
    kith_yaml_parser yaml = {.parser = parser, .ascii = kith_yaml_is_ascii(text, length)};
    if (!yaml_parser_initialize(&yaml.libyaml)) {
        return kith_parser_no_memory(parser);
    }
    yaml_parser_set_encoding(&yaml.libyaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&yaml.libyaml, (const unsigned char *)text, length);
    const bool read = take_events(&yaml);
    yaml_parser_delete(&yaml.libyaml);
    kith_yaml_forget_anchors(&yaml);
    return read;
}

bool kith_parse_yaml(kith_parser *parser) {
    const char *source = parser->document->source;
    const size_t length = parser->document->source_length;
    if (!memchr(source, '\t', length)) {
        return read_text(parser, source, length);
    }
    char *copy = kith_allocate(parser->allocator, length + 1);
    if (!copy) {
        return kith_parser_no_memory(parser);
    }
    kith_yaml_blank_idle_tabs(memcpy(copy, source, length + 1));
    const bool read = read_text(parser, copy, length);
    kith_release(parser->allocator, copy);
    return read;
}
