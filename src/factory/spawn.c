#include "factory/spawn.h"

#include "factory/assemble.h"
#include "factory/override.h"

enum {
    HANDLES_ON_STACK = 64
};

static kith_status reserve_rows(kith_world *world, const kith_plan *plan, size_t count) {
    kith_status status = KITH_OK;
    uint32_t done = 0;
    while (status == KITH_OK && done < plan->member_count) {
        status = kith_image_reserve(world, &plan->members[done].image, count);
        done += status == KITH_OK;
    }
    while (done--) {
        kith_image_free_room(&plan->members[done].image, count);
    }
    return status;
}

kith_status kith_plan_reserve(kith_world *world, const kith_plan *plan, size_t count) {
    const size_t total =
        count <= KITH_MAX_ENTITIES && (uint64_t)count * plan->member_count <= KITH_MAX_ENTITIES
            ? count * plan->member_count
            : SIZE_MAX;
    kith_status status = kith_storage_reserve_handles(world, total, false);
    status = status == KITH_OK ? reserve_rows(world, plan, count) : status;
    return status == KITH_OK && plan->member_count > 1 ? kith_nodes_reserve(world, total) : status;
}

static bool can_fill(const kith_world *world, const kith_spawn_order *order) {
    bool bytes = order->plan->plain && !kith_is_deferring(world);
    for (size_t i = 0; bytes && i < order->overrides.count; i++) {
        const kith_component_type *type =
            kith_type_at_index(world, order->overrides.items[i].component.index);
        bytes = !type->copy && !type->move && !kith_is_sparse(type) &&
                !order->overrides.items[i].static_field;
    }
    return bytes;
}

typedef struct filling {
    const kith_world *world;
    kith_overrides overrides;
    kith_entity *out; /* or NULL */
} filling;

static void write_override(const kith_world *world, const kith_run *run, size_t before,
                           const kith_override *override) {
    const size_t size = kith_type_at_index(world, override->component.index)->info.size;
    char *to = size ? kith_run_values(run, override->component) : NULL;
    for (size_t i = 0; to && i < run->count; i++) {
        kith_copy(to + i * size + (override->field ? override->offset : 0),
                  kith_override_value(override, before + i), override->size);
    }
}

/* Whole components first, and then fields. */
static void finish_run(const kith_run *run, size_t before, void *context) {
    const filling *work = context;
    for (int fields = 0; fields <= 1; fields++) {
        for (size_t i = 0; i < work->overrides.count; i++) {
            if (work->overrides.items[i].field == fields) {
                write_override(work->world, run, before, &work->overrides.items[i]);
            }
        }
    }
    if (work->out) {
        kith_copy((char *)(work->out + before), (const char *)run->entities,
                  run->count * sizeof(kith_entity));
    }
}

/* Spawns entities that are only bytes, a column at a time. */
static void fill(kith_world *world, const kith_spawn_order *order, kith_entity *out_or_null) {
    const kith_plan_member *root = order->plan->members;
    filling work = {world, order->overrides, NULL};
    work.out = out_or_null;
    kith_storage_append(world, &root->image, root->origin, order->count, finish_run, &work);
}

static void introduce(kith_factory *factory, const kith_plan *plan, const kith_entity *entities,
                      size_t total) {
    kith_world *world = factory->world;
    kith_callback_enter(world);
    for (size_t i = 0; i < total; i++) {
        if (factory->hook && kith_alive(world, entities[i])) {
            factory->hook(world, entities[i], plan->members[i % plan->member_count].definition,
                          factory->hook_context);
        }
        kith_announce_spawned(world, entities[i], KITH_CAUSE_FACTORY);
    }
    kith_callback_leave(world);
}

static bool is_watched(const kith_factory *factory) {
    return factory->hook || kith_is_heard(factory->world, KITH_TOPIC_SPAWNED);
}

/* Keeps handles of its own, since a hook may write to the caller's. */
static kith_status spawn_tracked(kith_factory *factory, const kith_spawn_order *order) {
    kith_world *world = factory->world;
    const size_t members = order->plan->member_count;
    const size_t total = order->count * members;
    kith_entity few[HANDLES_ON_STACK];
    kith_entity *entities = total <= HANDLES_ON_STACK
                                ? few
                                : kith_allocate_zeroed(&world->allocator, total, sizeof *few);
    kith_status status = entities ? KITH_OK : kith_world_no_memory(world);
    factory->spawning++;
    if (status == KITH_OK && can_fill(world, order)) {
        fill(world, order, entities);
    } else if (status == KITH_OK) {
        status = kith_assemble(world, order, entities);
    }
    for (size_t i = 0; status == KITH_OK && order->out && i < order->count; i++) {
        order->out[i] = entities[i * members];
    }
    if (status == KITH_OK && is_watched(factory)) {
        introduce(factory, order->plan, entities, total);
    }
    factory->spawning--;
    if (entities != few) {
        kith_release(&world->allocator, entities);
    }
    return status;
}

kith_status kith_spawn_ordered(kith_factory *factory, const kith_spawn_order *order) {
    kith_world *world = factory->world;
    kith_status status =
        order->overrides.count
            ? kith_overrides_check(world, order->plan, order->overrides, order->count)
            : KITH_OK;
    if (status != KITH_OK || order->count == 0) {
        return status;
    }
    status = kith_plan_reserve(world, order->plan, order->count);
    if (status == KITH_OK && (is_watched(factory) || !can_fill(world, order))) {
        return spawn_tracked(factory, order);
    }
    if (status == KITH_OK) {
        fill(world, order, order->out);
    }
    return status;
}
