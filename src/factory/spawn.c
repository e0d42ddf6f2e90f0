/* One call's spawning, from the checks to the messages. */
#include "factory/factory.h"
#include "factory/override.h"

enum {
    HANDLES_ON_STACK = 64
};

/* Members that share an archetype add up, so each one's rows count as expected for the next. */
static kith_status reserve_rows(kith_world *world, const kith_plan *plan, size_t count) {
    kith_status status = KITH_OK;
    uint32_t done = 0;
    for (; status == KITH_OK && done < plan->member_count; done++) {
        status = kith_rows_reserve(world, plan->members[done].archetype, count);
        plan->members[done].archetype->expected += (uint32_t)count;
    }
    while (done--) {
        plan->members[done].archetype->expected -= (uint32_t)count;
    }
    return status;
}

kith_status kith_plan_reserve(kith_world *world, const kith_plan *plan, size_t count) {
    const size_t total =
        count <= KITH_MAX_ENTITIES && (uint64_t)count * plan->member_count <= KITH_MAX_ENTITIES
            ? count * plan->member_count
            : SIZE_MAX;
    kith_status status = kith_slots_reserve(world, total);
    status = status == KITH_OK ? reserve_rows(world, plan, count) : status;
    return status == KITH_OK && plan->member_count > 1 ? kith_nodes_reserve(world, total) : status;
}

static bool can_fill(const kith_world *world, const kith_spawn_order *order) {
    bool bytes = order->plan->plain && !world->holds;
    for (size_t i = 0; bytes && i < order->overrides.count; i++) {
        bytes = !kith_type_at_index(world, order->overrides.items[i].component.index)->copy;
    }
    return bytes;
}

static void introduce(kith_factory *factory, const kith_plan *plan, const kith_entity *entities,
                      size_t total) {
    kith_world *world = factory->world;
    world->calls++;
    for (size_t i = 0; i < total; i++) {
        if (factory->hook && kith_alive(world, entities[i])) {
            factory->hook(world, entities[i], plan->members[i % plan->member_count].definition,
                          factory->hook_context);
        }
        kith_announce(world, KITH_TOPIC_SPAWNED, entities[i], (kith_component){0});
    }
    world->calls--;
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
        kith_fill(world, order, entities);
    } else if (status == KITH_OK) {
        status = kith_assemble(world, order, entities);
    }
    kith_free_old_blocks(world);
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
        kith_fill(world, order, order->out);
    }
    kith_free_old_blocks(world);
    return status;
}
