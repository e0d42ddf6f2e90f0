#include "binding/component.h"

#include "binding/bindings.h"
#include "registry/instance_fields.h"

const kith_component_table *kith_registry_components(const kith_registry *registry) {
    return &registry->bindings->components;
}

kith_name_entry *kith_table_name(const kith_allocator *allocator, kith_component_table *table,
                                 const char *name) {
    const uint32_t number = KITH_RESERVE(allocator, &table->meanings, 1)
                                ? kith_dictionary_add(allocator, &table->names, name, strlen(name))
                                : 0;
    if (number > table->meanings.count) {
        table->meanings.items[table->meanings.count++] = (kith_name_entry){0};
    }
    return number ? &table->meanings.items[number - 1] : NULL;
}

kith_name_entry kith_table_meaning(const kith_component_table *table, const char *name) {
    const uint32_t number = kith_dictionary_find(&table->names, name, strlen(name));
    return number ? table->meanings.items[number - 1] : (kith_name_entry){0};
}

uint32_t kith_table_component(const kith_component_table *table, const char *name) {
    const uint32_t index = kith_table_meaning(table, name).component;
    const kith_component_entry *entry = &table->entries.items[index];
    return index && !entry->retired && strcmp(entry->type->info.name, name) == 0 ? index : 0;
}

void kith_component_table_release(const kith_allocator *allocator, kith_component_table *table) {
    KITH_VECTOR_RELEASE(allocator, &table->entries);
    KITH_VECTOR_RELEASE(allocator, &table->meanings);
    kith_dictionary_release(allocator, &table->names);
}

const kith_component_type *kith_store_component_type(kith_registry *registry,
                                                     kith_component_type *draft) {
    kith_component_info *info = &draft->info;
    for (size_t i = 0; i < info->member_count; i++) {
        draft->owns_lists = draft->owns_lists || info->members[i].owned;
        draft->adapts = draft->adapts || info->members[i].adapter;
        draft->releases = draft->releases || info->members[i].release;
    }
    draft->needs_cleanup = draft->destroy || draft->owns_lists || draft->releases;
    if (info->kind == KITH_COMPONENT_DATA && info->size == 0) {
        info->kind = KITH_COMPONENT_TAG;
    }
    info->members =
        kith_store_bytes(registry, info->members, info->member_count * sizeof *info->members);
    draft->mappings =
        kith_store_bytes(registry, draft->mappings, draft->mapping_count * sizeof *draft->mappings);
    return info->members && draft->mappings ? kith_store_bytes(registry, draft, sizeof *draft)
                                            : NULL;
}

static const kith_component_type *named(const kith_component_table *table, const char *name) {
    const uint32_t index = kith_table_component(table, name);
    return table->entries.items[index ? index : kith_table_meaning(table, name).built].type;
}

kith_component kith_component_find(const kith_registry *registry, const char *name) {
    const kith_component_type *type =
        registry && name ? named(kith_registry_components(registry), name) : NULL;
    if (!type && registry && name) {
        kith_registry_note_miss(registry, KITH_MISS_COMPONENT, name);
    }
    return type ? type->handle : (kith_component){0};
}

const kith_component_type *kith_component_once_named(const kith_component_table *table,
                                                     const char *name) {
    const kith_component_type *found = named(table, name);
    for (size_t i = 1; !found && i < table->entries.count; i++) {
        const kith_component_entry *entry = &table->entries.items[i];
        const bool renamed = !entry->retired && kith_names_contain(entry->type->formerly, name);
        found = renamed ? entry->type : NULL;
    }
    return found;
}

kith_component kith_unsaved_component(const kith_registry *registry) {
    const kith_component_type *type = named(kith_registry_components(registry), KITH_UNSAVED_NAME);
    const kith_component_static_data *defaults = type ? type->mappings->defaults : NULL;
    return defaults && defaults->type == kith_type_unsaved(registry) ? type->handle
                                                                     : (kith_component){0};
}

const kith_component_info *kith_component_describe(const kith_registry *registry,
                                                   kith_component component) {
    const kith_component_type *type =
        registry ? kith_component_type_of(kith_registry_components(registry), component) : NULL;
    return type ? &type->info : NULL;
}

const kith_member *kith_member_named(const kith_component_type *type, const char *name) {
    for (size_t i = 0; i < type->info.member_count; i++) {
        if (strcmp(type->info.members[i].name, name) == 0) {
            return &type->info.members[i];
        }
    }
    return NULL;
}

