/* Loads a project through its generated bindings. Checks that each C struct is laid out as its
 * schema is, and that every definition spawns with its static data in those structs. */
#include "components.h"

#include <kith/loader.h>
#include <string.h>

static bool has_schema_layout(const kith_registry *registry, const kith_type *type) {
    const kith_component_info *info =
        kith_component_describe(registry, kith_component_find(registry, type->name));
    bool same = info->bound && info->size == type->size;
    size_t stored = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        stored += type->fields[i].type->size != 0;
    }
    for (size_t i = 0; i < info->member_count; i++) {
        const kith_type_field *field = kith_type_find_field(type, info->members[i].name);
        same = same && field && field->offset == info->members[i].offset;
    }
    return same && stored == info->member_count;
}

/* Values are interned, so equal ones have equal bytes. Entities and owned lists are made anew,
 * and a field that starts from another may be drawn. */
static bool holds_static_data(kith_world *world, kith_entity entity,
                              const kith_component_static_data *entry) {
    const kith_type *type = entry->type;
    const char *stored =
        kith_get(world, entity, kith_component_find(kith_world_registry(world), type->name));
    bool same = stored != NULL;
    for (size_t i = 0; same && i < type->field_count; i++) {
        const kith_type_field *field = &type->fields[i];
        same = field->owned || field->from || field->type->holds_entities ||
               memcmp(stored + field->offset, (const char *)entry->data + field->offset,
                      field->type->size) == 0;
    }
    return same;
}

static bool check_types(const kith_registry *registry) {
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        const kith_type *type = kith_type_at(registry, i);
        if ((type->kind == KITH_KIND_COMPONENT || type->kind == KITH_KIND_RELATION) &&
            strcmp(type->name, "EntityIdentifier") != 0 && !has_schema_layout(registry, type)) {
            printf("%s is not laid out as its schema is\n", type->name);
            return false;
        }
    }
    return true;
}

static bool check_definitions(kith_world *world) {
    const kith_registry *registry = kith_world_registry(world);
    kith_factory *factory = kith_factory_create(world);
    size_t spawned = 0;
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        const kith_entity_static_data *definition =
            kith_static_data(registry, kith_static_id_at(registry, i));
        if (definition->abstract) {
            continue;
        }
        const kith_entity entity = kith_factory_spawn(factory, definition->id);
        spawned += kith_alive(world, entity);
        for (size_t part = 0; part < definition->component_count; part++) {
            if (!holds_static_data(world, entity, &definition->components[part])) {
                printf("%s differs from its data\n", definition->name);
                return false;
            }
        }
    }
    printf("spawned %zu\n", spawned);
    return true;
}

int main(int count, char **arguments) {
    kith_registry *registry = kith_registry_create(NULL);
    kith_diagnostics *problems = NULL;
    bool ok = count == 2 && schema_bind(registry, NULL) == KITH_OK &&
              kith_load(registry, arguments[1], &problems) == KITH_OK;
    kith_diagnostics_print(problems, stdout);
    kith_diagnostics_destroy(problems);

    kith_world *world = kith_world_create(registry, NULL);
    ok = ok && check_types(registry) && check_definitions(world);
    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return ok ? 0 : 1;
}
