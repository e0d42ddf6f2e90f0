/* Reserving, measuring and giving back memory. */
#include "world/graph/pairs.h"
#include "world/memos/memos.h"
#include "world/query/query.h"
#include "world/storage/storage.h"

kith_status kith_world_reserve(kith_world *world, size_t count) {
    kith_status status = kith_check_unlocked(world, "reserve");
    status = status == KITH_OK ? kith_storage_reserve_handles(world, count, true) : status;
    if (status != KITH_OK) {
        return status;
    }
    const kith_image empty = kith_image_empty(world);
    status = kith_image_reserve(world, &empty, count);
    kith_image_free_room(&empty, status == KITH_OK ? count : 0);
    return status;
}

static void free_idle_nodes(kith_world *world) {
    for (uint32_t number = 1; number <= world->graph.nodes.count; number++) {
        const kith_entity_node *node = kith_node_at(world, number);
        if (node->entity.bits && !node->parent && !node->first_child && !node->label.name &&
            kith_uid_is_null(node->uid) && !node->first_out && !node->first_in &&
            !node->first_listener && !node->disabled) {
            kith_node_free(world, number);
        }
    }
    kith_chunks *numbers = &world->graph.node_numbers;
    const size_t wanted = world->graph.nodes.used ? kith_storage_index_room(world) : 0;
    if (wanted < numbers->capacity) {
        (void)kith_chunks_resize(&world->allocator, numbers, sizeof(uint32_t), wanted, true);
    }
}

kith_status kith_world_shrink(kith_world *world) {
    const char *busy = world ? kith_world_why_busy(world) : "it is NULL";
    if (busy) {
        return kith_world_fail(world, KITH_ERROR_BUSY, "cannot shrink the world: %s", busy);
    }
    const kith_allocator *allocator = &world->allocator;
    kith_storage_shrink(world);
    for (kith_attachment *query = world->queries; query; query = query->next) {
        kith_query_forget((kith_query *)query);
    }
    kith_release(allocator, world->news.ring);
    world->news.ring = NULL;
    free_idle_nodes(world);
    kith_memos_shrink(world);

    kith_slab *const slabs[] = {&world->graph.nodes, &world->graph.pairs, &world->listeners};
    for (size_t i = 0; i < KITH_COUNT(slabs); i++) {
        kith_slab_shrink(allocator, slabs[i]);
    }
    kith_table *const tables[] = {&world->graph.pair_index, &world->graph.object_index,
                                  &world->graph.uid_index, &world->graph.name_index,
                                  &world->listener_index};
    for (size_t i = 0; i < KITH_COUNT(tables); i++) {
        kith_table_shrink(allocator, tables[i]);
    }
    return KITH_OK;
}

static void add_ties(const kith_world *world, kith_world_stats *stats) {
    kith_stats_add(stats, world->graph.nodes.capacity, world->graph.nodes.used,
                   sizeof(kith_entity_node));
    kith_stats_add(stats, world->graph.pairs.capacity, world->graph.pairs.used, sizeof(kith_pair));
    const size_t numbers = world->graph.node_numbers.capacity;
    kith_stats_add(stats, numbers, numbers < stats->entities ? numbers : stats->entities,
                   sizeof(uint32_t));
    const kith_table *const tables[] = {&world->graph.pair_index, &world->graph.object_index,
                                        &world->graph.uid_index, &world->graph.name_index};
    for (size_t i = 0; i < KITH_COUNT(tables); i++) {
        kith_stats_add(stats, tables[i]->capacity, tables[i]->capacity, sizeof(kith_table_entry));
    }
    for (uint32_t number = 1; number <= world->graph.pairs.count; number++) {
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
    stats.loops = world->loops;
    kith_storage_measure(world, &stats);
    add_ties(world, &stats);
    kith_memos_measure(world, &stats);
    stats.bytes += world->news.ring ? (size_t)(world->news.mask + 1) * sizeof(kith_entity) : 0;
    for (const kith_attachment *query = world->queries; query; query = query->next) {
        stats.bytes += kith_query_bytes((const kith_query *)query);
    }
    return stats;
}

static bool costs_more(const kith_component_stats *left, const kith_component_stats *right) {
    return left->moved_bytes != right->moved_bytes ? left->moved_bytes > right->moved_bytes
                                                   : left->bytes > right->bytes;
}

/* Puts it in its place among the first `count`; the last of a full list drops out. */
static void rank(kith_component_stats *list, size_t count, size_t capacity,
                 const kith_component_stats *stats) {
    size_t place = count < capacity ? count : capacity;
    for (; place && costs_more(stats, &list[place - 1]); place--) {
        if (place < capacity) {
            list[place] = list[place - 1];
        }
    }
    if (place < capacity) {
        list[place] = *stats;
    }
}

size_t kith_world_measure_components(const kith_world *world, kith_component_stats *out,
                                     size_t capacity) {
    size_t count = 0;
    for (uint32_t index = 1; world && index < world->components->entries.count; index++) {
        const kith_component_stats stats =
            kith_storage_measure_component(world, (kith_component){index});
        if (stats.entities || stats.moves) {
            rank(out, count++, out ? capacity : 0, &stats);
        }
    }
    return count;
}
