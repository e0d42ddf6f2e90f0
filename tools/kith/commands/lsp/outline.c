#include "commands/lsp/outline.h"

#include "commands/lsp/tokens.h"

/* `outer` is always the column of the key or dash that a value belongs to, or this. */
enum {
    NO_COLUMN = -1
};

typedef struct outlining {
    kith_lsp_tokens tokens;
    kith_arena *arena;
    size_t depth;
    size_t open_lists, open_mappings; /* in brackets */
} outlining;

static kith_lsp_node *make(outlining *self, kith_node_kind kind) {
    const kith_lsp_node node = {
        .kind = kind, .span = {self->tokens.at, self->tokens.at}, .text = ""};
    return kith_arena_copy(self->arena, &node, sizeof node);
}

static void add(kith_lsp_node *container, kith_lsp_node *key, kith_lsp_node *value) {
    if (key && value->kind == KITH_NODE_EMPTY) {
        value->span = (kith_lsp_span){key->span.end, key->span.end};
    }
    value->key = key;
    value->parent = container;
    *(container->last ? &container->last->next : &container->first) = value;
    container->last = value;
    container->span.end = value->span.end;
}

static kith_lsp_node *read_scalar(outlining *self, bool in_brackets) {
    kith_lsp_node node = kith_lsp_take_scalar(&self->tokens, in_brackets);
    node.text = kith_lsp_scalar_text(self->arena, self->tokens.source, &node);
    return kith_arena_copy(self->arena, &node, sizeof node);
}

static kith_lsp_node *anchored(outlining *self, kith_lsp_node *node, kith_lsp_span name) {
    if (name.end > name.start) {
        node->anchor =
            kith_arena_string(self->arena, self->tokens.source + name.start, name.end - name.start);
    }
    return node;
}

static bool at_key(kith_lsp_tokens ahead, bool in_brackets) {
    if (kith_lsp_at_dash(&ahead) || strchr("[{", kith_lsp_peek(&ahead))) {
        return false;
    }
    (void)kith_lsp_take_scalar(&ahead, in_brackets);
    return kith_lsp_take_colon(&ahead);
}

/* Whether the next line has a key, in that column or further in. */
static bool key_follows(kith_lsp_tokens ahead, int64_t column) {
    kith_lsp_skip_line(&ahead);
    return kith_lsp_column(&ahead) >= column && at_key(ahead, false);
}

/* Whether the next line lies too far out for a bracket whose own line has that indentation. */
static bool leaves_brackets(const kith_lsp_tokens *tokens, int64_t indent) {
    if (kith_lsp_at_end(tokens)) {
        return true;
    }
    const bool closes = strchr("]}", kith_lsp_peek(tokens)) != NULL;
    return !tokens->sound && kith_lsp_starts_line(tokens) &&
           (kith_lsp_column(tokens) + closes <= indent || kith_lsp_at_dash(tokens));
}

static kith_lsp_node *read_brackets(outlining *self, int64_t outer);

static kith_lsp_node *read_in_brackets(outlining *self, int64_t outer) {
    const kith_lsp_span anchor = kith_lsp_take_properties(&self->tokens);
    const char next = kith_lsp_peek(&self->tokens);
    return anchored(
        self, next == '[' || next == '{' ? read_brackets(self, outer) : read_scalar(self, true),
        anchor);
}

static kith_lsp_node *read_after_colon(outlining *self, int64_t indent) {
    kith_lsp_tokens *tokens = &self->tokens;
    kith_lsp_skip_blank(tokens);
    const bool missing = leaves_brackets(tokens, indent) || strchr(",]}", kith_lsp_peek(tokens)) ||
                         (kith_lsp_starts_line(tokens) && at_key(*tokens, true));
    return missing ? make(self, KITH_NODE_EMPTY) : read_in_brackets(self, indent);
}

static void read_bracketed_part(outlining *self, kith_lsp_node *container, int64_t indent) {
    kith_lsp_node *part = read_in_brackets(self, indent);
    const bool colon = kith_lsp_take_colon(&self->tokens);
    const bool scalar = part->kind > KITH_NODE_LIST;
    if (container->kind == KITH_NODE_MAPPING && scalar) {
        part->lacks_colon = !colon;
        add(container, part, colon ? read_after_colon(self, indent) : make(self, KITH_NODE_EMPTY));
    } else if (colon && scalar) {
        kith_lsp_node *pair = make(self, KITH_NODE_MAPPING);
        pair->span = part->span;
        add(pair, part, read_after_colon(self, indent));
        add(container, NULL, pair);
    } else if (container->kind == KITH_NODE_LIST) {
        add(container, NULL, part);
    }
}

