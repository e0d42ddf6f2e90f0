/* Growing the slots, taking many at once, and shrinking them. */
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

/* Lists the free slots from `start` on, in order, and no others. */
static void relist_from(kith_world *world, size_t start) {
    kith_slot *slots = world->slots.items;
    uint32_t first = 0;
    size_t count = 0;
    for (size_t index = world->slots.count; index-- > start;) {
        if (is_listed(&slots[index])) {
            kith_slot_place(&slots[index], KITH_SLOT_FREE, first);
            first = (uint32_t)index;
            count++;
        }
    }
    world->first_free = first;
    world->free_count = count;
}

/* Rows that are being given slots. */
typedef struct batch {
    kith_entity *entities;
    uint32_t row, end;
    uint64_t identity; /* without a generation */
} batch;

/* Following the free list costs a cache miss for each slot once despawns have shuffled it, so a
 * batch that is large for the world passes over all the slots instead. */
static uint32_t take_by_scanning(kith_world *world, batch rows) {
    kith_slot *slots = world->slots.items;
    const size_t count = world->slots.count;
    const uint64_t tag = world->tag;
    size_t index = 0;
    for (; index < count && rows.row < rows.end; index++) {
        if (is_listed(&slots[index])) {
            const uint64_t generation = kith_slot_generation(&slots[index]);
            slots[index] =
                (kith_slot){generation << KITH_GENERATION_SHIFT | rows.identity, rows.row};
            rows.entities[rows.row++].bits = tag | generation << KITH_INDEX_BITS | index;
        }
    }
    relist_from(world, index);
    return rows.row;
}

static void take_fresh(kith_world *world, batch rows) {
    kith_slot *slots = world->slots.items + world->slots.count;
    const uint64_t generation = world->first_generation;
    const uint64_t first = world->tag | generation << KITH_INDEX_BITS | world->slots.count;
    const uint32_t count = rows.end - rows.row;
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = (kith_slot){generation << KITH_GENERATION_SHIFT | rows.identity, rows.row + i};
        rows.entities[rows.row + i].bits = first + i;
    }
    world->slots.count += count;
}

void kith_slots_take(kith_world *world, kith_static_id origin, const kith_archetype *archetype,
                     uint32_t count) {
    enum {
        SCANNED_FOR_EACH = 8
    };
    batch rows = {archetype->entities, archetype->count, archetype->count + count,
                  kith_identity(0, origin, archetype->index)};
    const size_t recycled = count < world->free_count ? count : world->free_count;
    if (recycled > world->slots.count / SCANNED_FOR_EACH) {
        rows.row = take_by_scanning(world, rows);
    }
    for (; rows.row < rows.end && world->free_count; rows.row++) {
        rows.entities[rows.row] = kith_slot_take(world, origin, archetype->index, rows.row);
    }
    take_fresh(world, rows);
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
    relist_from(world, 0);
    if (world->slots.count < world->slots.capacity) {
        (void)resize(world, world->slots.count);
    }
}
