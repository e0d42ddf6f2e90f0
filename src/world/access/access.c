/* Reading entities. */
#include "world/graph/pairs.h"

bool kith_alive(const kith_world *world, kith_entity entity) {
    return kith_live_slot(world, entity) != NULL;
}

bool kith_has(const kith_world *world, kith_entity entity, kith_component component) {
    const kith_slot *slot = kith_live_slot(world, entity);
    if (!slot) {
        return false;
    }
    if (kith_archetype_cells(kith_archetype_at(world, slot), component)) {
        return true;
    }
    const kith_component_type *type = kith_component_type_of(world->components, component);
    return type && !kith_is_stored_in_rows(type) &&
           kith_pair_first(world, kith_node_of(world, entity), component);
}

static KITH_NOINLINE void *search(kith_world *world, kith_entity entity, kith_component component,
                                  bool required) {
    const kith_slot *slot = kith_live_slot(world, entity);
    const kith_cells *cells =
        slot ? kith_archetype_cells(kith_archetype_at(world, slot), component) : NULL;
    if (cells) {
        const kith_location location = kith_locate(world, slot);
        return kith_located_cell(&location, cells);
    }
    const kith_component_type *type = NULL;
    if (required && kith_check_alive(world, entity, "get a component") == KITH_OK &&
        kith_check_kind(world, component, KITH_COMPONENT_DATA, &type) == KITH_OK) {
        kith_report_absent(world, entity, type);
    }
    return NULL;
}

static KITH_NOINLINE void *search_sized(kith_world *world, kith_entity entity,
                                        kith_component component, size_t size, bool required) {
    void *found = search(world, entity, component, required);
    return found && kith_check_size(world, kith_type_at_index(world, component.index), size) ==
                        KITH_OK
               ? found
               : NULL;
}

/* Random gets wait on memory, and the fewer instructions each has, the more of them can wait at
 * once. So the usual case has no loop and no call, and everything else starts over in `search`. */
static KITH_INLINE const kith_cells *guess(const kith_world *world, kith_entity entity,
                                           kith_component component, size_t *row) {
    const kith_slot *slot = kith_live_slot(world, entity);
    if (KITH_UNLIKELY(!slot || kith_state_of(slot) != KITH_SLOT_SETTLED)) {
        return NULL;
    }
    *row = slot->place;
    return kith_archetype_guess(kith_archetype_at(world, slot), component);
}

void *kith_get(kith_world *world, kith_entity entity, kith_component component) {
    size_t row = 0;
    const kith_cells *cells = guess(world, entity, component, &row);
    return KITH_UNLIKELY(!cells) ? search(world, entity, component, true) : kith_cell(cells, row);
}

void *kith_try_get(kith_world *world, kith_entity entity, kith_component component) {
    size_t row = 0;
    const kith_cells *cells = guess(world, entity, component, &row);
    return cells ? kith_cell(cells, row) : search(world, entity, component, false);
}

void *kith_get_sized(kith_world *world, kith_entity entity, kith_component component, size_t size,
                     bool required) {
    size_t row = 0;
    const kith_cells *cells = guess(world, entity, component, &row);
    return KITH_UNLIKELY(!cells || cells->size != size)
               ? search_sized(world, entity, component, size, required)
               : kith_cell(cells, row);
}

kith_value kith_get_field(kith_world *world, kith_entity entity, kith_component component,
                          const char *name) {
    const char *data = kith_get(world, entity, component);
    if (!data) {
        return (kith_value){0};
    }
    const kith_component_type *type = kith_type_at_index(world, component.index);
    const kith_member *member = name ? kith_member_named(type, name) : NULL;
    if (!member || !member->type) {
        kith_world_fail(world, KITH_ERROR_ABSENT, "'%s' has no copied or state field '%s'",
                        type->info.name, name ? name : "");
        return (kith_value){0};
    }
    return (kith_value){member->type, data + member->offset};
}

size_t kith_components(const kith_world *world, kith_entity entity, kith_component *out,
                       size_t capacity) {
    const kith_slot *slot = kith_live_slot(world, entity);
    if (!slot) {
        return 0;
    }
    const kith_archetype *archetype = kith_archetype_at(world, slot);
    capacity = out ? capacity : 0;
    size_t count = archetype->component_count;
    for (size_t i = 0; i < count && i < capacity; i++) {
        out[i].index = archetype->columns[i].component;
    }
    const uint32_t node = kith_node_of(world, entity);
    for (uint32_t number = node ? kith_node_at(world, node)->first_out : 0; number;) {
        const kith_pair *pair = kith_pair_at(world, number);
        if (pair->target && kith_pair_first(world, node, pair->component) == number &&
            count++ < capacity) {
            out[count - 1] = pair->component;
        }
        number = pair->out.next;
    }
    return count;
}

kith_static_id kith_static_id_of(const kith_world *world, kith_entity entity) {
    const kith_slot *slot = kith_live_slot(world, entity);
    return slot ? kith_slot_origin(slot) : (kith_static_id){0};
}

const kith_entity_static_data *kith_static_data_of(const kith_world *world, kith_entity entity) {
    return world ? kith_static_data_last(world->registry, kith_static_id_of(world, entity)) : NULL;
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
