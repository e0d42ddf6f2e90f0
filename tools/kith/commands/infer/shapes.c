#include "commands/infer/shapes.h"

#include "base/text/number.h"
#include "base/text/utf8.h"
#include "edit/text/edits.h"
#include "loader/model/path.h"

static kith_cli_shape *new_shape(kith_cli_shapes *shapes) {
    kith_cli_shape *shape = KITH_ARENA_NEW(&shapes->arena, kith_cli_shape, 1);
    shapes->failed |= !shape || !KITH_PUSH(shapes->arena.allocator, &shapes->all, shape);
    return shapes->failed ? NULL : shape;
}

/* NULL once memory has run out, as are those below. */
static kith_cli_shape *field_of(kith_cli_shapes *shapes, kith_cli_shape *shape, const char *key) {
    const kith_allocator *allocator = shapes->arena.allocator;
    const uint32_t number =
        shapes->failed ? 0 : kith_dictionary_add(allocator, &shape->keys, key, strlen(key));
    if (number > shape->fields.count) {
        kith_cli_shape *field = new_shape(shapes);
        shapes->failed |= !KITH_PUSH(allocator, &shape->fields, field);
    }
    shapes->failed |= !number;
    return shapes->failed ? NULL : shape->fields.items[number - 1];
}

static kith_cli_shape *element_of(kith_cli_shapes *shapes, kith_cli_shape *shape) {
    shape->element = shape->element ? shape->element : new_shape(shapes);
    return shape->element;
}

static uint32_t classify_integer(kith_integer integer) {
    const uint64_t size = integer.magnitude - integer.negative;
    return KITH_CLI_SAW_INTEGER | (integer.negative ? KITH_CLI_SAW_NEGATIVE : 0U) |
           (size > INT32_MAX ? KITH_CLI_SAW_LONG : 0U) |
           (size > INT64_MAX ? KITH_CLI_SAW_HUGE : 0U);
}

/* 0 if it is no number. */
static uint32_t classify_number(const kith_node *node) {
    kith_integer integer;
    double real = 0;
    float single = 0;
    char buffer[40];
    kith_text rounded = {.bytes = buffer, .capacity = sizeof buffer};
    if (kith_parse_f64(node->text, node->length, &real) != KITH_NUMBER_OK) {
        return 0;
    }
    const bool fits = kith_parse_f32(node->text, node->length, &single) == KITH_NUMBER_OK;
    kith_text_add_f32(&rounded, single);
    const uint32_t precise =
        fits && kith_same_number(buffer, node->text) ? 0U : KITH_CLI_SAW_PRECISE;
    const bool whole = !strchr(node->text, '.') &&
                       kith_parse_integer(node->text, node->length, &integer) == KITH_NUMBER_OK;
    return precise | (whole ? classify_integer(integer) : KITH_CLI_SAW_REAL);
}

static uint32_t classify(const kith_cli_shapes *shapes, const kith_node *node) {
    const char *text = node->text;
    const uint32_t strict = kith_node_is_text(node) ? 0U : KITH_CLI_SAW_JSON_WORD;
    const uint32_t number = node->kind == KITH_NODE_STRING ? 0 : classify_number(node);
    if (number) {
        return number | strict;
    }
    if (node->kind != KITH_NODE_STRING &&
        (kith_same_letters(text, "true") || kith_same_letters(text, "false"))) {
        return KITH_CLI_SAW_BOOL | strict;
    }
    if (text[0] == '#' && (node->length == 4 || node->length == 7 || node->length == 9) &&
        strspn(text + 1, "0123456789abcdefABCDEF") == node->length - 1) {
        return KITH_CLI_SAW_COLOR;
    }
    return kith_dictionary_find(&shapes->ids, text, node->length) ? KITH_CLI_SAW_ID
                                                                  : KITH_CLI_SAW_TEXT;
}

static void add_value(kith_cli_shapes *shapes, kith_cli_shape *shape, const kith_node *node);

static void merge(kith_cli_shapes *shapes, kith_cli_shape *into, const kith_cli_shape *from);

static void add_constant(kith_cli_shapes *shapes, kith_cli_shape *shape, const kith_node *name) {
    const kith_cli_shape *all = &shapes->constants;
    const uint32_t number = shapes->knows_constants && !shapes->failed && kith_node_is_text(name)
                                ? kith_dictionary_find(&all->keys, name->text, name->length)
                                : 0;
    if (number) {
        merge(shapes, shape, all->fields.items[number - 1]);
    }
}

static void keep_node(kith_cli_shapes *shapes, kith_cli_node_list *list, const kith_node *node) {
    shapes->failed |= !KITH_PUSH(shapes->arena.allocator, list, node);
}

