/* Adding a binding to the table. */
#include "binding/bound.h"
#include "binding/check.h"
#include "binding/stated_layout.h"

static kith_status no_memory(kith_registry *registry) {
    return kith_registry_fail(registry, KITH_ERROR_MEMORY, "out of memory while binding");
}

static bool keep_text(kith_registry *registry, const char **text) {
    return !*text || (*text = kith_store_text(registry, *text)) != NULL;
}

static bool keep_fields(kith_registry *registry, kith_binding *binding) {
    kith_field *fields =
        kith_arena_zeroed(&registry->bindings->arena, binding->field_count, sizeof *fields);
    bool done = fields != NULL;
    for (size_t i = 0; done && i < binding->field_count; i++) {
        fields[i] = binding->fields[i];
        done = keep_text(registry, &fields[i].name) && keep_text(registry, &fields[i].type) &&
               keep_text(registry, &fields[i].source) && keep_text(registry, &fields[i].formerly);
        if (done && fields[i].adapter) {
            fields[i].adapter = kith_store_bytes(registry, fields[i].adapter, sizeof(kith_adapter));
            done = fields[i].adapter != NULL;
        }
    }
    binding->fields = fields;
    return done;
}

/* Also makes all the room that committing the binding needs. */
static bool keep(kith_registry *registry, kith_binding *binding) {
    kith_bindings *bindings = registry->bindings;
    const kith_allocator *allocator = &registry->allocator;
    return keep_text(registry, &binding->name) && keep_text(registry, &binding->static_type) &&
           keep_text(registry, &binding->formerly) && keep_fields(registry, binding) &&
           KITH_RESERVE(allocator, &bindings->kept, 1) &&
           KITH_RESERVE(allocator, &bindings->components.entries, 1) &&
           kith_table_name(allocator, &bindings->components, binding->name) &&
           kith_table_name(allocator, &bindings->components, binding->static_type);
}

static kith_fitting start_fitting(kith_registry *registry) {
    return (kith_fitting){registry, registry->bindings->loaded ? registry->schema : NULL, NULL,
                          kith_diagnostics_create(&registry->allocator)};
}

/* The first error becomes the registry's error. */
static kith_status end_fitting(const kith_fitting *fitting) {
    kith_status status = kith_diagnostics_status(fitting->diagnostics);
    if (status == KITH_ERROR_MEMORY) {
        no_memory(fitting->registry);
    } else if (status != KITH_OK) {
        const kith_diagnostic *first = kith_diagnostics_at(fitting->diagnostics, 0);
        status = kith_registry_fail(fitting->registry, KITH_ERROR_BINDING, "%s%s%s", first->message,
                                    first->hint ? "; " : "", first->hint ? first->hint : "");
    }
    kith_diagnostics_destroy(fitting->diagnostics);
    return status;
}

/* The components whose layout the binding would replace must not be stored anywhere. */
static kith_status check_free(kith_registry *registry, const kith_binding *binding) {
    const kith_component_table *table = kith_registry_components(registry);
    const uint32_t built = kith_table_meaning(table, binding->static_type).built;
    if (table->entries.items[built].binding) {
        return kith_registry_fail(registry, KITH_ERROR_PRESENT, "'%s' is already bound",
                                  binding->static_type);
    }
    const char *busy = kith_worlds_busy(registry);
    if (busy) {
        return kith_registry_fail(registry, KITH_ERROR_BUSY, "cannot bind '%s' now: %s",
                                  binding->name, busy);
    }
    const uint32_t affected[] = {built, kith_table_component(table, binding->name)};
    for (size_t i = 0; i < KITH_COUNT(affected); i++) {
        if (affected[i] && kith_worlds_store(registry, (kith_component){affected[i]})) {
            return kith_registry_fail(
                registry, KITH_ERROR_BUSY, "cannot bind '%s': live entities already have '%s'",
                binding->name, table->entries.items[affected[i]].type->info.name);
        }
    }
    const uint32_t own = kith_table_meaning(table, binding->name).built;
    if (own && own != built && !table->entries.items[own].binding) {
        return kith_registry_fail(registry, KITH_ERROR_BINDING,
                                  "the schema declares '%s' too: bind it before '%s'",
                                  binding->name, binding->static_type);
    }
    return KITH_OK;
}

/* The table as it was, to go back to if the binding does not fit. */
typedef struct undo_record {
    uint32_t index, built;
    size_t entry_count;
    kith_component_entry entry;
    kith_name_entry *name, *static_name;
    kith_name_entry old_name, old_static_name;
    uint32_t *link; /* where the new binding hangs */
} undo_record;

static kith_name_entry *kept_meaning(kith_component_table *table, const char *name) {
    const uint32_t number = kith_dictionary_find(&table->names, name, strlen(name));
    KITH_ASSERT(number != 0);
    return &table->meanings.items[number - 1];
}

