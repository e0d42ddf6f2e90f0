/* Inheritance: applying bodies in order. The first parent's shape is taken as it is, since its
 * bodies come first; only the ancestors that later parents add are applied again. */
#include "loader/internal.h"
#include "loader/merge/entries.h"

typedef struct inheriting {
    kith_applying applying; /* notes misses only in the definition's own bodies */
    kith_project *project;
    kith_definition *definition;
    char *bytes; /* room for any component */
    size_t room;
    uint8_t doubt; /* from the entities above */
    bool failed;     /* a limit was passed, here or in an ancestor */
} inheriting;

typedef struct draft {
    kith_resolved resolved;
    kith_entry_draft components, relations, children;
} draft;

static void start_from(draft *self, const kith_resolved *base) {
    *self = (draft){0};
    if (base) {
        self->resolved = *base;
        self->components.base = base->components;
        self->relations.base = base->relations;
        self->children.base = base->children;
    }
}

static void edit_fields(inheriting *self, kith_entry *entry, const kith_type *type,
                        const kith_edit *edit) {
    kith_project *project = self->project;
    if (!entry->data) {
        entry->data = type->initial;
        entry->state = kith_unset_state(&self->applying, type);
    }
    if (edit->kind == KITH_EDIT_MERGE && edit->count == 0 && !edit->replace && !edit->unsure) {
        return;
    }
    if (!self->bytes || type->size > self->room) {
        self->room = 2 * (size_t)type->size + 128;
        self->bytes = kith_arena_allocate(&project->scratch, self->room);
    }
    if (!kith_check_memory(project, self->bytes) || project->out_of_memory) {
        return;
    }
    memcpy(self->bytes, entry->data, type->size);
    entry->state = kith_edit_apply(&self->applying, edit, kith_field_context_of(type, NULL),
                                  self->bytes, entry->state);
    const void *stored = kith_store_bytes(project->registry, self->bytes, type->size);
    entry->data = kith_check_memory(project, stored) ? stored : type->initial;
}

static void note_removals(inheriting *self, kith_entry_draft *entries, kith_edits edits) {
    if (edits.items[0].kind == KITH_EDIT_REMOVE) {
        entries->base.removals = kith_removals_add(&self->applying, entries->base.removals, edits);
    }
}

static void apply_components(inheriting *self, kith_entry_draft *components, kith_edits edits) {
    if (!kith_entries_open(self->project, components, edits.count)) {
        return;
    }
    for (const kith_edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        const kith_type *type = edit->key;
        if (edit->kind == KITH_EDIT_REMOVE) {
            kith_entries_remove(&self->applying, components, edit, type->name);
        } else {
            edit_fields(self, kith_entries_take(components, type), type, edit);
        }
    }
    note_removals(self, components, edits);
}

/* A target's path is checked only in the whole tree, so its mark remembers where it was typed. */
static void edit_target(inheriting *self, kith_entry *target, const kith_type *type,
                        const kith_edit *edit) {
    const kith_site site =
        target->state ? target->state->site : (kith_site){self->applying.item, edit->spot};
    edit_fields(self, target, type, edit);
    const kith_value_state state = {.parts = target->state ? target->state->parts : NULL,
                                   .site = site};
    target->state = kith_state_keep(&self->applying, state, type->field_count);
}

static void edit_relation(inheriting *self, kith_entry *relation, const kith_edit *edit) {
    kith_entry_draft targets = {0};
    const kith_edits edits = {edit->edits, edit->count};
    if (relation->data && !edit->replace) {
        targets.base = *(const kith_entries *)relation->data;
    }
    if (kith_entries_open(self->project, &targets, edits.count)) {
        for (const kith_edit *inner = edits.items; inner < edits.items + edits.count; inner++) {
            if (inner->kind == KITH_EDIT_REMOVE) {
                kith_entries_remove(&self->applying, &targets, inner, inner->key);
            } else {
                edit_target(self, kith_entries_take(&targets, inner->key), edit->key, inner);
            }
        }
        note_removals(self, &targets, edits);
    }
    const kith_entries result = kith_entries_close(&self->applying, &targets);
    relation->data = kith_arena_copy(self->applying.arena, &result, sizeof result);
    self->project->out_of_memory |= !relation->data;
}

static void apply_relations(inheriting *self, kith_entry_draft *relations, kith_edits edits) {
    if (!kith_entries_open(self->project, relations, edits.count)) {
        return;
    }
    for (const kith_edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        const kith_type *type = edit->key;
        if (edit->kind == KITH_EDIT_REMOVE) {
            kith_entries_remove(&self->applying, relations, edit, type->name);
        } else {
            edit_relation(self, kith_entries_take(relations, type), edit);
        }
    }
    note_removals(self, relations, edits);
}

static const kith_resolved *resolve_child(inheriting *self, const kith_resolved *inherited,
                                        const kith_edit *edit);

