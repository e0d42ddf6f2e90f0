#include "binding/unused_data.h"

#include "registry/reflect/values.h"

static const kith_type *type_left_unread(const kith_fitting *fitting,
                                         const kith_component_table *table,
                                         const kith_binding *binding) {
    if (binding->field_count || binding->construct) {
        return NULL;
    }
    const kith_type *type = kith_schema_find_once_named(fitting->schema, binding->static_type);
    const kith_component_type *built =
        type ? table->entries.items[kith_table_meaning(table, type->name).built].type : NULL;
    /* A tag is bound for its handle, and its data is there to be read as static data. */
    return built && built->info.size && type->field_count ? type : NULL;
}

static bool is_set(const kith_component_static_data *entry, const kith_type *type) {
    return entry->type == type && !kith_values_equal(type, entry->data, type->initial);
}

static bool sets_fields(const kith_entity_static_data *definition, const kith_type *type) {
    bool sets = false;
    for (size_t i = 0; definition && !sets && i < definition->component_count; i++) {
        sets = is_set(&definition->components[i], type);
    }
    for (size_t i = 0; definition && !sets && i < definition->relation_count; i++) {
        sets = is_set(&definition->relations[i].fields, type);
    }
    return sets;
}

/* By id: the static data once the installation is committed. NULL when memory runs out. */
static const kith_entity_static_data **list_definitions(const kith_installation *installation) {
    const kith_registry *registry = installation->registry;
    const size_t limit = kith_static_id_limit(registry);
    const kith_entity_static_data **all = (const kith_entity_static_data **)kith_allocate_zeroed(
        &registry->allocator, limit, sizeof(void *));
    for (uint32_t index = 1; all && index < limit; index++) {
        all[index] = kith_static_data_own(registry, (kith_static_id){index});
    }
    for (size_t i = 0; all && i < installation->changes.list.count; i++) {
        all[installation->changes.list.items[i].id.index] =
            installation->changes.list.items[i].after;
    }
    return all;
}

static void warn(const kith_fitting *fitting, const kith_binding *binding, const kith_type *type) {
    const kith_revision *revision = fitting->revision;
    kith_place place = {0};
    const bool placed =
        revision->locate &&
        revision->locate(&(kith_subject){.type_name = type->name}, &place, revision->context);
    kith_report(fitting->diagnostics, KITH_SEVERITY_WARNING, "binding", placed ? &place : NULL,
                "the data sets fields of '%s', but the C binding '%s' lists none, so it starts as "
                "zeros",
                type->name, binding->name);
    kith_report_hint(fitting->diagnostics, "list them in the binding with KITH_FIELDS");
}

void kith_check_unused_data(const kith_fitting *fitting, const kith_installation *installation) {
    const kith_registry *registry = fitting->registry;
    const kith_entity_static_data **all = NULL;
    for (size_t i = 0; i < registry->bindings->kept.count; i++) {
        const kith_binding *binding = &registry->bindings->kept.items[i].binding;
        const kith_type *type = type_left_unread(fitting, installation->components, binding);
        all = type && !all ? list_definitions(installation) : all;
        if (type && !all) {
            kith_report_no_memory(fitting->diagnostics);
            return;
        }
        for (size_t index = 1; type && index < kith_static_id_limit(registry); index++) {
            if (sets_fields(all[index], type)) {
                warn(fitting, binding, type);
                break;
            }
        }
    }
    kith_release(&registry->allocator, (void *)all);
}
