#include "world/entity/relations.h"

#include "world/events/messages.h"
#include "world/graph/pairs.h"

#include <kith/relations.h>

static kith_message removal_of(const kith_world *world, uint32_t number) {
    const kith_pair *pair = kith_pair_at(world, number);
    const kith_entity_node *target = kith_node_at(world, pair->target);
    return (kith_message){.topic = KITH_TOPIC_REMOVED,
                          .entity = kith_node_at(world, pair->source)->entity,
                          .component = pair->component,
                          .target = target->entity,
                          .object = target->entity.bits ? NULL : target->label.object};
}

static void warn_of(kith_world *world, kith_message removal) {
    removal.topic = KITH_TOPIC_REMOVING;
    kith_send(world, removal);
}

void kith_pair_remove_announced(kith_world *world, uint32_t number) {
    if (!kith_hears_of_removals(world)) {
        kith_pair_remove(world, number);
        return;
    }
    const kith_message message = removal_of(world, number);
    if (kith_is_heard(world, KITH_TOPIC_REMOVING)) {
        warn_of(world, message);
        number = kith_pair_to(world, message.entity, message.component,
                              message.object ? kith_object_find(world, message.object)
                                             : kith_node_of(world, message.target));
    }
    if (number) {
        kith_pair_remove(world, number);
        kith_send(world, message);
    }
}

/* All the pairs that some entities have of one relation or link, on their way out. */
typedef struct clearing {
    const kith_entity *entities;
    size_t count;
    kith_component component;
    KITH_VECTOR(kith_message) removals;
} clearing;

static uint32_t first_to_clear(const kith_world *world, const clearing *work, size_t position) {
    const kith_entity entity = work->entities[position];
    return kith_is_alive(world, entity)
               ? kith_pair_first(world, kith_node_of(world, entity), work->component)
               : 0;
}

static kith_status list_removals(kith_world *world, clearing *work) {
    work->removals.count = 0;
    for (size_t i = 0; kith_hears_of_removals(world) && i < work->count; i++) {
        for (uint32_t number = first_to_clear(world, work, i); number;
             number = kith_pair_next(world, number)) {
            if (!KITH_PUSH(&world->allocator, &work->removals, removal_of(world, number))) {
                work->removals.count = 0;
                return kith_world_no_memory(world);
            }
        }
    }
    return KITH_OK;
}

/* Handlers of Removing may change anything, so the pairs are listed again after them. */
static kith_status prepare_clearing(kith_world *world, clearing *work) {
    const kith_status status = list_removals(world, work);
    if (!work->removals.count || !kith_is_heard(world, KITH_TOPIC_REMOVING)) {
        return status;
    }
    for (size_t i = 0; i < work->removals.count; i++) {
        warn_of(world, work->removals.items[i]);
    }
    return list_removals(world, work);
}

static void commit_clearing(kith_world *world, const clearing *work) {
    for (size_t i = 0; i < work->count; i++) {
        for (uint32_t number; (number = first_to_clear(world, work, i));) {
            kith_pair_remove(world, number);
        }
    }
}

static void end_clearing(kith_world *world, clearing *work) {
    for (size_t i = 0; i < work->removals.count; i++) {
        kith_send(world, work->removals.items[i]);
    }
    KITH_VECTOR_RELEASE(&world->allocator, &work->removals);
}

kith_status kith_remove_pairs(kith_world *world, const kith_entity *entities, size_t count,
                              kith_component component) {
    clearing work = {entities, count, component, {0}};
    const kith_status status = prepare_clearing(world, &work);
    if (status == KITH_OK) {
        commit_clearing(world, &work);
    }
    end_clearing(world, &work);
    return status;
}

static void discard_value(kith_world *world, const kith_build *build, void *data, bool succeeded) {
    void *value = data ? data : world->nothing;
    if (succeeded) {
        kith_destroy_component(world, build->part.type, value, build->entity);
    } else {
        kith_build_undo(world, build, value, true);
    }
    kith_pair_data_free(world, data);
}

/* The new value comes first: it may fail, or be made from the old. Should a handler then despawn
 * either end, the pair has gone with it. */
static kith_status replace_pairs(kith_world *world, const kith_build *build, kith_entity target) {
    const kith_entity source = build->entity;
    void *data = NULL;
    kith_status status = kith_pair_build(world, build, target, &data);
    if (status != KITH_OK) {
        return status;
    }
    clearing work = {&source, 1, build->part.type->handle, {0}};
    status = prepare_clearing(world, &work);
    status = status == KITH_OK ? kith_pairs_reserve(world, 1) : status;
    if (status == KITH_OK) {
        commit_clearing(world, &work);
    } else {
        work.removals.count = 0;
    }
    if (status == KITH_OK && kith_is_alive(world, source) && kith_is_alive(world, target)) {
        kith_pair_insert(world, kith_node_of(world, source), work.component,
                         kith_node_of(world, target), data);
    } else {
        discard_value(world, build, data, status == KITH_OK);
    }
    end_clearing(world, &work);
    return status;
}

static kith_status check_holder(kith_world *world, kith_entity entity, kith_component component,
                                kith_component_kind kind, const char *action,
                                const kith_component_type **type) {
    const bool fine = kith_is_alive(world, entity) && !world->read_only_depth;
    const kith_status status = fine ? KITH_OK : kith_check_changeable(world, entity, action);
    return status == KITH_OK ? kith_check_kind(world, component, kind, type) : status;
}

