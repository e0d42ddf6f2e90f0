#include "loader/resolve/resolve.h"

#include "base/compiler.h"
#include "loader/internal.h"
#include "loader/model/graph.h"
#include "loader/resolve/cycles.h"
#include "loader/resolve/finish.h"
#include "loader/resolve/inherit.h"
#include "loader/resolve/patches.h"
#include "loader/resolve/problems.h"

#include <stdlib.h>

enum {
    USUAL_WEIGHT = 64, /* entities and components that few definitions pass */
    CACHE_LINE = 64,
    STRIDE = 3 /* definitions between one stage of fetching ahead and the next */
};

static KITH_INLINE void fetch(const void *start, size_t size) {
    for (size_t at = 0; start && at < size + CACHE_LINE - 1; at += CACHE_LINE) {
        KITH_PREFETCH((const char *)start + (at < size ? at : size));
    }
}

static int compare_items(const void *left, const void *right) {
    return kith_item_compare(*(const kith_item *const *)left, *(const kith_item *const *)right);
}

static void forget_result(kith_project *project, kith_definition *definition) {
    project->weight -= definition->resolved ? definition->resolved->weight : 0;
    for (const kith_problem *problem = definition->problems; problem; problem = problem->next) {
        KITH_ASSERT(project->problem_count > 0);
        project->problem_count--;
    }
    kith_arena_reset(&definition->arena);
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

static void check_again(const kith_use *use) {
    use->item->unchecked = use->item->file->unchecked = true;
}

/* Whether a use that was right may turn wrong, though the definition is still declared once and
 * has not become abstract. */
static bool is_fragile(const kith_definition *definition, const kith_use *use) {
    return use->kind == KITH_USE_REFERS
               ? use->has && use->has->count
               : definition->reparented ||
                     (use->kind != KITH_USE_DECLARES && !kith_use_inherits(use));
}

static void note_user(kith_project *project, kith_definition *definition, const kith_use *use) {
    const kith_item *first = definition->declaration;
    const kith_use *claim = definition->former_claim;
    if (is_fragile(definition, use)) {
        check_again(use);
    }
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

static void reopen(kith_project *project, kith_definition *definition) {
    const bool was_declared = definition->declaration != NULL;
    const bool was_abstract = definition->abstract != NULL;
    forget_result(project, definition);
    gather_items(project, definition);
    if (definition->declaration) {
        kith_apply_patch_heads(project, definition);
    } else {
        kith_arena_release(&definition->arena);
    }
    if (!definition->declaration || definition->declared_twice ||
        (definition->abstract && !was_abstract)) {
        for (const kith_use *use = definition->users; use; use = use->next_user) {
            check_again(use);
        }
    }
    if (was_declared != (definition->declaration != NULL) && project->spellers.count) {
        kith_forget_spellers(project);
    }
}

typedef struct resolving {
    kith_project *project;
    KITH_VECTOR(kith_definition *) dirty;     /* by vertex */
    KITH_VECTOR(kith_definition *) inherited; /* parents first */
    bool fetches;    /* not in a single load, whose shared arena has all in order */
    size_t finished; /* of the inherited */
    uint64_t weight; /* of the inherited */
    const kith_definition *last;
} resolving;

static void finish_inherited(resolving *self) {
    while (self->finished < self->inherited.count && !self->project->out_of_memory) {
        kith_arena_reset(&self->project->scratch);
        kith_finish_definition(self->project, self->inherited.items[self->finished++]);
    }
}

static const kith_definition *dirty_at(const resolving *self, size_t vertex) {
    return self->dirty.items[vertex < self->dirty.count ? vertex : self->dirty.count - 1];
}

/* Resolving is mostly waiting for memory, as the definitions lie far apart. These two fetch, in
 * stages, what those that come next will need. */
static void fetch_users(const resolving *self, size_t vertex) {
    fetch(dirty_at(self, vertex + 3 * STRIDE), sizeof(kith_definition));
    const kith_definition *far = dirty_at(self, vertex + 2 * STRIDE);
    fetch(far->users, sizeof(kith_use));
    KITH_PREFETCH(far->arena.blocks);
    if (far->resolved) {
        KITH_PREFETCH(&far->resolved->weight);
    }
    const kith_use *use = dirty_at(self, vertex + STRIDE)->users;
    if (use) {
        fetch(use->item, sizeof(kith_item));
        fetch(use->next_user, sizeof(kith_use));
    }
}

static void fetch_items(const resolving *self, size_t vertex) {
    const kith_registry *registry = self->project->registry;
    fetch(dirty_at(self, vertex + 3 * STRIDE), sizeof(kith_definition));
    const kith_definition *far = dirty_at(self, vertex + 2 * STRIDE);
    fetch(far->declaration, sizeof(kith_item));
    fetch(kith_static_slot_at(registry, far->id), sizeof(kith_static_slot));
    KITH_PREFETCH(&registry->id_names.keys.items[far->id.index - 1]);
    const kith_definition *near = dirty_at(self, vertex + STRIDE);
    fetch(kith_static_slot_at(registry, near->id)->stored, sizeof(kith_entity_static_data));
    KITH_PREFETCH(near->parents);
    if (near->declaration && !near->declaration->early_components) {
        const kith_edits edits = near->declaration->body.components;
        fetch(edits.items, edits.count * sizeof *edits.items);
        fetch(near->declaration->outcomes, edits.count * sizeof(kith_outcome));
    }
}

static bool inherit_group(kith_group group, void *context) {
    resolving *self = context;
    kith_project *project = self->project;
    kith_arena_reset(&project->scratch);
    kith_definition *definition = self->dirty.items[group.vertices[0]];
    if (self->fetches) {
        fetch_items(self, group.vertices[0]);
    }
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
        self->weight += definition->resolved->weight;
        KITH_ASSERT(self->inherited.count < self->inherited.capacity);
        self->inherited.items[self->inherited.count++] = definition;
    }
    /* It is still in the cache. Large ones wait, so that a project past its limit is refused soon.
     */
    if (self->weight / USUAL_WEIGHT <= self->inherited.count) {
        finish_inherited(self);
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

/* Reopening one marks its heirs, which join the end of the list. */
static void reopen_all(resolving *self) {
    kith_project *project = self->project;
    kith_definition *const *unlisted = &project->first_dirty;
    for (size_t vertex = 0;; vertex++) {
        for (; *unlisted && self->dirty.count <= vertex + 3 * STRIDE && !project->out_of_memory;
             unlisted = &(*unlisted)->next_dirty) {
            (*unlisted)->vertex = (uint32_t)self->dirty.count;
            (void)KITH_APPEND(project, &self->dirty, *unlisted);
        }
        if (vertex == self->dirty.count || project->out_of_memory) {
            return;
        }
        if (self->fetches) {
            fetch_users(self, vertex);
        }
        reopen(project, self->dirty.items[vertex]);
    }
}

bool kith_resolve_dirty(kith_project *project, const kith_definition **last) {
    resolving self = {.project = project, .fetches = !project->single_use};
    reopen_all(&self);
    if (!project->out_of_memory &&
        kith_check_memory(project,
                          KITH_RESERVE(project->allocator, &self.inherited, self.dirty.count))) {
        inherit_all(&self);
    }
    const bool fits = project->weight <= KITH_MAX_RESOLVED;
    if (fits) {
        finish_inherited(&self);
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
