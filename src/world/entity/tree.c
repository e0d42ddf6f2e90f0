/* Parents and children. */
#include "base/text/utf8.h"
#include "world/graph/node.h"

#include <kith/tree.h>

static uint32_t live_node(const kith_world *world, kith_entity entity) {
    return kith_live_slot(world, entity) ? kith_node_of(world, entity) : 0;
}

/* A parent in the middle of its despawn still lists its children, but is nobody's parent. */
static kith_entity live_entity(const kith_world *world, uint32_t node) {
    const kith_entity entity = node ? kith_node_at(world, node)->entity : (kith_entity){0};
    return kith_live_slot(world, entity) ? entity : (kith_entity){0};
}

kith_entity kith_parent(const kith_world *world, kith_entity entity) {
    const uint32_t node = live_node(world, entity);
    return live_entity(world, node ? kith_node_at(world, node)->parent : 0);
}

kith_entity kith_first_child(const kith_world *world, kith_entity parent) {
    const uint32_t node = kith_node_of(world, parent);
    return live_entity(world, node ? kith_node_at(world, node)->first_child : 0);
}

kith_entity kith_next_sibling(const kith_world *world, kith_entity child) {
    const uint32_t node = live_node(world, child);
    return live_entity(world, node ? kith_node_at(world, node)->siblings.next : 0);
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
    uint32_t child = node ? kith_node_at(world, node)->first_child : 0;
    for (; child; child = kith_node_at(world, child)->siblings.next) {
        const char *label = kith_node_at(world, child)->label.name;
        if (label && kith_name_compare(label, name, length) == 0) {
            break;
        }
    }
    return live_entity(world, child);
}

kith_entity kith_child(const kith_world *world, kith_entity parent, const char *path) {
    kith_entity entity = path && kith_live_slot(world, parent) ? parent : (kith_entity){0};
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

kith_status kith_set_child_name(kith_world *world, kith_entity entity, const char *name) {
    const kith_status status = kith_check_changeable(world, entity, "name a child");
    if (status != KITH_OK) {
        return status;
    }
    const char *problem = name ? kith_child_name_problem(name, strlen(name)) : NULL;
    if (problem) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT, "a child's name %s", problem);
    }
    const char *kept = name ? kith_store_text(world->registry, name) : NULL;
    if (name && !kept) {
        return kith_world_no_memory(world);
    }
    const uint32_t node = kith_node_ensure(world, entity);
    if (!node) {
        return KITH_ERROR_MEMORY;
    }
    kith_node_at(world, node)->label.name = kept;
    return KITH_OK;
}

/* A leaf is beneath nothing of its own, which keeps growing a deep chain linear. */
static bool is_within(const kith_world *world, uint32_t node, uint32_t root) {
    while (node && node != root && kith_node_at(world, root)->first_child) {
        node = kith_node_at(world, node)->parent;
    }
    return node == root;
}

kith_status kith_reparent(kith_world *world, kith_entity child, kith_entity parent) {
    kith_status status = kith_check_changeable(world, child, "reparent");
    if (status == KITH_OK && parent.bits) {
        status = kith_check_alive(world, parent, "reparent to that parent");
    }
    if (status != KITH_OK || (!parent.bits && !kith_node_of(world, child))) {
        return status;
    }
    const uint32_t node = kith_node_ensure(world, child);
    const uint32_t above = node && parent.bits ? kith_node_ensure(world, parent) : 0;
    if (!node || (parent.bits && !above)) {
        return KITH_ERROR_MEMORY;
    }
    if (is_within(world, above, node)) {
        return kith_world_fail(world, KITH_ERROR_CYCLE, "%s would be its own ancestor",
                               kith_entity_label(world, child).text);
    }
    kith_node_detach(world, node);
    if (above) {
        kith_node_attach(world, node, above);
    }
    return KITH_OK;
}