static kith_status report_pair(kith_world *world, kith_status status, kith_entity entity,
                               const kith_component_type *type) {
    return kith_world_fail(world, status, "%s %s '%s' to that %s",
                           kith_entity_label(world, entity).text,
                           status == KITH_ERROR_PRESENT ? "already has" : "has no", type->info.name,
                           type->info.kind == KITH_COMPONENT_LINK ? "object" : "target");
}

static KITH_NOINLINE kith_status relate_checked(kith_world *world, kith_entity source,
                                                kith_component relation, kith_entity target,
                                                const void *value_or_null) {
    const kith_component_type *type = NULL;
    kith_status status =
        check_holder(world, source, relation, KITH_COMPONENT_RELATION, "relate", &type);
    status = status == KITH_OK ? kith_check_alive(world, target, "relate to the target") : status;
    if (status != KITH_OK) {
        return status;
    }
    if (kith_related(world, source, relation, target)) {
        return report_pair(world, KITH_ERROR_PRESENT, source, type);
    }
    const kith_part part = kith_default_part(type);
    const bool hooked = type->copy || !kith_part_is_plain(&part);
    const kith_build build = {.part = part,
                              .entity = source,
                              .definition = hooked ? kith_static_data_of(world, source) : NULL,
                              .value = type->info.size ? value_or_null : NULL};
    const uint64_t serial = world->listener_serial;
    status = type->info.exclusive ? replace_pairs(world, &build, target)
                                  : kith_pair_relate(world, &build, target);
    if (status != KITH_OK) {
        kith_listeners_undo(world, serial);
    }
    if (status == KITH_OK && kith_is_heard(world, KITH_TOPIC_ADDED)) {
        kith_send(world, (kith_message){.topic = KITH_TOPIC_ADDED,
                                        .entity = source,
                                        .component = relation,
                                        .target = target});
    }
    return status;
}

/* Most relations have no data and no listener, and then take only a new pair. */
kith_status kith_relate(kith_world *world, kith_entity source, kith_component relation,
                        kith_entity target, const void *value_or_null) {
    const bool usable = kith_is_alive(world, source) && kith_is_alive(world, target) &&
                        !world->read_only_depth && !kith_is_heard(world, KITH_TOPIC_ADDED);
    const kith_component_type *type =
        usable ? kith_component_type_of(world->components, relation) : NULL;
    if (!type || type->info.kind != KITH_COMPONENT_RELATION || type->info.size ||
        type->mappings->construct || type->info.exclusive ||
        kith_related(world, source, relation, target)) {
        return relate_checked(world, source, relation, target, value_or_null);
    }
    const uint32_t from = kith_node_ensure(world, source);
    const uint32_t to = from ? kith_node_ensure(world, target) : 0;
    if (!to || kith_pairs_reserve(world, 1) != KITH_OK) {
        return KITH_ERROR_MEMORY;
    }
    kith_pair_insert(world, from, relation, to, NULL);
    return KITH_OK;
}

static kith_status remove_pair(kith_world *world, kith_entity entity,
                               const kith_component_type *type, uint32_t target) {
    const uint32_t number = kith_pair_to(world, entity, type->handle, target);
    if (!number) {
        return report_pair(world, KITH_ERROR_ABSENT, entity, type);
    }
    kith_pair_remove_announced(world, number);
    return KITH_OK;
}

kith_status kith_unrelate(kith_world *world, kith_entity source, kith_component relation,
                          kith_entity target) {
    const kith_component_type *type = NULL;
    kith_status status =
        check_holder(world, source, relation, KITH_COMPONENT_RELATION, "unrelate", &type);
    if (status == KITH_OK && kith_is_foreign(world, target)) {
        status = kith_check_alive(world, target, "unrelate from the target");
    }
    return status == KITH_OK ? remove_pair(world, source, type, kith_node_of(world, target))
                             : status;
}

kith_status kith_relate_sized(kith_world *world, kith_entity source, kith_component relation,
                              kith_entity target, size_t size, const void *value_or_null) {
    const kith_status status = kith_check_sized(world, relation, size);
    return status == KITH_OK ? kith_relate(world, source, relation, target, value_or_null) : status;
}

kith_status kith_link(kith_world *world, kith_entity entity, kith_component link, void *object) {
    const kith_component_type *type = NULL;
    kith_status status = check_holder(world, entity, link, KITH_COMPONENT_LINK, "link", &type);
    if (status != KITH_OK) {
        return status;
    }
    if (!object) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT, "cannot link '%s' to NULL",
                               type->info.name);
    }
    if (kith_linked(world, entity, link, object)) {
        return report_pair(world, KITH_ERROR_PRESENT, entity, type);
    }
    status = kith_pair_link(world, entity, type, object);
    if (status == KITH_OK && kith_is_heard(world, KITH_TOPIC_ADDED)) {
        kith_send(world, (kith_message){.topic = KITH_TOPIC_ADDED,
                                        .entity = entity,
                                        .component = link,
                                        .object = object});
    }
    return status;
}

kith_status kith_unlink(kith_world *world, kith_entity entity, kith_component link,
                        const void *object) {
    const kith_component_type *type = NULL;
    const kith_status status =
        check_holder(world, entity, link, KITH_COMPONENT_LINK, "unlink", &type);
    return status == KITH_OK ? remove_pair(world, entity, type, kith_object_find(world, object))
                             : status;
}
