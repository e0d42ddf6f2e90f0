#include "loader/schema/layout.h"

#include "loader/model/graph.h"
#include "loader/read/errors.h"

static void give_up_field(kith_reading *reading, kith_declaration *owner, size_t position) {
    owner->fields[position].type = kith_type_primitive(reading->project->registry, KITH_KIND_ANY);
    owner->sources[position].initial = NULL;
}

/* Only the structs of the group being visited are still without alignment. */
static bool is_unplaced(const kith_type *type) {
    type = kith_type_held_inline(type);
    return type->kind == KITH_KIND_STRUCT && type->align == 0;
}

static void break_cycle(kith_reading *reading, kith_group group) {
    kith_declaration *const *list = reading->project->schemas.list.items;
    kith_declaration *first = list[group.vertices[0]];
    for (size_t i = 0; i < group.count; i++) {
        kith_declaration *member = list[group.vertices[i]];
        first = strcmp(member->type.name, first->type.name) < 0 ? member : first;
    }
    size_t position = 0;
    while (!is_unplaced(first->fields[position].type)) {
        position++;
    }
    kith_reading_enter(reading, first);
    kith_read_error(reading, "cycle", first->sources[position].type,
                    "'%s' contains itself, through its field '%s' of type %s", first->type.name,
                    first->fields[position].name, first->fields[position].type->name);
    kith_report_hint(reading->diagnostics,
                     "a struct can contain itself only through a list, a map or a variant");
    for (size_t i = 0; i < group.count; i++) {
        kith_declaration *member = list[group.vertices[i]];
        for (size_t field = 0; field < member->type.field_count; field++) {
            if (is_unplaced(member->fields[field].type)) {
                give_up_field(reading, member, field);
            }
        }
    }
}

static bool has_entity(const kith_type *type) {
    return type->kind == KITH_KIND_ENTITY ||
           (type->kind == KITH_KIND_STRUCT && kith_declaration_of(type)->has_entity);
}

static void lay_out(kith_reading *reading, kith_declaration *declaration) {
    kith_registry *registry = reading->project->registry;
    kith_type *type = &declaration->type;
    kith_status status = kith_type_lay_out(registry, type, declaration->fields);
    if (status == KITH_ERROR_LIMIT) {
        kith_reading_enter(reading, declaration);
        kith_read_error(reading, "limit", declaration->name, "'%s' takes more than %d bytes",
                        type->name, KITH_MAX_TYPE_SIZE);
        declaration->partial = true;
        type->field_count = 0;
        status = kith_type_lay_out(registry, type, declaration->fields);
    }
    reading->project->out_of_memory |= status != KITH_OK;
    for (size_t i = 0; i < type->field_count; i++) {
        declaration->has_entity |= has_entity(type->fields[i].type);
    }
}

static bool lay_out_group(kith_group group, void *context) {
    kith_reading *reading = context;
    if (group.cyclic) {
        break_cycle(reading, group);
    }
    for (size_t i = 0; i < group.count; i++) {
        lay_out(reading, reading->project->schemas.list.items[group.vertices[i]]);
    }
    return !reading->project->out_of_memory;
}

static void report_in_record(kith_reading *reading, const kith_declaration *row, size_t position,
                             const char *held, const char *instead) {
    kith_reading_enter(reading, row);
    kith_read_error(reading, "wrong-type", row->sources[position].type,
                    "a record is never spawned, so '%s' cannot hold %s", row->fields[position].name,
                    held);
    kith_report_hint(reading->diagnostics, "use %s", instead);
}

void kith_check_record_modes(kith_reading *reading, kith_declaration *declaration) {
    const kith_type *row = declaration->row ? declaration->adopted->row : NULL;
    for (size_t i = 0; row && i < row->field_count; i++) {
        if (row->fields[i].type->holds_modes) {
            report_in_record(reading, declaration->row, i, "a mode", "string");
        }
    }
}

/* Each instance has its own handles, so they cannot lie in memory that instances share. */
static void check_entities(kith_reading *reading, const kith_declaration *owner) {
    for (size_t i = 0; i < owner->type.field_count; i++) {
        const kith_type_field *field = &owner->fields[i];
        const kith_type *held = field->type;
        size_t containers = 0;
        for (; held->element; held = held->element) {
            containers++;
        }
        if (owner->is_row && has_entity(held)) {
            report_in_record(reading, owner, i, "an entity", "definition");
        } else if (has_entity(held) && (owner->is_inner || containers > field->owned)) {
            kith_reading_enter(reading, owner);
            kith_read_error(reading, "wrong-type", owner->sources[i].type,
                            "'%s' has an entity beneath %s", field->name,
                            owner->is_inner ? "a variant"
                                            : "a map, an optional or a list that is not owned");
            kith_report_hint(reading->diagnostics,
                             "use a component's list with 'owned: true', or a relation");
        }
    }
}

void kith_schemas_lay_out(kith_reading *reading) {
    kith_project *project = reading->project;
    const kith_schemas *schemas = &project->schemas;
    kith_graph graph = {.allocator = project->allocator, .failed = project->out_of_memory};
    for (size_t i = 0; i < schemas->list.count && !graph.failed; i++) {
        const kith_type *type = &schemas->list.items[i]->type;
        kith_graph_add_vertex(&graph);
        for (size_t field = 0; field < type->field_count; field++) {
            const kith_type *held = kith_type_held_inline(type->fields[field].type);
            if (held->kind == KITH_KIND_STRUCT) {
                kith_graph_add_edge(&graph, kith_declaration_of(held)->number);
            }
        }
    }
    project->out_of_memory |= !kith_graph_order(&graph, lay_out_group, reading);
    for (size_t i = 0; i < schemas->inline_types.count && !project->out_of_memory; i++) {
        project->out_of_memory |=
            kith_type_lay_out(project->registry, schemas->inline_types.items[i], NULL) != KITH_OK;
    }
    for (size_t i = 0; i < schemas->list.count && !project->out_of_memory; i++) {
        check_entities(reading, schemas->list.items[i]);
    }
}
