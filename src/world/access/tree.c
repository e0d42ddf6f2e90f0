/* Reading parents and children. A parent in the middle of its despawn still lists its children,
 * but is nobody's parent. */
#include "world/graph/disabled.h"

#include <kith/tree.h>

static uint32_t live_node(const kith_world *world, kith_entity entity) {
    return kith_is_alive(world, entity) ? kith_node_of(world, entity) : 0;
}

kith_entity kith_parent(const kith_world *world, kith_entity entity) {
    const uint32_t node = live_node(world, entity);
    return kith_node_entity(world, node ? kith_node_at(world, node)->parent : 0);
}

bool kith_enabled(const kith_world *world, kith_entity entity) {
    return kith_is_alive(world, entity) && !kith_is_hidden(world, entity);
}

bool kith_disabled_itself(const kith_world *world, kith_entity entity) {
    return kith_is_alive(world, entity) && kith_disabled_of(world, entity);
}

kith_entity kith_first_child(const kith_world *world, kith_entity parent) {
    const uint32_t node = kith_node_of(world, parent);
    return kith_node_entity(world, node ? kith_node_at(world, node)->first_child : 0);
}

kith_entity kith_next_sibling(const kith_world *world, kith_entity child) {
    const uint32_t node = live_node(world, child);
    return kith_node_entity(world, node ? kith_node_at(world, node)->siblings.next : 0);
}

size_t kith_children(const kith_world *world, kith_entity parent, kith_entity *out,
                     size_t capacity) {
    size_t count = 0;
    for (kith_entity child = kith_first_child(world, parent); child.bits;
         child = kith_next_sibling(world, child)) {
        if (count++ < capacity && out) {
            out[count - 1] = child;
        }
    }
    return count;
}

static kith_entity step(const kith_world *world, kith_entity from, const char *name,
                        size_t length) {
    if (kith_name_compare(".", name, length) == 0) {
        return from;
    }
    if (kith_name_compare("..", name, length) == 0) {
        return kith_parent(world, from);
    }
    const uint32_t node = kith_node_of(world, from);
    return kith_node_entity(world, node ? kith_node_child(world, node, name, length) : 0);
}

kith_entity kith_child(const kith_world *world, kith_entity parent, const char *path) {
    kith_entity entity = path && kith_is_alive(world, parent) ? parent : (kith_entity){0};
    while (entity.bits) {
        const size_t length = strcspn(path, "/");
        entity = step(world, entity, path, length);
        if (!path[length]) {
            break;
        }
        path += length + 1;
    }
    return entity;
}

const char *kith_child_name(const kith_world *world, kith_entity entity) {
    const uint32_t node = live_node(world, entity);
    return node ? kith_node_at(world, node)->label.name : NULL;
}
