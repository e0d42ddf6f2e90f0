/* Inheritance: applying bodies in order. The first parent's shape is taken as it is, since its
 * bodies come first; only the ancestors that later parents add are applied again. */
#include "loader/internal.h"
#include "loader/merge/entries.h"

typedef struct shaping {
    kith_applying applying; /* notes misses only in the definition's own bodies */
    kith_project *project;
    kith_definition *definition;
    char *bytes; /* room for any component */
    size_t room;
    uint8_t doubt; /* from the entities above */
    bool lost;     /* a limit was passed, here or in an ancestor */
} shaping;

typedef struct draft {
    kith_resolved shape;
    kith_entry_draft components, relations, children;
} draft;

static void start_from(draft *self, const kith_resolved *base) {
    *self = (draft){0};
    if (base) {
        self->shape = *base;
        self->components.base = base->components;
        self->relations.base = base->relations;
        self->children.base = base->children;
    }
}

static void edit_fields(shaping *self, kith_entry *entry, const kith_type *type,
                        const kith_edit *edit) {
    kith_project *project = self->project;
    if (!entry->data) {
        entry->data = type->initial;
        entry->mark = kith_blank_state(&self->applying, type);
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
    entry->mark = kith_edit_apply(&self->applying, edit, kith_field_context_of(type, NULL),
                                  self->bytes, entry->mark);
    const void *stored = kith_store_bytes(project->registry, self->bytes, type->size);
    entry->data = kith_check_memory(project, stored) ? stored : type->initial;
}

static void note_removals(shaping *self, kith_entry_draft *entries, kith_edits edits) {
    if (edits.items[0].kind == KITH_EDIT_REMOVE) {
        entries->base.removals = kith_removals_add(&self->applying, entries->base.removals, edits);
    }
}

static void apply_components(shaping *self, kith_entry_draft *components, kith_edits edits) {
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
static void edit_target(shaping *self, kith_entry *target, const kith_type *type,
                        const kith_edit *edit) {
    const kith_site site =
        target->mark ? target->mark->site : (kith_site){self->applying.item, edit->spot};
    edit_fields(self, target, type, edit);
    const kith_value_state mark = {.parts = target->mark ? target->mark->parts : NULL,
                                   .site = site};
    target->mark = kith_state_keep(&self->applying, mark, type->field_count);
}

static void edit_relation(shaping *self, kith_entry *relation, const kith_edit *edit) {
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

static void apply_relations(shaping *self, kith_entry_draft *relations, kith_edits edits) {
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

static const kith_resolved *shape_child(shaping *self, const kith_resolved *inherited,
                                        const kith_edit *edit);

static void apply_children(shaping *self, kith_entry_draft *children, kith_edits edits) {
    if (!kith_entries_open(self->project, children, edits.count)) {
        return;
    }
    for (const kith_edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        if (edit->kind == KITH_EDIT_REMOVE) {
            kith_entries_remove(&self->applying, children, edit, edit->key);
        } else if (!self->lost && !self->project->out_of_memory) {
            kith_entry *child = kith_entries_take(children, edit->key);
            child->data = shape_child(self, child->data, edit);
        }
    }
    note_removals(self, children, edits);
}

/* Reports the misses so far, unless a mistake elsewhere may be why they found nothing. */
static void warn_of_misses(shaping *self, uint8_t doubt) {
    const bool sure = !doubt && !self->lost;
    for (const kith_miss *miss = self->applying.misses; miss && sure; miss = miss->next) {
        const kith_site site = {self->applying.item, miss->spot};
        kith_finding *finding =
            miss->name ? kith_add_error(self->project, self->definition, "nothing-to-remove", site,
                                        "there is no inherited '%s' to remove", miss->name)
                       : kith_add_error(self->project, self->definition, "nothing-to-remove", site,
                                        "the inherited list has no such element to remove");
        if (finding) {
            finding->severity = KITH_SEVERITY_WARNING;
        }
    }
    self->applying.misses = NULL;
}

static void apply_body(shaping *self, draft *entity, const kith_body *body) {
    const uint8_t outer_doubt = self->doubt;
    entity->shape.doubt |= body->doubt;
    const uint8_t doubt = entity->shape.doubt | outer_doubt;
    warn_of_misses(self, outer_doubt);
    apply_components(self, &entity->components, body->components);
    apply_relations(self, &entity->relations, body->relations);
    warn_of_misses(self, doubt);
    self->doubt = doubt == KITH_DOUBT_ALL ? doubt : 0;
    apply_children(self, &entity->children, body->children);
    warn_of_misses(self, self->doubt);
    self->doubt = outer_doubt;
}

static void pass_limit(shaping *self, kith_site site, int limit, const char *what) {
    if (!self->lost) {
        (void)kith_add_error(self->project, self->definition, "limit", site,
                             "'%s' has more than %d %s", self->definition->name, limit, what);
    }
    self->lost = true;
}

/* Lists each of the body's ancestors once, after its own. Returns how many its first parent has
 * applied already, and that parent's shape. */
static size_t trace_lineage(shaping *self, const kith_body *body, kith_site site,
                            kith_lineage *lineage, const kith_resolved **first) {
    kith_project *project = self->project;
    kith_static_id ancestors[KITH_MAX_ANCESTORS];
    kith_static_id *parents =
        KITH_NEW(project, self->applying.arena, kith_static_id, body->parent_count);
    const uint64_t listed = ++project->stamp;
    size_t count = 0;
    size_t applied = 0;
    for (size_t i = 0; parents && i < body->parent_count && !self->lost; i++) {
        const kith_definition *parent = body->parents[i];
        const kith_lineage *line = parent->shape ? &parent->shape->lineage : NULL;
        parents[i] = parent->id;
        self->lost = parent->declaration && !line;
        for (size_t at = 0; line && at <= line->ancestor_count && !self->lost; at++) {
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
            *first = parent->shape;
            applied = count;
        }
    }
    *lineage = (kith_lineage){
        parents, kith_arena_copy(self->applying.arena, ancestors, count * sizeof *ancestors),
        body->parent_count, (uint32_t)count};
    project->out_of_memory |= !lineage->ancestors;
    return applied;
}

static void inherit(shaping *self, draft *entity, const kith_body *body, kith_site site) {
    kith_lineage lineage = {0};
    const kith_resolved *first = NULL;
    size_t next = body->parent_count ? trace_lineage(self, body, site, &lineage, &first) : 0;
    start_from(entity, first);
    for (size_t i = 0; i < body->parent_count; i++) {
        const kith_resolved *parent = body->parents[i]->shape;
        entity->shape.doubt |= parent ? parent->doubt : (uint8_t)KITH_DOUBT_ALL;
    }
    const kith_applying own = self->applying;
    self->applying.notes_misses = false;
    self->applying.misses = NULL;
    for (; next < lineage.ancestor_count && !self->lost && !self->project->out_of_memory; next++) {
        const kith_definition *ancestor =
            kith_definition_of(self->project, lineage.ancestors[next]);
        for (size_t i = 0; i < ancestor->item_count; i++) {
            self->applying.item = ancestor->items[i];
            apply_body(self, entity, &ancestor->items[i]->body);
        }
    }
    self->applying = own;
    entity->shape.lineage = lineage;
    entity->shape.site = site;
    entity->shape.doc = NULL;
    entity->shape.formerly = (kith_names){0};
}

static void measure(shaping *self, kith_resolved *shape) {
    uint64_t tree_size = 1;
    shape->weight = 1 + shape->components.count;
    shape->depth = 1;
    for (size_t i = 0; i < shape->relations.count; i++) {
        shape->weight += ((const kith_entries *)shape->relations.items[i].data)->count;
    }
    for (size_t i = 0; i < shape->children.count; i++) {
        const kith_resolved *child = shape->children.items[i].data;
        tree_size += child->tree_size;
        shape->weight += child->weight;
        shape->depth = child->depth < shape->depth ? shape->depth : child->depth + 1;
    }
    shape->tree_size = (uint32_t)tree_size;
    const kith_item *declaration = self->definition->declaration;
    const kith_site site = {declaration, declaration->id};
    if (shape->components.count > KITH_MAX_COMPONENTS) {
        pass_limit(self, site, KITH_MAX_COMPONENTS, "components on one entity");
    } else if (tree_size > KITH_MAX_TREE_SIZE) {
        pass_limit(self, site, KITH_MAX_TREE_SIZE, "entities in its tree");
    } else if (shape->depth > KITH_MAX_DEPTH) {
        pass_limit(self, site, KITH_MAX_DEPTH, "levels in its tree");
    }
}

static const kith_resolved *settle(shaping *self, draft *entity, const kith_body *body) {
    entity->shape.components = kith_entries_close(&self->applying, &entity->components);
    entity->shape.relations = kith_entries_close(&self->applying, &entity->relations);
    entity->shape.children = kith_entries_close(&self->applying, &entity->children);
    entity->shape.doc = body->doc ? body->doc : entity->shape.doc;
    entity->shape.formerly = body->formerly.count ? body->formerly : entity->shape.formerly;
    if (self->lost || self->project->out_of_memory) {
        return NULL;
    }
    measure(self, &entity->shape);
    const kith_resolved *shape =
        kith_arena_copy(self->applying.arena, &entity->shape, sizeof entity->shape);
    return kith_check_memory(self->project, shape) && !self->lost ? shape : NULL;
}

static const kith_resolved *shape_child(shaping *self, const kith_resolved *inherited,
                                        const kith_edit *edit) {
    kith_body *body = edit->body;
    if (body->afresh && !self->applying.notes_misses) {
        return body->shape;
    }
    draft child;
    if (body->afresh || !inherited) {
        inherit(self, &child, body, (kith_site){self->applying.item, edit->spot});
    } else {
        start_from(&child, inherited);
    }
    apply_body(self, &child, body);
    const kith_resolved *shape = settle(self, &child, body);
    if (body->afresh) {
        body->shape = shape;
    }
    return shape;
}

void kith_shape_ahead(kith_project *project, kith_item *item, kith_arena *arena) {
    if (item->patch || item->body.parent_count || project->out_of_memory) {
        return;
    }
    shaping self = {.applying = {project, &project->blanks, arena, item, true, NULL},
                    .project = project};
    kith_entry_draft components = {0};
    apply_components(&self, &components, item->body.components);
    const kith_entries result = kith_entries_close(&self.applying, &components);
    if (!self.applying.misses) {
        item->ahead = kith_arena_copy(arena, &result, sizeof result);
        project->out_of_memory |= !item->ahead;
    }
}

void kith_shape_definition(kith_project *project, kith_definition *definition) {
    const kith_item *declaration = definition->declaration;
    shaping self = {.applying = {.project = project,
                                 .blanks = &project->blanks,
                                 .arena = kith_definition_arena(project, definition),
                                 .notes_misses = true},
                    .project = project,
                    .definition = definition};
    draft root;
    inherit(&self, &root, &declaration->body, (kith_site){declaration, declaration->id});
    for (size_t i = 0; i < definition->item_count && !self.lost && !project->out_of_memory; i++) {
        const kith_item *item = definition->items[i];
        kith_body body = item->body;
        if (item->ahead) {
            root.components.base = *item->ahead;
            body.components = (kith_edits){0};
        }
        self.applying.item = item;
        apply_body(&self, &root, &body);
    }
    definition->shape = settle(&self, &root, &declaration->body);
    if (definition->item_count > 2) {
        kith_compare_patches(project, definition);
    }
}
