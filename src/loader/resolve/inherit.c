#include "loader/resolve/inherit.h"

#include "loader/internal.h"
#include "loader/merge/apply.h"
#include "loader/merge/entries.h"
#include "loader/resolve/ancestry.h"
#include "loader/resolve/mods.h"
#include "loader/resolve/problems.h"
#include "registry/instance_fields.h"

/* Values that are worked out, and wait to be interned together. */
typedef struct waiting {
    kith_batch batch;
    kith_entry *entries[KITH_BATCH_SIZE];
    const void *earlier[KITH_BATCH_SIZE];
    kith_outcome *outcomes[KITH_BATCH_SIZE]; /* NULL where there is none to note */
    char *bytes;
    size_t used, room;
} waiting;

static void start_waiting(waiting *values) {
    values->batch.count = values->used = values->room = 0;
    values->bytes = NULL;
}

typedef struct inheriting {
    kith_applying applying;
    kith_project *project;
    kith_definition *definition;
    waiting *values;      /* none wait between sections */
    const kith_item *own; /* whose components are being applied to its own definition, or NULL */
    uint8_t doubt;        /* from the entities above */
    bool replays;         /* an ancestor's body, and not the definition's own */
    bool failed;          /* a limit was passed, here or in an ancestor */
} inheriting;

typedef struct draft {
    kith_resolved resolved;
    kith_entry_draft components, relations, children, modes;
} draft;

static void start_from(draft *self, const kith_resolved *base) {
    *self = (draft){0};
    if (base) {
        self->resolved = *base;
        self->components.base = base->components;
        self->relations.base = base->relations;
        self->children.base = base->children;
        self->modes.base = base->modes;
    }
}

static void store_waiting(inheriting *self) {
    waiting *values = self->values;
    const bool stored = kith_check_memory(
        self->project, kith_intern_batch(&self->project->registry->values, &values->batch));
    for (size_t i = 0; i < values->batch.count; i++) {
        values->entries[i]->data = stored ? values->batch.pieces[i] : values->earlier[i];
        if (stored && values->outcomes[i]) {
            *values->outcomes[i] = (kith_outcome){values->earlier[i], values->batch.pieces[i]};
        }
    }
    values->batch.count = values->used = 0;
}

/* Lets the entry's value wait, and gives the copy that is to be edited. NULL without memory. */
static char *copy_to_edit(inheriting *self, kith_entry *entry, uint32_t size) {
    waiting *values = self->values;
    const size_t needed = kith_align_up(size, KITH_PLAIN_ALIGN);
    if (values->batch.count == KITH_BATCH_SIZE ||
        (values->batch.count && needed > values->room - values->used)) {
        store_waiting(self);
    }
    if (!values->bytes || needed > values->room) {
        values->room = 2 * needed + 1024;
        values->bytes = kith_arena_allocate(&self->project->scratch, values->room);
    }
    if (!kith_check_memory(self->project, values->bytes) || self->project->out_of_memory) {
        return NULL;
    }
    char *copy = memcpy(values->bytes + values->used, entry->data, size);
    const size_t position = values->batch.count++;
    values->used += needed;
    values->batch.pieces[position] = copy;
    values->batch.sizes[position] = size;
    values->entries[position] = entry;
    values->earlier[position] = entry->data;
    values->outcomes[position] = NULL;
    return copy;
}

/* The entry keeps its earlier bytes until the waiting values are stored. */
static void edit_value(inheriting *self, kith_entry *entry, const kith_type *type,
                       const kith_edit *edit, kith_outcome *outcome) {
    kith_project *project = self->project;
    if (!entry->data) {
        entry->data = type->initial;
        entry->state = kith_unset_state(&self->applying, type);
    }
    if (edit->kind == KITH_EDIT_MERGE && edit->count == 0 && !edit->replace && !edit->unsure) {
        return;
    }
    outcome = entry->state ? NULL : outcome;
    if (outcome && outcome->before == entry->data) {
        entry->data = outcome->after;
        return;
    }
    char *bytes = copy_to_edit(self, entry, type->size);
    if (!bytes) {
        return;
    }
    const kith_remark *earlier = self->applying.remarks;
    entry->state = kith_edit_apply(&self->applying, edit, kith_field_context_of(type, NULL), bytes,
                                   entry->state);
    if (!entry->state && self->applying.remarks == earlier) {
        self->values->outcomes[self->values->batch.count - 1] = outcome;
    }
    for (kith_remark *at = self->applying.remarks; at != earlier; at = at->next) {
        at->component = type->kind == KITH_KIND_COMPONENT ? type : NULL;
    }
    if (project->schemas.has_from_fields) {
        kith_fill_from_fields(type, bytes);
    }
}

