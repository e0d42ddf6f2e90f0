#include "world/entity/set.h"

#include "world/events/messages.h"
#include "world/graph/derivation.h"
#include "world/graph/pairs.h"

#include <stdlib.h>

kith_status kith_spare_value_take(kith_world *world, const kith_component_type *type,
                                  kith_spare_value *spare) {
    spare->bytes =
        type->info.size <= sizeof spare->small
            ? spare->small
            : kith_allocate_aligned(&world->allocator, type->info.size, type->info.align);
    return spare->bytes ? KITH_OK : kith_world_no_memory(world);
}

void kith_spare_value_give(kith_world *world, kith_spare_value *spare) {
    if (spare->bytes != spare->small) {
        kith_release(&world->allocator, spare->bytes);
    }
}

kith_status kith_build_in_place_of(kith_world *world, kith_entity entity,
                                   const kith_component_type *type, kith_build *out) {
    *out = (kith_build){.part = kith_default_part(type),
                        .entity = entity,
                        .definition = kith_static_data_of(world, entity)};
    const kith_static_id source = kith_note_of(world, entity, type->handle).source;
    const kith_entity_static_data *definition =
        source.index ? kith_static_data_last(world->registry, source) : out->definition;
    kith_part found;
    const kith_status status = definition ? kith_part_find(world->registry, world->components,
                                                           definition, type->handle, &found)
                                          : KITH_ERROR_ABSENT;
    if (status == KITH_OK) {
        out->part = found;
    }
    return status == KITH_ERROR_MEMORY ? kith_world_no_memory(world) : KITH_OK;
}

void kith_tell_changed_of(kith_world *world, kith_entity entity, kith_component component,
                          kith_entity target) {
    kith_change_mark(world, entity, component);
    if (KITH_UNLIKELY(kith_is_heard(world, KITH_TOPIC_CHANGED))) {
        kith_send(world, (kith_message){.topic = KITH_TOPIC_CHANGED,
                                        .entity = entity,
                                        .component = component,
                                        .target = target});
    }
}

/* The new value is built aside, so it may be made from the old, and a failure leaves that. */
static kith_status rebuild(kith_world *world, kith_entity entity, const kith_component_type *type,
                           const void *value_or_null, void *present) {
    kith_build build;
    kith_spare_value spare;
    kith_status status = kith_build_in_place_of(world, entity, type, &build);
    status = status == KITH_OK ? kith_spare_value_take(world, type, &spare) : status;
    if (status != KITH_OK) {
        return status;
    }
    build.value = value_or_null;
    build.part = value_or_null ? build.part : kith_default_part(type);
    const kith_uid_dealer dealer = world->graph.dealer;
    const uint64_t serial = world->listener_serial;
    const kith_derivation *derivation = NULL;
    status = kith_derivation_prepare(world, &build, &derivation);
    status = status == KITH_OK ? kith_build_whole(world, &build, spare.bytes) : status;
    if (status == KITH_OK) {
        kith_destroy_component(world, type, present, entity);
        kith_component_move(type, present, spare.bytes);
        kith_derivation_put(world, entity, type, present, derivation);
    } else {
        world->graph.dealer = dealer;
        kith_listeners_undo(world, serial);
    }
    kith_spare_value_give(world, &spare);
    return status;
}

kith_status kith_set(kith_world *world, kith_entity entity, kith_component component,
                     const void *value_or_null) {
    void *present =
        world && !world->read_only_depth ? kith_try_get(world, entity, component) : NULL;
    if (!present) {
        const kith_status status = kith_check_changeable(world, entity, "set a component");
        return status == KITH_OK ? kith_add(world, entity, component, value_or_null) : status;
    }
    const kith_component_type *type = kith_type_at_index(world, component.index);
    /* An entity cannot take over what it already owns. */
    const bool stays = !type->info.size ||
                       (value_or_null == present && !type->copy && (type->destroy || type->move));
    kith_status status = KITH_OK;
    if (value_or_null && type->mapping_count == 1 && kith_value_is_bytes(type)) {
        memmove(present, value_or_null, type->info.size);
    } else if (!stays) {
        status = rebuild(world, entity, type, value_or_null, present);
    }
    if (status == KITH_OK) {
        kith_tell_changed(world, entity, component);
    }
    return status;
}

kith_status kith_set_sized(kith_world *world, kith_entity entity, kith_component component,
                           size_t size, const void *value_or_null) {
    const kith_status status = kith_check_sized(world, component, size);
    return status == KITH_OK ? kith_set(world, entity, component, value_or_null) : status;
}

static kith_status keep_parallel_mark(kith_world *world, kith_mark mark) {
    kith_mutex_lock(&world->error_mutex);
    const bool kept = KITH_PUSH(&world->allocator, &world->changes.parallel_marks, mark);
    kith_mutex_unlock(&world->error_mutex);
    return kept ? KITH_OK : kith_world_no_memory(world);
}

static int compare_marks(const void *left_item, const void *right_item) {
    const kith_mark *left = left_item;
    const kith_mark *right = right_item;
    if (left->entity.bits != right->entity.bits) {
        return left->entity.bits < right->entity.bits ? -1 : 1;
    }
    return left->component.index < right->component.index
               ? -1
               : left->component.index > right->component.index;
}

void kith_tell_parallel_marks(kith_world *world) {
    /* A handler may run a parallel query of its own. */
    kith_marks marks = world->changes.parallel_marks;
    world->changes.parallel_marks = (kith_marks){0};
    if (marks.count) {
        qsort(marks.items, marks.count, sizeof *marks.items, compare_marks);
    }
    for (size_t i = 0; i < marks.count; i++) {
        kith_announce(world, KITH_TOPIC_CHANGED, marks.items[i].entity, marks.items[i].component);
    }
    KITH_VECTOR_RELEASE(&world->allocator, &marks);
}

static KITH_NOINLINE kith_status refuse_mark(kith_world *world, kith_entity entity,
                                             kith_component component) {
    const char *action = "mark a component as changed";
    const kith_status status = world && world->parallel
                                   ? kith_check_alive(world, entity, action)
                                   : kith_check_changeable(world, entity, action);
    if (status != KITH_OK) {
        return status;
    }
    const kith_component_type *type = kith_component_type_of(world->components, component);
    return type ? kith_report_absent(world, entity, type)
                : kith_check_kind(world, component, KITH_COMPONENT_DATA, &type);
}

kith_status kith_mark_changed(kith_world *world, kith_entity entity, kith_component component) {
    const bool present =
        kith_lookup_find(world, entity, component, SIZE_MAX) || kith_has(world, entity, component);
    if (KITH_UNLIKELY(!present || (world->read_only_depth && !world->parallel))) {
        return refuse_mark(world, entity, component);
    }
    if (!world->parallel) {
        kith_tell_changed(world, entity, component);
        return KITH_OK;
    }
    const kith_status status = kith_is_heard(world, KITH_TOPIC_CHANGED)
                                   ? keep_parallel_mark(world, (kith_mark){entity, component})
                                   : KITH_OK;
    if (status == KITH_OK) {
        kith_change_mark(world, entity, component);
    }
    return status;
}
