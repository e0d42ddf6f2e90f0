#include "world/graph/disabled.h"

#include "world/graph/pairs.h"

uint32_t kith_next_enabled(const kith_world *world, uint32_t root, uint32_t node) {
    uint32_t next = kith_node_at(world, node)->first_child;
    while (!next || kith_node_at(world, next)->disabled) {
        if (next) {
            next = kith_node_at(world, next)->siblings.next;
        } else if (node == root) {
            return 0;
        } else {
            next = kith_node_at(world, node)->siblings.next;
            node = kith_node_at(world, node)->parent;
        }
    }
    return next;
}

static void count_as_changed(kith_world *world, const kith_entity_node *node) {
    kith_change_gain_all(world, &node->entity, 1);
    for (uint32_t pair = node->first_out; pair; pair = kith_pair_next_group(world, pair)) {
        kith_change_gain(world, node->entity, kith_pair_at(world, pair)->component);
    }
}

void kith_node_inherit(kith_world *world, uint32_t root) {
    const kith_entity_node *top = kith_node_at(world, root);
    const bool hidden =
        top->disabled ||
        (top->parent && kith_is_hidden(world, kith_node_at(world, top->parent)->entity));
    if (hidden == kith_is_hidden(world, top->entity)) {
        return;
    }
    for (uint32_t node = root; node; node = kith_next_enabled(world, root, node)) {
        kith_hiding_toggle(world, kith_node_at(world, node)->entity);
        if (!hidden && world->changes.trackers) {
            count_as_changed(world, kith_node_at(world, node));
        }
    }
}

kith_status kith_disabled_set(kith_world *world, kith_entity entity, bool disabled) {
    if (disabled == kith_disabled_of(world, entity)) {
        return KITH_OK;
    }
    const uint32_t node = kith_node_ensure(world, entity);
    if (!node || (disabled && kith_hiding_start(world) != KITH_OK)) {
        return KITH_ERROR_MEMORY;
    }
    kith_node_at(world, node)->disabled = disabled;
    kith_node_inherit(world, node);
    return KITH_OK;
}