static void apply_children(inheriting *self, kith_entry_draft *children, kith_edits edits) {
    if (!kith_entries_open(self->project, children, edits.count)) {
        return;
    }
    for (const kith_edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        if (edit->kind == KITH_EDIT_REMOVE) {
            kith_entries_remove(&self->applying, children, edit, edit->key);
        } else if (!self->failed && !self->project->out_of_memory) {
            kith_entry *child = kith_entries_take(children, edit->key);
            child->data = resolve_child(self, child->data, edit);
        }
    }
    note_removals(self, children, edits);
}

/* Reports the misses so far, unless a mistake elsewhere may be why they found nothing. */
static void warn_of_misses(inheriting *self, uint8_t doubt) {
    const bool sure = !doubt && !self->failed;
    for (const kith_miss *miss = self->applying.misses; miss && sure; miss = miss->next) {
        const kith_site site = {self->applying.item, miss->spot};
        kith_problem *problem =
            miss->name ? kith_add_error(self->project, self->definition, "nothing-to-remove", site,
                                        "there is no inherited '%s' to remove", miss->name)
                       : kith_add_error(self->project, self->definition, "nothing-to-remove", site,
                                        "the inherited list has no such element to remove");
        if (problem) {
            problem->severity = KITH_SEVERITY_WARNING;
        }
    }
    self->applying.misses = NULL;
}

static void apply_body(inheriting *self, draft *entity, const kith_body *body) {
    const uint8_t outer_doubt = self->doubt;
    entity->resolved.doubt |= body->doubt;
    const uint8_t doubt = entity->resolved.doubt | outer_doubt;
    warn_of_misses(self, outer_doubt);
    apply_components(self, &entity->components, body->components);
    apply_relations(self, &entity->relations, body->relations);
    warn_of_misses(self, doubt);
    self->doubt = doubt == KITH_DOUBT_ALL ? doubt : 0;
    apply_children(self, &entity->children, body->children);
    warn_of_misses(self, self->doubt);
    self->doubt = outer_doubt;
}

static void pass_limit(inheriting *self, kith_site site, int limit, const char *what) {
    if (!self->failed) {
        (void)kith_add_error(self->project, self->definition, "limit", site,
                             "'%s' has more than %d %s", self->definition->name, limit, what);
    }
    self->failed = true;
}

/* Lists each of the body's ancestors once, after its own. Returns how many its first parent has
 * applied already, and that parent's shape. */
static size_t trace_lineage(inheriting *self, const kith_body *body, kith_site site,
                            kith_ancestry *ancestry, const kith_resolved **first) {
    kith_project *project = self->project;
    kith_static_id ancestors[KITH_MAX_ANCESTORS];
    kith_static_id *parents =
        KITH_NEW(project, self->applying.arena, kith_static_id, body->parent_count);
    const uint64_t listed = ++project->stamp;
    size_t count = 0;
    size_t applied = 0;
    for (size_t i = 0; parents && i < body->parent_count && !self->failed; i++) {
        const kith_definition *parent = body->parents[i];
        const kith_ancestry *line = parent->resolved ? &parent->resolved->ancestry : NULL;
        parents[i] = parent->id;
        self->failed = parent->declaration && !line;
        for (size_t at = 0; line && at <= line->ancestor_count && !self->failed; at++) {
            const kith_static_id id = at < line->ancestor_count ? line->ancestors[at] : parent->id;
            kith_definition *ancestor = kith_definition_of(project, id);
            if (ancestor->stamp != listed && count == KITH_MAX_ANCESTORS) {
                pass_limit(self, site, KITH_MAX_ANCESTORS, "ancestors");
            } else if (ancestor->stamp != listed) {
                ancestor->stamp = listed;
                ancestors[count++] = id;
            }
        }
        if (line && !*first) {
            *first = parent->resolved;
            applied = count;
        }
    }
    *ancestry = (kith_ancestry){
        parents, kith_arena_copy(self->applying.arena, ancestors, count * sizeof *ancestors),
        body->parent_count, (uint32_t)count};
    project->out_of_memory |= !ancestry->ancestors;
    return applied;
}

static void inherit(inheriting *self, draft *entity, const kith_body *body, kith_site site) {
    kith_ancestry ancestry = {0};
    const kith_resolved *first = NULL;
    size_t next = body->parent_count ? trace_lineage(self, body, site, &ancestry, &first) : 0;
    start_from(entity, first);
    for (size_t i = 0; i < body->parent_count; i++) {
        const kith_resolved *parent = body->parents[i]->resolved;
        entity->resolved.doubt |= parent ? parent->doubt : (uint8_t)KITH_DOUBT_ALL;
    }
    const kith_applying own = self->applying;
    self->applying.notes_misses = false;
    self->applying.misses = NULL;
    for (; next < ancestry.ancestor_count && !self->failed && !self->project->out_of_memory; next++) {
        const kith_definition *ancestor =
            kith_definition_of(self->project, ancestry.ancestors[next]);
        for (size_t i = 0; i < ancestor->item_count; i++) {
            self->applying.item = ancestor->items[i];
            apply_body(self, entity, &ancestor->items[i]->body);
        }
    }
    self->applying = own;
    entity->resolved.ancestry = ancestry;
    entity->resolved.site = site;
    entity->resolved.doc = NULL;
    entity->resolved.formerly = (kith_names){0};
}

