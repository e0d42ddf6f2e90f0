/* Growing and shrinking the slots. */
#include "world/world.h"

/* The node numbers have one entry for each slot that there is room for. */
static bool resize(kith_world *world, size_t capacity) {
    const kith_allocator *allocator = &world->allocator;
    uint32_t *nodes = NULL;
    if (world->node_of_slot) {
        nodes = kith_allocate_zeroed(allocator, capacity, sizeof *nodes);
        if (!nodes) {
            return false;
        }
        memcpy(nodes, world->node_of_slot, world->slots.count * sizeof *nodes);
    }
    const bool moved = kith_vector_move(allocator, &world->slots.items, &world->slots.capacity,
                                        world->slots.count, capacity, sizeof(kith_slot));
    kith_release(allocator, moved ? world->node_of_slot : nodes);
    world->node_of_slot = moved ? nodes : world->node_of_slot;
    return moved;
}

kith_status kith_slots_grow(kith_world *world, size_t count, bool exact) {
    if (kith_slots_spare(world, count)) {
        return KITH_OK;
    }
    const size_t taken = world->slots.count - world->free_count;
    if (count > KITH_MAX_ENTITIES - taken) {
        return kith_world_fail(world, KITH_ERROR_LIMIT, "a world holds at most %d entities",
                               KITH_MAX_ENTITIES);
    }
    size_t capacity = exact ? 0 : world->slots.capacity * 2 + 16;
    capacity = capacity < taken + count ? taken + count : capacity;
    capacity = capacity > KITH_MAX_ENTITIES ? KITH_MAX_ENTITIES : capacity;
    return resize(world, capacity) ? KITH_OK : kith_world_no_memory(world);
}

static bool is_listed(const kith_slot *slot) {
    return kith_state_of(slot) == KITH_SLOT_FREE && !kith_slot_origin(slot).index;
}

void kith_slots_shrink(kith_world *world) {
    /* A much used slot stays, or all new ones would start close to retirement. */
    while (world->slots.count) {
        const kith_slot *last = &world->slots.items[world->slots.count - 1];
        const uint32_t generation = kith_slot_generation(last);
        if (!is_listed(last) || generation > KITH_LAST_GENERATION / 2) {
            break;
        }
        world->first_generation =
            generation > world->first_generation ? generation : world->first_generation;
        world->slots.count--;
    }
    world->free_count = 0;
    world->first_free = 0;
    for (size_t index = world->slots.count; index--;) {
        if (is_listed(&world->slots.items[index])) {
            kith_slot_place(&world->slots.items[index], KITH_SLOT_FREE, world->first_free);
            world->first_free = (uint32_t)index;
            world->free_count++;
        }
    }
    if (world->slots.count < world->slots.capacity) {
        (void)resize(world, world->slots.count);
    }
}
