#include "world/snapshot/objects.h"

#include "world/access/copying.h"
#include "world/graph/derivation.h"
#include "world/graph/pairs.h"

static bool has_hooks(const kith_component_type *type) {
    return type->needs_cleanup || type->copy || type->move;
}

static bool is_link(const kith_component_type *type) {
    return type->info.kind == KITH_COMPONENT_LINK;
}

/* Calls `visit` until it gives other than KITH_OK. `object` has its type, entity, value and pair.
 */
typedef kith_status (*object_visitor)(const kith_object *object, void *context);

typedef struct visiting {
    kith_object object;
    object_visitor visit;
    void *context;
    kith_status status;
} visiting;

static bool visit_value(kith_entity entity, void *value, void *context) {
    visiting *work = context;
    work->object.build.entity = entity;
    work->object.value = value;
    work->status = work->visit(&work->object, work->context);
    return work->status == KITH_OK;
}

static kith_status visit_objects(const kith_world *world, object_visitor visit, void *context) {
    visiting work = {.visit = visit, .context = context};
    for (uint32_t i = 1; work.status == KITH_OK && i < world->components->entries.count; i++) {
        const kith_component_type *type = work.object.build.part.type =
            kith_type_at_index(world, i);
        if (kith_storage_knows(world, (kith_component){i}) && has_hooks(type)) {
            kith_storage_visit(world, type->handle, visit_value, &work);
        }
    }
    for (uint32_t number = 1; work.status == KITH_OK && number <= world->graph.pairs.count;
         number++) {
        const kith_pair *pair = kith_pair_at(world, number);
        const kith_component_type *type =
            pair->target ? kith_type_at_index(world, pair->component.index) : NULL;
        if (type && (type->info.size || has_hooks(type) || is_link(type))) {
            work.object.build.part.type = type;
            work.object.pair = number;
            visit_value(kith_node_at(world, pair->source)->entity,
                        is_link(type) ? kith_node_at(world, pair->target)->label.object
                                      : kith_pair_value(world, number),
                        &work);
        }
    }
    return work.status;
}

/* Lays the values out behind the list. */
typedef struct filling {
    kith_world *world;
    kith_objects *objects;
    size_t count, end;
} filling;

static size_t values_start(size_t count) {
    return kith_align_up(count * sizeof(kith_object), KITH_MAX_ALIGN);
}

static size_t take_room(filling *work, const kith_component_type *type) {
    const size_t start = type->info.size ? kith_align_up(work->end, type->info.align) : work->end;
    work->end = start + type->info.size;
    return start;
}

static kith_status measure_one(const kith_object *object, void *context) {
    filling *work = context;
    work->count++;
    (void)take_room(work, object->build.part.type);
    return KITH_OK;
}

size_t kith_objects_measure(const kith_world *world, size_t *count) {
    filling work = {0};
    (void)visit_objects(world, measure_one, &work);
    *count = work.count;
    return values_start(work.count) + work.end;
}

static void call_for_link(kith_world *world, kith_object_hook hook, const kith_object *link) {
    if (hook) {
        kith_hook_enter(world);
        hook(link->value, link->build.part.type->context);
        kith_hook_leave(world);
    }
}

/* Adds a copy at `room`, which a link does not use. */
static kith_status add_copy(filling *work, const kith_object *original, void *room) {
    const kith_component_type *type = original->build.part.type;
    kith_object copy = *original;
    if (is_link(type)) {
        call_for_link(work->world, type->retain, &copy);
    } else {
        const kith_status status = kith_build_whole(work->world, &original->build, room);
        if (status != KITH_OK) {
            return status;
        }
        copy.value = room;
        copy.build.value = type->info.size ? room : NULL;
    }
    work->objects->items[work->objects->count++] = copy;
    return KITH_OK;
}

static void end_object(kith_world *world, const kith_object *object) {
    const kith_component_type *type = object->build.part.type;
    if (is_link(type)) {
        call_for_link(world, type->release, object);
    } else {
        kith_destroy_component(world, type, object->value, object->build.entity);
    }
}

static void *room_in_block(filling *work, const kith_component_type *type) {
    return (char *)work->objects->items + take_room(work, type);
}

static kith_status take_one(const kith_object *object, void *context) {
    filling *work = context;
    const kith_component_type *type = object->build.part.type;
    kith_object original = *object;
    const kith_status status =
        is_link(type) ? KITH_OK
                      : kith_build_of_copy(work->world, object->build.entity, type->handle,
                                           object->value, "take a snapshot of", &original.build);
    return status == KITH_OK ? add_copy(work, &original, room_in_block(work, type)) : status;
}

kith_status kith_objects_take(kith_world *world, size_t count, kith_objects *objects) {
    filling work = {world, objects, count, values_start(count)};
    const kith_status status = visit_objects(world, take_one, &work);
    KITH_ASSERT(work.end <= objects->bytes);
    if (status != KITH_OK) {
        kith_objects_empty(world, objects);
    }
    return status;
}

void kith_objects_empty(kith_world *world, kith_objects *objects) {
    while (objects->count) {
        end_object(world, &objects->items[--objects->count]);
    }
}

/* A relation's value is built in the memory that its pair will own. */
static bool has_own_block(const kith_object *object) {
    return object->pair && object->build.part.type->info.size;
}

static void end_with_block(kith_world *world, const kith_object *object) {
    end_object(world, object);
    kith_pair_data_free(world, has_own_block(object) ? object->value : NULL);
}

static kith_status prepare_one(filling *work, const kith_object *kept) {
    const kith_component_type *type = kept->build.part.type;
    if (!has_own_block(kept)) {
        return add_copy(work, kept, room_in_block(work, type));
    }
    void *block = kith_pair_data_allocate(work->world, type);
    const kith_status status =
        block ? add_copy(work, kept, block) : kith_world_no_memory(work->world);
    if (status == KITH_OK) {
        kith_derivation_put(work->world, kept->build.entity, type, block, kept->build.derivation);
    } else {
        kith_pair_data_free(work->world, block);
    }
    return status;
}

kith_status kith_objects_prepare(kith_world *world, const kith_objects *kept, kith_objects *fresh) {
    *fresh = (kith_objects){0};
    if (kept->count &&
        !(fresh->items = kith_allocate_aligned(&world->allocator, kept->bytes, KITH_MAX_ALIGN))) {
        return kith_world_no_memory(world);
    }
    filling work = {world, fresh, kept->count, values_start(kept->count)};
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && i < kept->count; i++) {
        status = prepare_one(&work, &kept->items[i]);
    }
    if (status != KITH_OK) {
        while (fresh->count) {
            end_with_block(world, &fresh->items[--fresh->count]);
        }
        kith_release(&world->allocator, fresh->items);
    }
    return status;
}

static kith_status end_one(const kith_object *object, void *context) {
    kith_world *world = context;
    end_with_block(world, object);
    if (object->pair) {
        kith_pair_at(world, object->pair)->as.data = NULL; /* later destructors may look */
    }
    return KITH_OK;
}

void kith_objects_end_in_world(kith_world *world) {
    (void)visit_objects(world, end_one, world);
}

void kith_objects_hand_over(kith_world *world, kith_objects *fresh) {
    for (size_t i = 0; i < fresh->count; i++) {
        const kith_object *object = &fresh->items[i];
        const kith_component_type *type = object->build.part.type;
        if (has_own_block(object)) {
            kith_pair_at(world, object->pair)->as.data = object->value;
        } else if (type->info.size) {
            kith_component_move(type, kith_storage_write(world, object->build.entity, type->handle),
                                object->value);
        }
    }
    kith_release(&world->allocator, fresh->items);
}