/* A section names each component once, so no value is edited while it waits. */
static void edit_fields(inheriting *self, kith_entry *entry, const kith_type *type,
                        const kith_edit *edit) {
    const kith_item *own = self->own;
    edit_value(self, entry, type, edit,
               own && own->outcomes ? &own->outcomes[edit - own->body.components.items] : NULL);
}

/* One of the parts of a body whose entries merge by key. */
typedef struct section {
    bool keyed_by_type; /* else by name */
    void (*edit)(inheriting *self, kith_entry *entry, const kith_type *type, const kith_edit *edit);
} section;

/* `relation` is given for its targets. */
static KITH_INLINE void apply_section(inheriting *self, section kind, kith_entry_draft *entries,
                                      kith_edits edits, const kith_type *relation) {
    if (!kith_entries_open(self->project, entries, edits.count)) {
        return;
    }
    for (const kith_edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        const kith_type *type = kind.keyed_by_type ? edit->key : relation;
        KITH_ASSERT(edit == edits.items || edit->kind != KITH_EDIT_REMOVE ||
                    edit[-1].kind == KITH_EDIT_REMOVE);
        if (edit->kind == KITH_EDIT_REMOVE) {
            kith_entries_remove(&self->applying, entries, edit,
                                kind.keyed_by_type ? type->name : edit->key);
        } else if (!self->failed && !self->project->out_of_memory) {
            kind.edit(self, kith_entries_take(entries, edit->key), type, edit);
        }
    }
    if (self->values->batch.count) {
        store_waiting(self);
    }
    if (edits.items[0].kind == KITH_EDIT_REMOVE) {
        entries->base.removals = kith_removals_add(&self->applying, entries->base.removals, edits);
    }
}

/* A target's path is checked only in the whole tree, so its state remembers where it was typed. */
static void edit_target(inheriting *self, kith_entry *target, const kith_type *type,
                        const kith_edit *edit) {
    const kith_site site =
        target->state ? target->state->site : (kith_site){self->applying.item, edit->spot};
    edit_value(self, target, type, edit, NULL);
    store_waiting(self); /* two paths may be spelled to one key */
    kith_value_state state = target->state ? *target->state : (kith_value_state){0};
    state.site = site;
    target->state = kith_state_keep(self->project, self->applying.arena, state, type->field_count);
}

static void edit_relation(inheriting *self, kith_entry *relation, const kith_type *type,
                          const kith_edit *edit) {
    kith_entry_draft targets = {0};
    const kith_edits edits = {edit->edits, edit->count};
    if (relation->data && !edit->replace) {
        targets.base = *(const kith_entries *)relation->data;
    }
    apply_section(self, (section){false, edit_target}, &targets, edits, type);
    const kith_entries result = kith_entries_close(&self->applying, &targets);
    relation->data = kith_project_copy(self->project, self->applying.arena, &result, sizeof result);
}

static void edit_child(inheriting *self, kith_entry *entry, const kith_type *no_type,
                       const kith_edit *edit);

static void edit_mode(inheriting *self, kith_entry *entry, const kith_type *no_type,
                      const kith_edit *edit) {
    (void)no_type;
    const kith_body *body = edit->body;
    const kith_mode *earlier = body->starts_over ? NULL : entry->data;
    kith_mode mode = earlier ? *earlier : (kith_mode){0};
    mode.item = self->applying.item;
    mode.body = body;
    mode.earlier = earlier;
    mode.site = (kith_site){mode.item, edit->spot};
    mode.group = body->sets_group ? body->group : mode.group;
    mode.doc = body->doc ? body->doc : mode.doc;
    mode.formerly = body->formerly.count ? body->formerly : mode.formerly;
    mode.body_count++;
    mode.weight += 1 + body->components.count;
    entry->data = kith_project_copy(self->project, self->applying.arena, &mode, sizeof mode);
}

