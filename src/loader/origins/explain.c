/* The bodies that reach an entity are applied again, one component at
 * a time, and their edits are then followed down to each value side by side. */
#include "loader/origins/explain.h"

#include "loader/internal.h"
#include "loader/merge/apply.h"
#include "loader/origins/sites.h"

typedef struct applied {
    const kith_item *item;
    const kith_body *body;
} applied;

typedef KITH_VECTOR(applied) applied_list;

/* One body's part in a value. */
typedef struct trace {
    const kith_item *item;
    const kith_edit *edit; /* of this value, or NULL */
    const kith_edit *over; /* a reset or a removal around it, or NULL */
    const char *data;      /* after that body; NULL if there was no such value then */
    const char *mode;
} trace;

typedef struct explaining {
    kith_project *project;
    kith_arena arena;
    applied_list bodies;
    const char *names[KITH_MAX_DEPTH];
    size_t depth;
    kith_text path;
    const kith_resolved *resolved;
    const kith_entity_static_data *data;
    const char *value; /* of the component being replayed; NULL while it is not there */
    const kith_value_state *state;
    const char *mode; /* being replayed */
    kith_history history;
    kith_history_visitor visit;
    void *context;
} explaining;

static void add_items(kith_project *project, applied_list *list,
                      const kith_definition *definition) {
    for (size_t i = 0; i < definition->item_count; i++) {
        const kith_item *item = definition->items[i];
        (void)KITH_APPEND(project, list, (applied){item, &item->body});
    }
}

static void add_ancestors(kith_project *project, applied_list *list,
                          const kith_resolved *resolved) {
    for (size_t i = 0; i < resolved->ancestry.ancestor_count; i++) {
        add_items(project, list, kith_definition_of(project, resolved->ancestry.ancestors[i]));
    }
}

/* Replaces an entity's bodies with those of one of its children. */
static void descend(explaining *self, const char *name) {
    kith_project *project = self->project;
    applied_list inner = {0};
    for (size_t i = 0; i < self->bodies.count; i++) {
        const kith_edits children = self->bodies.items[i].body->children;
        for (size_t at = 0; at < children.count; at++) {
            const kith_edit *edit = &children.items[at];
            if (edit->key != name) {
                continue;
            }
            const bool removal = edit->kind == KITH_EDIT_REMOVE;
            inner.count = removal || edit->body->starts_over ? 0 : inner.count;
            if (!removal && edit->body->starts_over) {
                add_ancestors(project, &inner, edit->body->resolved);
            }
            if (!removal) {
                (void)KITH_APPEND(project, &inner,
                                  (applied){self->bodies.items[i].item, edit->body});
            }
        }
    }
    KITH_VECTOR_RELEASE(project->allocator, &self->bodies);
    self->bodies = inner;
    self->names[self->depth++] = name;
}

static kith_names constants_in(explaining *self, kith_site site) {
    size_t count = 0;
    for (const kith_constant_use *use = site.item->constants; use; use = use->next) {
        count += kith_spot_within(use->spot, site.spot);
    }
    const char **names = KITH_NEW(self->project, &self->arena, const char *, count);
    size_t left = names ? count : 0;
    for (const kith_constant_use *use = site.item->constants; left; use = use->next) {
        if (kith_spot_within(use->spot, site.spot)) {
            names[--left] = use->name;
        }
    }
    return (kith_names){names, names ? count : 0};
}

static kith_history_step step_of(explaining *self, const trace *from, const kith_type *type) {
    const kith_edit *edit = from->edit ? from->edit : from->over;
    kith_history_step_kind kind = from->data ? KITH_STEP_RESET : KITH_STEP_REMOVE;
    if (from->edit && from->data && edit->kind != KITH_EDIT_RESET) {
        kind = kith_edit_is_operator(edit) ? KITH_STEP_OPERATOR : KITH_STEP_SET;
    }
    if (!type && kind == KITH_STEP_SET && edit->replace) {
        kind = KITH_STEP_RESET;
    }
    return (kith_history_step){
        kind, kith_origin_of(self->project, (kith_site){from->item, edit->spot}),
        type && from->data ? (kith_value){type, from->data} : (kith_value){0},
        type ? constants_in(self, (kith_site){from->item, edit->spot}) : (kith_names){0},
        from->mode};
}

