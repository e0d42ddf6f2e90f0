#include "patch/diff/orphan.h"

#include "registry/reflect/convert.h"
#include "registry/store.h"

#include <string.h>

/* An entry whose type is gone stays as it is, like the instances' components. */
static bool migrate_entry(kith_diffs *diffs, kith_component_static_data *entry) {
    const kith_type *type =
        kith_schema_find_once_named(diffs->installation->changes.schema, entry->type->name);
    if (!type || type == entry->type || type->kind != entry->type->kind) {
        return true;
    }
    kith_migration migration = {.registry = diffs->installation->registry, .scratch = diffs->arena};
    void *data = kith_arena_copy(diffs->arena, type->initial, type->size);
    if (!data) {
        return false;
    }
    kith_migrate(&migration, kith_static_value(entry), type, data);
    *entry =
        (kith_component_static_data){type, kith_store_bytes(migration.registry, data, type->size)};
    return !migration.failed && entry->data;
}

const kith_entity_static_data *kith_orphan_migrate(kith_diffs *diffs,
                                                   const kith_entity_static_data *last) {
    if (!diffs->schema_changed) {
        return last;
    }
    kith_component_static_data *components =
        KITH_ARENA_NEW(diffs->arena, kith_component_static_data, last->component_count);
    kith_relation_static_data *relations =
        KITH_ARENA_NEW(diffs->arena, kith_relation_static_data, last->relation_count);
    bool done = components && relations;
    for (size_t i = 0; done && i < last->component_count; i++) {
        components[i] = last->components[i];
        done = migrate_entry(diffs, &components[i]);
    }
    for (size_t i = 0; done && i < last->relation_count; i++) {
        relations[i] = last->relations[i];
        done = migrate_entry(diffs, &relations[i].fields);
    }
    kith_entity_static_data draft = *last;
    draft.components = components;
    draft.relations = relations;
    return done ? kith_store_definition(diffs->installation->registry, &draft) : NULL;
}

static bool has_type(const kith_entity_static_data *data, const kith_type *type) {
    for (size_t i = 0; i < data->component_count; i++) {
        if (data->components[i].type->name == type->name) {
            return true;
        }
    }
    return false;
}

const kith_entity_static_data *kith_with_leftovers(kith_diffs *diffs,
                                                   const kith_entity_static_data *data,
                                                   const kith_entity_static_data *earlier_or_null) {
    if (!earlier_or_null || earlier_or_null == data) {
        return data;
    }
    kith_component_static_data *components =
        KITH_ARENA_NEW(diffs->arena, kith_component_static_data,
                       data->component_count + earlier_or_null->component_count);
    if (!components) {
        return NULL;
    }
    kith_entity_static_data draft = *data;
    draft.components = components;
    for (size_t i = 0; i < data->component_count; i++) {
        components[i] = data->components[i];
    }
    for (size_t i = 0; i < earlier_or_null->component_count; i++) {
        if (!has_type(data, earlier_or_null->components[i].type)) {
            components[draft.component_count++] = earlier_or_null->components[i];
        }
    }
    return draft.component_count == data->component_count
               ? data
               : kith_store_definition(diffs->installation->registry, &draft);
}