static kith_lsp_node *read_brackets(outlining *self, int64_t outer) {
    kith_lsp_tokens *tokens = &self->tokens;
    const bool list = kith_lsp_peek(tokens) == '[';
    kith_lsp_node *node = make(self, list ? KITH_NODE_LIST : KITH_NODE_MAPPING);
    node->span.end = ++tokens->at;
    if (self->depth >= KITH_DOCUMENT_MAX_DEPTH) {
        return node;
    }
    const int64_t own = tokens->line_first - tokens->line_start;
    const int64_t indent = self->depth++ == 0 ? NO_COLUMN : own > outer ? own : outer;
    size_t *open = list ? &self->open_lists : &self->open_mappings;
    const size_t others = list ? self->open_mappings : self->open_lists;
    ++*open;
    for (kith_lsp_skip_blank(tokens); !leaves_brackets(tokens, indent);
         kith_lsp_skip_blank(tokens)) {
        const char next = kith_lsp_peek(tokens);
        if (next == (list ? ']' : '}')) {
            node->span.end = ++tokens->at;
            break;
        }
        if (next == (list ? '}' : ']') && others) {
            break;
        }
        if (strchr(",:]}", next)) {
            tokens->at++;
        } else {
            read_bracketed_part(self, node, indent);
        }
    }
    --*open;
    self->depth--;
    return node;
}

/* Moves to the start of a line, and says whether that lies further in than the column. */
static bool next_line_within(kith_lsp_tokens *tokens, int64_t column) {
    kith_lsp_skip_blank(tokens);
    if (!kith_lsp_starts_line(tokens)) {
        kith_lsp_skip_line(tokens);
    }
    return !kith_lsp_at_end(tokens) && kith_lsp_column(tokens) > column;
}

static kith_lsp_node *read_value(outlining *self, int64_t outer, bool after_key);

static void read_entry(outlining *self, kith_lsp_node *mapping) {
    kith_lsp_tokens *tokens = &self->tokens;
    const int64_t column = kith_lsp_column(tokens);
    (void)kith_lsp_take_properties(tokens);
    kith_lsp_node *key = read_scalar(self, false);
    key->lacks_colon = !kith_lsp_take_colon(tokens);
    const bool has_value = !key->lacks_colon || key_follows(*tokens, column + 1);
    add(mapping, key, has_value ? read_value(self, column, true) : make(self, KITH_NODE_EMPTY));
}

static kith_lsp_node *read_mapping(outlining *self, int64_t outer) {
    kith_lsp_tokens *tokens = &self->tokens;
    const int64_t column = kith_lsp_column(tokens);
    kith_lsp_node *mapping = make(self, KITH_NODE_MAPPING);
    read_entry(self, mapping);
    while (next_line_within(tokens, outer) &&
           !(kith_lsp_at_dash(tokens) && kith_lsp_column(tokens) == 0)) {
        const bool continues = kith_lsp_column(tokens) > column && !at_key(*tokens, false);
        if (continues || kith_lsp_at_dash(tokens)) {
            kith_lsp_skip_line(tokens);
        } else {
            read_entry(self, mapping);
        }
    }
    return mapping;
}

static kith_lsp_node *read_list(outlining *self) {
    kith_lsp_tokens *tokens = &self->tokens;
    const int64_t column = kith_lsp_column(tokens);
    kith_lsp_node *list = make(self, KITH_NODE_LIST);
    do {
        if (kith_lsp_at_dash(tokens)) {
            tokens->at++;
            add(list, NULL, read_value(self, column, false));
        } else {
            kith_lsp_skip_line(tokens);
        }
    } while (next_line_within(tokens, column - 1) &&
             (kith_lsp_at_dash(tokens) || kith_lsp_column(tokens) > column));
    return list;
}

/* One that starts with | or >. Nothing asks for its text. */
static kith_lsp_node *read_block_scalar(outlining *self, int64_t outer) {
    kith_lsp_node *node = make(self, KITH_NODE_STRING);
    node->span.end = ++self->tokens.at;
    while (next_line_within(&self->tokens, outer)) {
        kith_lsp_skip_line(&self->tokens);
    }
    return node;
}

