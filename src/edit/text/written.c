#include "edit/text/written.h"

#include "base/dictionary.h"
#include "base/text/utf8.h"

typedef struct building {
    kith_arena *arena;
    const kith_document *document;
    kith_dictionary anchor_names;
    KITH_VECTOR(kith_written *) anchors; /* the latest under each name */
} building;

uint32_t kith_skip_blank(const kith_document *document, uint32_t at) {
    const char *text = document->source + at;
    const bool json = document->syntax == KITH_SYNTAX_JSON;
    for (;;) {
        text += strspn(text, " \t\n");
        if (json ? text[0] == '/' && text[1] == '/' : text[0] == '#') {
            text += strcspn(text, "\n");
        } else if (json && text[0] == '/' && text[1] == '*') {
            text = strstr(text + 2, "*/") + 2;
        } else {
            return (uint32_t)(text - document->source);
        }
    }
}

uint32_t kith_offset_of_place(const kith_document *document, const kith_place *place) {
    size_t low = 0;
    for (size_t high = document->source_length; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const kith_place at = kith_document_place_at(document, middle, 0, NULL);
        if (at.line < place->line || (at.line == place->line && at.column < place->column)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    while (kith_utf8_continues(document->source[low])) {
        low++;
    }
    return (uint32_t)low;
}

static bool declare_anchor(building *self, kith_written *node, const char *name, size_t length) {
    const kith_allocator *allocator = self->arena->allocator;
    const uint32_t number = KITH_RESERVE(allocator, &self->anchors, 1)
                                ? kith_dictionary_add(allocator, &self->anchor_names, name, length)
                                : 0;
    if (number) {
        self->anchors.count = self->anchor_names.keys.count;
        self->anchors.items[number - 1] = node;
    }
    return number != 0;
}

/* Moves `start` past the anchor and the tag. Those of a block mapping's first key are the key's. */
static bool read_properties(building *self, kith_written *node) {
    const kith_node *was = node->was;
    const bool keyed = was->kind == KITH_NODE_MAPPING && was->count;
    const uint32_t limit = keyed ? was->children[0].offset : was->offset + was->span;
    const char *source = self->document->source;
    while (node->start < limit && (source[node->start] == '&' || source[node->start] == '!')) {
        const char *word = source + node->start;
        const uint32_t length = (uint32_t)strcspn(word, " \t\n,[]{}");
        if (*word == '&' && !declare_anchor(self, node, word + 1, length - 1)) {
            return false;
        }
        const uint32_t next = kith_skip_blank(self->document, node->start + length);
        node->start = next < limit ? next : limit;
    }
    return true;
}

static void follow_alias(building *self, kith_written *node) {
    const uint32_t number =
        kith_dictionary_find(&self->anchor_names, node->text + 1, strlen(node->text + 1));
    kith_written *anchor = number ? self->anchors.items[number - 1] : NULL;
    /* Only an alias to what has ended counts, so that following aliases comes to an end. */
    if (anchor && anchor->end && anchor->end <= node->start) {
        node->means = anchor;
        anchor->alias = anchor->alias ? anchor->alias : node;
    }
}

/* The parser gives a block scalar the blank lines after it, which only `|+` keeps. */
static uint32_t end_of_block_scalar(const char *source, uint32_t start, uint32_t end) {
    if (memchr(source + start, '+', strcspn(source + start, " \t\n"))) {
        return end - (source[end - 1] == '\n');
    }
    while (end > start && strchr(" \n", source[end - 1])) {
        end--;
    }
    return end + (uint32_t)strspn(source + end, " ");
}

static void finish_scalar(building *self, kith_written *node, uint32_t before) {
    const char *source = self->document->source;
    node->text = node->was->text;
    node->end = node->was->offset + node->was->span;
    if (node->was->span == 0) {
        node->start = node->end = before;
    } else if (node->start < node->end && strchr("|>", source[node->start])) {
        node->end = end_of_block_scalar(source, node->start, node->end);
    } else if (node->start < node->end && source[node->start] == '*') {
        follow_alias(self, node);
    }
}

static bool build(building *self, kith_written *node, const kith_node *was, uint32_t before);

/* `before` is where the part before it ends. */
static bool build_part(building *self, kith_written *parent, size_t index, uint32_t before) {
    kith_written *part = &parent->parts[index];
    const bool keyed = parent->kind == KITH_NODE_MAPPING;
    const kith_node *was = &parent->was->children[keyed ? 2 * index + 1 : index];
    part->parent = parent;
    part->head = was->offset;
    if (keyed) {
        part->key = KITH_ARENA_NEW(self->arena, kith_written, 1);
        if (!part->key || !build(self, part->key, was - 1, was[-1].offset)) {
            return false;
        }
        part->key->parent = parent;
        part->head = part->key->head = was[-1].offset;
        before = part->key->end;
    }
    const uint32_t next = kith_skip_blank(self->document, before);
    if (keyed ? self->document->source[next] == ':' : !parent->flow) {
        part->head = keyed ? part->head : next;
        part->mark = before = next + 1;
    }
    return build(self, part, was, before);
}

static bool link_parts(building *self, kith_written *node, size_t count) {
    node->parts = KITH_ARENA_NEW(self->arena, kith_written, count);
    for (size_t i = 0; node->parts && i < count; i++) {
        node->parts[i].next = i + 1 < count ? &node->parts[i + 1] : NULL;
        node->first = node->parts;
        node->last = &node->parts[i];
    }
    return node->parts != NULL;
}

static bool build(building *self, kith_written *node, const kith_node *was, uint32_t before) {
    node->was = was;
    node->kind = was->kind;
    node->start = was->offset;
    if (!read_properties(self, node)) {
        return false;
    }
    if (kith_node_is_scalar(was)) {
        finish_scalar(self, node, before);
        return true;
    }
    const bool bracket = strchr("[{", self->document->source[node->start]) != NULL;
    node->flow = bracket || (node->parent && node->parent->flow);
    bool built = link_parts(self, node, was->count);
    for (size_t i = 0; built && i < was->count; i++) {
        built = build_part(self, node, i, i ? node->parts[i - 1].end : node->start);
    }
    node->end = bracket || !node->last ? was->offset + was->span : node->last->end;
    return built;
}

kith_written *kith_written_build(kith_arena *arena, const kith_document *document) {
    building self = {.arena = arena, .document = document};
    kith_written *top = KITH_ARENA_NEW(arena, kith_written, 1);
    kith_node *roots = KITH_ARENA_NEW(arena, kith_node, 1);
    bool built = top && roots && link_parts(&self, top, document->root_count);
    if (built) {
        *roots = (kith_node){.children = document->roots,
                             .count = (uint32_t)document->root_count,
                             .kind = KITH_NODE_LIST};
        top->was = roots;
        top->kind = KITH_NODE_LIST;
    }
    for (size_t i = 0; built && i < document->root_count; i++) {
        top->parts[i].parent = top;
        top->parts[i].head = document->roots[i].offset;
        built = build(&self, &top->parts[i], &document->roots[i], document->roots[i].offset);
    }
    kith_dictionary_release(arena->allocator, &self.anchor_names);
    KITH_VECTOR_RELEASE(arena->allocator, &self.anchors);
    return built ? top : NULL;
}

kith_written *kith_written_at(kith_written *top, uint32_t offset) {
    kith_written *node = top;
    while (node->parts) {
        size_t low = 0;
        for (size_t high = node->was->count; low < high;) {
            const size_t middle = low + (high - low) / 2;
            if (node->parts[middle].head <= offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        if (low == 0) {
            break;
        }
        node = &node->parts[low - 1];
        if (node->key && offset < node->key->end) {
            return node->key;
        }
    }
    return node;
}

kith_written *kith_written_value_of(const kith_written *key) {
    kith_written *part = key->parent->first;
    while (part->key != key) {
        part = part->next;
    }
    return part;
}

kith_written *kith_written_find(const kith_written *mapping, const char *key) {
    if (mapping && mapping->kind == KITH_NODE_MAPPING) {
        KITH_EACH_WRITTEN(part, mapping) {
            const kith_written *name = part->key->means ? part->key->means : part->key;
            if (name->text && strcmp(name->text, key) == 0) {
                return part;
            }
        }
    }
    return NULL;
}

kith_written *kith_written_element(const kith_written *list, size_t index) {
    if (list && list->kind == KITH_NODE_LIST) {
        KITH_EACH_WRITTEN(part, list) {
            if (index-- == 0) {
                return part;
            }
        }
    }
    return NULL;
}

static const kith_written *find_in_source(const kith_written *source, const char *key) {
    source = source->means ? source->means : source;
    const kith_written *found = kith_written_find(source, key);
    if (source->kind == KITH_NODE_LIST) {
        KITH_EACH_WRITTEN(part, source) {
            found = found ? found : find_in_source(part, key);
        }
    }
    return found ? found : kith_written_find_merged(source, key);
}

const kith_written *kith_written_find_merged(const kith_written *mapping, const char *key) {
    const kith_written *source = kith_written_find(mapping, "<<");
    return source && source->key->kind == KITH_NODE_PLAIN ? find_in_source(source, key) : NULL;
}

const kith_written *kith_written_shared(const kith_written *node) {
    while (node && !node->alias) {
        node = node->parent;
    }
    return node;
}

size_t kith_written_count(const kith_written *container) {
    size_t count = 0;
    KITH_EACH_WRITTEN(part, container) {
        count++;
    }
    return count;
}
