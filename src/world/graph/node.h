/* Nodes: where an entity's parent, children, pairs, UID and subscriptions hang. An object that the
 * game has linked gets one too. They are known by number, 0 being none. */
#ifndef KITH_WORLD_GRAPH_NODE_H
#define KITH_WORLD_GRAPH_NODE_H

#include "world/storage/storage.h"

enum {
    KITH_LAST_MARK = (1 << 25) - 1
};

typedef struct kith_entity_node {
    uint32_t parent, first_child;
    kith_entity entity; /* null for an object, and in a free node */
    union {
        const char *name; /* under its parent; interned */
        void *object;
    } label;
    kith_uid uid;
    kith_chain siblings;
    uint32_t first_out, first_in; /* pairs */
    uint32_t first_listener;
    unsigned mark : 25;         /* scratch for walks: compare with the graph's `visit_mark` */
    unsigned adopted : 4;       /* children that the game has given it, as far as this counts */
    unsigned disabled : 1;      /* itself, whatever its ancestors are */
    unsigned indexes_names : 1; /* the first child of each name is in the graph's `name_index` */
    unsigned shadows : 1;       /* it is in there, and a later sibling may have the same name */
} kith_entity_node;

static inline kith_entity_node *kith_node_at(const kith_world *world, uint32_t number) {
    return (kith_entity_node *)(void *)world->graph.nodes.items + (number - 1);
}

static inline uint32_t *kith_node_number(const kith_world *world, kith_entity entity) {
    return kith_chunks_item(&world->graph.node_numbers, sizeof(uint32_t),
                            kith_entity_index(entity));
}

/* Of whichever entity has that index. */
static inline uint32_t kith_node_by_index(const kith_world *world, kith_entity entity) {
    return kith_entity_index(entity) < world->graph.node_numbers.capacity
               ? *kith_node_number(world, entity)
               : 0;
}

/* Also finds the node of a pending entity, and of one whose despawn is not yet cleaned up. */
static inline uint32_t kith_node_of(const kith_world *world, kith_entity entity) {
    const uint32_t number = world ? kith_node_by_index(world, entity) : 0;
    return number && kith_node_at(world, number)->entity.bits == entity.bits ? number : 0;
}

/* Makes room, so that `count` entities can get a node without failing. Their handles must be
 * reserved first. Reports its failure. */
kith_status kith_nodes_grow(kith_world *world, size_t count);

static inline kith_status kith_nodes_reserve(kith_world *world, size_t count) {
    return world->graph.node_numbers.capacity >= kith_storage_index_room(world) &&
                   world->graph.nodes.capacity - world->graph.nodes.used >= count
               ? KITH_OK
               : kith_nodes_grow(world, count);
}

/* For an entity without one; needs reserved room. */
static inline uint32_t kith_node_take(kith_world *world, kith_entity entity) {
    const uint32_t number = kith_slab_take(&world->graph.nodes);
    *kith_node_at(world, number) = (kith_entity_node){.entity = entity};
    KITH_ASSERT(!kith_node_by_index(world, entity));
    *kith_node_number(world, entity) = number;
    return number;
}

/* A live or pending entity's node, made if need be; 0 after reporting that memory ran out. */
static inline uint32_t kith_node_ensure(kith_world *world, kith_entity entity) {
    const uint32_t number = kith_node_of(world, entity);
    return number || kith_nodes_reserve(world, 1) != KITH_OK ? number
                                                             : kith_node_take(world, entity);
}

/* The live entity of a node, or null. */
static inline kith_entity kith_node_entity(const kith_world *world, uint32_t number_or_0) {
    const kith_entity entity =
        number_or_0 ? kith_node_at(world, number_or_0)->entity : (kith_entity){0};
    return kith_is_alive(world, entity) ? entity : (kith_entity){0};
}

/* Nothing may hang on it any more. */
void kith_node_free(kith_world *world, uint32_t number);

/* The same for an object, which is not NULL. Its node goes with its last pair. */
uint32_t kith_object_find(const kith_world *world, const void *object);
uint32_t kith_object_ensure(kith_world *world, void *object);
void kith_object_free_if_unused(kith_world *world, uint32_t number);

/* The first child of that name, or 0. A parent with many gets an index of them the first time. */
uint32_t kith_node_child(const kith_world *world, uint32_t parent, const char *name, size_t length);

/* Makes the index early for a parent that the game gives many, so that no search has to. */
void kith_node_count_adoption(kith_world *world, uint32_t parent);

/* For the last child of a parent that has an index. */
void kith_name_index_add(kith_world *world, uint32_t child);

/* Before its children change in any other way than through this header. */
void kith_name_index_drop(kith_world *world, uint32_t parent);

/* The name is interned, or NULL. */
void kith_node_rename(kith_world *world, uint32_t number, const char *name);

/* Hides or shows it, and what is beneath it, as its own state and its parent now call for. */
void kith_node_inherit(kith_world *world, uint32_t root);

/* Makes a node without a parent the last child of `parent`. */
static inline void kith_node_attach(kith_world *world, uint32_t child, uint32_t parent) {
    kith_node_at(world, child)->parent = parent;
    kith_chain_append(&world->graph.nodes, offsetof(kith_entity_node, siblings),
                      &kith_node_at(world, parent)->first_child, child);
    if (KITH_UNLIKELY(kith_node_at(world, parent)->indexes_names)) {
        kith_name_index_add(world, child);
    }
    if (KITH_UNLIKELY(kith_is_hiding(world))) {
        kith_node_inherit(world, child);
    }
}

/* Moves a child behind a sibling, or for 0 to the front. No sibling may have its name. */
void kith_node_move_behind(kith_world *world, uint32_t child, uint32_t sibling);

/* Takes it from its parent, if it has one. One that stays a root then needs kith_node_inherit. */
void kith_node_detach(kith_world *world, uint32_t child);

#endif