/* `first` is the default, or NULL for the component as a whole. */
static void visit_history(explaining *self, kith_value value, const kith_history_step *first,
                          const trace *traces, size_t count) {
    kith_history_step *steps = KITH_NEW(self->project, &self->arena, kith_history_step, count + 1);
    size_t total = 0;
    if (steps && first) {
        steps[total++] = *first;
    }
    for (size_t i = 0; steps && i < count; i++) {
        if (traces[i].edit || traces[i].over) {
            steps[total++] = step_of(self, &traces[i], first ? value.type : NULL);
        }
    }
    if (kith_check_memory(self->project, !self->path.failed) && !self->project->out_of_memory) {
        self->history.path = kith_text_string(&self->path);
        self->history.value = value;
        self->history.steps = steps;
        self->history.step_count = total;
        self->visit(&self->history, self->context);
    }
}

/* The last edit of a field or a map's entry, which is the one that decides. */
static const kith_edit *find_edit(const kith_edit *outer, const char *key, size_t position) {
    size_t low = 0;
    size_t high = outer && outer->kind == KITH_EDIT_MERGE ? outer->count : 0;
    for (size_t i = 0; !key && i < high; i++) {
        if (outer->edits[i].position == position) {
            return &outer->edits[i];
        }
    }
    while (key && low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(outer->edits[middle].key, key) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low && outer->edits[low - 1].key == key ? &outer->edits[low - 1] : NULL;
}

static const char *part_of(kith_value whole, const char *key, size_t position) {
    if (!whole.data) {
        return NULL;
    }
    return key ? kith_map_find(*(const kith_map *)whole.data, key, whole.type->element->size)
               : (const char *)whole.data + whole.type->fields[position].offset;
}

static trace trace_part(trace outer, const kith_type *type, const char *key, size_t position) {
    const bool covers = outer.edit && (outer.edit->replace || outer.edit->kind != KITH_EDIT_MERGE);
    return (trace){outer.item, find_edit(outer.edit, key, position),
                   covers ? outer.edit : outer.over,
                   part_of((kith_value){type, outer.data}, key, position), outer.mode};
}

static void explain_parts(explaining *self, kith_value value, kith_history_step first,
                          const trace *traces, size_t count);

/* The last of the active modes to set a field of the component, or NULL. */
static const char *deciding_mode(const explaining *self, size_t position) {
    const char *name = NULL;
    for (size_t i = 0; i < self->data->mode_count; i++) {
        const kith_mode_static_data *mode = &self->data->modes[i];
        for (size_t at = 0; (self->data->active_modes >> i & 1) && at < mode->component_count;
             at++) {
            const kith_mode_component *part = &mode->components[at];
            for (size_t field = 0;
                 part->value.type == self->history.type && field < part->field_count; field++) {
                name = part->fields[field] == position ? self->resolved->modes.items[i].key : name;
            }
        }
    }
    return name;
}

static void explain_part(explaining *self, kith_value whole, kith_history_step first,
                         const trace *traces, size_t count, size_t position) {
    const kith_type *type = whole.type;
    const char *name = kith_value_key(whole, position);
    const char *key = type->element ? name : NULL;
    const kith_value value = kith_value_at(whole, position);
    const void *initial = part_of(first.value, key, position);
    if (!key && (!self->path.length || initial == NULL ||
                 memcmp(initial, type->fields[position].initial, value.type->size) == 0)) {
        first.origin =
            kith_origin_of(self->project, kith_declaration_site(self->project, type->name, name));
    }
    first.value = (kith_value){value.type, initial ? initial : value.type->initial};
    const char *mode = self->path.length ? NULL : deciding_mode(self, position);
    if (!key && type->fields[position].from) {
        first.kind = KITH_STEP_FROM;
        first.value = value;
        count = 0;
    }
    trace *inner = KITH_NEW(self->project, &self->arena, trace, count);
    size_t kept = 0;
    for (size_t i = 0; inner && i < count; i++) {
        inner[kept] = trace_part(traces[i], type, key, position);
        const bool counts = self->path.length || !traces[i].mode || traces[i].mode == mode;
        kept += counts && (inner[kept].edit || inner[kept].over);
    }
    const size_t length = self->path.length;
    kith_text_format(&self->path, "%s%s", length ? "." : "", name);
    if ((value.type->kind == KITH_KIND_STRUCT || value.type->kind == KITH_KIND_MAP) &&
        kith_value_count(value)) {
        explain_parts(self, value, first, inner, kept);
    } else {
        visit_history(self, value, &first, inner, kept);
    }
    kith_text_truncate(&self->path, length);
}

static void explain_parts(explaining *self, kith_value value, kith_history_step first,
                          const trace *traces, size_t count) {
    for (size_t i = 0; i < kith_value_count(value) && !self->project->out_of_memory; i++) {
        explain_part(self, value, first, traces, count, i);
    }
}

typedef KITH_VECTOR(trace) trace_list;

static void replay(explaining *self, trace_list *traces, const kith_item *item,
                   const kith_edit *edit, bool removes) {
    kith_project *project = self->project;
    const kith_type *type = self->history.type;
    const char *before = self->value;
    char *data =
        removes ? NULL : kith_arena_copy(&self->arena, before ? before : type->initial, type->size);
    self->value = data;
    if (removes) {
        project->out_of_memory |= before && !KITH_PUSH(project->allocator, traces,
                                                       (trace){item, NULL, edit, NULL, self->mode});
    } else if (kith_check_memory(project, data) && !project->out_of_memory) {
        kith_applying applying = {.project = project,
                                  .unset_states = &project->unset_states,
                                  .arena = &self->arena,
                                  .item = item};
        self->state = kith_edit_apply(&applying, edit, kith_field_context_of(type, NULL), data,
                                      before ? self->state : NULL);
        (void)KITH_APPEND(project, traces, (trace){item, edit, NULL, data, self->mode});
    }
}

static bool is_target(explaining *self, const char *written) {
    char *copy = kith_arena_string(&self->arena, written, strlen(written));
    return kith_check_memory(self->project, copy) &&
           strcmp(kith_path_shorten(copy, self->names, self->depth), self->history.target) == 0;
}

static void replay_body(explaining *self, trace_list *traces, applied from) {
    const char *target = self->history.target;
    const kith_edits edits = target ? from.body->relations : from.body->components;
    for (size_t i = 0; i < edits.count; i++) {
        const kith_edit *edit = &edits.items[i];
        if (edit->key != self->history.type) {
            continue;
        }
        if (!target || edit->kind == KITH_EDIT_REMOVE || edit->replace) {
            replay(self, traces, from.item, edit, target || edit->kind == KITH_EDIT_REMOVE);
        }
        for (size_t at = 0; target && at < edit->count; at++) {
            const kith_edit *inner = &edit->edits[at];
            if (inner->key == target ||
                (*(const char *)inner->key == '.' && is_target(self, inner->key))) {
                replay(self, traces, from.item, inner, inner->kind == KITH_EDIT_REMOVE);
            }
        }
    }
}

/* Each starts from the finished component. */
static void replay_modes(explaining *self, trace_list *traces) {
    const char *value = self->value;
    const kith_value_state *state = self->state;
    for (size_t i = 0; i < self->resolved->modes.count; i++) {
        const kith_mode *mode = self->resolved->modes.items[i].data;
        const kith_mode **bodies =
            self->data->active_modes >> i & 1 ? kith_mode_bodies(self->project, mode) : NULL;
        self->value = value;
        self->state = state;
        self->mode = self->resolved->modes.items[i].key;
        for (size_t at = 0; bodies && at < mode->body_count; at++) {
            replay_body(self, traces, (applied){bodies[at]->item, bodies[at]->body});
        }
    }
}

static void explain_entry(explaining *self, trace_list *traces,
                          const kith_component_static_data *entry, const char *target) {
    self->history = (kith_history){.type = entry->type, .target = target};
    traces->count = 0;
    self->value = self->mode = NULL;
    for (size_t i = 0; i < self->bodies.count; i++) {
        replay_body(self, traces, self->bodies.items[i]);
    }
    replay_modes(self, traces);
    const kith_value value = {entry->type, entry->data};
    visit_history(self, value, NULL, traces->items, traces->count);
    explain_parts(self, value, (kith_history_step){.value = {entry->type, entry->type->initial}},
                  traces->items, traces->count);
    kith_arena_reset(&self->arena);
    kith_arena_reset(&self->project->scratch);
}

/* Gathers the bodies that reach the entity, and returns its static data. */
static const kith_entity_static_data *gather(explaining *self, const kith_definition *root,
                                             const char *id) {
    const kith_entity_static_data *data = root->data;
    const kith_resolved *resolved = root->resolved;
    add_ancestors(self->project, &self->bodies, resolved);
    add_items(self->project, &self->bodies, root);
    for (id += strcspn(id, "/"); *id; id += 1 + strcspn(id + 1, "/")) {
        const kith_entry *child = kith_resolved_child(resolved, id + 1, strcspn(id + 1, "/"));
        KITH_ASSERT(child && data->child_count == resolved->children.count);
        descend(self, child->key);
        data = data->children[child - resolved->children.items];
        resolved = child->data;
    }
    self->resolved = resolved;
    return data;
}

/* `in_modes` may be NULL. */
static kith_status explain(kith_project *project, kith_static_id id,
                           const kith_entity_static_data *in_modes, kith_history_visitor visit,
                           void *context) {
    const char *name = kith_static_id_name(project->registry, id);
    const kith_definition *root = NULL;
    if (!kith_resolved_of(project, id, &root) || !root->data) {
        return KITH_ERROR_UNKNOWN;
    }
    project->out_of_memory = false;
    explaining self = {.project = project,
                       .arena = {.allocator = project->allocator},
                       .path = {.allocator = project->allocator},
                       .visit = visit,
                       .context = context};
    const kith_entity_static_data *data = gather(&self, root, name);
    data = self.data = in_modes ? in_modes : data;
    trace_list traces = {0};
    for (size_t i = 0; i < data->component_count && !project->out_of_memory; i++) {
        explain_entry(&self, &traces, &data->components[i], NULL);
    }
    for (size_t i = 0; i < data->relation_count && !project->out_of_memory; i++) {
        explain_entry(&self, &traces, &data->relations[i].fields, data->relations[i].target);
    }
    KITH_VECTOR_RELEASE(project->allocator, &traces);
    KITH_VECTOR_RELEASE(project->allocator, &self.bodies);
    kith_text_release(&self.path);
    kith_arena_release(&self.arena);
    project->needs_rebuild |= project->out_of_memory;
    return project->out_of_memory ? KITH_ERROR_MEMORY : KITH_OK;
}

kith_status kith_explain(kith_project *project, kith_static_id id, kith_history_visitor visit,
                         void *context) {
    return explain(project, id, NULL, visit, context);
}

kith_status kith_explain_in_modes(kith_project *project, const kith_entity_static_data *data,
                                  kith_history_visitor visit, void *context) {
    return explain(project, data->id, data, visit, context);
}
