/* The graph has a vertex for each field and, after a type's fields, one for the type as a whole. A
 * default needs only the fields that it does not set outright, so a tree's node can have children
 * by default as long as they have none. */
#include "loader/schema/defaults.h"

#include "loader/merge/flaws.h"
#include "loader/merge/state.h"
#include "loader/model/graph.h"
#include "loader/read/edits.h"
#include "loader/read/errors.h"
#include "registry/instance_fields.h"

/* How far a default reaches once everything that it leaves out is filled in. */
typedef struct vertex {
    kith_declaration *owner;
    char *bytes; /* the owner's default, filled in field by field */
    uint64_t weight;
    uint32_t depth;
    bool past_limit;         /* past a limit */
    const kith_node *set_by; /* the mapping being looked at, if that sets the field outright */
} vertex;

typedef struct making {
    kith_reading *reading;
    kith_graph graph;
    KITH_VECTOR(uint32_t) levels; /* for each edge, how deep in the default it starts */
    vertex *vertices;
    const kith_node *checked_default;
} making;

static void need(making *self, size_t needed, uint32_t level) {
    kith_graph_add_edge(&self->graph, (uint32_t)needed);
    self->graph.failed |= !KITH_PUSH(self->graph.allocator, &self->levels, level);
}

static const kith_node *without_replace(const kith_node *node) {
    while (node && kith_node_find(node, "$replace")) {
        node = kith_node_find(node, "$replace");
    }
    return node;
}

static bool sets_outright(const kith_node *node, const kith_type *type) {
    node = type->kind == KITH_KIND_ANY ? node : without_replace(node);
    return !kith_node_is_nothing(node) &&
           (node->kind != KITH_NODE_MAPPING || type->kind == KITH_KIND_ANY ||
            (type->kind == KITH_KIND_VARIANT && !kith_node_find(node, "$merge")));
}

static void add_needs(making *self, const kith_node *node, const kith_type *type, uint32_t level);

static void add_struct_needs(making *self, const kith_node *node, const kith_type *type,
                             uint32_t level) {
    const size_t first = kith_declaration_of(type)->first_vertex;
    const size_t count = node && node->kind == KITH_NODE_MAPPING ? node->count : 0;
    if (count == 0) {
        need(self, first + type->field_count, level);
        return;
    }
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < count; i++) {
            const kith_node *key = kith_node_key(node, i);
            const kith_type_field *field = kith_type_field_named(type, key->text, key->length);
            if (field && pass == 0) {
                add_needs(self, key + 1, field->type, level + 1);
            } else if (field && sets_outright(key + 1, field->type)) {
                self->vertices[first + (size_t)(field - type->fields)].set_by = node;
            }
        }
    }
    for (size_t i = first; i < first + type->field_count; i++) {
        if (self->vertices[i].set_by != node) {
            need(self, i, level + 1);
        }
        self->vertices[i].set_by = NULL;
    }
}

static void add_element_needs(making *self, const kith_node *node, const kith_type *type,
                              uint32_t level) {
    for (size_t i = 0; !kith_node_is_scalar(node) && i < node->count; i++) {
        if (node->kind == KITH_NODE_LIST) {
            add_needs(self, &node->children[i], type->element, level + 1);
        } else if (type->kind == KITH_KIND_LIST) {
            add_needs(self, kith_node_value(node, i), type, level);
        } else if (kith_node_key(node, i)->text[0] != '$') {
            add_needs(self, kith_node_value(node, i), type->element, level + 1);
        }
    }
}

/* Adds an edge for each default that a value written as `node`, which may be NULL, falls back on.
 */
static void add_needs(making *self, const kith_node *node, const kith_type *type, uint32_t level) {
    node = without_replace(node);
    if (type->kind == KITH_KIND_STRUCT) {
        add_struct_needs(self, node, type, level);
    } else if (node && type->kind == KITH_KIND_OPTIONAL) {
        if (!kith_node_is_nothing(node)) {
            add_needs(self, node, type->element, level + 1);
        }
    } else if (node && type->element) {
        add_element_needs(self, node, type, level);
    } else if (node && type->kind == KITH_KIND_VARIANT) {
        const kith_node *merged = kith_node_find(node, "$merge");
        node = merged ? merged : node;
        const bool with_fields = node->kind == KITH_NODE_MAPPING && node->count == 1;
        const kith_node *name = with_fields ? node->children : node;
        const kith_type_case *chosen =
            kith_node_is_scalar(name) ? kith_type_case_named(type, name->text, name->length) : NULL;
        if (chosen) {
            add_needs(self, with_fields ? name + 1 : NULL, chosen->type, level);
        }
    }
}

