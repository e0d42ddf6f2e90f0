#include "loader/read/reading.h"

bool kith_item_begin(kith_reading *reading) {
    kith_project *project = reading->project;
    kith_arena own = {.allocator = project->allocator};
    if (!kith_check_memory(project, KITH_RESERVE(project->allocator, &reading->file->items, 1))) {
        return false;
    }
    kith_item *item = KITH_NEW(project, project->single_use ? &project->arena : &own, kith_item, 1);
    if (!item) {
        return false;
    }
    item->file = reading->file;
    item->arena = own;
    item->position = (uint32_t)reading->file->items.count;
    reading->file->items.items[reading->file->items.count++] = item;
    reading->item = item;
    reading->arena = project->single_use ? &project->arena : &item->arena;
    reading->mistakes = reading->warnings = 0;
    return true;
}

void kith_item_end(kith_reading *reading) {
    reading->item->has_mistakes = reading->mistakes != 0;
    reading->item->has_errors = reading->mistakes != reading->warnings;
    kith_item_link(reading->project, reading->item);
    kith_arena_reset(&reading->project->scratch);
}

void kith_reading_enter(kith_reading *reading, const kith_declaration *declaration) {
    reading->file = declaration->file;
    reading->item = declaration->file->items.items[0];
    reading->root = declaration->item;
    kith_arena_reset(&reading->project->scratch);
}

/* A lone dash, or nothing but the `$schema` that an editor put there. */
static bool is_blank(const kith_node *node) {
    return node->kind == KITH_NODE_EMPTY || (node->kind == KITH_NODE_MAPPING && node->count == 1 &&
                                             kith_node_is(node->children, "$schema"));
}

void kith_visit_items(kith_reading *reading,
                      void (*visit)(kith_reading *reading, const kith_node *item)) {
    const kith_document *document = &reading->file->document;
    for (size_t root = 0; root < document->root_count; root++) {
        const kith_nodes items = kith_one_or_many(&document->roots[root]);
        for (size_t i = 0; i < items.count && !reading->project->out_of_memory; i++) {
            if (!is_blank(&items.items[i])) {
                visit(reading, &items.items[i]);
            }
        }
    }
}
