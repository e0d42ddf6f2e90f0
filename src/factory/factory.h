/* Running spawn plans. */
#ifndef KITH_FACTORY_FACTORY_H
#define KITH_FACTORY_FACTORY_H

#include "factory/plan.h"
#include "world/events/messages.h"
#include "world/storage/rows.h"

struct kith_factory {
    kith_attachment attachment;
    kith_world *world;
    uint64_t epoch;    /* of the plans */
    kith_plan **plans; /* by StaticDataID; NULL until first used */
    size_t plan_count;
    kith_spawn_hook hook;
    void *hook_context;
    uint32_t spawning;
    kith_arena arena;
    kith_attachment *spawners;
};

/* One call's worth of spawning. */
typedef struct kith_spawn_order {
    const kith_plan *plan;
    size_t count;
    kith_overrides overrides;
    kith_entity *out; /* or NULL */
} kith_spawn_order;

/* Makes room for the slots, rows and nodes of `count` spawns. Reports its failure. */
kith_status kith_plan_reserve(kith_world *world, const kith_plan *plan, size_t count);

/* Checks the overrides, spawns, and runs the hook and the messages. The world is not locked. */
kith_status kith_spawn_ordered(kith_factory *factory, const kith_spawn_order *order);

/* The two ways to make the entities, in a world that has the slots and rows for them. Filling
 * needs a plain plan, overrides that are only bytes and a world that is not held. Assembling can do
 * anything, writes every member's handle, and reports its failure. */
void kith_fill(kith_world *world, const kith_spawn_order *order, kith_entity *out_or_null);
kith_status kith_assemble(kith_world *world, const kith_spawn_order *order, kith_entity *members);

/* Into a row that nothing follows yet, since the copies spill over. */
static KITH_INLINE void kith_write_image(const kith_plan_member *member, size_t row) {
    const char *image = member->image;
    const kith_cells *cells = member->archetype->columns;
    for (const kith_cells *end = cells + member->archetype->data_count; cells != end; cells++) {
        char *cell = kith_cell(cells, row);
        KITH_PREFETCH(cell); /* among many archetypes, each column is a miss */
        image = kith_copy_units(cell, image, cells->size);
    }
}

/* The usual spawn, which only copies bytes. Null if it takes more than that. */
static KITH_INLINE kith_entity kith_spawn_plain(const kith_factory *factory,
                                                const kith_plan *plan) {
    kith_world *world = factory->world;
    const kith_plan_member *root = plan->members;
    kith_archetype *archetype = root->archetype;
    const uint32_t row = archetype->count;
    const uint32_t heard = world->listening & kith_topic_bit(KITH_TOPIC_SPAWNED);
    if (KITH_UNLIKELY(!plan->plain || (world->holds | world->read_only_depth | heard) ||
                      factory->hook || row == archetype->capacity || !kith_slots_spare(world, 1))) {
        return (kith_entity){0};
    }
    const kith_entity entity = kith_slot_take(world, root->origin, archetype->index, row);
    archetype->entities[row] = entity;
    archetype->count = row + 1;
    world->alive++;
    kith_write_image(root, row);
    return entity;
}

#endif