static kith_lsp_node *read_content(outlining *self, int64_t outer, bool may_nest) {
    kith_lsp_tokens *tokens = &self->tokens;
    const char next = kith_lsp_peek(tokens);
    if (next == '[' || next == '{') {
        return read_brackets(self, outer);
    }
    if (next == '|' || next == '>') {
        return read_block_scalar(self, outer);
    }
    const bool dash = kith_lsp_at_dash(tokens);
    if (may_nest && self->depth < KITH_DOCUMENT_MAX_DEPTH &&
        (dash || at_key(*tokens, false) || key_follows(*tokens, kith_lsp_column(tokens)))) {
        self->depth++;
        kith_lsp_node *node = dash ? read_list(self) : read_mapping(self, outer);
        self->depth--;
        return node;
    }
    kith_lsp_node *scalar = read_scalar(self, false);
    scalar->may_be_key = may_nest;
    return scalar;
}

/* A list may stand in the very column of its key. */
static bool value_is_missing(const kith_lsp_tokens *tokens, int64_t outer, bool after_key) {
    return kith_lsp_at_end(tokens) ||
           (kith_lsp_starts_line(tokens) &&
            kith_lsp_column(tokens) + (after_key && kith_lsp_at_dash(tokens)) <= outer);
}

static kith_lsp_node *read_value(outlining *self, int64_t outer, bool after_key) {
    kith_lsp_tokens *tokens = &self->tokens;
    const uint32_t start = tokens->at;
    kith_lsp_skip_blank(tokens);
    const kith_lsp_span anchor = value_is_missing(tokens, outer, after_key)
                                     ? (kith_lsp_span){0}
                                     : kith_lsp_take_properties(tokens);
    if (!value_is_missing(tokens, outer, after_key)) {
        const bool may_nest = !after_key || kith_lsp_starts_line(tokens);
        return anchored(self, read_content(self, outer, may_nest), anchor);
    }
    kith_lsp_node *empty = make(self, KITH_NODE_EMPTY);
    empty->span = (kith_lsp_span){start, start};
    return anchored(self, empty, anchor);
}

const kith_lsp_node *kith_lsp_outline(kith_arena *arena, const char *source, kith_syntax syntax,
                                      bool sound) {
    outlining self = {
        .tokens = {.source = source, .json = syntax == KITH_SYNTAX_JSON, .sound = sound},
        .arena = arena};
    kith_lsp_tokens *tokens = &self.tokens;
    kith_lsp_node *top = make(&self, KITH_NODE_LIST);
    for (kith_lsp_skip_blank(tokens); kith_lsp_peek(tokens); kith_lsp_skip_blank(tokens)) {
        if (kith_lsp_at_end(tokens)) {
            tokens->at += 3;
        } else if (kith_lsp_peek(tokens) == '%') {
            kith_lsp_skip_line(tokens);
        } else if (strchr(",:]}", kith_lsp_peek(tokens))) {
            tokens->at++;
        } else {
            add(top, NULL,
                tokens->json ? read_in_brackets(&self, NO_COLUMN)
                             : read_value(&self, NO_COLUMN, false));
        }
    }
    return top;
}

const kith_lsp_node *kith_lsp_node_at(const kith_lsp_node *top, uint32_t offset) {
    for (const kith_lsp_node *part = top->first; part; part = part->next) {
        if (part->key && kith_lsp_span_touches(part->key->span, offset)) {
            return part;
        }
        if (part->kind != KITH_NODE_EMPTY && kith_lsp_span_touches(part->span, offset)) {
            const kith_lsp_node *found =
                part->kind > KITH_NODE_LIST ? part : kith_lsp_node_at(part, offset);
            if (found) {
                return found;
            }
        }
    }
    return NULL;
}

const kith_lsp_node *kith_lsp_node_find(const kith_lsp_node *mapping, const char *key) {
    for (const kith_lsp_node *part = mapping->first; part && part->key; part = part->next) {
        if (strcmp(part->key->text, key) == 0) {
            return part;
        }
    }
    return NULL;
}

const char *kith_lsp_node_text(const kith_lsp_node *mapping, const char *key) {
    const kith_lsp_node *value = kith_lsp_node_find(mapping, key);
    return value && *value->text ? value->text : NULL;
}
