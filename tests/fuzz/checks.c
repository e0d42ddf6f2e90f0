#include "checks.h"

#include "base/text/utf8.h"

#include <string.h>

static const kith_allocator system_allocator = {0};

static void check_printed(const kith_diagnostics *diagnostics, kith_diagnostics_style style) {
    kith_text text = {.allocator = &system_allocator};
    kith_text_add_diagnostics(&text, diagnostics, style);
    for (size_t at = 0; at < text.length;) {
        uint32_t code_point = 0;
        const size_t size = kith_utf8_decode(text.bytes + at, text.length - at, &code_point);
        REQUIRE(size && (code_point == '\n' || !kith_code_point_is_control(code_point)));
        at += size;
    }
    kith_text_release(&text);
}

void check_diagnostics(const kith_diagnostics *diagnostics, kith_status status) {
    REQUIRE(status != KITH_ERROR_MEMORY);
    REQUIRE(status == KITH_OK || kith_diagnostics_error_count(diagnostics) > 0);
    check_printed(diagnostics, KITH_DIAGNOSTICS_TEXT);
    check_printed(diagnostics, KITH_DIAGNOSTICS_JSON);
    check_printed(diagnostics, KITH_DIAGNOSTICS_GITHUB);
}

static bool is_text(const char *text, size_t length) {
    return strlen(text) == length && kith_utf8_valid_prefix(text, length) == length;
}

static void check_node(const kith_document *document, const kith_node *node, int depth) {
    REQUIRE((size_t)node->offset + node->span <= document->source_length);
    REQUIRE(!kith_utf8_continues(document->source[node->offset]));
    if (kith_node_is_scalar(node)) {
        REQUIRE(is_text(node->text, node->length));
        return;
    }
    REQUIRE(depth <= KITH_DOCUMENT_MAX_DEPTH);
    const bool mapping = node->kind == KITH_NODE_MAPPING;
    for (size_t i = 0; i < (mapping ? 2 : 1) * (size_t)node->count; i++) {
        const kith_node *child = &node->children[i];
        check_node(document, child, depth + 1);
        if (mapping && i % 2 == 0) {
            REQUIRE(kith_node_is_scalar(child) && kith_node_find(node, child->text) == child + 1);
        }
    }
}

void check_document(kith_syntax syntax, const uint8_t *data, size_t size) {
    kith_diagnostics *diagnostics = kith_diagnostics_create(&system_allocator);
    const kith_document_input input = {data, size, syntax, "a", "a", false};
    kith_document document;
    const kith_status status =
        kith_document_parse(&system_allocator, &input, diagnostics, &document);
    check_diagnostics(diagnostics, status);
    REQUIRE(is_text(document.source, document.source_length));
    REQUIRE(status == KITH_OK || document.root_count == 0);
    for (size_t i = 0; i < document.root_count; i++) {
        check_node(&document, &document.roots[i], 1);
    }
    kith_document_release(&document);
    kith_diagnostics_destroy(diagnostics);
}
