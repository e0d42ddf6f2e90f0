#include "edit/text/draft.h"

#include "edit/text/bytes.h"

#include <stdlib.h>

/* What is wrong with a file is the loader's to say. */
static kith_status parse(const kith_draft *draft, const kith_text *bytes, bool as_written,
                         kith_document *document) {
    kith_document_input input = draft->first;
    input.bytes = bytes->bytes;
    input.size = bytes->length;
    input.as_written = as_written;
    *document = (kith_document){0};
    kith_diagnostics *unheard = kith_diagnostics_create(draft->arena.allocator);
    const kith_status status =
        unheard && !bytes->failed
            ? kith_document_parse(draft->arena.allocator, &input, unheard, document)
            : KITH_ERROR_MEMORY;
    kith_diagnostics_destroy(unheard);
    return status;
}

kith_written *kith_draft_no_memory(kith_draft *draft) {
    kith_report_no_memory(draft->diagnostics);
    draft->status = KITH_ERROR_MEMORY;
    return NULL;
}

kith_place kith_draft_place(const kith_draft *draft, const kith_written *node,
                            kith_source_line *source_line) {
    while (node && !node->was) {
        node = node->parent;
    }
    if (!node) {
        return (kith_place){.file = draft->first.file, .path = draft->first.path, .text = ""};
    }
    return kith_document_place(&draft->document, node->was, source_line);
}

kith_written *kith_draft_refuse(kith_draft *draft, const kith_written *where, const char *format,
                                ...) {
    kith_source_line source_line;
    const kith_place place = kith_draft_place(draft, where, &source_line);
    va_list arguments;
    va_start(arguments, format);
    kith_report_list(draft->diagnostics, KITH_SEVERITY_ERROR, "unsafe-edit", &place, format,
                     arguments);
    va_end(arguments);
    draft->status = draft->status == KITH_OK ? KITH_ERROR_DATA : draft->status;
    return NULL;
}

kith_status kith_draft_open(kith_draft *draft, const kith_allocator *allocator,
                            const kith_document_input *input, kith_diagnostics *diagnostics) {
    *draft = (kith_draft){.diagnostics = diagnostics,
                          .first = *input,
                          .bytes = {.allocator = allocator},
                          .arena = {.allocator = allocator}};
    kith_document_input *first = &draft->first;
    first->bytes = kith_arena_string(&draft->arena, input->bytes, input->size);
    first->file = kith_arena_string(&draft->arena, input->file, strlen(input->file));
    first->path = kith_arena_string(&draft->arena, input->path, strlen(input->path));
    kith_text_add_bytes(&draft->bytes, input->bytes, input->size);
    const kith_status status = first->bytes && first->file && first->path
                                   ? parse(draft, &draft->bytes, true, &draft->document)
                                   : KITH_ERROR_MEMORY;
    if (status == KITH_ERROR_DATA) {
        kith_draft_refuse(draft, NULL, "cannot change a file that does not parse");
    } else if (status != KITH_OK ||
               !kith_lines_begin(&draft->lines, &draft->arena, &draft->document)) {
        kith_draft_no_memory(draft);
    }
    return draft->status;
}

void kith_draft_release(kith_draft *draft) {
    KITH_VECTOR_RELEASE(draft->arena.allocator, &draft->copies);
    kith_document_release(&draft->document);
    kith_text_release(&draft->bytes);
    kith_arena_release(&draft->arena);
}

kith_written *kith_draft_tree(kith_draft *draft) {
    if (draft->status != KITH_OK) {
        return NULL;
    }
    draft->tree =
        draft->tree ? draft->tree : kith_written_build(&draft->document.arena, &draft->document);
    return draft->tree ? draft->tree : kith_draft_no_memory(draft);
}

kith_written *kith_draft_find(kith_draft *draft, const kith_place *place) {
    kith_written *tree = kith_draft_tree(draft);
    return tree ? kith_written_at(tree, kith_offset_of_place(&draft->document, place)) : NULL;
}

static bool scalar_reads_as(const kith_written *meant, const kith_node *read) {
    if (meant->was && !meant->replaced) {
        return meant->kind == read->kind && strcmp(meant->text, read->text) == 0;
    }
    if (kith_written_is_nothing(meant) || kith_node_is_nothing(read)) {
        return kith_written_is_nothing(meant) && kith_node_is_nothing(read);
    }
    return strcmp(meant->text, read->text) == 0;
}

