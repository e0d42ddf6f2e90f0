#include "world/entity/change.h"

#include "world/events/messages.h"
#include "world/graph/pairs.h"
#include "world/graph/uid.h"
#include "world/storage/rows.h"

static kith_build build_for(const kith_world *world, const kith_toggle *toggle,
                            kith_entity entity) {
    return (kith_build){.part = toggle->part,
                        .entity = entity,
                        .definition = kith_static_data_of(world, entity),
                        .value = toggle->value};
}

static void *added_cell(const kith_toggle *toggle, const kith_move *move) {
    return kith_located_cell(&move->to,
                             kith_archetype_cells(move->to.archetype, toggle->part.type->handle));
}

static void untie(kith_world *world, const kith_toggle *toggle, kith_entity entity) {
    const uint32_t node = kith_node_of(world, entity);
    kith_note_drop(world, node, toggle->part.type->handle);
    if (node && toggle->part.type->handle.index == KITH_IDENTIFIER_INDEX) {
        kith_uid_drop(world, node);
    }
}

static kith_status build_added(kith_world *world, const kith_toggle *toggle,
                               const kith_move *move) {
    const kith_component component = toggle->part.type->handle;
    kith_status status =
        kith_note_set(world, move->entity, component, (kith_pair_note){.source = toggle->source});
    if (status == KITH_OK && component.index == KITH_IDENTIFIER_INDEX) {
        status = kith_uid_assign(world, move->entity, (kith_uid){0});
    }
    if (status == KITH_OK) {
        const kith_build build = build_for(world, toggle, move->entity);
        status = kith_build_whole(world, &build, added_cell(toggle, move));
    }
    if (status != KITH_OK) {
        untie(world, toggle, move->entity);
    }
    return status;
}

static kith_status prepare(kith_world *world, const kith_toggle *toggle, kith_entity entity,
                           kith_move *move) {
    kith_archetype *target = kith_archetype_toggled(
        world, kith_archetype_at(world, kith_slot_of(world, entity)), toggle->part.type->handle);
    kith_status status = target ? kith_move_prepare(world, entity, target, move) : world->status;
    if (target && status == KITH_OK && toggle->add) {
        status = build_added(world, toggle, move);
        if (status != KITH_OK) {
            kith_move_cancel(move);
        }
    }
    return status;
}

static void cancel(kith_world *world, const kith_toggle *toggle, const kith_move *move) {
    if (toggle->add) {
        const kith_build build = build_for(world, toggle, move->entity);
        kith_build_undo(world, &build, added_cell(toggle, move), true);
        untie(world, toggle, move->entity);
    }
    kith_move_cancel(move);
}

static kith_status toggle_held(kith_world *world, const kith_toggle *toggle,
                               const kith_entity *entities, size_t count) {
    kith_move *moves = KITH_ARENA_NEW(&world->staging, kith_move, count);
    if (!moves) {
        return kith_world_no_memory(world);
    }
    for (size_t i = 0; i < count; i++) {
        const kith_status status = prepare(world, toggle, entities[i], &moves[i]);
        if (status != KITH_OK) {
            while (i--) {
                cancel(world, toggle, &moves[i]);
            }
            return status;
        }
    }
    for (size_t i = 0; i < count; i++) {
        kith_move_commit(world, &moves[i]);
    }
    return KITH_OK;
}

kith_status kith_toggle_all(kith_world *world, const kith_toggle *toggle,
                            const kith_entity *entities, size_t count) {
    kith_defer_begin(world);
    const kith_status status = toggle_held(world, toggle, entities, count);
    kith_defer_end(world);
    for (size_t i = 0; status == KITH_OK && i < count; i++) {
        kith_announce(world, toggle->add ? KITH_TOPIC_ADDED : KITH_TOPIC_REMOVED, entities[i],
                      toggle->part.type->handle);
    }
    return status;
}

/* The way that the entity can go at once, with nothing but a move of its row; else NULL. */
static KITH_INLINE const kith_shortcut *shortcut(const kith_world *world, const kith_slot *slot,
                                                 kith_component component, bool add) {
    if (!slot || (world->holds | world->read_only_depth) ||
        component.index <= KITH_IDENTIFIER_INDEX) {
        return NULL;
    }
    const kith_archetype *from = kith_archetype_at(world, slot);
    const kith_shortcut *known = &from->shortcuts[component.index % KITH_SHORTCUTS];
    return known->component == component.index && known->adds == add &&
                   known->target->count < known->target->capacity
               ? known
               : NULL;
}

static kith_status check_absent(kith_world *world, kith_entity entity, kith_component component,
                                const kith_component_type **type) {
    kith_status status = kith_check_changeable(world, entity, "add a component");
    status =
        status == KITH_OK ? kith_check_kind(world, component, KITH_COMPONENT_DATA, type) : status;
    if (status == KITH_OK && kith_has(world, entity, component)) {
        return kith_world_fail(world, KITH_ERROR_PRESENT, "%s already has '%s'",
                               kith_entity_label(world, entity).text, (*type)->info.name);
    }
    return status;
}

