#include "outline.h"

const kith_allocator system_allocator = {0};

parsed parse_with(const kith_allocator *allocator, kith_syntax syntax, const void *bytes,
                  size_t size) {
    void *copy = memcpy(kith_allocate(&system_allocator, size), bytes, size);
    const kith_document_input input = {copy, size, syntax, "a", "game/a", false};
    parsed result = {.diagnostics = kith_diagnostics_create(allocator)};
    result.status = kith_document_parse(allocator, &input, result.diagnostics, &result.document);
    kith_release(&system_allocator, copy);
    return result;
}

parsed parse(kith_syntax syntax, const char *text) {
    return parse_with(&system_allocator, syntax, text, strlen(text));
}

void parsed_release(parsed *result) {
    kith_document_release(&result->document);
    kith_diagnostics_destroy(result->diagnostics);
}

static void add_node(kith_text *text, const kith_node *node) {
    static const char *const marks[][2] = {
        [KITH_NODE_MAPPING] = {"{", "}"}, [KITH_NODE_LIST] = {"[", "]"},
        [KITH_NODE_NULL] = {"(", ")"},    [KITH_NODE_EMPTY] = {"_", ""},
        [KITH_NODE_PLAIN] = {"", ""},     [KITH_NODE_STRING] = {"'", "'"},
        [KITH_NODE_NUMBER] = {"<", ">"},  [KITH_NODE_BOOL] = {"<", ">"}};
    kith_text_add(text, marks[node->kind][0]);
    if (kith_node_is_scalar(node)) {
        kith_text_add_bytes(text, node->text, node->length);
        kith_text_add(text, node->text[node->length] ? " (unterminated)" : "");
    }
    for (size_t i = 0; !kith_node_is_scalar(node) && i < node->count; i++) {
        kith_text_add(text, i ? " " : "");
        if (node->kind == KITH_NODE_MAPPING) {
            add_node(text, kith_node_key(node, i));
            kith_text_add(text, "=");
        }
        add_node(text,
                 node->kind == KITH_NODE_LIST ? &node->children[i] : kith_node_value(node, i));
    }
    kith_text_add(text, marks[node->kind][1]);
}

void add_outline(kith_text *text, const kith_document *document) {
    for (size_t i = 0; i < document->root_count; i++) {
        kith_text_add(text, i ? " | " : "");
        add_node(text, &document->roots[i]);
    }
}

void assert_outline(kith_syntax syntax, const char *text, const char *outline) {
    parsed result = parse(syntax, text);
    kith_text got = {.allocator = &system_allocator};
    kith_text_add_diagnostics(&got, result.diagnostics, KITH_DIAGNOSTICS_TEXT);
    add_outline(&got, &result.document);
    assert_string_equal(kith_text_string(&got), outline);
    assert_int_equal(result.status, KITH_OK);
    kith_text_release(&got);
    parsed_release(&result);
}

void assert_first_error(const parsed *result, const char *start, const char *help) {
    const kith_diagnostic *error = kith_diagnostics_at(result->diagnostics, 0);
    if (!error) {
        fail_msg("no error, where one was expected at %s", start);
        return;
    }
    char got[1000];
    kith_text text = {.bytes = got, .capacity = sizeof got};
    kith_text_format(&text, "%u:%u: %s: %s; %s", (unsigned)error->place.line,
                     (unsigned)error->place.column, error->code, error->message,
                     error->hint ? error->hint : "");
    for (size_t i = 0; i < error->note_count; i++) {
        const kith_note *note = &error->notes[i];
        kith_text_format(&text, "; %u:%u: %s", (unsigned)note->place.line,
                         (unsigned)note->place.column, note->message);
    }
    if (strncmp(got, start, strlen(start)) != 0) {
        fail_msg("\"%s\" does not start with \"%s\"", got, start);
    }
    assert_contains(got, help ? help : "");
}

void assert_mistakes(kith_syntax syntax, const mistake *mistakes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        parsed result = parse(syntax, mistakes[i].text);
        assert_first_error(&result, mistakes[i].start, mistakes[i].help);
        assert_int_equal(result.status, KITH_ERROR_DATA);
        assert_int_equal(kith_diagnostics_count(result.diagnostics), 1);
        assert_int_equal(result.document.root_count, 0);
        assert_string_equal(result.document.source, mistakes[i].text);
        parsed_release(&result);
    }
}