static undo_record enter(kith_registry *registry, const kith_binding *binding) {
    kith_bindings *bindings = registry->bindings;
    kith_component_table *table = &bindings->components;
    KITH_ASSERT(table->entries.count < table->entries.capacity);
    KITH_ASSERT(bindings->kept.count < bindings->kept.capacity);
    undo_record undo = {.index = kith_table_component(table, binding->name),
                        .entry_count = table->entries.count,
                        .name = kept_meaning(table, binding->name),
                        .static_name = kept_meaning(table, binding->static_type)};
    undo.old_name = *undo.name;
    undo.old_static_name = *undo.static_name;
    undo.built = undo.old_static_name.built;
    if (!undo.index) {
        undo.index = (uint32_t)table->entries.count++;
        table->entries.items[undo.index] = (kith_component_entry){0};
    }
    undo.entry = table->entries.items[undo.index];
    undo.link = &table->entries.items[undo.index].binding;
    while (*undo.link) {
        undo.link = &bindings->kept.items[*undo.link - 1].next;
    }
    bindings->kept.items[bindings->kept.count++] = (kith_kept_binding){*binding, 0};
    *undo.link = (uint32_t)bindings->kept.count;
    undo.name->component = undo.index;
    undo.static_name->built = undo.index;
    return undo;
}

static void withdraw(kith_bindings *bindings, const undo_record *undo) {
    *undo->link = 0;
    *undo->name = undo->old_name;
    *undo->static_name = undo->old_static_name;
    bindings->components.entries.items[undo->index] = undo->entry;
    bindings->components.entries.count = undo->entry_count;
    bindings->kept.count--;
}

static kith_status fit(kith_registry *registry, uint32_t index) {
    const kith_fitting fitting = start_fitting(registry);
    kith_component_table *table = &registry->bindings->components;
    kith_component_entry *entry = &table->entries.items[index];
    entry->type = fitting.diagnostics
                      ? kith_bound_type(&fitting, (kith_component){index}, entry->binding)
                      : NULL;
    const bool shared = entry->type && kith_has_other_builders(entry->type);
    for (uint32_t id = 1; shared && id < kith_static_id_limit(registry); id++) {
        const kith_entity_static_data *definition =
            kith_static_data_own(registry, (kith_static_id){id});
        if (definition && !definition->abstract) {
            kith_check_definition(&fitting, table, definition);
        }
    }
    return end_fitting(&fitting);
}

static kith_status admit(kith_registry *registry, kith_binding *binding) {
    const kith_bindings *bindings = registry->bindings;
    const kith_component_table *table = &bindings->components;
    const uint32_t first = table->entries.items[kith_table_component(table, binding->name)].binding;
    kith_status status = kith_binding_check(
        registry, binding, first ? &bindings->kept.items[first - 1].binding : NULL);
    binding->static_type = binding->static_type ? binding->static_type : binding->name;
    const kith_type *renamed = kith_schema_find_once_named(registry->schema, binding->static_type);
    binding->static_type = renamed ? renamed->name : binding->static_type;
    status = status == KITH_OK ? check_free(registry, binding) : status;
    return status != KITH_OK || keep(registry, binding) ? status : no_memory(registry);
}

kith_component kith_bind(kith_registry *registry, const kith_binding *binding) {
    if (!registry) {
        return (kith_component){0};
    }
    if (!binding || !binding->name) {
        kith_registry_fail(registry, KITH_ERROR_ARGUMENT, "a binding needs a name");
        return (kith_component){0};
    }
    kith_binding kept = *binding;
    if (admit(registry, &kept) != KITH_OK) {
        return (kith_component){0};
    }
    const undo_record undo = enter(registry, &kept);
    if (fit(registry, undo.index) != KITH_OK) {
        withdraw(registry->bindings, &undo);
        return (kith_component){0};
    }
    if (undo.built && undo.built != undo.index) {
        registry->bindings->components.entries.items[undo.built].retired = true;
    }
    kith_worlds_refresh(registry, true);
    return (kith_component){undo.index};
}

kith_status kith_bind_layout(kith_registry *registry, const char *type_name, const char *layout) {
    if (!registry) {
        return KITH_ERROR_ARGUMENT;
    }
    if (!type_name || !layout) {
        return kith_registry_fail(registry, KITH_ERROR_ARGUMENT,
                                  "a layout needs a type's name and its parts");
    }
    kith_kept_layout kept = {type_name, layout};
    kith_bindings *bindings = registry->bindings;
    if (!keep_text(registry, &kept.type_name) || !keep_text(registry, &kept.layout) ||
        !KITH_RESERVE(&registry->allocator, &bindings->layouts, 1)) {
        return no_memory(registry);
    }
    const kith_fitting fitting = start_fitting(registry);
    if (fitting.schema && fitting.diagnostics) {
        kith_check_layout(&fitting, &kept);
    }
    const kith_status status = end_fitting(&fitting);
    if (status == KITH_OK) {
        bindings->layouts.items[bindings->layouts.count++] = kept;
    }
    return status;
}
