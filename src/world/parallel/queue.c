#include "world/parallel/queue.h"

#include <kith/relations.h>

struct kith_command {
    kith_command *next;
    kith_queued_function function;
    void *data;
};

struct kith_kept_object {
    kith_kept_object *next;
    const kith_component_type *type;
    void *value; /* NULL once an entity has taken it over */
};

typedef struct change {
    kith_entity entity, target;
    kith_component component;
    const void *value;
    kith_kept_object *lent; /* if a success takes the value over */
} change;

static void *make_room(kith_queue *queue, size_t size, size_t align) {
    void *room = kith_arena_allocate_aligned(&queue->arena, size, align);
    if (!room) {
        queue->failed = kith_world_no_memory(queue->world);
    }
    return room;
}

void *kith_queue_keep_value(kith_queue *queue, const kith_value_slice *value) {
    void *room = make_room(queue, kith_slice_copy_size(value), value->type->info.align);
    if (!room || !kith_slice_is_object(value)) {
        return room ? kith_slice_copy(value, room) : NULL;
    }
    const kith_kept_object draft = {queue->objects, value->type, room};
    kith_kept_object *object = kith_queue_keep(queue, &draft, sizeof draft);
    if (!object) {
        return NULL;
    }
    const kith_status status = kith_slice_keep(queue->world, value, (kith_entity){0}, room);
    if (status != KITH_OK) {
        queue->failed = status;
        return NULL;
    }
    queue->objects = object;
    return room;
}

void kith_queue_release(kith_queue *queue) {
    for (const kith_kept_object *object = queue->objects; object; object = object->next) {
        if (object->value) {
            kith_slice_drop(queue->world, object->type, (kith_entity){0}, object->value);
        }
    }
    kith_arena_release(&queue->arena);
}

void *kith_queue_keep(kith_queue *queue, const void *bytes, size_t size) {
    /* No type is aligned more strictly than its size allows. */
    const size_t lowest_bit = size & (0 - size);
    const size_t align = lowest_bit && lowest_bit < KITH_MAX_ALIGN ? lowest_bit : KITH_MAX_ALIGN;
    void *copy = make_room(queue, size, align);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

kith_status kith_queue_call(kith_queue *queue, kith_queued_function function, const void *data,
                            size_t size) {
    if (!queue || !function || (size && !data)) {
        return kith_world_fail(queue ? queue->world : NULL, KITH_ERROR_ARGUMENT,
                               "a queued call needs a function, and data if it has a size");
    }
    const kith_command draft = {NULL, function, kith_queue_keep(queue, data, size)};
    kith_command *command = draft.data ? kith_queue_keep(queue, &draft, sizeof draft) : NULL;
    if (!command) {
        return KITH_ERROR_MEMORY;
    }
    *(queue->last ? &queue->last->next : &queue->first) = command;
    queue->last = command;
    return KITH_OK;
}

kith_status kith_queue_apply(const kith_queue *queue) {
    kith_status first_failure = KITH_OK;
    for (const kith_command *command = queue->first; command; command = command->next) {
        const kith_status status = command->function(queue->world, command->data);
        first_failure = first_failure == KITH_OK ? status : first_failure;
    }
    return first_failure;
}

/* Null and foreign handles are misuse, and go on to be reported. */
static bool has_died(const kith_world *world, kith_entity entity) {
    return entity.bits && !kith_is_foreign(world, entity) && !kith_alive(world, entity);
}

static kith_status hand_over(const change *asked, kith_status status) {
    if (status == KITH_OK && asked->lent) {
        asked->lent->value = NULL;
    }
    return status;
}

static kith_status apply_despawn(kith_world *world, void *data) {
    return kith_despawn(world, ((const change *)data)->entity);
}

static kith_status apply_add(kith_world *world, void *data) {
    const change *asked = data;
    return has_died(world, asked->entity) || kith_has(world, asked->entity, asked->component)
               ? KITH_OK
               : hand_over(asked, kith_add(world, asked->entity, asked->component, asked->value));
}

static kith_status apply_remove(kith_world *world, void *data) {
    const change *asked = data;
    const bool gone =
        kith_alive(world, asked->entity) && !kith_has(world, asked->entity, asked->component);
    return gone || has_died(world, asked->entity)
               ? KITH_OK
               : kith_remove(world, asked->entity, asked->component);
}

static kith_status apply_relate(kith_world *world, void *data) {
    const change *asked = data;
    return has_died(world, asked->entity) || has_died(world, asked->target) ||
                   kith_related(world, asked->entity, asked->component, asked->target)
               ? KITH_OK
               : hand_over(asked, kith_relate(world, asked->entity, asked->component, asked->target,
                                              asked->value));
}

static kith_status apply_unrelate(kith_world *world, void *data) {
    const change *asked = data;
    const bool gone = kith_alive(world, asked->entity) &&
                      !kith_related(world, asked->entity, asked->component, asked->target);
    return gone || has_died(world, asked->entity)
               ? KITH_OK
               : kith_unrelate(world, asked->entity, asked->component, asked->target);
}

static kith_status enqueue(kith_queue *queue, kith_queued_function function,
                           kith_component_kind kind, change asked) {
    const kith_component_type *type = NULL;
    const kith_status status =
        queue ? kith_check_kind(queue->world, asked.component, kind, &type) : KITH_ERROR_ARGUMENT;
    if (status != KITH_OK) {
        return status;
    }
    /* The value comes last, so that a failure leaves it the game's. */
    const kith_value_slice slice = {type, asked.value, 0, type->info.size};
    const kith_status queued = kith_queue_call(queue, function, &asked, sizeof asked);
    if (queued != KITH_OK || !asked.value) {
        return queued;
    }
    change *kept = queue->last->data;
    kept->value = kith_queue_keep_value(queue, &slice);
    kept->lent = kith_slice_is_object(&slice) && !type->copy ? queue->objects : NULL;
    return kept->value ? KITH_OK : queue->failed;
}

kith_status kith_queue_despawn(kith_queue *queue, kith_entity entity) {
    const change asked = {.entity = entity};
    return kith_queue_call(queue, apply_despawn, &asked, sizeof asked);
}

kith_status kith_queue_add(kith_queue *queue, kith_entity entity, kith_component component,
                           const void *value_or_null) {
    return enqueue(queue, apply_add, KITH_COMPONENT_DATA,
                   (change){entity, {0}, component, value_or_null, NULL});
}

kith_status kith_queue_remove(kith_queue *queue, kith_entity entity, kith_component component) {
    const kith_component_type *type =
        queue ? kith_component_type_of(queue->world->components, component) : NULL;
    const kith_component_kind kind = type ? type->info.kind : KITH_COMPONENT_DATA;
    return enqueue(queue, apply_remove, kind, (change){entity, {0}, component, NULL, NULL});
}

kith_status kith_queue_relate(kith_queue *queue, kith_entity source, kith_component relation,
                              kith_entity target, const void *value_or_null) {
    return enqueue(queue, apply_relate, KITH_COMPONENT_RELATION,
                   (change){source, target, relation, value_or_null, NULL});
}

kith_status kith_queue_unrelate(kith_queue *queue, kith_entity source, kith_component relation,
                                kith_entity target) {
    return enqueue(queue, apply_unrelate, KITH_COMPONENT_RELATION,
                   (change){source, target, relation, NULL, NULL});
}
