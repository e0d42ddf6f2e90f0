/* Reserving, measuring and giving back memory. */
#include "world/graph/pairs.h"
#include "world/storage/rows.h"

kith_status kith_world_reserve(kith_world *world, size_t count) {
    kith_status status = kith_check_unlocked(world, "reserve");
    status = status == KITH_OK ? kith_slots_grow(world, count, true) : status;
    if (status != KITH_OK) {
        return status;
    }
    kith_archetype *empty = world->archetypes.items[KITH_EMPTY_ARCHETYPE];
    const size_t needed = (size_t)empty->count + empty->expected + count;
    const size_t present = empty->next_block ? empty->next_capacity : empty->capacity;
    if (needed > present && !kith_rows_resize(world, empty, needed)) {
        return kith_world_no_memory(world);
    }
    kith_free_old_blocks(world);
    return KITH_OK;
}

static void renumber(kith_world *world, kith_archetype *archetype, uint32_t index) {
    for (uint32_t row = 0; archetype->index != index && row < archetype->count; row++) {
        kith_slot_set_archetype(kith_slot_of(world, archetype->entities[row]), index);
    }
    archetype->index = index;
    world->archetypes.items[index] = archetype;
    kith_table_insert(&world->archetype_index, kith_hash_word(archetype->key), index);
}

/* Trimming needs memory for a moment; whatever cannot get it stays as large as it was. */
static void shrink_archetypes(kith_world *world) {
    uint32_t kept = KITH_EMPTY_ARCHETYPE;
    for (size_t i = KITH_EMPTY_ARCHETYPE; i < world->archetypes.count; i++) {
        kith_archetype *archetype = world->archetypes.items[i];
        kith_table_remove(&world->archetype_index, kith_hash_word(archetype->key),
                          archetype->index);
        if (archetype->count == 0 && i != KITH_EMPTY_ARCHETYPE) {
            kith_archetype_release(world, archetype);
            continue;
        }
        renumber(world, archetype, kept++);
        memset(archetype->shortcuts, 0, sizeof archetype->shortcuts);
        if (archetype->count < archetype->capacity) {
            (void)kith_rows_resize(world, archetype, archetype->count);
            kith_free_old_blocks(world);
        }
    }
    world->archetypes.count = kept;
    (void)kith_vector_move(&world->allocator, (void *)&world->archetypes.items,
                           &world->archetypes.capacity, kept, kept, sizeof(void *));
    world->epoch++;
}

static void free_idle_nodes(kith_world *world) {
    for (uint32_t number = 1; number <= world->nodes.count; number++) {
        const kith_entity_node *node = kith_node_at(world, number);
        if (node->entity.bits && !node->parent && !node->first_child && !node->label.name &&
            kith_uid_is_null(node->uid) && !node->first_out && !node->first_in &&
            !node->first_listener) {
            kith_node_free(world, number);
        }
    }
    if (world->nodes.used == 0) {
        kith_release(&world->allocator, world->node_of_slot);
        world->node_of_slot = NULL;
    }
}

kith_status kith_world_shrink(kith_world *world) {
    if (!world || world->holds || world->read_only_depth || world->calls) {
        return kith_world_fail(world, KITH_ERROR_BUSY,
                               "cannot shrink the world from inside a query, a hook or a handler; "
                               "a loop that is left early needs kith_query_end");
    }
    const kith_allocator *allocator = &world->allocator;
    KITH_VECTOR_RELEASE(allocator, &world->waiting);
    kith_arena_release(&world->staging);
    shrink_archetypes(world);
    free_idle_nodes(world);
    kith_slots_shrink(world);
    kith_slab *const slabs[] = {&world->nodes, &world->pairs, &world->listeners};
    for (size_t i = 0; i < KITH_COUNT(slabs); i++) {
        kith_slab_shrink(allocator, slabs[i]);
    }
    kith_table *const tables[] = {&world->archetype_index, &world->pair_index, &world->object_index,
                                  &world->uid_index, &world->listener_index};
    for (size_t i = 0; i < KITH_COUNT(tables); i++) {
        kith_table_shrink(allocator, tables[i]);
    }
    return KITH_OK;
}

static void add_store(kith_world_stats *stats, size_t capacity, size_t used, size_t item_size) {
    stats->bytes += capacity * item_size;
    stats->spare_bytes += (capacity - used) * item_size;
}

static void add_ties(const kith_world *world, kith_world_stats *stats) {
    add_store(stats, world->nodes.capacity, world->nodes.used, sizeof(kith_entity_node));
    add_store(stats, world->pairs.capacity, world->pairs.used, sizeof(kith_pair));
    if (world->node_of_slot) {
        add_store(stats, world->slots.capacity, world->alive, sizeof(uint32_t));
    }
    const kith_table *const tables[] = {&world->pair_index, &world->object_index,
                                        &world->uid_index};
    for (size_t i = 0; i < KITH_COUNT(tables); i++) {
        add_store(stats, tables[i]->capacity, tables[i]->capacity, sizeof(kith_table_entry));
    }
    for (uint32_t number = 1; number <= world->pairs.count; number++) {
        const kith_pair *pair = kith_pair_at(world, number);
        stats->bytes +=
            pair->target ? kith_type_at_index(world, pair->component.index)->info.size : 0;
    }
}

kith_world_stats kith_world_measure(const kith_world *world) {
    kith_world_stats stats = {0};
    if (!world) {
        return stats;
    }
    stats.entities = world->alive;
    stats.loops = world->loops;
    stats.archetypes = world->archetypes.count - 1;
    add_store(&stats, world->slots.capacity, world->alive, sizeof(kith_slot));
    for (size_t i = 1; i < world->archetypes.count; i++) {
        const kith_archetype *archetype = world->archetypes.items[i];
        stats.bytes += kith_archetype_bytes(archetype);
        stats.bytes += archetype->entities ? kith_block_size(archetype, archetype->capacity) : 0;
        stats.spare_bytes +=
            (size_t)(archetype->capacity - archetype->count) * kith_row_size(archetype);
    }
    add_ties(world, &stats);
    return stats;
}
