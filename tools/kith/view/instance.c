#include "view/instance.h"

#include "registry/reflect/kind.h"
#include "registry/store.h"
#include "registry/type.h"

#include <kith/relations.h>
#include <kith/tree.h>
#include <stdlib.h>
#include <string.h>

typedef struct instance_reader {
    kith_cli_printer *printer;
    kith_world *world;
    const kith_registry *registry;
    const kith_allocator *allocator;
    kith_entity holder; /* paths start here */
    bool failed;
} instance_reader;

/* One of an entity's components or relations. */
typedef struct entity_part {
    kith_component component;
    const kith_type *type;
} entity_part;

typedef KITH_VECTOR(entity_part) part_list;

/* An entity, then its ancestors. */
typedef struct entity_lineage {
    kith_entity entities[KITH_MAX_DEPTH + 1];
    size_t count;
} entity_lineage;

static void trace(const kith_world *world, kith_entity entity, entity_lineage *lineage) {
    lineage->count = 0;
    while (!kith_entity_is_null(entity) && lineage->count < KITH_COUNT(lineage->entities)) {
        lineage->entities[lineage->count++] = entity;
        entity = kith_parent(world, entity);
    }
}

/* The shortest path from the holder: up to the nearest common ancestor, then down. */
static void write_path(const instance_reader *reader, kith_entity target, kith_text *path) {
    entity_lineage up;
    entity_lineage down;
    trace(reader->world, reader->holder, &up);
    trace(reader->world, target, &down);
    while (up.count && down.count &&
           kith_entity_equal(up.entities[up.count - 1], down.entities[down.count - 1])) {
        up.count--;
        down.count--;
    }
    for (; up.count; up.count--) {
        kith_text_add(path, path->length ? "/.." : "..");
    }
    for (; down.count; down.count--) {
        const char *name = kith_child_name(reader->world, down.entities[down.count - 1]);
        kith_text_format(path, "%s%s", path->length ? "/" : "", name ? name : "?");
    }
    kith_text_add(path, path->length ? "" : ".");
}

static void write_entity(kith_text *text, kith_entity entity, void *context) {
    instance_reader *reader = context;
    if (!kith_alive(reader->world, entity)) {
        kith_text_add(text, "null");
        return;
    }
    kith_text path = {.allocator = reader->allocator};
    write_path(reader, entity, &path);
    kith_text_add_json(text, kith_text_string(&path));
    reader->failed |= path.failed;
    kith_text_release(&path);
}

static int compare_parts(const void *left, const void *right) {
    return strcmp(((const entity_part *)left)->type->name,
                  ((const entity_part *)right)->type->name);
}

/* What the holder has, sorted by name. */
static void list_parts(instance_reader *reader, part_list *parts) {
    KITH_VECTOR(kith_component) held = {0};
    const size_t count = kith_components(reader->world, reader->holder, NULL, 0);
    if (KITH_RESERVE(reader->allocator, &held, count) &&
        KITH_RESERVE(reader->allocator, parts, count)) {
        held.count = kith_components(reader->world, reader->holder, held.items, count);
    } else {
        reader->failed = true;
    }
    for (size_t i = 0; i < held.count; i++) {
        const char *name = kith_component_describe(reader->registry, held.items[i])->name;
        const kith_type *type = kith_type_find(reader->registry, name);
        if (type && kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY)) {
            parts->items[parts->count++] = (entity_part){held.items[i], type};
        }
    }
    if (parts->count) {
        qsort(parts->items, parts->count, sizeof(entity_part), compare_parts);
    }
    KITH_VECTOR_RELEASE(reader->allocator, &held);
}

static void print_component(instance_reader *reader, const entity_part *part) {
    const kith_value value = {part->type, kith_get(reader->world, reader->holder, part->component)};
    kith_cli_printer_record(reader->printer, part->type->name, value);
}

/* In the definition's order, then any others. One that is there only because another `provides` it
 * is left out. */