/* The first node that was not read as it is meant, or NULL. */
static const kith_written *find_misread(const kith_written *meant, const kith_node *read) {
    if (kith_written_is_scalar(meant)) {
        return kith_node_is_scalar(read) && scalar_reads_as(meant, read) ? NULL : meant;
    }
    if (meant->kind != read->kind || kith_written_count(meant) != read->count) {
        return meant;
    }
    const kith_node *next = read->children;
    KITH_EACH_WRITTEN(part, meant) {
        const kith_written *misread = part->key ? find_misread(part->key, next++) : NULL;
        misread = misread ? misread : find_misread(part, next++);
        if (misread) {
            return misread;
        }
    }
    return NULL;
}

static const kith_written *first_edit(const kith_written *node) {
    for (const kith_written *part = node->first; part && !node->replaced; part = part->next) {
        if (part->touched || (part->key && part->key->touched)) {
            return first_edit(part);
        }
    }
    return node;
}

static void check(kith_draft *draft, kith_status parsed, const kith_document *read) {
    const kith_node roots = {
        .children = read->roots, .count = (uint32_t)read->root_count, .kind = KITH_NODE_LIST};
    const kith_written *misread =
        parsed == KITH_OK ? find_misread(draft->tree, &roots) : draft->tree;
    if (parsed == KITH_ERROR_MEMORY) {
        kith_draft_no_memory(draft);
    } else if (misread) {
        kith_draft_refuse(draft, first_edit(misread),
                          "after this edit the file would not read as meant");
        kith_report_hint(draft->diagnostics, "make this change by hand");
    }
}

kith_status kith_draft_settle(kith_draft *draft) {
    if (draft->status != KITH_OK || !draft->tree || !draft->tree->touched) {
        return draft->status;
    }
    const kith_allocator *allocator = draft->arena.allocator;
    kith_splices splices = {.text = {.allocator = allocator}};
    kith_text bytes = {.allocator = allocator};
    kith_splices_find(&splices, &draft->document, draft->tree);
    bytes.failed = splices.text.failed;
    if (!bytes.failed) {
        kith_splices_apply(&splices, &draft->document, draft->bytes.bytes, draft->bytes.length,
                           &bytes);
    }
    kith_document document;
    const kith_status parsed = parse(draft, &bytes, true, &document);
    check(draft, parsed, &document);
    const bool proved = draft->status == KITH_OK;
    kith_document_release(proved ? &draft->document : &document);
    kith_text_release(proved ? &draft->bytes : &bytes);
    if (proved) {
        kith_lines_follow(&draft->lines, &splices);
        draft->document = document;
        draft->bytes = bytes;
        draft->tree = NULL;
        draft->copies.count = 0;
    }
    kith_splices_release(&splices);
    return draft->status;
}

bool kith_draft_differs(const kith_draft *draft) {
    return draft->bytes.length != draft->first.size ||
           memcmp(kith_text_string(&draft->bytes), draft->first.bytes, draft->first.size) != 0;
}

static bool gather_copies(kith_draft *draft, const kith_node *nodes, size_t count) {
    bool gathered = true;
    for (const kith_node *node = nodes; gathered && count; node++, count--) {
        const size_t each = node->kind == KITH_NODE_MAPPING ? 2 : 1;
        gathered = kith_node_is_scalar(node)
                       ? KITH_PUSH(draft->arena.allocator, &draft->copies, node->offset)
                       : gather_copies(draft, node->children, each * node->count);
    }
    return gathered;
}

static int compare_offsets(const void *left, const void *right) {
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}

static size_t copies_before(const kith_draft *draft, uint32_t offset) {
    size_t low = 0;
    for (size_t high = draft->copies.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (draft->copies.items[middle] < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t kith_draft_copies(kith_draft *draft, const kith_written *scalar) {
    if (!kith_written_shared(scalar)) {
        return 1;
    }
    if (!draft->copies.count) {
        kith_document expanded;
        if (parse(draft, &draft->bytes, false, &expanded) == KITH_ERROR_MEMORY ||
            !gather_copies(draft, expanded.roots, expanded.root_count)) {
            kith_draft_no_memory(draft);
        } else if (draft->copies.count) {
            qsort(draft->copies.items, draft->copies.count, sizeof(uint32_t), compare_offsets);
        }
        kith_document_release(&expanded);
    }
    const uint32_t offset = scalar->was->offset;
    return copies_before(draft, offset + 1) - copies_before(draft, offset);
}