static void report_flaw(const kith_flaw *flaw, void *context) {
    const making *self = context;
    const kith_node at = {.offset = flaw->site.spot.offset, .span = flaw->site.spot.span};
    kith_read_error(self->reading, kith_flaw_code(flaw->kind),
                    flaw->site.item ? &at : self->checked_default, "in this default, %s %s",
                    flaw->path, flaw->problem);
}

static void set_initial(making *self, const vertex *at, kith_type_field *field, const void *bytes) {
    field->initial = kith_project_bytes(self->reading->project, bytes, field->type->size);
    if (field->initial) {
        memcpy(at->bytes + field->offset, field->initial, field->type->size);
    }
}

static void report_unset_state(const kith_flaw *flaw, void *context) {
    const making *self = context;
    kith_read_error(self->reading, "missing-field", self->checked_default, "%s %s", flaw->path,
                    flaw->problem);
    kith_report_hint(self->reading->diagnostics,
                     "data never sets a state field: give it a default");
}

static void check_state(making *self, const kith_declaration *owner, size_t position) {
    kith_reading *reading = self->reading;
    const kith_type_field *field = &owner->fields[position];
    const kith_field_context where = kith_field_context_of(field->type, field);
    kith_applying applying = {.project = reading->project, .unset_states = reading->unset_states};
    kith_reading_enter(reading, owner);
    self->checked_default = owner->sources[position].name;
    kith_visit_flaws(reading->project, field->name, where, field->initial,
                     kith_unset_field_state(&applying, where), report_unset_state, self);
}

static void make_default(making *self, const vertex *at, size_t position) {
    kith_reading *reading = self->reading;
    kith_type_field *field = &at->owner->fields[position];
    const kith_node *node = at->owner->sources[position].initial;
    if (!node) {
        set_initial(self, at, field, field->type->initial);
        if (field->state && !at->owner->sources[position].from && field->initial) {
            check_state(self, at->owner, position);
        }
        return;
    }
    kith_reading_enter(reading, at->owner);
    void *bytes =
        kith_project_new(reading->project, &reading->project->scratch, 1, field->type->size);
    if (!bytes) {
        return;
    }
    const kith_field_context where = kith_field_context_of(field->type, field);
    const kith_value_state *state = kith_read_value(reading, node, where, bytes);
    self->checked_default = node;
    kith_visit_flaws(reading->project, field->name, where, bytes, state, report_flaw, self);
    set_initial(self, at, field, bytes);
}

static size_t position_of(const making *self, uint32_t number) {
    return number - self->vertices[number].owner->first_vertex;
}

static const kith_node *written_default(const making *self, uint32_t number) {
    const kith_declaration *owner = self->vertices[number].owner;
    const size_t position = position_of(self, number);
    return position < owner->type.field_count ? owner->sources[position].initial : NULL;
}

static void break_cycle(making *self, kith_group group) {
    uint32_t first = UINT32_MAX;
    for (size_t i = 0; i < group.count; i++) {
        const uint32_t number = group.vertices[i];
        first = number < first && written_default(self, number) ? number : first;
    }
    const kith_declaration *owner = self->vertices[first].owner;
    kith_reading_enter(self->reading, owner);
    kith_read_error(self->reading, "cycle", written_default(self, first),
                    "the default of %s.%s contains itself", owner->type.name,
                    owner->fields[position_of(self, first)].name);
    kith_report_hint(self->reading->diagnostics,
                     "set that field inside the default too, to [] or to another case");
}

