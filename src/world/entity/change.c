#include "world/entity/change.h"

#include "world/entity/relations.h"
#include "world/entity/rules.h"
#include "world/events/messages.h"
#include "world/graph/derivation.h"
#include "world/graph/pairs.h"
#include "world/graph/uid.h"
#include "world/storage/storage.h"

static kith_build build_for(const kith_world *world, const kith_toggle *toggle,
                            kith_entity entity) {
    return (kith_build){.part = toggle->part,
                        .entity = entity,
                        .definition = kith_static_data_of(world, entity),
                        .value = toggle->value};
}

/* One entity's share of a toggle. */
typedef struct change {
    kith_move move;
    kith_move_part part;
} change;

static kith_status build_added(kith_world *world, const kith_toggle *toggle, kith_entity entity,
                               void *value) {
    const kith_component component = toggle->part.type->handle;
    kith_status status =
        kith_note_set(world, entity, component, (kith_pair_note){.source = toggle->source});
    if (status == KITH_OK && component.index == KITH_IDENTIFIER_INDEX) {
        status = kith_uid_assign(world, entity, (kith_uid){0});
    }
    if (status == KITH_OK && toggle->value && kith_value_is_bytes(toggle->part.type)) {
        memmove(value, toggle->value, toggle->part.type->info.size);
    } else if (status == KITH_OK) {
        const kith_build build = build_for(world, toggle, entity);
        status = build.part.type->releases ? kith_derivation_record(world, &build, value) : KITH_OK;
        status = status == KITH_OK ? kith_build_whole(world, &build, value) : status;
    }
    if (status != KITH_OK) {
        kith_component_untie(world, entity, component);
    }
    return status;
}

static kith_status prepare(kith_world *world, const kith_toggle *toggle, kith_entity entity,
                           change *out) {
    out->part = (kith_move_part){toggle->part.type->handle, toggle->add, NULL};
    kith_status status = kith_move_prepare(world, entity, &out->part, 1, &out->move);
    if (status == KITH_OK && toggle->add) {
        status = build_added(world, toggle, entity, out->part.value);
        if (status != KITH_OK) {
            kith_move_cancel(world, &out->move);
        }
    }
    return status;
}

static void cancel(kith_world *world, const kith_toggle *toggle, const change *prepared) {
    if (toggle->add) {
        const kith_build build = build_for(world, toggle, prepared->move.entity);
        kith_build_undo(world, &build, prepared->part.value, true);
        kith_component_untie(world, prepared->move.entity, prepared->part.component);
    }
    kith_move_cancel(world, &prepared->move);
}

static void commit(kith_world *world, const kith_toggle *toggle, const change *prepared) {
    kith_move_commit(world, &prepared->move);
    if (!toggle->add) {
        kith_component_untie(world, prepared->move.entity, prepared->part.component);
        kith_destroy_component(world, toggle->part.type, prepared->part.value,
                               prepared->move.entity);
    }
}

/* One with a null entity is not prepared. */
static void cancel_all(kith_world *world, const kith_toggle *toggle, const change *changes,
                       size_t count) {
    while (count--) {
        if (changes[count].move.entity.bits) {
            cancel(world, toggle, &changes[count]);
        }
    }
}

static kith_status prepare_all(kith_world *world, const kith_toggle *toggle,
                               const kith_entity *entities, change *changes, size_t count) {
    const kith_uid_dealer dealer = world->graph.dealer;
    const uint64_t serial = world->listener_serial;
    for (size_t i = 0; i < count; i++) {
        const kith_status status = prepare(world, toggle, entities[i], &changes[i]);
        if (status != KITH_OK) {
            cancel_all(world, toggle, changes, i);
            world->graph.dealer = dealer;
            kith_listeners_undo(world, serial);
            return status;
        }
    }
    return KITH_OK;
}

static kith_status check_rules(kith_world *world, const kith_toggle *toggle,
                               const kith_entity *entities, size_t count) {
    const kith_turnover turnover = {toggle->part.type->handle, toggle->add ? &toggle->part : NULL};
    kith_status status = KITH_OK;
    for (size_t i = 0; world->check_rules && status == KITH_OK && i < count; i++) {
        status = kith_check_rules(world, entities[i], &turnover, 1);
    }
    return status;
}

/* Removing is sent once all is prepared, so that it comes true. Only an entity that its handlers
 * have changed is prepared again. They may also have added what requires the component. */
