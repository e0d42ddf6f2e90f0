#include "world/graph/node.h"

kith_status kith_nodes_grow(kith_world *world, size_t count) {
    kith_entity_graph *graph = &world->graph;
    const size_t room = kith_storage_index_room(world);
    return (graph->node_numbers.capacity >= room ||
            kith_chunks_resize(&world->allocator, &graph->node_numbers, sizeof(uint32_t), room,
                               true)) &&
                   kith_slab_reserve(&world->allocator, &graph->nodes, count)
               ? KITH_OK
               : kith_world_no_memory(world);
}

void kith_node_free(kith_world *world, uint32_t number) {
    kith_entity_node *node = kith_node_at(world, number);
    KITH_ASSERT(!node->parent && !node->first_child && !node->first_out && !node->first_in);
    if (node->entity.bits) {
        *kith_node_number(world, node->entity) = 0;
    }
    *node = (kith_entity_node){0};
    kith_slab_give(&world->graph.nodes, number);
}

void kith_node_detach(kith_world *world, uint32_t child) {
    kith_entity_node *node = kith_node_at(world, child);
    if (node->parent) {
        kith_chain_remove(&world->graph.nodes, offsetof(kith_entity_node, siblings),
                          &kith_node_at(world, node->parent)->first_child, child);
        node->parent = 0;
        node->siblings = (kith_chain){0};
    }
}

static uint32_t object_hash(const void *object) {
    return kith_hash_word((uintptr_t)object);
}

uint32_t kith_object_find(const kith_world *world, const void *object) {
    kith_probe probe = kith_table_probe(&world->graph.object_index, object_hash(object));
    for (uint32_t number; (number = kith_table_next(&world->graph.object_index, &probe));) {
        if (kith_node_at(world, number)->label.object == object) {
            return number;
        }
    }
    return 0;
}

uint32_t kith_object_ensure(kith_world *world, void *object) {
    uint32_t number = kith_object_find(world, object);
    if (number) {
        return number;
    }
    if (!kith_table_reserve(&world->allocator, &world->graph.object_index, 1) ||
        !kith_slab_reserve(&world->allocator, &world->graph.nodes, 1)) {
        kith_world_no_memory(world);
        return 0;
    }
    number = kith_slab_take(&world->graph.nodes);
    *kith_node_at(world, number) = (kith_entity_node){.label.object = object};
    kith_table_insert(&world->graph.object_index, object_hash(object), number);
    return number;
}

void kith_object_free_if_unused(kith_world *world, uint32_t number) {
    const kith_entity_node *node = kith_node_at(world, number);
    if (!node->entity.bits && !node->first_in) {
        kith_table_remove(&world->graph.object_index, object_hash(node->label.object), number);
        kith_node_free(world, number);
    }
}