/* The part that the named static-data type builds from its defaults; zeroed if there is none. */
static kith_part built_by(const kith_component_table *table, const char *name) {
    const kith_component_type *type =
        table->entries.items[kith_table_meaning(table, name).built].type;
    for (size_t i = 0; type && i < type->mapping_count; i++) {
        const kith_mapping *mapping = &type->mappings[i];
        if (mapping->defaults && strcmp(mapping->defaults->type->name, name) == 0) {
            return (kith_part){type, mapping, mapping->defaults};
        }
    }
    return (kith_part){0};
}

static const kith_component_static_data *implied_data(kith_registry *registry,
                                                      const kith_type *type,
                                                      const kith_component_static_data *provider) {
    char *bytes = kith_allocate(&registry->allocator, type->size);
    if (!bytes) {
        return NULL;
    }
    memcpy(bytes, type->initial, type->size);
    for (size_t i = 0; i < type->field_count; i++) {
        const kith_type_field *field = &type->fields[i];
        const kith_type_field *twin = kith_type_find_field(provider->type, field->name);
        if (twin && twin->type == field->type && !field->state) {
            memcpy(bytes + field->offset, (const char *)provider->data + twin->offset,
                   field->type->size);
        }
    }
    kith_fill_from_fields(type, bytes);
    const kith_component_static_data data = {type, kith_store_bytes(registry, bytes, type->size)};
    kith_release(&registry->allocator, bytes);
    return data.data ? kith_store_bytes(registry, &data, sizeof data) : NULL;
}

kith_parts kith_parts_outline(const kith_component_table *table,
                              const kith_component_static_data *entry) {
    kith_parts parts = {{built_by(table, entry->type->name)}, 1};
    if (!parts.items[0].data || parts.items[0].data->type != entry->type) {
        return (kith_parts){0};
    }
    parts.items[0].data = entry;
    const char *provides = entry->type->provides;
    const kith_component_type *provided = provides ? named(table, provides) : NULL;
    if (provided && provided != parts.items[0].type && kith_is_stored_in_rows(provided)) {
        const kith_part own = built_by(table, provides);
        parts.items[parts.count++] = own.type ? own : kith_default_part(provided);
    }
    return parts;
}

bool kith_parts_of(kith_registry *registry, const kith_component_table *table,
                   const kith_component_static_data *entry, kith_parts *out) {
    *out = kith_parts_outline(table, entry);
    kith_part *implied = &out->items[1];
    if (out->count < 2 || !implied->data) {
        return true;
    }
    implied->data = implied_data(registry, implied->data->type, entry);
    return implied->data != NULL;
}

kith_status kith_part_find(kith_registry *registry, const kith_component_table *table,
                           const kith_entity_static_data *definition, kith_component component,
                           kith_part *out) {
    for (size_t i = 0; definition && i < definition->component_count; i++) {
        kith_parts parts = kith_parts_outline(table, &definition->components[i]);
        for (size_t j = 0; j < parts.count; j++) {
            if (parts.items[j].type->handle.index != component.index) {
                continue;
            }
            if (j > 0 && !kith_parts_of(registry, table, &definition->components[i], &parts)) {
                return KITH_ERROR_MEMORY;
            }
            *out = parts.items[j];
            return KITH_OK;
        }
    }
    return KITH_ERROR_ABSENT;
}

void kith_part_copy_fields(const kith_part *part, void *component) {
    if (!part->data) {
        return;
    }
    if (!part->type->info.bound) {
        memcpy(component, part->data->data, part->type->info.size);
        return;
    }
    for (size_t i = 0; i < part->mapping->initializer_count; i++) {
        const kith_initializer *initializer = &part->mapping->initializers[i];
        const kith_member *member = &part->type->info.members[initializer->member];
        if (!initializer->derive && !member->adapter) {
            memcpy((char *)component + member->offset,
                   (const char *)part->data->data + initializer->source->offset, member->size);
        }
    }
}

void kith_initializer_set_source(kith_initializer *initializer, const kith_type *type,
                                 const kith_type_field *source_or_null) {
    initializer->source = source_or_null;
    initializer->drawn = source_or_null ? kith_field_draw(type, source_or_null) : NULL;
    initializer->range = initializer->drawn ? kith_field_origin(type, initializer->drawn) : NULL;
}

bool kith_derive_too_early(void *field, kith_value source, const kith_setup *setup) {
    (void)field, (void)source, (void)setup;
    return false;
}