static void print_components(instance_reader *reader, const kith_entity_static_data *definition,
                             const part_list *parts) {
    kith_cli_printer_open(reader->printer, "components");
    for (size_t i = 0; parts->count && i < definition->component_count; i++) {
        const entity_part wanted = {.type = definition->components[i].type};
        const entity_part *part =
            bsearch(&wanted, parts->items, parts->count, sizeof(wanted), compare_parts);
        if (part && part->type->kind == KITH_KIND_COMPONENT) {
            print_component(reader, part);
        }
    }
    for (size_t i = 0; i < parts->count; i++) {
        const entity_part *part = &parts->items[i];
        if (part->type->kind == KITH_KIND_COMPONENT &&
            !kith_static_data_find(definition, part->type->name)) {
            print_component(reader, part);
        }
    }
    kith_cli_printer_close(reader->printer);
}

static void print_pairs(instance_reader *reader, const entity_part *part) {
    kith_world *world = reader->world;
    KITH_VECTOR(kith_entity) targets = {0};
    const size_t count = kith_targets(world, reader->holder, part->component, NULL, 0);
    if (!KITH_RESERVE(reader->allocator, &targets, count)) {
        reader->failed = true;
        return;
    }
    targets.count = kith_targets(world, reader->holder, part->component, targets.items, count);
    kith_text path = {.allocator = reader->allocator};
    kith_cli_printer_open(reader->printer, part->type->name);
    for (size_t i = 0; i < targets.count; i++) {
        kith_text_truncate(&path, 0);
        write_path(reader, targets.items[i], &path);
        const kith_value value = {
            part->type,
            kith_relation_data(world, reader->holder, part->component, targets.items[i])};
        kith_cli_printer_record(reader->printer, kith_text_string(&path), value);
    }
    kith_cli_printer_close(reader->printer);
    reader->failed |= path.failed;
    kith_text_release(&path);
    KITH_VECTOR_RELEASE(reader->allocator, &targets);
}

static void print_relations(instance_reader *reader, const part_list *parts) {
    bool opened = false;
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->items[i].type->kind == KITH_KIND_RELATION) {
            if (!opened) {
                kith_cli_printer_open(reader->printer, "relations");
                opened = true;
            }
            print_pairs(reader, &parts->items[i]);
        }
    }
    if (opened) {
        kith_cli_printer_close(reader->printer);
    }
}

/* Recursion is bounded: a definition's tree is at most KITH_MAX_DEPTH deep. */
static void print_entity(instance_reader *reader, const char *key, kith_entity entity) {
    const kith_entity_static_data *definition = kith_static_data_of(reader->world, entity);
    part_list parts = {0};
    reader->holder = entity;
    list_parts(reader, &parts);
    kith_cli_printer_open(reader->printer, key);
    kith_cli_printer_comment(reader->printer, definition->doc);
    print_components(reader, definition, &parts);
    kith_entity child = kith_first_child(reader->world, entity);
    if (!kith_entity_is_null(child)) {
        kith_cli_printer_open(reader->printer, "children");
        for (; !kith_entity_is_null(child); child = kith_next_sibling(reader->world, child)) {
            print_entity(reader, kith_child_name(reader->world, child), child);
        }
        kith_cli_printer_close(reader->printer);
    }
    reader->holder = entity;
    print_relations(reader, &parts);
    kith_cli_printer_close(reader->printer);
    KITH_VECTOR_RELEASE(reader->allocator, &parts);
}

bool kith_cli_print_instance(kith_cli_printer *printer, const char *key, kith_world *world,
                             kith_entity entity) {
    const kith_registry *registry = kith_world_registry(world);
    instance_reader reader = {.printer = printer,
                              .world = world,
                              .registry = registry,
                              .allocator = kith_registry_allocator(registry)};
    const kith_json_style outer = printer->style;
    printer->style = (kith_json_style){registry, write_entity, &reader};
    print_entity(&reader, key, entity);
    printer->style = outer;
    return !reader.failed;
}