/* Defaults built of defaults can double at each step, like aliases. */
static bool measure(making *self, uint32_t number) {
    vertex *at = &self->vertices[number];
    const size_t end = kith_graph_edges_end(&self->graph, number);
    at->weight = 1;
    for (size_t edge = self->graph.starts.items[number]; edge < end; edge++) {
        const vertex *inner = &self->vertices[self->graph.edges.items[edge]];
        const uint32_t depth = inner->depth + self->levels.items[edge];
        at->depth = depth > at->depth ? depth : at->depth;
        at->weight += inner->weight;
    }
    if (at->depth <= KITH_MAX_DEPTH && at->weight <= KITH_MAX_RESOLVED) {
        return true;
    }
    kith_reading_enter(self->reading, at->owner);
    if (at->depth > KITH_MAX_DEPTH) {
        kith_read_error(self->reading, "limit", at->owner->name,
                        "values of '%s' are nested more than %d deep", at->owner->type.name,
                        KITH_MAX_DEPTH);
    } else {
        kith_read_error(self->reading, "limit", at->owner->name,
                        "the default of '%s' has more than %d parts", at->owner->type.name,
                        KITH_MAX_RESOLVED);
    }
    return false;
}

static bool needs_one_past_limit(const making *self, uint32_t number) {
    const size_t end = kith_graph_edges_end(&self->graph, number);
    for (size_t edge = self->graph.starts.items[number]; edge < end; edge++) {
        if (self->vertices[self->graph.edges.items[edge]].past_limit) {
            return true;
        }
    }
    return false;
}

/* A default on a cycle or past a limit stays zeroed. */
static void make_vertex(making *self, uint32_t number, bool cyclic) {
    kith_project *project = self->reading->project;
    vertex *at = &self->vertices[number];
    kith_declaration *owner = at->owner;
    const size_t position = position_of(self, number);
    at->past_limit = !cyclic && (needs_one_past_limit(self, number) || !measure(self, number));
    project->schemas.past_limit |= at->past_limit;
    if (position == owner->type.field_count) {
        kith_fill_from_fields(&owner->type, at->bytes);
        owner->type.initial = kith_project_bytes(project, at->bytes, owner->type.size);
    } else if (cyclic || project->schemas.past_limit) {
        set_initial(self, at, &owner->fields[position], at->bytes + owner->fields[position].offset);
    } else {
        make_default(self, at, position);
    }
}

static bool make_group(kith_group group, void *context) {
    making *self = context;
    if (group.cyclic) {
        break_cycle(self, group);
    }
    for (size_t i = 0; i < group.count; i++) {
        make_vertex(self, group.vertices[i], group.cyclic);
    }
    return !self->reading->project->out_of_memory;
}

static size_t number_vertices(const kith_schemas *schemas) {
    size_t count = 0;
    for (size_t i = 1; i < schemas->list.count; i++) {
        kith_declaration *declaration = schemas->list.items[i];
        declaration->first_vertex = (uint32_t)count;
        count +=
            kith_kind_has_fields(declaration->type.kind) ? declaration->type.field_count + 1 : 0;
    }
    return count;
}

static void add_vertices(making *self, kith_declaration *owner) {
    kith_type *type = &owner->type;
    char *bytes = kith_project_new(self->reading->project, self->reading->arena, 1, type->size);
    type->initial = bytes;
    for (size_t i = 0; i <= type->field_count; i++) {
        self->vertices[owner->first_vertex + i].owner = owner;
        self->vertices[owner->first_vertex + i].bytes = bytes;
        kith_graph_add_vertex(&self->graph);
        if (i < type->field_count) {
            add_needs(self, owner->sources[i].initial, type->fields[i].type, 0);
        }
    }
    for (size_t i = 0; i < type->field_count; i++) {
        need(self, owner->first_vertex + i, 1);
    }
}

void kith_schemas_make_defaults(kith_reading *reading) {
    kith_project *project = reading->project;
    const kith_schemas *schemas = &project->schemas;
    making self = {.reading = reading, .graph = {.allocator = project->allocator}};
    self.vertices =
        kith_allocate_zeroed(project->allocator, number_vertices(schemas), sizeof(vertex));
    project->out_of_memory |= !self.vertices;
    for (size_t i = 1; self.vertices && i < schemas->list.count && !project->out_of_memory; i++) {
        if (kith_kind_has_fields(schemas->list.items[i]->type.kind)) {
            add_vertices(&self, schemas->list.items[i]);
        }
    }
    self.graph.failed |= project->out_of_memory;
    project->out_of_memory |= !kith_graph_order(&self.graph, make_group, &self);
    KITH_VECTOR_RELEASE(project->allocator, &self.levels);
    kith_release(project->allocator, self.vertices);
}
