/* Reading a value's marks for what is still wrong with it. */
#include "loader/internal.h"

typedef struct auditing {
    kith_project *project;
    kith_text path;
    kith_flaw_visitor visit;
    void *context;
} auditing;

static void flag(auditing *self, kith_field_context slot, const kith_value_state *mark,
                 kith_site element) {
    char problem[256];
    kith_text text = {.bytes = problem, .capacity = sizeof problem};
    kith_flaw flaw = {KITH_FLAW_MISSING, kith_text_string(&self->path), problem, element};
    if (mark->missing) {
        kith_text_add(&text, "is required, but not set");
    } else {
        flaw.kind = mark->site.item ? KITH_FLAW_OUT_OF_RANGE : KITH_FLAW_LEFT_OUT_OF_RANGE;
        flaw.site = mark->site.item ? mark->site : element;
        kith_text_add(&text, mark->site.item ? "comes to " : "is not set, which leaves it at ");
        kith_text_add_wide_number(&text, slot.type->kind, *mark->excess);
        kith_text_add(&text, ", but it must be ");
        kith_text_add_bounds(&text, slot.type->kind, slot.field);
    }
    self->visit(&flaw, self->context);
}

static void walk(auditing *self, kith_field_context slot, const char *data,
                 const kith_value_state *mark, kith_site element);

static void walk_elements(auditing *self, kith_field_context slot, kith_map elements,
                          const kith_value_state *mark, kith_site element) {
    const kith_field_context inner = kith_field_context_of(slot.type->element, slot.field);
    const size_t length = self->path.length;
    for (size_t i = 0; i < elements.count; i++) {
        if (!mark->parts[i]) {
            continue;
        }
        if (elements.keys) {
            kith_text_format(&self->path, ".%s", elements.keys[i]);
        } else {
            kith_text_format(&self->path, "[%zu]", i);
        }
        walk(self, inner, (const char *)elements.values + i * inner.type->size, mark->parts[i],
             elements.keys ? element : mark->parts[i]->site);
        kith_text_truncate(&self->path, length);
    }
}

static void walk_parts(auditing *self, kith_field_context slot, const char *data,
                       const kith_value_state *mark, kith_site element) {
    const size_t length = self->path.length;
    for (size_t i = 0; i < kith_part_count(slot.type); i++) {
        if (mark->parts[i]) {
            const kith_value_part part = kith_part_at(self->project, slot, i);
            kith_text_format(&self->path, ".%s", part.name);
            walk(self, part.slot, data + part.offset, mark->parts[i], element);
            kith_text_truncate(&self->path, length);
        }
    }
}

static void walk(auditing *self, kith_field_context slot, const char *data,
                 const kith_value_state *mark, kith_site element) {
    if (!kith_check_memory(self->project, !self->path.failed) || self->project->out_of_memory) {
        return;
    }
    if (mark->missing || mark->excess) {
        flag(self, slot, mark, element);
    } else if (!mark->parts) {
        return;
    } else if (slot.type->kind == KITH_KIND_LIST) {
        const kith_list *list = (const void *)data;
        walk_elements(self, slot, (kith_map){NULL, list->items, list->count}, mark, element);
    } else if (slot.type->kind == KITH_KIND_MAP) {
        walk_elements(self, slot, *(const kith_map *)(const void *)data, mark, element);
    } else if (slot.type->kind == KITH_KIND_VARIANT) {
        const kith_variant *variant = (const void *)data;
        const kith_type_case *chosen = &slot.type->cases[variant->which - 1];
        kith_text_format(&self->path, ".%s", chosen->name);
        walk_parts(self, kith_field_context_of(chosen->type, NULL), variant->fields, mark, element);
    } else {
        walk_parts(self, slot, data, mark, element);
    }
}

void kith_visit_flaws(kith_project *project, const char *name, kith_field_context slot,
                      const void *data, const kith_value_state *mark, kith_flaw_visitor visit,
                      void *context) {
    if (mark) {
        auditing self = {project, {.allocator = project->allocator}, visit, context};
        kith_text_add(&self.path, name);
        walk(&self, slot, data, mark, (kith_site){0});
        kith_text_release(&self.path);
    }
}
