#include "loader/resolve/resolve.h"

#include "loader/internal.h"
#include "loader/model/graph.h"
#include "loader/resolve/cycles.h"
#include "loader/resolve/finish.h"
#include "loader/resolve/inherit.h"
#include "loader/resolve/patches.h"
#include "loader/resolve/problems.h"

#include <stdlib.h>

static int compare_items(const void *left, const void *right) {
    return kith_item_compare(*(const kith_item *const *)left, *(const kith_item *const *)right);
}

static void forget_result(kith_project *project, kith_definition *definition) {
    project->weight -= definition->resolved ? definition->resolved->weight : 0;
    for (const kith_problem *problem = definition->problems; problem; problem = problem->next) {
        KITH_ASSERT(project->problem_count > 0);
        project->problem_count--;
    }
    kith_arena_release(&definition->arena);
    definition->resolved = NULL;
    definition->data = NULL;
    definition->problems = NULL;
    definition->error_hash_count = 0;
    definition->declaration = definition->abstract = NULL;
    definition->former_claim = NULL;
    definition->former_ids = NULL;
    definition->declared_twice = definition->referred_to = false;
    definition->item_count = 0;
}

static void note_user(kith_project *project, kith_definition *definition, const kith_use *use) {
    const kith_item *first = definition->declaration;
    const kith_use *claim = definition->former_claim;
    use->item->unchecked = use->item->file->unchecked = true;
    definition->referred_to |= use->takes_abstract;
    if (use->kind == KITH_USE_DECLARES || use->kind == KITH_USE_PATCHES) {
        kith_reopen_item(project, definition, use->item);
    }
    if (kith_use_inherits(use) && use->item->definition) {
        kith_definition_mark_dirty(project, use->item->definition);
    } else if (use->kind == KITH_USE_DECLARES) {
        definition->declared_twice = first != NULL;
        definition->declaration =
            !first || kith_item_compare(use->item, first) < 0 ? use->item : first;
    } else if (use->kind == KITH_USE_FORMERLY &&
               (!claim || kith_item_compare(use->item, claim->item) < 0)) {
        definition->former_claim = use;
    }
}

/* Also marks dirty those that extend it. */
static void gather_items(kith_project *project, kith_definition *definition) {
    size_t patches = 0;
    for (const kith_use *use = definition->users; use; use = use->next_user) {
        note_user(project, definition, use);
        patches += use->kind == KITH_USE_PATCHES;
    }
    definition->items = &definition->declaration;
    definition->item_count = definition->declaration != NULL;
    if (!patches || !definition->declaration) {
        return;
    }
    const kith_item **items = KITH_NEW(project, kith_definition_arena(project, definition),
                                       const kith_item *, patches + 1);
    if (!items) {
        return;
    }
    items[0] = definition->declaration;
    for (const kith_use *use = definition->users; use; use = use->next_user) {
        if (use->kind == KITH_USE_PATCHES) {
            items[definition->item_count++] = use->item;
        }
    }
    qsort((void *)(items + 1), patches, sizeof(void *), compare_items);
    definition->items = items;
}

typedef struct resolving {
    kith_project *project;
    KITH_VECTOR(kith_definition *) dirty;     /* by vertex */
    KITH_VECTOR(kith_definition *) inherited; /* parents first */
    const kith_definition *last;
} resolving;

static bool inherit_group(kith_group group, void *context) {
    resolving *self = context;
    kith_project *project = self->project;
    kith_arena_reset(&project->scratch);
    kith_definition *definition = self->dirty.items[group.vertices[0]];
    if (group.cyclic) {
        kith_definition **members = KITH_SCRATCH(project, kith_definition *, group.count);
        for (size_t i = 0; members && i < group.count; i++) {
            members[i] = self->dirty.items[group.vertices[i]];
        }
        if (members) {
            kith_report_cycle(project, members, group.count);
        }
    } else if (definition->declaration) {
        kith_inherit_definition(project, definition);
        self->last = definition;
    }
    if (definition->resolved) {
        project->weight += definition->resolved->weight;
        KITH_ASSERT(self->inherited.count < self->inherited.capacity);
        self->inherited.items[self->inherited.count++] = definition;
    }
    return !project->out_of_memory && project->weight <= KITH_MAX_RESOLVED;
}

static void inherit_all(resolving *self) {
    kith_graph graph = {.allocator = self->project->allocator};
    for (size_t i = 0; i < self->dirty.count; i++) {
        const kith_definition *definition = self->dirty.items[i];
        kith_graph_add_vertex(&graph);
        for (size_t item = 0; item < definition->item_count; item++) {
            for (const kith_use *use = definition->items[item]->uses; use; use = use->next) {
                if (kith_use_inherits(use) && use->target->dirty) {
                    kith_graph_add_edge(&graph, use->target->vertex);
                }
            }
        }
    }
    self->project->out_of_memory |= !kith_graph_order(&graph, inherit_group, self);
}

bool kith_resolve_dirty(kith_project *project, const kith_definition **last) {
    resolving self = {.project = project};
    for (kith_definition *at = project->first_dirty; at && !project->out_of_memory;
         at = at->next_dirty) {
        const bool was_declared = at->declaration != NULL;
        at->vertex = (uint32_t)self.dirty.count;
        (void)KITH_APPEND(project, &self.dirty, at);
        forget_result(project, at);
        gather_items(project, at);
        if (at->declaration) {
            kith_apply_patch_heads(project, at);
        }
        if (was_declared != (at->declaration != NULL) && project->spellers.count) {
            kith_forget_spellers(project);
        }
    }
    if (!project->out_of_memory &&
        kith_check_memory(project,
                          KITH_RESERVE(project->allocator, &self.inherited, self.dirty.count))) {
        inherit_all(&self);
    }
    const bool fits = project->weight <= KITH_MAX_RESOLVED;
    for (size_t i = 0; fits && i < self.inherited.count && !project->out_of_memory; i++) {
        kith_arena_reset(&project->scratch);
        kith_finish_definition(project, self.inherited.items[i]);
    }
    for (kith_definition *at = project->first_dirty; at; at = at->next_dirty) {
        at->dirty = false;
    }
    project->first_dirty = project->last_dirty = NULL;
    KITH_VECTOR_RELEASE(project->allocator, &self.dirty);
    KITH_VECTOR_RELEASE(project->allocator, &self.inherited);
    *last = self.last;
    return fits;
}