static kith_status warn_of_removals(kith_world *world, const kith_toggle *toggle,
                                    kith_entity *entities, change *changes, size_t count) {
    const kith_component component = toggle->part.type->handle;
    for (size_t i = 0; i < count; i++) {
        kith_announce(world, KITH_TOPIC_REMOVING, entities[i], component);
    }
    const kith_status verdict = check_rules(world, toggle, entities, count);
    if (verdict != KITH_OK) {
        cancel_all(world, toggle, changes, count);
        return verdict;
    }
    for (size_t i = 0; i < count; i++) {
        const bool present = kith_has(world, entities[i], component);
        if (present && kith_move_is_current(world, &changes[i].move)) {
            continue;
        }
        cancel(world, toggle, &changes[i]);
        const kith_status status =
            present ? prepare(world, toggle, entities[i], &changes[i]) : KITH_OK;
        if (!present || status != KITH_OK) {
            entities[i] = changes[i].move.entity = (kith_entity){0};
        }
        if (status != KITH_OK) {
            cancel_all(world, toggle, changes, count);
            return status;
        }
    }
    return KITH_OK;
}

static kith_status toggle_deferred(kith_world *world, const kith_toggle *toggle,
                                   kith_entity *entities, size_t count) {
    change *changes = kith_defer_allocate(world, count, sizeof *changes);
    if (!changes) {
        return kith_world_no_memory(world);
    }
    kith_status status = prepare_all(world, toggle, entities, changes, count);
    if (status == KITH_OK && !toggle->add && kith_is_heard(world, KITH_TOPIC_REMOVING)) {
        status = warn_of_removals(world, toggle, entities, changes, count);
    }
    for (size_t i = 0; status == KITH_OK && i < count; i++) {
        if (entities[i].bits) {
            commit(world, toggle, &changes[i]);
        }
    }
    return status;
}

kith_status kith_toggle_all(kith_world *world, const kith_toggle *toggle, kith_entity *entities,
                            size_t count) {
    const kith_component component = toggle->part.type->handle;
    kith_status status = check_rules(world, toggle, entities, count);
    if (status != KITH_OK) {
        return status;
    }
    kith_defer_begin(world);
    status = toggle_deferred(world, toggle, entities, count);
    kith_defer_end(world);
    for (size_t i = 0; status == KITH_OK && i < count; i++) {
        kith_announce(world, toggle->add ? KITH_TOPIC_ADDED : KITH_TOPIC_REMOVED, entities[i],
                      component);
    }
    return status;
}

/* The type of a component that needs no more than its own hooks to come or go now; else NULL. */
static KITH_INLINE const kith_component_type *ordinary_type(const kith_world *world,
                                                            kith_component component) {
    return world && !(world->read_only_depth | world->check_rules) &&
                   component.index > KITH_IDENTIFIER_INDEX
               ? kith_component_type_of(world->components, component)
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

static bool is_only_bytes(const kith_component_type *type) {
    const kith_part part = kith_default_part(type);
    return kith_part_is_plain(&part) && !type->copy && !type->move && !part.mapping->holds_entities;
}

kith_status kith_add(kith_world *world, kith_entity entity, kith_component component,
                     const void *value_or_null) {
    const kith_component_type *type = ordinary_type(world, component);
    void *added = type && ((value_or_null && kith_value_is_bytes(type)) || is_only_bytes(type))
                      ? kith_storage_try_add(world, entity, component, value_or_null)
                      : NULL;
    if (KITH_UNLIKELY(!added)) {
        return add_checked(world, entity, component, value_or_null);
    }
    if (!value_or_null && type->info.size) {
        const kith_part part = kith_default_part(type);
        memset(added, 0, type->info.size);
        kith_part_copy_fields(&part, added);
    }
    kith_change_gain(world, entity, component);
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
    const kith_component_type *type = ordinary_type(world, component);
    if (KITH_UNLIKELY(!type || type->needs_cleanup || kith_is_heard(world, KITH_TOPIC_REMOVING) ||
                      !kith_storage_try_remove(world, entity, component))) {
        return remove_checked(world, entity, component);
    }
    if (KITH_UNLIKELY(world->graph.pairs.used | world->graph.memos.used)) {
        kith_component_untie(world, entity, component);
    }
    kith_announce(world, KITH_TOPIC_REMOVED, entity, component);
    return KITH_OK;
}