static KITH_NOINLINE kith_status add_checked(kith_world *world, kith_entity entity,
                                             kith_component component, const void *value) {
    const kith_component_type *type = NULL;
    const kith_status status = check_absent(world, entity, component, &type);
    if (status != KITH_OK) {
        return status;
    }
    const kith_toggle toggle = {kith_default_part(type), true, type->info.size ? value : NULL, {0}};
    return kith_toggle_all(world, &toggle, &entity, 1);
}

static bool is_only_bytes(const kith_part *part) {
    return kith_part_is_plain(part) && !part->type->copy && !part->mapping->holds_entities;
}

kith_status kith_add(kith_world *world, kith_entity entity, kith_component component,
                     const void *value_or_null) {
    kith_slot *slot = kith_live_slot(world, entity);
    const kith_shortcut *way = shortcut(world, slot, component, true);
    if (KITH_UNLIKELY(!way)) {
        return add_checked(world, entity, component, value_or_null);
    }
    const kith_part part = kith_default_part(kith_type_at_index(world, component.index));
    if (KITH_UNLIKELY(!is_only_bytes(&part))) {
        return add_checked(world, entity, component, value_or_null);
    }
    /* First, since the value may lie in a row that the move overwrites. */
    char *cell = kith_cell(&way->target->columns[way->position], way->target->count);
    if (value_or_null) {
        kith_copy(cell, value_or_null, part.type->info.size);
    } else if (part.type->info.size) {
        memset(cell, 0, part.type->info.size);
        kith_part_copy_fields(&part, cell);
    }
    kith_row_toggle(world, slot, entity, way, true);
    kith_announce(world, KITH_TOPIC_ADDED, entity, component);
    return KITH_OK;
}

kith_status kith_add_from(kith_world *world, kith_entity entity, kith_component component,
                          kith_static_id source) {
    const kith_component_type *type = NULL;
    kith_status status = check_absent(world, entity, component, &type);
    if (status != KITH_OK) {
        return status;
    }
    const kith_entity_static_data *definition = kith_world_definition(world, source);
    if (!definition) {
        return KITH_ERROR_UNKNOWN;
    }
    kith_toggle toggle = {.add = true, .source = definition->id};
    status =
        kith_part_find(world->registry, world->components, definition, component, &toggle.part);
    if (status == KITH_ERROR_ABSENT) {
        return kith_world_fail(world, status, "the definition '%s' has no '%s'", definition->name,
                               type->info.name);
    }
    return status == KITH_OK ? kith_toggle_all(world, &toggle, &entity, 1)
                             : kith_world_no_memory(world);
}

void *kith_ensure(kith_world *world, kith_entity entity, kith_component component,
                  const void *value_or_null) {
    void *present = kith_try_get(world, entity, component);
    if (present || kith_add(world, entity, component, value_or_null) != KITH_OK) {
        return present;
    }
    return kith_get(world, entity, component); /* a handler may have taken it away again */
}

void *kith_ensure_sized(kith_world *world, kith_entity entity, kith_component component,
                        size_t size, const void *value_or_null) {
    return kith_check_sized(world, component, size) == KITH_OK
               ? kith_ensure(world, entity, component, value_or_null)
               : NULL;
}

kith_status kith_add_sized(kith_world *world, kith_entity entity, kith_component component,
                           size_t size, const void *value_or_null) {
    const kith_status status = kith_check_sized(world, component, size);
    return status == KITH_OK ? kith_add(world, entity, component, value_or_null) : status;
}

static KITH_NOINLINE kith_status remove_checked(kith_world *world, kith_entity entity,
                                                kith_component component) {
    const kith_status status = kith_check_changeable(world, entity, "remove a component");
    if (status != KITH_OK) {
        return status;
    }
    const kith_component_type *type = kith_component_type_of(world->components, component);
    if (!type) {
        return kith_check_kind(world, component, KITH_COMPONENT_DATA, &type);
    }
    if (!kith_has(world, entity, component)) {
        return kith_report_absent(world, entity, type);
    }
    if (!kith_is_stored_in_rows(type)) {
        return kith_remove_pairs(world, &entity, 1, component);
    }
    return kith_toggle_all(world, &(kith_toggle){.part = kith_default_part(type)}, &entity, 1);
}

kith_status kith_remove(kith_world *world, kith_entity entity, kith_component component) {
    kith_slot *slot = kith_live_slot(world, entity);
    const kith_shortcut *way = shortcut(world, slot, component, false);
    if (KITH_UNLIKELY(!way || kith_type_at_index(world, component.index)->needs_cleanup)) {
        return remove_checked(world, entity, component);
    }
    kith_row_toggle(world, slot, entity, way, false);
    if (KITH_UNLIKELY(world->pairs.used)) {
        kith_note_drop(world, kith_node_of(world, entity), component);
    }
    kith_announce(world, KITH_TOPIC_REMOVED, entity, component);
    return KITH_OK;
}