static void add_removals(kith_cli_shapes *shapes, kith_cli_shape *shape, const kith_node *operand) {
    const kith_nodes removed = kith_one_or_many(operand);
    for (size_t i = 0; i < removed.count; i++) {
        const kith_node *name = &removed.items[i];
        if (kith_node_is_scalar(name)) {
            keep_node(shapes, &shape->removed, name);
        }
        if (kith_node_is_scalar(name) || kith_node_find(name, "$const")) {
            shape->saw |= KITH_CLI_SAW_KEYING;
        }
    }
}

static void add_operand(kith_cli_shapes *shapes, kith_cli_shape *shape, const kith_node *key) {
    const kith_node *operand = key + 1;
    const bool removes = kith_node_is(key, "$remove");
    if (removes || (kith_node_is(key, "$add") && operand->kind == KITH_NODE_LIST)) {
        shape->saw |= KITH_CLI_SAW_SPLICE;
    }
    if (kith_node_is(key, "$merge") && operand->kind == KITH_NODE_LIST) {
        shape->saw |= KITH_CLI_SAW_KEYING;
    }
    /* A factor says that it is a number, and nothing of which sort. */
    if (kith_node_is(key, "$mul")) {
        shape->saw |= KITH_CLI_SAW_INTEGER;
    } else if (kith_node_is(key, "$const")) {
        add_constant(shapes, shape, operand);
    } else if (removes) {
        add_removals(shapes, shape, operand);
    } else {
        add_value(shapes, shape, operand);
    }
}

static void add_mapping(kith_cli_shapes *shapes, kith_cli_shape *shape, const kith_node *node) {
    size_t entries = 0;
    for (size_t i = 0; i < node->count; i++) {
        const kith_node *key = kith_node_key(node, i);
        if (key->text[0] == '$') {
            add_operand(shapes, shape, key);
            continue;
        }
        entries++;
        shape->saw |= kith_name_problem(key->text, key->length) ? KITH_CLI_SAW_FREE_KEY : 0U;
        add_value(shapes, field_of(shapes, shape, key->text), key + 1);
    }
    if (entries || !node->count) {
        shape->saw |= KITH_CLI_SAW_MAPPING;
        shape->mappings++;
        shape->entries += entries;
    }
}

static void add_lengths(kith_cli_shape *shape, size_t shortest, size_t longest) {
    const bool first = !(shape->saw & KITH_CLI_SAW_LIST);
    shape->shortest = first || shortest < shape->shortest ? shortest : shape->shortest;
    shape->longest = longest > shape->longest ? longest : shape->longest;
    shape->saw |= KITH_CLI_SAW_LIST;
}

static bool descends(const kith_node *list) {
    double ends[2] = {0};
    for (size_t i = 0; list->count == 2 && i < 2; i++) {
        const kith_node *end = &list->children[i];
        if (!kith_node_is_scalar(end) ||
            kith_parse_f64(end->text, end->length, &ends[i]) != KITH_NUMBER_OK) {
            return false;
        }
    }
    return ends[1] < ends[0];
}

static void add_value(kith_cli_shapes *shapes, kith_cli_shape *shape, const kith_node *node) {
    if (!shape || !node || kith_node_is_nothing(node)) {
        return;
    }
    if (node->kind == KITH_NODE_MAPPING) {
        add_mapping(shapes, shape, node);
    } else if (node->kind == KITH_NODE_LIST) {
        add_lengths(shape, node->count, node->count);
        shape->saw |= descends(node) ? KITH_CLI_SAW_DESCENT : 0U;
        if (node->count && node->children->kind == KITH_NODE_MAPPING) {
            keep_node(shapes, &shape->tables, node);
        }
        for (size_t i = 0; i < node->count; i++) {
            shape->saw |= kith_node_is_nothing(&node->children[i]) ? KITH_CLI_SAW_NULL_PART : 0U;
            add_value(shapes, element_of(shapes, shape), &node->children[i]);
        }
    } else {
        shape->saw |= classify(shapes, node);
    }
}

static void merge(kith_cli_shapes *shapes, kith_cli_shape *into, const kith_cli_shape *from) {
    if (!into) {
        return;
    }
    if (from->saw & KITH_CLI_SAW_LIST) {
        add_lengths(into, from->shortest, from->longest);
    }
    into->saw |= from->saw;
    into->mappings += from->mappings;
    into->entries += from->entries;
    for (size_t i = 0; i < from->tables.count; i++) {
        keep_node(shapes, &into->tables, from->tables.items[i]);
    }
    for (size_t i = 0; i < from->removed.count; i++) {
        keep_node(shapes, &into->removed, from->removed.items[i]);
    }
    if (from->element) {
        merge(shapes, element_of(shapes, into), from->element);
    }
    for (size_t i = 0; i < from->fields.count; i++) {
        merge(shapes, field_of(shapes, into, from->keys.keys.items[i].text), from->fields.items[i]);
    }
}

const kith_cli_shape *kith_cli_shape_of_entries(kith_cli_shapes *shapes,
                                                const kith_cli_shape *shape) {
    kith_cli_shape *all = new_shape(shapes);
    for (size_t i = 0; i < shape->fields.count; i++) {
        merge(shapes, all, shape->fields.items[i]);
    }
    return shapes->failed ? NULL : all;
}

