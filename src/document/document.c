#include "document/document.h"

#include "document/encoding.h"
#include "document/json/json.h"
#include "document/yaml/yaml.h"

#include <string.h>

static bool keep_names(kith_parser *parser, const kith_document_input *input) {
    kith_document *document = parser->document;
    const char *file = input->file ? input->file : "";
    const char *path = input->path ? input->path : file;
    file = kith_arena_string(&document->arena, file, strlen(file));
    path = kith_arena_string(&document->arena, path, strlen(path));
    if (!file || !path) {
        return kith_parser_no_memory(parser);
    }
    document->file = file;
    document->path = path;
    return true;
}

static bool check_size(kith_parser *parser, size_t size) {
    return size <= KITH_DOCUMENT_MAX_BYTES ||
           kith_parser_fail(parser, "limit", (kith_extent){0},
                            "the file is larger than the limit of %d MiB",
                            KITH_DOCUMENT_MAX_BYTES >> 20);
}

kith_status kith_document_parse(const kith_allocator *allocator, const kith_document_input *input,
                                kith_diagnostics *diagnostics, kith_document *document) {
    *document = (kith_document){.source = "",
                                .file = "",
                                .path = "",
                                .syntax = input->syntax,
                                .arena = {.allocator = allocator}};
    kith_parser parser = {.allocator = allocator,
                          .document = document,
                          .diagnostics = diagnostics,
                          .as_written = input->as_written};
    if (keep_names(&parser, input) && check_size(&parser, input->size) &&
        kith_parser_decode(&parser, input->bytes, input->size) &&
        (input->syntax == KITH_SYNTAX_JSON ? kith_parse_json(&parser) : kith_parse_yaml(&parser)) &&
        kith_parser_close(&parser, KITH_NODE_LIST, (kith_extent){0}, 0)) {
        document->roots = parser.pending.items[0].children;
        document->root_count = parser.pending.items[0].count;
    }
    KITH_VECTOR_RELEASE(allocator, &parser.pending);
    KITH_VECTOR_RELEASE(allocator, &parser.slots);
    return parser.status;
}

void kith_document_release(kith_document *document) {
    kith_arena_release(&document->arena);
    *document = (kith_document){0};
}
