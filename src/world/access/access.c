/* Reading entities. */
#define KITH_LOOKUP_DEFINES_GETS

#include "world/graph/pairs.h"
#include "world/memos/memos.h"

bool kith_alive(const kith_world *world, kith_entity entity) {
    return kith_is_alive(world, entity);
}

bool kith_has(const kith_world *world, kith_entity entity, kith_component component) {
    if (!kith_is_alive(world, entity)) {
        return false;
    }
    if (kith_storage_read(world, entity, component)) {
        return true;
    }
    const kith_component_type *type = kith_component_type_of(world->components, component);
    return type && !kith_is_stored_in_rows(type) &&
           kith_pair_first(world, kith_node_of(world, entity), component);
}

static KITH_NOINLINE void *report_missing(kith_world *world, kith_entity entity,
                                          kith_component component) {
    const kith_component_type *type = NULL;
    if (kith_check_alive(world, entity, "get a component") == KITH_OK &&
        kith_check_kind(world, component, KITH_COMPONENT_DATA, &type) == KITH_OK) {
        kith_report_absent(world, entity, type);
    }
    return NULL;
}

KITH_NOINLINE void *kith_lookup_search(kith_world *world, kith_entity entity,
                                       kith_component component, bool required) {
    void *found = kith_is_alive(world, entity) ? kith_storage_get(world, entity, component) : NULL;
    return found || !required ? found : report_missing(world, entity, component);
}

static KITH_INLINE void *get(kith_world *world, kith_entity entity, kith_component component,
                             bool required) {
    void *found = kith_lookup_find(world, entity, component, SIZE_MAX);
    return found ? found : kith_lookup_search(world, entity, component, required);
}

void *kith_get(kith_world *world, kith_entity entity, kith_component component) {
    return get(world, entity, component, true);
}

void *kith_try_get(kith_world *world, kith_entity entity, kith_component component) {
    return get(world, entity, component, false);
}

void *kith_get_sized(kith_world *world, kith_entity entity, kith_component component, size_t size,
                     bool required) {
    void *found = kith_lookup_search(world, entity, component, required);
    return found && kith_check_sized(world, component, size) == KITH_OK ? found : NULL;
}

static KITH_NOINLINE kith_entity search_only(kith_world *world, kith_component component) {
    const kith_component_type *type = NULL;
    kith_entity found[2] = {0};
    if (!world || kith_check_kind(world, component, KITH_COMPONENT_DATA, &type) != KITH_OK) {
        return found[0];
    }
    kith_storage_find_two(world, component, found);
    if (!found[0].bits) {
        kith_world_fail(world, KITH_ERROR_ABSENT, "no entity has '%s'", type->info.name);
    } else if (found[1].bits) {
        kith_world_fail(world, KITH_ERROR_SEVERAL, "one entity should have '%s', but %s and %s do",
                        type->info.name, kith_entity_label(world, found[0]).text,
                        kith_entity_label(world, found[1]).text);
        return (kith_entity){0};
    }
    /* Remembering only saves time, so it is left out when memory is short. */
    kith_watched *watched = world->parallel ? NULL : kith_watched_ensure(world, component);
    if (watched) {
        watched->only = found[0];
    }
    return found[0];
}

kith_entity kith_only(kith_world *world, kith_component component) {
    const kith_watched *watched = world ? kith_watched_of(world, component) : NULL;
    return watched && kith_try_get(world, watched->only, component) ? watched->only
                                                                    : search_only(world, component);
}

size_t kith_components(const kith_world *world, kith_entity entity, kith_component *out,
                       size_t capacity) {
    if (!kith_is_alive(world, entity)) {
        return 0;
    }
    capacity = out ? capacity : 0;
    size_t count = 0;
    for (kith_component_cursor each = kith_components_begin(world, entity);
         kith_components_next(&each);) {
        if (count++ < capacity) {
            out[count - 1] = each.component;
        }
    }
    const uint32_t node = kith_node_of(world, entity);
    for (uint32_t number = node ? kith_node_at(world, node)->first_out : 0; number;) {
        const kith_pair *pair = kith_pair_at(world, number);
        if (pair->target && count++ < capacity) {
            out[count - 1] = pair->component;
        }
        number = kith_pair_next_group(world, number);
    }
    return count;
}

kith_static_id kith_static_id_of(const kith_world *world, kith_entity entity) {
    return kith_is_alive(world, entity) ? kith_storage_origin(world, entity) : (kith_static_id){0};
}

const kith_entity_static_data *kith_static_data_of(const kith_world *world, kith_entity entity) {
    if (!kith_is_alive(world, entity)) {
        return NULL;
    }
    const kith_entity_static_data *moded =
        kith_memo_address(kith_memo_get(world, entity, (kith_memo_key){.sort = KITH_MEMO_MODES}));
    return moded ? moded
                 : kith_static_data_last(world->registry, kith_storage_origin(world, entity));
}

static bool has_name(const kith_component_type *type, const kith_component_static_data *entry) {
    return strcmp(entry->type->name, type->info.name) == 0;
}

const kith_component_static_data *kith_component_static_data_of(const kith_world *world,
                                                                kith_entity entity,
                                                                kith_component component) {
    if (!kith_has(world, entity, component)) {
        return NULL;
    }
    const kith_static_id source = kith_note_of(world, entity, component).source;
    const kith_entity_static_data *definition = source.index
                                                    ? kith_static_data_last(world->registry, source)
                                                    : kith_static_data_of(world, entity);
    const kith_component_type *type = kith_type_at_index(world, component.index);
    for (size_t i = 0; definition && i < definition->component_count; i++) {
        const kith_component_static_data *entry = &definition->components[i];
        const kith_parts parts = kith_parts_outline(world->components, entry);
        if (parts.items[0].type == type || (parts.count > 1 && parts.items[1].type == type) ||
            has_name(type, entry)) {
            return entry;
        }
    }
    for (size_t i = 0; definition && i < definition->relation_count; i++) {
        const kith_component_static_data *entry = &definition->relations[i].fields;
        if (kith_parts_outline(world->components, entry).items[0].type == type) {
            return entry;
        }
    }
    return NULL;
}
