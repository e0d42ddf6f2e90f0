/* A registry's lifetime, and finding its static data. */
#include "registry/registry.h"

bool kith_registry_init(kith_registry *registry) {
    kith_interner_init(&registry->values, &registry->allocator);
    kith_mutex_init(&registry->modes.mutex);
    kith_mutex_init(&registry->own_misses.mutex);
    registry->misses = &registry->own_misses;
    registry->definitions.allocator = &registry->allocator;
    if (!kith_types_init(registry)) {
        return false;
    }
    registry->schema = kith_schema_adopt(registry, NULL, 0);
    return registry->schema != NULL;
}

void kith_registry_release(kith_registry *registry) {
    const kith_allocator *allocator = &registry->allocator;
    while (registry->schemas) {
        kith_arena arena = registry->schemas->arena;
        registry->schemas = registry->schemas->older;
        kith_arena_release(&arena);
    }
    kith_dictionary_release(allocator, &registry->id_names);
    kith_dictionary_release(allocator, &registry->paths);
    KITH_VECTOR_RELEASE(allocator, &registry->slots);
    KITH_VECTOR_RELEASE(allocator, &registry->versions);
    kith_table_release(allocator, &registry->version_index);
    kith_table_release(allocator, &registry->record_ids);
    KITH_VECTOR_RELEASE(allocator, &registry->former_records);
    kith_release(allocator, registry->roots.items);
    kith_release(allocator, registry->records.items);
    kith_release(allocator, (void *)registry->record_fields.fields);
    kith_table_release(allocator, &registry->modes.table);
    KITH_VECTOR_RELEASE(allocator, &registry->modes.list);
    kith_mutex_destroy(&registry->modes.mutex);
    kith_mutex_destroy(&registry->own_misses.mutex);
    kith_interner_release(&registry->values);
    kith_arena_release(&registry->definitions);
}

const kith_allocator *kith_registry_allocator(const kith_registry *registry) {
    return &registry->allocator;
}

kith_names kith_registry_mods(const kith_registry *registry) {
    return registry ? registry->mods : (kith_names){0};
}

static const kith_static_slot *slot_of(const kith_registry *registry, kith_static_id id) {
    const bool known = registry && id.index && id.index <= registry->slots.count;
    return known ? &registry->slots.items[id.index - 1] : NULL;
}

size_t kith_static_id_limit(const kith_registry *registry) {
    return registry->slots.count + 1;
}

const char *kith_id_record_type(const kith_registry *registry, kith_static_id id) {
    const kith_static_slot *slot = slot_of(registry, id);
    return slot ? slot->record_type : NULL;
}

const kith_entity_static_data *kith_installed_data(const kith_registry *registry,
                                                   kith_static_id id) {
    const kith_static_slot *slot = slot_of(registry, id);
    return slot && slot->present ? slot->last : NULL;
}

const kith_entity_static_data *kith_static_data_own(const kith_registry *registry,
                                                    kith_static_id id) {
    const kith_static_slot *slot = slot_of(registry, id);
    return slot && slot->present && !slot->record_type ? slot->last : NULL;
}

const kith_entity_static_data *kith_static_data_last(const kith_registry *registry,
                                                     kith_static_id id) {
    const kith_static_slot *slot = slot_of(registry, id);
    return slot && !slot->record_type ? slot->last : NULL;
}

const kith_entity_static_data *kith_static_data_above(const kith_entity_static_data *data) {
    if (!data->child_name) {
        return NULL;
    }
    const size_t length = (size_t)(data->child_name - data->name) - 1;
    const kith_static_id id = {kith_dictionary_find(&data->registry->id_names, data->name, length)};
    return kith_static_data_last(data->registry, id);
}

/* There is no cycle: an id is only renamed to one that is present, and so has no successor itself.
 */
kith_static_id kith_static_id_current(const kith_registry *registry, kith_static_id id) {
    for (const kith_static_slot *slot; (slot = slot_of(registry, id)) && slot->renamed_to.index;) {
        id = slot->renamed_to;
    }
    return id;
}

const kith_entity_static_data *kith_static_data(const kith_registry *registry, kith_static_id id) {
    return kith_static_data_own(registry, kith_static_id_current(registry, id));
}

static const kith_entity_static_data *named(const kith_registry *registry, const char *name,
                                            size_t length) {
    const kith_static_id id = {kith_dictionary_find(&registry->id_names, name, length)};
    return kith_static_data_own(registry, id);
}

kith_static_id kith_static_id_find(const kith_registry *registry, const char *name) {
    const kith_entity_static_data *found =
        registry && name ? named(registry, name, strlen(name)) : NULL;
    if (!found && registry && name) {
        kith_registry_note_miss(registry, KITH_MISS_DEFINITION, name);
    }
    return found ? found->id : (kith_static_id){0};
}

const char *kith_static_id_name(const kith_registry *registry, kith_static_id id) {
    return slot_of(registry, id) ? registry->id_names.keys.items[id.index - 1].text : NULL;
}

size_t kith_static_id_count(const kith_registry *registry) {
    return registry ? registry->roots.count : 0;
}

kith_static_id kith_static_id_at(const kith_registry *registry, size_t index) {
    return index < kith_static_id_count(registry) ? registry->roots.items[index]
                                                  : (kith_static_id){0};
}

const kith_component_static_data *kith_static_data_find(const kith_entity_static_data *definition,
                                                        const char *type_name) {
    const kith_component_static_data *provider = NULL;
    for (size_t i = 0; definition && type_name && i < definition->component_count; i++) {
        const kith_component_static_data *entry = &definition->components[i];
        if (strcmp(entry->type->name, type_name) == 0) {
            return entry;
        }
        if (entry->type->provides && strcmp(entry->type->provides, type_name) == 0) {
            provider = entry;
        }
    }
    return provider;
}

static bool same_definition(const kith_registry *registry, kith_static_id left,
                            kith_static_id right) {
    return left.index == right.index || (registry && registry->any_renamed &&
                                         kith_static_id_current(registry, left).index ==
                                             kith_static_id_current(registry, right).index);
}

bool kith_static_data_is_a(const kith_entity_static_data *definition, kith_static_id ancestor) {
    if (!definition) {
        return false;
    }
    for (size_t i = 0; i < definition->ancestor_count; i++) {
        if (same_definition(definition->registry, definition->ancestors[i], ancestor)) {
            return true;
        }
    }
    return same_definition(definition->registry, definition->id, ancestor);
}

kith_value kith_static_value(const kith_component_static_data *entry) {
    return entry ? (kith_value){entry->type, entry->data} : (kith_value){0};
}
