#include "binding/install.h"

#include "binding/layout.h"
#include "binding/rebuild.h"
#include "binding/stated_layout.h"
#include "binding/unused_data.h"

static bool owns_table(const kith_installation *installation) {
    return installation->components &&
           installation->components != &installation->registry->bindings->components;
}

static void refit(const kith_fitting *fitting, kith_installation *installation) {
    const kith_bindings *bindings = fitting->registry->bindings;
    installation->components =
        kith_allocate_zeroed(&fitting->registry->allocator, 1, sizeof *installation->components);
    if (!installation->components) {
        kith_report_no_memory(fitting->diagnostics);
        return;
    }
    kith_rebuild_table(fitting, installation->components);
    for (size_t i = 0; i < bindings->layouts.count; i++) {
        kith_check_layout(fitting, &bindings->layouts.items[i]);
    }
}

static void check_definitions(const kith_fitting *fitting, const kith_installation *installation) {
    const kith_component_table *table = installation->components;
    bool shared = false;
    for (size_t i = 1; !shared && i < table->entries.count; i++) {
        const kith_component_entry *entry = &table->entries.items[i];
        shared = entry->binding && kith_has_other_builders(entry->type);
    }
    for (size_t i = 0; shared && i < installation->changes.list.count; i++) {
        const kith_entity_static_data *definition = installation->changes.list.items[i].after;
        if (definition && !definition->abstract) {
            kith_check_definition(fitting, table, definition);
        }
    }
}

kith_status kith_install_prepare(kith_registry *registry, const kith_revision *revision,
                                 kith_diagnostics *diagnostics, kith_installation *installation) {
    *installation =
        (kith_installation){.registry = registry, .components = &registry->bindings->components};
    const char *busy = kith_worlds_busy(registry);
    if (busy) {
        kith_report(diagnostics, KITH_SEVERITY_ERROR, "busy", NULL,
                    "static data cannot change now: %s", busy);
        return KITH_ERROR_BUSY;
    }
    if (!kith_changes_prepare(registry, revision, &installation->changes)) {
        kith_report_no_memory(diagnostics);
        return KITH_ERROR_MEMORY;
    }
    const kith_fitting fitting = {registry, installation->changes.schema, revision, diagnostics};
    if (!registry->bindings->loaded || fitting.schema != registry->schema) {
        refit(&fitting, installation);
    }
    if (kith_diagnostics_status(diagnostics) == KITH_OK) {
        check_definitions(&fitting, installation);
        kith_check_unused_data(&fitting, installation);
    }
    return kith_diagnostics_status(diagnostics);
}

void kith_install_commit(kith_installation *installation) {
    kith_registry *registry = installation->registry;
    kith_changes_commit(registry, &installation->changes);
    const bool types_changed = owns_table(installation);
    if (types_changed) {
        kith_component_table_release(&registry->allocator, &registry->bindings->components);
        registry->bindings->components = *installation->components;
        kith_release(&registry->allocator, installation->components);
        installation->components = &registry->bindings->components;
    }
    registry->bindings->loaded = true;
    kith_worlds_refresh(registry, types_changed);
}

void kith_install_release(kith_installation *installation) {
    kith_registry *registry = installation->registry;
    if (!registry) {
        return;
    }
    if (owns_table(installation)) {
        kith_component_table_release(&registry->allocator, installation->components);
        kith_release(&registry->allocator, installation->components);
    }
    kith_changes_release(registry, &installation->changes);
    *installation = (kith_installation){0};
}

static void check_stored(const kith_installation *installation, kith_diagnostics *diagnostics) {
    const kith_registry *registry = installation->registry;
    const kith_component_table *table = kith_registry_components(registry);
    for (uint32_t index = 1; owns_table(installation) && index < table->entries.count; index++) {
        const kith_component_type *before = table->entries.items[index].type;
        const kith_component_type *after = installation->components->entries.items[index].type;
        const kith_type *culprit = NULL;
        const kith_status status =
            kith_layout_follows(&registry->allocator, before, after, &culprit);
        if (status == KITH_ERROR_MEMORY) {
            kith_report_no_memory(diagnostics);
        } else if ((status != KITH_OK || kith_is_sparse(before) != kith_is_sparse(after)) &&
                   kith_worlds_store(registry, before->handle)) {
            kith_report(diagnostics, KITH_SEVERITY_ERROR, "binding", NULL,
                        "the %s of '%s' has changed, and live entities have it",
                        status == KITH_OK ? "storage" : "layout", before->info.name);
            kith_report_hint(diagnostics, "despawn them first, or use hot reload to migrate them");
        }
    }
}

kith_status kith_install(kith_registry *registry, const kith_revision *revision,
                         kith_diagnostics *diagnostics) {
    if (registry->bindings->has_reloader) {
        kith_report(diagnostics, KITH_SEVERITY_ERROR, "busy", NULL,
                    "the registry has a reloader, and takes no other load until that is destroyed");
        return KITH_ERROR_BUSY;
    }
    kith_installation installation;
    kith_status status = kith_install_prepare(registry, revision, diagnostics, &installation);
    if (status == KITH_OK) {
        check_stored(&installation, diagnostics);
        status = kith_diagnostics_status(diagnostics);
    }
    if (status == KITH_OK) {
        kith_install_commit(&installation);
    }
    kith_install_release(&installation);
    return status;
}
