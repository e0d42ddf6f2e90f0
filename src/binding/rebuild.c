#include "binding/rebuild.h"

#include "binding/bound.h"
#include "binding/layout.h"
#include "binding/unbound.h"

/* Every unbound component starts retired, until a type claims it. */
static bool copy_table(const kith_allocator *allocator, const kith_component_table *old,
                       kith_component_table *table) {
    if (!KITH_RESERVE(allocator, &table->entries, old->entries.count)) {
        return false;
    }
    for (size_t i = 0; i < old->entries.count; i++) {
        table->entries.items[i] = old->entries.items[i];
        table->entries.items[i].retired = !old->entries.items[i].binding;
    }
    table->entries.count = old->entries.count;
    for (size_t i = 0; i < old->meanings.count; i++) {
        kith_name_entry *meaning = kith_table_name(allocator, table, old->names.keys.items[i].text);
        if (!meaning) {
            return false;
        }
        meaning->component = old->meanings.items[i].component;
    }
    return true;
}

static void check_followed(const kith_fitting *fitting, const kith_component_type *before,
                           const kith_component_type *after) {
    const kith_type *culprit = NULL;
    const kith_status status =
        kith_layout_follows(&fitting->registry->allocator, before, after, &culprit);
    if (status == KITH_ERROR_MEMORY) {
        kith_report_no_memory(fitting->diagnostics);
    } else if (status != KITH_OK) {
        const char *name = culprit ? culprit->name : after->info.name;
        kith_binding_error(fitting, (kith_subject){.type_name = name},
                           "the layout of '%s' has changed, and the C component '%s' depends on it",
                           name, after->info.name);
    }
}

static bool claim_static_types(const kith_fitting *fitting, kith_component_table *table,
                               uint32_t index) {
    const kith_bindings *bindings = fitting->registry->bindings;
    for (uint32_t number = table->entries.items[index].binding; number;) {
        const kith_kept_binding *kept = &bindings->kept.items[number - 1];
        const kith_type *type =
            kith_schema_find_once_named(fitting->schema, kept->binding.static_type);
        const char *names[] = {kept->binding.static_type, type ? type->name : NULL};
        for (size_t i = 0; i < KITH_COUNT(names) && names[i]; i++) {
            kith_name_entry *meaning =
                kith_table_name(&fitting->registry->allocator, table, names[i]);
            if (!meaning) {
                return false;
            }
            meaning->built = index;
        }
        number = kept->next;
    }
    return true;
}

static bool refit_bound(const kith_fitting *fitting, kith_component_table *table) {
    for (uint32_t index = 1; index < table->entries.count; index++) {
        kith_component_entry *entry = &table->entries.items[index];
        if (!entry->binding) {
            continue;
        }
        const kith_component_type *type =
            kith_bound_type(fitting, (kith_component){index}, entry->binding);
        if (type && fitting->registry->bindings->loaded) {
            check_followed(fitting, entry->type, type);
        }
        entry->type = type ? type : entry->type;
        if (!claim_static_types(fitting, table, index)) {
            return false;
        }
    }
    return true;
}

/* The unclaimed component that last had this name, if it is of the right sort; else 0. */
static uint32_t retired_component(const kith_component_table *table, const char *name,
                                  bool relation) {
    const uint32_t index = kith_table_meaning(table, name).component;
    const kith_component_entry *entry = &table->entries.items[index];
    return index && entry->retired &&
                   (entry->type->info.kind == KITH_COMPONENT_RELATION) == relation
               ? index
               : 0;
}

/* An index of 0 makes a new component. */
static bool claim(kith_registry *registry, kith_component_table *table, uint32_t index,
                  const char *name, const kith_type *static_type) {
    const uint32_t chosen = index ? index : (uint32_t)table->entries.count;
    const kith_component_type *type =
        kith_unbound_type(registry, (kith_component){chosen}, name, static_type);
    kith_name_entry *meaning =
        type ? kith_table_name(&registry->allocator, table, type->info.name) : NULL;
    if (!meaning ||
        (!index && !KITH_PUSH(&registry->allocator, &table->entries, (kith_component_entry){0}))) {
        return false;
    }
    table->entries.items[chosen] = (kith_component_entry){.type = type};
    *meaning = (kith_name_entry){chosen, static_type ? chosen : 0};
    return true;
}

static bool is_unclaimed(const kith_component_table *table, const kith_type *type) {
    return kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY) &&
           !kith_table_meaning(table, type->name).built;
}

static bool keep_name(const kith_fitting *fitting, kith_component_table *table,
                      const kith_type *type) {
    const uint32_t index = retired_component(table, type->name, type->kind == KITH_KIND_RELATION);
    const bool unchanged = index &&
                           !fitting->registry->bindings->components.entries.items[index].retired &&
                           strcmp(table->entries.items[index].type->info.name, type->name) == 0;
    return !unchanged || claim(fitting->registry, table, index, type->name, type);
}

static bool take_name(const kith_fitting *fitting, kith_component_table *table,
                      const kith_type *type) {
    if (kith_table_component(table, type->name)) {
        kith_binding_error(
            fitting, (kith_subject){.type_name = type->name},
            "C binds the component '%s' to other static types, so the schema's '%s' needs a "
            "binding too",
            type->name, type->name);
        return true;
    }
    const bool relation = type->kind == KITH_KIND_RELATION;
    uint32_t index = 0;
    for (size_t i = 0; !index && i < type->formerly.count; i++) {
        index = retired_component(table, type->formerly.items[i], relation);
    }
    index = index ? index : retired_component(table, type->name, relation);
    return claim(fitting->registry, table, index, type->name, type);
}

/* A capability that nothing declares or binds is a tag, so that code can still ask for it. */
static bool add_capability(const kith_fitting *fitting, kith_component_table *table,
                           const char *name) {
    return !name || kith_table_component(table, name) || kith_table_meaning(table, name).built ||
           claim(fitting->registry, table, retired_component(table, name, false), name, NULL);
}

/* The built-in tag gives way to any other use of its name. */
static bool add_unsaved(const kith_fitting *fitting, kith_component_table *table) {
    return !kith_schema_leaves_unsaved(fitting->schema) ||
           kith_component_once_named(table, KITH_UNSAVED_NAME) ||
           claim(fitting->registry, table, retired_component(table, KITH_UNSAVED_NAME, false),
                 KITH_UNSAVED_NAME, kith_type_unsaved(fitting->registry));
}

void kith_rebuild_table(const kith_fitting *fitting, kith_component_table *out) {
    const kith_schema *schema = fitting->schema;
    kith_registry *registry = fitting->registry;
    bool done = copy_table(&registry->allocator, &registry->bindings->components, out) &&
                refit_bound(fitting, out);
    for (size_t i = 0; done && i < schema->count; i++) {
        done = !is_unclaimed(out, schema->types[i]) || keep_name(fitting, out, schema->types[i]);
    }
    for (size_t i = 0; done && i < schema->count; i++) {
        done = !is_unclaimed(out, schema->types[i]) || take_name(fitting, out, schema->types[i]);
    }
    for (size_t i = 0; done && i < schema->count; i++) {
        done = add_capability(fitting, out, schema->types[i]->provides);
    }
    if (!done || !add_unsaved(fitting, out)) {
        kith_report_no_memory(fitting->diagnostics);
    }
}