/* Takes the remarks so far. With `doubt`, a mistake elsewhere may be why an edit found nothing. */
static void take_remarks(inheriting *self, draft *entity, uint8_t doubt) {
    for (const kith_remark *at = self->applying.remarks; at; at = at->next) {
        kith_remark remark = *at;
        if (remark.kind == KITH_REMARK_NOT_REMOVED && self->replays && doubt) {
            remark.kind = KITH_REMARK_REMOVED;
        }
        if (remark.kind != KITH_REMARK_NOT_REMOVED) {
            remark.next = entity->resolved.remarks;
            entity->resolved.remarks =
                kith_project_copy(self->project, self->applying.arena, &remark, sizeof remark);
        } else if (!self->replays && !doubt && !self->failed) {
            const kith_remark_words words = kith_remark_describe(self->project, &remark);
            kith_problem *problem = kith_add_error(self->project, self->definition, words.code,
                                                   remark.site, "%s", words.message);
            if (problem) {
                problem->severity = KITH_SEVERITY_WARNING;
                problem->hint = self->definition->abstract
                                    ? "nor does it remove anything in a concrete descendant"
                                    : NULL;
            }
        }
    }
    self->applying.remarks = NULL;
}

static void apply_body(inheriting *self, draft *entity, const kith_body *body) {
    const uint8_t outer_doubt = self->doubt;
    entity->resolved.doubt |= body->doubt;
    const uint8_t doubt = entity->resolved.doubt | outer_doubt;
    take_remarks(self, entity, outer_doubt);
    apply_section(self, (section){true, edit_fields}, &entity->components, body->components, NULL);
    self->own = NULL;
    apply_section(self, (section){true, edit_relation}, &entity->relations, body->relations, NULL);
    if (body->modes.count) {
        apply_section(self, (section){false, edit_mode}, &entity->modes, body->modes, NULL);
    }
    take_remarks(self, entity, doubt);
    self->doubt = doubt == KITH_DOUBT_ALL ? doubt : 0;
    apply_section(self, (section){false, edit_child}, &entity->children, body->children, NULL);
    take_remarks(self, entity, self->doubt);
    self->doubt = outer_doubt;
}

static void pass_limit(inheriting *self, kith_site site, int limit, const char *what) {
    if (!self->failed) {
        (void)kith_add_error(self->project, self->definition, "limit", site,
                             "'%s' has more than %d %s", self->definition->name, limit, what);
    }
    self->failed = true;
}

