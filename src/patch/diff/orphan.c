#include "patch/diff/orphan.h"

#include "registry/instance_fields.h"
#include "registry/reflect/convert.h"
#include "registry/store.h"

#include <string.h>

/* One that is gone stays as it is, like the instances' components. */
static const kith_type *type_now(const kith_diffs *diffs, const kith_type *old) {
    const kith_type *type =
        kith_schema_find_once_named(diffs->installation->changes.schema, old->name);
    return type && type->kind == old->kind ? type : old;
}

static bool migrate_entry(kith_diffs *diffs, kith_component_static_data *entry) {
    const kith_type *type = type_now(diffs, entry->type);
    if (type == entry->type && !diffs->rekeying) {
        return true;
    }
    kith_migration migration = kith_diffs_migration(diffs, diffs->arena);
    void *data = kith_arena_copy(diffs->arena, type->initial, type->size);
    if (!data) {
        return false;
    }
    kith_migrate(&migration, kith_static_value(entry), type, data);
    kith_fill_from_fields(type, data);
    *entry =
        (kith_component_static_data){type, kith_store_bytes(migration.registry, data, type->size)};
    return !migration.failed && entry->data;
}

static bool migrate_change(kith_diffs *diffs, kith_mode_component *change) {
    const kith_mode_component old = *change;
    if (!migrate_entry(diffs, &change->value)) {
        return false;
    }
    const kith_type *type = change->value.type;
    bool *set = KITH_ARENA_NEW(diffs->arena, bool, type->field_count);
    uint32_t *fields = KITH_ARENA_NEW(diffs->arena, uint32_t, type->field_count);
    for (size_t i = 0; set && i < old.field_count; i++) {
        const kith_type_field *field =
            kith_convert_match_field(KITH_CONVERT_NEARLY, old.value.type, old.fields[i], type);
        if (field) {
            set[field - type->fields] = true;
        }
    }
    *change = (kith_mode_component){change->value, fields, 0};
    for (uint32_t i = 0; set && fields && i < type->field_count; i++) {
        if (set[i]) {
            fields[change->field_count++] = i;
        }
    }
    return set && fields;
}

static bool migrate_mode(kith_diffs *diffs, kith_mode_static_data *mode) {
    const kith_type **removed =
        KITH_ARENA_NEW(diffs->arena, const kith_type *, mode->removed_count);
    kith_mode_component *changes =
        KITH_ARENA_NEW(diffs->arena, kith_mode_component, mode->component_count);
    bool done = removed && changes;
    for (size_t i = 0; done && i < mode->removed_count; i++) {
        removed[i] = type_now(diffs, mode->removed[i]);
    }
    for (size_t i = 0; done && i < mode->component_count; i++) {
        changes[i] = mode->components[i];
        done = migrate_change(diffs, &changes[i]);
    }
    mode->removed = removed;
    mode->components = changes;
    return done;
}

const kith_entity_static_data *kith_orphan_migrate(kith_diffs *diffs,
                                                   const kith_entity_static_data *last) {
    if (!diffs->schema_changed && !diffs->rekeying) {
        return last;
    }
    kith_component_static_data *components =
        KITH_ARENA_NEW(diffs->arena, kith_component_static_data, last->component_count);
    kith_relation_static_data *relations =
        KITH_ARENA_NEW(diffs->arena, kith_relation_static_data, last->relation_count);
    kith_mode_static_data *modes =
        KITH_ARENA_NEW(diffs->arena, kith_mode_static_data, last->mode_count);
    bool done = components && relations && modes;
    for (size_t i = 0; done && i < last->mode_count; i++) {
        modes[i] = last->modes[i];
        done = migrate_mode(diffs, &modes[i]);
    }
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
    draft.modes = modes;
    return done ? kith_store_definition(diffs->registry, &draft) : NULL;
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
               : kith_store_definition(diffs->registry, &draft);
}
