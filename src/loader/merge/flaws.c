#include "loader/merge/flaws.h"

#include "loader/internal.h"

typedef struct flaw_search {
    kith_project *project;
    kith_text path;
    kith_flaw_visitor visit;
    void *context;
} flaw_search;

static void visit_flaw(flaw_search *self, kith_field_context where, const kith_value_state *state,
                       kith_site element) {
    char problem[256];
    kith_text text = {.bytes = problem, .capacity = sizeof problem};
    kith_flaw flaw = {KITH_FLAW_MISSING, kith_text_string(&self->path), problem, element};
    if (state->missing) {
        kith_text_add(&text, "is required, but not set");
    } else {
        flaw.kind = state->site.item ? KITH_FLAW_OUT_OF_RANGE : KITH_FLAW_LEFT_OUT_OF_RANGE;
        flaw.site = state->site.item ? state->site : element;
        kith_text_add(&text, state->site.item ? "comes to " : "is not set, which leaves it at ");
        kith_text_add_wide_number(&text, where.type->kind, *state->out_of_range);
        kith_text_add(&text, ", but it must be ");
        kith_text_add_bounds(&text, where.type->kind, where.field);
    }
    self->visit(&flaw, self->context);
}

static void walk(flaw_search *self, kith_field_context where, const char *data,
                 const kith_value_state *state, kith_site element);

static void walk_elements(flaw_search *self, kith_field_context where, kith_map elements,
                          const kith_value_state *state, kith_site element) {
    const kith_field_context inner = kith_field_context_of(where.type->element, where.field);
    const size_t length = self->path.length;
    for (size_t i = 0; i < elements.count; i++) {
        if (!state->parts[i]) {
            continue;
        }
        if (elements.keys) {
            kith_text_format(&self->path, ".%s", elements.keys[i]);
        } else {
            kith_text_format(&self->path, "[%zu]", i);
        }
        walk(self, inner, (const char *)elements.values + i * inner.type->size, state->parts[i],
             elements.keys ? element : state->parts[i]->site);
        kith_text_truncate(&self->path, length);
    }
}

static void walk_parts(flaw_search *self, kith_field_context where, const char *data,
                       const kith_value_state *state, kith_site element) {
    const size_t length = self->path.length;
    for (size_t i = 0; i < kith_part_count(where.type); i++) {
        if (state->parts[i]) {
            const kith_value_part part = kith_part_at(self->project, where, i);
            kith_text_format(&self->path, ".%s", part.name);
            walk(self, part.where, data + part.offset, state->parts[i], element);
            kith_text_truncate(&self->path, length);
        }
    }
}

static void walk(flaw_search *self, kith_field_context where, const char *data,
                 const kith_value_state *state, kith_site element) {
    if (!kith_check_memory(self->project, !self->path.failed) || self->project->out_of_memory) {
        return;
    }
    if (state->missing || state->out_of_range) {
        visit_flaw(self, where, state, element);
    } else if (!state->parts) {
        return;
    } else if (where.type->kind == KITH_KIND_LIST) {
        const kith_list *list = (const void *)data;
        walk_elements(self, where, (kith_map){NULL, list->items, list->count}, state, element);
    } else if (where.type->kind == KITH_KIND_MAP) {
        walk_elements(self, where, *(const kith_map *)(const void *)data, state, element);
    } else if (where.type->kind == KITH_KIND_VARIANT) {
        const kith_variant *variant = (const void *)data;
        const kith_type_case *chosen = &where.type->cases[variant->which - 1];
        kith_text_format(&self->path, ".%s", chosen->name);
        walk_parts(self, kith_field_context_of(chosen->type, NULL), variant->fields, state,
                   element);
    } else {
        walk_parts(self, where, data, state, element);
    }
}

void kith_visit_flaws(kith_project *project, const char *name, kith_field_context where,
                      const void *data, const kith_value_state *state, kith_flaw_visitor visit,
                      void *context) {
    if (state) {
        flaw_search self = {project, {.allocator = project->allocator}, visit, context};
        kith_text_add(&self.path, name);
        walk(&self, where, data, state, (kith_site){0});
        kith_text_release(&self.path);
    }
}
