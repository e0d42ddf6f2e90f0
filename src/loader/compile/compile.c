#include "loader/compile/compile.h"

#include "loader/compile/constants.h"
#include "loader/compile/fingerprint.h"
#include "loader/compile/items.h"
#include "loader/resolve/inherit.h"
#include "loader/source/files.h"

static bool types_current(const kith_schemas *schemas, kith_edits edits) {
    for (size_t i = 0; i < edits.count; i++) {
        const kith_type *type = edits.items[i].key;
        const kith_declaration *now = kith_schemas_find(schemas, type->name, strlen(type->name));
        if (!now || !now->adopted || (now->adopted != type && now->adopted->row != type)) {
            return false;
        }
    }
    return true;
}

static bool body_current(const kith_schemas *schemas, const kith_body *body) {
    for (size_t i = 0; i < kith_inner_count(body); i++) {
        const kith_body *inner = kith_inner_body(body, i);
        if (inner && !body_current(schemas, inner)) {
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

static bool constants_current(const kith_project *project, const kith_item *item) {
    for (const kith_constant_use *use = item->constants; use; use = use->next) {
        const kith_constant *now = kith_constant_sound(&project->constants, use->name);
        if (!now || now->fingerprint != use->fingerprint) {
            return false;
        }
    }
    return true;
}

/* A diagnostic's hint and note depend on more than the value. */
bool kith_file_needs_constants(const kith_project *project, const kith_project_file *file) {
    for (size_t i = 0; file->uses_constants && !file->waits && i < file->items.count; i++) {
        const kith_item *item = file->items.items[i];
        if (item->constants && (item->has_mistakes || !constants_current(project, item))) {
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

/* Counts what its constants add to the file. False if that passes the limit, which compiling it
 * anew will report. */
static bool take_room(kith_reading *reading, const kith_item *item) {
    size_t added = reading->added_nodes;
    for (const kith_constant_use *use = item->constants; use; use = use->next) {
        added += kith_constant_named(&reading->project->constants, use->name)->weight - 1;
    }
    reading->added_nodes = added <= KITH_DOCUMENT_MAX_ALIAS_NODES ? added : reading->added_nodes;
    return added <= KITH_DOCUMENT_MAX_ALIAS_NODES;
}

static kith_item *take_earlier(compiling *self, uint64_t wanted) {
    kith_probe probe = kith_table_probe(&self->by_fingerprint, (uint32_t)wanted);
    for (uint32_t number; (number = kith_table_next(&self->by_fingerprint, &probe));) {
        kith_item *item = self->earlier[number - 1];
        if (item->fingerprint == wanted && (!item->constants || take_room(&self->reading, item))) {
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
    const uint64_t print =
        project->single_use ? 0 : kith_fingerprint(&reading->file->document, node);
    kith_item *earlier = take_earlier(self, print);
    if (earlier) {
        reuse(project, earlier, node);
        reading->file->uses_constants |= earlier->constants != NULL;
    } else if (kith_item_begin(reading)) {
        reading->item->start = node->offset;
        reading->item->fingerprint = print;
        kith_read_item(reading, node);
        reading->file->uses_constants |= reading->item->constants != NULL;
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
        if (!project->single_use && item_current(project, self->earlier[i]) &&
            constants_current(project, self->earlier[i])) {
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
    kith_project_forget_withheld(project, file);
    file->waits = file->uses_constants = false;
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

/* The text is only a guess, as escapes can hide the key. A wrong one costs a second parse. */
void kith_take_in_file(kith_project *project, kith_project_file *file) {
    kith_collect_constants(project, file);
    file->waits |= !file->broken && strstr(file->document.source, "$const") != NULL;
    if (!file->waits) {
        kith_compile_file(project, file);
    }
}