static void measure(inheriting *self, kith_resolved *resolved) {
    uint64_t tree_size = 1;
    resolved->weight = 1 + resolved->components.count;
    resolved->depth = 1;
    for (size_t i = 0; i < resolved->relations.count; i++) {
        resolved->weight += ((const kith_entries *)resolved->relations.items[i].data)->count;
    }
    for (size_t i = 0; i < resolved->children.count; i++) {
        const kith_resolved *child = resolved->children.items[i].data;
        tree_size += child->tree_size;
        resolved->weight += child->weight;
        resolved->depth = child->depth < resolved->depth ? resolved->depth : child->depth + 1;
    }
    resolved->tree_size = (uint32_t)tree_size;
    const kith_item *declaration = self->definition->declaration;
    const kith_site site = {declaration, declaration->id};
    if (resolved->components.count > KITH_MAX_COMPONENTS) {
        pass_limit(self, site, KITH_MAX_COMPONENTS, "components on one entity");
    } else if (tree_size > KITH_MAX_TREE_SIZE) {
        pass_limit(self, site, KITH_MAX_TREE_SIZE, "entities in its tree");
    } else if (resolved->depth > KITH_MAX_DEPTH) {
        pass_limit(self, site, KITH_MAX_DEPTH, "levels in its tree");
    }
}

static const kith_resolved *close_draft(inheriting *self, draft *entity, const kith_body *body) {
    entity->resolved.components = kith_entries_close(&self->applying, &entity->components);
    entity->resolved.relations = kith_entries_close(&self->applying, &entity->relations);
    entity->resolved.children = kith_entries_close(&self->applying, &entity->children);
    entity->resolved.doc = body->doc ? body->doc : entity->resolved.doc;
    entity->resolved.formerly = body->formerly.count ? body->formerly : entity->resolved.formerly;
    if (self->failed || self->project->out_of_memory) {
        return NULL;
    }
    measure(self, &entity->resolved);
    const kith_resolved *resolved =
        kith_arena_copy(self->applying.arena, &entity->resolved, sizeof entity->resolved);
    return kith_check_memory(self->project, resolved) && !self->failed ? resolved : NULL;
}

static const kith_resolved *resolve_child(inheriting *self, const kith_resolved *inherited,
                                        const kith_edit *edit) {
    kith_body *body = edit->body;
    if (body->starts_over && !self->applying.notes_misses) {
        return body->resolved;
    }
    draft child;
    if (body->starts_over || !inherited) {
        inherit(self, &child, body, (kith_site){self->applying.item, edit->spot});
    } else {
        start_from(&child, inherited);
    }
    apply_body(self, &child, body);
    const kith_resolved *resolved = close_draft(self, &child, body);
    if (body->starts_over) {
        body->resolved = resolved;
    }
    return resolved;
}

void kith_inherit_early(kith_project *project, kith_item *item, kith_arena *arena) {
    if (item->patch || item->body.parent_count || project->out_of_memory) {
        return;
    }
    inheriting self = {.applying = {project, &project->unset_states, arena, item, true, NULL},
                    .project = project};
    kith_entry_draft components = {0};
    apply_components(&self, &components, item->body.components);
    const kith_entries result = kith_entries_close(&self.applying, &components);
    if (!self.applying.misses) {
        item->early_components = kith_arena_copy(arena, &result, sizeof result);
        project->out_of_memory |= !item->early_components;
    }
}

void kith_inherit_definition(kith_project *project, kith_definition *definition) {
    const kith_item *declaration = definition->declaration;
    inheriting self = {.applying = {.project = project,
                                 .unset_states = &project->unset_states,
                                 .arena = kith_definition_arena(project, definition),
                                 .notes_misses = true},
                    .project = project,
                    .definition = definition};
    draft root;
    inherit(&self, &root, &declaration->body, (kith_site){declaration, declaration->id});
    for (size_t i = 0; i < definition->item_count && !self.failed && !project->out_of_memory; i++) {
        const kith_item *item = definition->items[i];
        kith_body body = item->body;
        if (item->early_components) {
            root.components.base = *item->early_components;
            body.components = (kith_edits){0};
        }
        self.applying.item = item;
        apply_body(&self, &root, &body);
    }
    definition->resolved = close_draft(&self, &root, &declaration->body);
    if (definition->item_count > 2) {
        kith_compare_patches(project, definition);
    }
}