/* The entries under a key, or under its `$replace`; none if it holds no mapping. */
static kith_nodes entries_of(const kith_node *node) {
    const kith_node *replacement = node ? kith_node_find(node, "$replace") : NULL;
    node = replacement ? replacement : node;
    return node && node->kind == KITH_NODE_MAPPING
               ? (kith_nodes){node->children, 2 * (size_t)node->count}
               : (kith_nodes){0};
}

static void add_types(kith_cli_shapes *shapes, kith_cli_shape *types, const kith_node *section) {
    const kith_nodes entries = entries_of(section);
    for (size_t i = 0; i < entries.count; i += 2) {
        const kith_node *key = &entries.items[i];
        const kith_nodes removed = kith_one_or_many(kith_node_is(key, "$remove") ? key + 1 : NULL);
        for (size_t at = 0; at < removed.count; at++) {
            if (kith_node_is_text(&removed.items[at])) {
                (void)field_of(shapes, types, removed.items[at].text);
            }
        }
        kith_cli_shape *type = key->text[0] == '$' ? NULL : field_of(shapes, types, key->text);
        const kith_nodes targets = entries_of(types == &shapes->relations ? key + 1 : NULL);
        for (size_t at = 0; at < targets.count; at += 2) {
            add_value(shapes, type,
                      targets.items[at].text[0] == '$' ? NULL : &targets.items[at + 1]);
        }
        add_value(shapes, type, types == &shapes->relations ? NULL : key + 1);
    }
}

static void add_body(kith_cli_shapes *shapes, const kith_node *body) {
    const kith_nodes entries = entries_of(body);
    for (size_t i = 0; i < entries.count; i += 2) {
        const kith_node *key = &entries.items[i];
        if (kith_node_is(key, "components")) {
            add_types(shapes, &shapes->components, key + 1);
        } else if (kith_node_is(key, "relations")) {
            add_types(shapes, &shapes->relations, key + 1);
        } else if (kith_node_is(key, "record") && kith_node_is_text(key + 1)) {
            add_value(shapes, field_of(shapes, &shapes->records, key[1].text),
                      kith_node_find(body, "fields"));
        } else if (kith_node_is(key, "children") || kith_node_is(key, "modes")) {
            const kith_nodes inner = entries_of(key + 1);
            for (size_t at = 1; at < inner.count; at += 2) {
                add_body(shapes, &inner.items[at]);
            }
        }
    }
}

static void add_id(kith_cli_shapes *shapes, const kith_node *item) {
    const kith_node *id = kith_node_find(item, "id");
    if (id && kith_node_is_text(id) && !kith_node_find(item, "abstract") &&
        !kith_node_find(item, "record")) {
        shapes->failed |=
            !kith_dictionary_add(shapes->arena.allocator, &shapes->ids, id->text, id->length);
    }
}

static void visit_items(kith_cli_shapes *shapes, const kith_document *document,
                        void (*visit)(kith_cli_shapes *shapes, const kith_node *item)) {
    for (size_t i = 0; i < document->root_count; i++) {
        const kith_nodes items = kith_one_or_many(&document->roots[i]);
        for (size_t at = 0; at < items.count; at++) {
            visit(shapes, &items.items[at]);
        }
    }
}

static void add_constants(kith_cli_shapes *shapes, const kith_node *item) {
    add_value(shapes, &shapes->constants, kith_node_find(item, "constants"));
}

void kith_cli_shapes_gather(kith_cli_shapes *shapes, const kith_document *documents, size_t count) {
    for (size_t i = 0; i < count; i++) {
        visit_items(shapes, &documents[i], add_id);
    }
    for (size_t i = 0; i < count; i++) {
        visit_items(shapes, &documents[i], add_constants);
    }
    shapes->knows_constants = true;
    for (size_t i = 0; i < count; i++) {
        visit_items(shapes, &documents[i], add_body);
    }
}

static void release_shape(const kith_allocator *allocator, kith_cli_shape *shape) {
    kith_dictionary_release(allocator, &shape->keys);
    KITH_VECTOR_RELEASE(allocator, &shape->fields);
    KITH_VECTOR_RELEASE(allocator, &shape->tables);
    KITH_VECTOR_RELEASE(allocator, &shape->removed);
}

void kith_cli_shapes_release(kith_cli_shapes *shapes) {
    const kith_allocator *allocator = shapes->arena.allocator;
    for (size_t i = 0; i < shapes->all.count; i++) {
        release_shape(allocator, shapes->all.items[i]);
    }
    release_shape(allocator, &shapes->components);
    release_shape(allocator, &shapes->relations);
    release_shape(allocator, &shapes->records);
    release_shape(allocator, &shapes->constants);
    kith_dictionary_release(allocator, &shapes->ids);
    KITH_VECTOR_RELEASE(allocator, &shapes->all);
    kith_arena_release(&shapes->arena);
}
