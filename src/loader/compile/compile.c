#include "loader/compile/compile.h"

#include "loader/compile/bodies.h"
#include "loader/read/ambiguous.h"
#include "loader/resolve/inherit.h"
#include "loader/source/files.h"

/* Covers the nodes' places too, as sites are kept with what is compiled from them. */
static uint64_t fingerprint(const char *source, const kith_node *node, uint32_t start,
                            uint64_t state) {
    state = kith_mix(state ^ ((uint64_t)(node->offset - start) << 32 | node->span));
    state = kith_mix(state + ((uint64_t)node->kind << 32 | node->length));
    if (kith_node_is_scalar(node)) {
        state += kith_ambiguity_of(source, node);
        for (size_t at = 0; at < node->length; at += sizeof state) {
            uint64_t word = 0;
            memcpy(&word, node->text + at,
                   node->length - at < sizeof word ? node->length - at : sizeof word);
            state = kith_mix(state ^ word);
        }
        return state;
    }
    const size_t count = node->kind == KITH_NODE_MAPPING ? 2 * (size_t)node->count : node->count;
    for (size_t i = 0; i < count; i++) {
        state = fingerprint(source, &node->children[i], start, state);
    }
    return state;
}

static bool types_current(const kith_schemas *schemas, kith_edits edits) {
    for (size_t i = 0; i < edits.count; i++) {
        const kith_type *type = edits.items[i].key;
        const kith_declaration *now = kith_schemas_find(schemas, type->name, strlen(type->name));
        if (!now || now->adopted != type) {
            return false;
        }
    }
    return true;
}

static bool body_current(const kith_schemas *schemas, const kith_body *body) {
    for (size_t i = 0; i < body->children.count; i++) {
        const kith_edit *child = &body->children.items[i];
        if (child->kind == KITH_EDIT_CHILD && !body_current(schemas, child->body)) {
            return false;
        }
    }
    return types_current(schemas, body->components) && types_current(schemas, body->relations);
}

static bool item_current(const kith_project *project, const kith_item *item) {
    return !item->has_mistakes && body_current(&project->schemas, &item->body);
}

bool kith_file_outdated(const kith_project *project, const kith_project_file *file) {
    for (size_t i = 0; i < file->items.count; i++) {
        if (!item_current(project, file->items.items[i])) {
            return true;
        }
    }
    return false;
}

typedef struct compiling {
    kith_reading reading; /* first, so that it leads to the rest */
    kith_item **earlier;  /* NULL where one has been taken over */
    size_t earlier_count;
    kith_table by_fingerprint;
} compiling;

static kith_item *take_earlier(compiling *self, uint64_t wanted) {
    kith_probe probe = kith_table_probe(&self->by_fingerprint, (uint32_t)wanted);
    for (uint32_t number; (number = kith_table_next(&self->by_fingerprint, &probe));) {
        kith_item *item = self->earlier[number - 1];
        if (item->fingerprint == wanted) {
            self->earlier[number - 1] = NULL;
            kith_table_remove(&self->by_fingerprint, (uint32_t)wanted, number);
            return item;
        }
    }
    return NULL;
}

static void reuse(kith_project *project, kith_item *item, const kith_node *node) {
    kith_project_file *file = item->file;
    const bool moved = item->position != file->items.count;
    item->start = node->offset;
    item->position = (uint32_t)file->items.count;
    file->items.items[file->items.count++] = item;
    /* Order decides between patches, and which of two equal ids is the later. */
    for (const kith_use *use = item->uses; moved && use; use = use->next) {
        if (use->kind == KITH_USE_FORMERLY ||
            (use->kind == KITH_USE_PATCHES && use->target->item_count > 2) ||
            (use->kind == KITH_USE_DECLARES && use->target->declared_twice)) {
            kith_definition_mark_dirty(project, use->target);
        }
    }
}

static void compile_item(kith_reading *reading, const kith_node *node) {
    compiling *self = (compiling *)reading;
    kith_project *project = reading->project;
    if (!kith_check_memory(project, KITH_RESERVE(project->allocator, &reading->file->items, 1))) {
        return;
    }
    const uint64_t print = project->single_use
                               ? 0
                               : fingerprint(reading->file->document.source, node, node->offset, 0);
    kith_item *earlier = take_earlier(self, print);
    if (earlier) {
        reuse(project, earlier, node);
    } else if (kith_item_begin(reading)) {
        reading->item->start = node->offset;
        reading->item->fingerprint = print;
        kith_read_item(reading, node);
        kith_inherit_early(project, reading->item, reading->arena);
        kith_item_end(reading);
    }
}

static void index_earlier(compiling *self) {
    kith_project *project = self->reading.project;
    if (!kith_check_memory(project, kith_table_reserve(project->allocator, &self->by_fingerprint,
                                                       self->earlier_count))) {
        return;
    }
    for (size_t i = 0; i < self->earlier_count; i++) {
        if (item_current(project, self->earlier[i])) {
            kith_table_insert(&self->by_fingerprint, (uint32_t)self->earlier[i]->fingerprint,
                              (uint32_t)i + 1);
        }
    }
}

void kith_compile_file(kith_project *project, kith_project_file *file) {
    compiling self = {.reading = {.project = project,
                                  .file = file,
                                  .diagnostics = file->diagnostics,
                                  .unset_states = &project->unset_states,
                                  .budget = kith_hint_budget(file->size)},
                      .earlier = file->items.items,
                      .earlier_count = file->items.count};
    memset(&file->items, 0, sizeof file->items);
    index_earlier(&self);
    kith_visit_items(&self.reading, compile_item);
    for (size_t i = 0; i < self.earlier_count; i++) {
        if (self.earlier[i]) {
            kith_item_discard(project, self.earlier[i]);
        }
    }
    kith_release(project->allocator, (void *)self.earlier);
    kith_table_release(project->allocator, &self.by_fingerprint);
    if (kith_check_diagnostics_memory(project, file->diagnostics) &&
        kith_diagnostics_count(file->diagnostics) == 0) {
        kith_diagnostics_destroy(file->diagnostics);
        file->diagnostics = NULL;
    }
    if (!file->broken) {
        kith_project_forget_document(file);
    }
}
