#include "world/graph/node.h"

#include "base/text/text.h"
#include "base/text/utf8.h"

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

static uint32_t name_hash(uint32_t parent, const char *name, size_t length) {
    return kith_hash_word((uint64_t)parent << 32 | kith_hash_bytes(name, length));
}

static uint32_t hash_of_child(const kith_entity_node *child) {
    return name_hash(child->parent, child->label.name, strlen(child->label.name));
}

static bool is_named(const kith_entity_node *node, const char *name, size_t length) {
    return node->label.name && kith_name_compare(node->label.name, name, length) == 0;
}

static uint32_t indexed_child(const kith_world *world, uint32_t parent, const char *name,
                              size_t length) {
    kith_probe probe = kith_table_probe(&world->graph.name_index, name_hash(parent, name, length));
    uint32_t number = 0;
    while ((number = kith_table_next(&world->graph.name_index, &probe)) &&
           !(kith_node_at(world, number)->parent == parent &&
             is_named(kith_node_at(world, number), name, length))) {
    }
    return number;
}

/* The first sibling with its name, as far as the index knows; 0 if it has no name. */
static uint32_t first_namesake(const kith_world *world, const kith_entity_node *child) {
    const char *name = child->label.name;
    return name ? indexed_child(world, child->parent, name, strlen(name)) : 0;
}

void kith_name_index_drop(kith_world *world, uint32_t parent) {
    kith_entity_node *node = kith_node_at(world, parent);
    for (uint32_t number = node->indexes_names ? node->first_child : 0; number;) {
        kith_entity_node *child = kith_node_at(world, number);
        if (first_namesake(world, child) == number) {
            kith_table_remove(&world->graph.name_index, hash_of_child(child), number);
        }
        child->shadows = false;
        number = child->siblings.next;
    }
    node->indexes_names = false;
}

/* The index only saves time, so it goes when memory is short. */
void kith_name_index_add(kith_world *world, uint32_t child) {
    const kith_entity_node *node = kith_node_at(world, child);
    const uint32_t earlier = first_namesake(world, node);
    if (earlier) {
        kith_node_at(world, earlier)->shadows = true;
    } else if (node->label.name &&
               kith_table_reserve(&world->allocator, &world->graph.name_index, 1)) {
        kith_table_insert(&world->graph.name_index, hash_of_child(node), child);
    } else if (node->label.name) {
        kith_name_index_drop(world, node->parent);
    }
}

/* The next of the same name takes its place. */
static void unindex(kith_world *world, uint32_t child) {
    kith_entity_node *node = kith_node_at(world, child);
    if (!kith_node_at(world, node->parent)->indexes_names || first_namesake(world, node) != child) {
        return;
    }
    kith_table_remove(&world->graph.name_index, hash_of_child(node), child);
    const size_t length = strlen(node->label.name);
    uint32_t next = node->shadows ? node->siblings.next : 0;
    while (next && !is_named(kith_node_at(world, next), node->label.name, length)) {
        next = kith_node_at(world, next)->siblings.next;
    }
    if (next) {
        kith_node_at(world, next)->shadows = true;
        kith_table_insert(&world->graph.name_index, hash_of_child(node), next);
    }
    node->shadows = false;
}

/* Nothing that a game can see changes, so this may happen in a call that only reads. */
static void index_names(const kith_world *read_only, uint32_t parent) {
    kith_world *world = read_only->link.world;
    const kith_entity_node *node = kith_node_at(world, parent);
    kith_node_at(world, parent)->indexes_names = true;
    for (uint32_t child = node->first_child; child && node->indexes_names;
         child = kith_node_at(world, child)->siblings.next) {
        kith_name_index_add(world, child);
    }
}

void kith_node_count_adoption(kith_world *world, uint32_t parent) {
    enum {
        MANY = 15
    };
    kith_entity_node *node = kith_node_at(world, parent);
    if (node->adopted == MANY) {
        return;
    }
    node->adopted = (node->adopted + 1U) & MANY;
    if (node->adopted == MANY && !node->indexes_names) {
        index_names(world, parent);
    }
}

uint32_t kith_node_child(const kith_world *world, uint32_t parent, const char *name,
                         size_t length) {
    enum {
        WALKED = 16
    };
    if (kith_node_at(world, parent)->indexes_names) {
        return indexed_child(world, parent, name, length);
    }
    uint32_t child = kith_node_at(world, parent)->first_child;
    size_t walked = 0;
    for (; child && !is_named(kith_node_at(world, child), name, length); walked++) {
        child = kith_node_at(world, child)->siblings.next;
    }
    if (walked > WALKED && !world->parallel) {
        index_names(world, parent);
    }
    return child;
}

void kith_node_rename(kith_world *world, uint32_t number, const char *name) {
    kith_entity_node *node = kith_node_at(world, number);
    if (node->parent) {
        unindex(world, number);
    }
    node->label.name = name;
    if (!node->parent || !kith_node_at(world, node->parent)->indexes_names) {
        return;
    }
    /* Which of two namesakes comes first takes a walk to tell, unless this one is the last. */
    if (node->siblings.next && first_namesake(world, node)) {
        kith_name_index_drop(world, node->parent);
    } else {
        kith_name_index_add(world, number);
    }
}

void kith_node_move_behind(kith_world *world, uint32_t child, uint32_t sibling) {
    const kith_slab *nodes = &world->graph.nodes;
    const size_t offset = offsetof(kith_entity_node, siblings);
    uint32_t *first = &kith_node_at(world, kith_node_at(world, child)->parent)->first_child;
    kith_chain_remove(nodes, offset, first, child);
    const uint32_t next = sibling ? kith_node_at(world, sibling)->siblings.next : *first;
    if (next) {
        kith_chain_insert(nodes, offset, first, child, next);
    } else {
        kith_chain_append(nodes, offset, first, child);
    }
}

void kith_node_detach(kith_world *world, uint32_t child) {
    kith_entity_node *node = kith_node_at(world, child);
    if (node->parent) {
        unindex(world, child);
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