static void inherit(inheriting *self, draft *entity, const kith_body *body, kith_site site) {
    const kith_descent descent = body->parent_count
                                     ? kith_trace_descent(self->project, self->applying.arena,
                                                          body->parents, body->parent_count)
                                     : (kith_descent){0};
    const kith_ancestry ancestry = descent.ancestry;
    if (descent.too_many) {
        pass_limit(self, site, KITH_MAX_ANCESTORS, "ancestors");
    }
    self->failed |= descent.broken;
    start_from(entity, descent.first);
    for (size_t i = 0; i < body->parent_count; i++) {
        const kith_resolved *parent = body->parents[i]->resolved;
        entity->resolved.doubt |= parent ? parent->doubt : (uint8_t)KITH_DOUBT_ALL;
    }
    if (descent.first && descent.first == body->parents[0]->resolved &&
        !body->parents[0]->abstract) {
        entity->resolved.remarks = NULL; /* that parent reports them */
    }
    const kith_applying own = self->applying;
    const bool replayed = self->replays;
    self->replays = true;
    self->applying.remarks = NULL;
    for (size_t next = descent.applied;
         next < ancestry.ancestor_count && !self->failed && !self->project->out_of_memory; next++) {
        const kith_definition *ancestor =
            kith_definition_of(self->project, ancestry.ancestors[next]);
        /* Only a mixin that was warned needs to hear that its removals work here. */
        self->applying.in_mixin = ancestor->abstract && ancestor->problems;
        self->applying.notes_removals = self->applying.in_mixin;
        for (size_t i = 0; i < ancestor->item_count; i++) {
            self->applying.item = ancestor->items[i];
            apply_body(self, entity, &ancestor->items[i]->body);
        }
    }
    self->applying = own;
    self->replays = replayed;
    entity->resolved.ancestry = ancestry;
    entity->resolved.site = site;
    entity->resolved.doc = NULL;
    entity->resolved.formerly = (kith_names){0};
    entity->resolved.former_source = NULL;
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
    for (size_t i = 0; i < resolved->modes.count; i++) {
        /* Each is checked with all the components, which is quicker than making them. */
        resolved->weight += ((const kith_mode *)resolved->modes.items[i].data)->weight +
                            resolved->components.count / 8;
    }
    resolved->tree_size = (uint32_t)tree_size;
    const kith_item *declaration = self->definition->declaration;
    const kith_site site = {declaration, declaration->id};
    if (resolved->components.count > KITH_MAX_COMPONENTS) {
        pass_limit(self, site, KITH_MAX_COMPONENTS, "components on one entity");
    } else if (resolved->modes.count > KITH_MAX_MODES) {
        pass_limit(self, site, KITH_MAX_MODES, "modes on one entity");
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
    if (entity->modes.items) {
        entity->resolved.modes = kith_entries_close(&self->applying, &entity->modes);
    }
    entity->resolved.doc = body->doc ? body->doc : entity->resolved.doc;
    if (body->formerly.count) {
        entity->resolved.formerly = body->formerly;
        entity->resolved.former_source = body->former_source;
    }
    if (self->failed || self->project->out_of_memory) {
        return NULL;
    }
    measure(self, &entity->resolved);
    return self->failed ? NULL
                        : kith_project_copy(self->project, self->applying.arena, &entity->resolved,
                                            sizeof entity->resolved);
}

static void edit_child(inheriting *self, kith_entry *entry, const kith_type *no_type,
                       const kith_edit *edit) {
    (void)no_type;
    kith_body *body = edit->body;
    if (body->starts_over && self->replays) {
        entry->data = body->resolved;
        return;
    }
    draft child;
    if (body->starts_over || !entry->data) {
        inherit(self, &child, body, (kith_site){self->applying.item, edit->spot});
    } else {
        start_from(&child, entry->data);
    }
    apply_body(self, &child, body);
    entry->data = close_draft(self, &child, body);
    if (body->starts_over) {
        body->resolved = entry->data;
    }
}

kith_resolved kith_apply_mode(kith_project *project, const kith_definition *definition,
                              const kith_resolved *entity, const kith_mode *mode) {
    waiting values;
    start_waiting(&values);
    inheriting self = {.applying = {.project = project,
                                    .unset_states = &project->unset_states,
                                    .arena = &project->scratch},
                       .project = project,
                       .values = &values};
    kith_resolved result = *entity;
    kith_entry_draft components = {.base = entity->components};
    const kith_mode **bodies = kith_mode_bodies(project, mode);
    for (size_t i = 0; bodies && i < mode->body_count; i++) {
        self.applying.item = bodies[i]->item;
        self.applying.notes_removals = bodies[i]->item->definition == definition;
        result.doubt |= bodies[i]->body->doubt;
        apply_section(&self, (section){true, edit_fields}, &components, bodies[i]->body->components,
                      NULL);
    }
    result.components = kith_entries_close(&self.applying, &components);
    result.remarks = self.applying.remarks;
    return result;
}

void kith_inherit_early(kith_project *project, kith_item *item, kith_arena *arena) {
    if (item->patch || item->body.parent_count || project->out_of_memory) {
        if (!project->single_use) {
            item->outcomes = KITH_NEW(project, arena, kith_outcome, item->body.components.count);
        }
        return;
    }
    waiting values;
    start_waiting(&values);
    inheriting self = {.applying = {.project = project,
                                    .unset_states = &project->unset_states,
                                    .arena = arena,
                                    .item = item,
                                    .notes_removals = true},
                       .project = project,
                       .values = &values};
    kith_entry_draft components = {0};
    apply_section(&self, (section){true, edit_fields}, &components, item->body.components, NULL);
    const kith_entries result = kith_entries_close(&self.applying, &components);
    if (!self.applying.remarks) {
        item->early_components = kith_project_copy(project, arena, &result, sizeof result);
    }
}

void kith_inherit_definition(kith_project *project, kith_definition *definition) {
    const kith_item *declaration = definition->declaration;
    waiting values;
    start_waiting(&values);
    inheriting self = {.applying = {.project = project,
                                    .unset_states = &project->unset_states,
                                    .arena = kith_definition_arena(project, definition),
                                    .notes_removals = true},
                       .project = project,
                       .definition = definition,
                       .values = &values};
    draft root;
    const kith_body head = {.parents = definition->parents,
                            .parent_count = definition->parent_count};
    inherit(&self, &root, &head, (kith_site){declaration, declaration->id});
    for (size_t i = 0; i < definition->item_count && !self.failed && !project->out_of_memory; i++) {
        const kith_item *item = definition->items[i];
        kith_body body = item->body;
        if (item->early_components && !head.parent_count) {
            root.components.base = *item->early_components;
            body.components = (kith_edits){0};
        }
        self.applying.item = self.own = item;
        apply_body(&self, &root, &body);
    }
    definition->resolved = close_draft(&self, &root, &declaration->body);
    if (definition->item_count > 2) {
        kith_compare_patches(project, definition);
    }
}
