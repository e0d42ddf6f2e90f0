#include "patch/apply/children.h"

#include "patch/apply/family.h"
#include "patch/apply/lost_children.h"

#include <stdlib.h>

/* Whether a child's instances outlast its place in the tree, which goes on as `tree`. */
static bool lives_on(const kith_patcher *patcher, kith_static_id id,
                     const kith_entity_static_data *tree) {
    return kith_child_moves(&patcher->diffs->renames, id) ||
           kith_child_departs(&patcher->diffs->renames, id, tree);
}

/* Recurses no deeper than a definition's tree. */
static void mark_dropped(kith_patcher *patcher, uint32_t node,
                         const kith_entity_static_data *tree) {
    kith_family_drop(patcher, node);
    for (uint32_t child = kith_first_node(patcher, node); child;
         child = kith_next_node(patcher, child)) {
        const kith_static_id id = kith_origin_at(patcher, child);
        if (kith_own_parent(patcher, child, true) && !lives_on(patcher, id, tree) &&
            kith_instance_of_child(patcher, node,
                                   kith_static_data_last(patcher->world->registry, id)) == child) {
            mark_dropped(patcher, child, tree);
        }
    }
}

static kith_status drop_child(kith_patcher *patcher, const kith_instance *parent,
                              const kith_entity_static_data *definition) {
    const kith_world *world = patcher->world;
    const uint32_t child =
        kith_instance_of_child(patcher, kith_node_of(world, parent->entity), definition);
    if (child) {
        if (!KITH_PUSH(patcher->arena->allocator, &patcher->dropped,
                       kith_node_at(world, child)->entity)) {
            return kith_world_no_memory(patcher->world);
        }
        mark_dropped(patcher, child, parent->diff->after);
        kith_patcher_count(patcher, parent->entity);
    }
    return kith_remember_lost(patcher, parent->entity, definition, child);
}

/* It has no components until its move. */
static kith_status add_pending(kith_patcher *patcher, kith_entity parent,
                               const kith_entity_static_data *definition) {
    kith_world *world = patcher->world;
    kith_diff *diff = kith_birth_of(patcher->diffs, definition);
    kith_status status = kith_patcher_need(
        patcher, diff && KITH_RESERVE(patcher->arena->allocator, &patcher->instances, 1));
    status = status == KITH_OK ? kith_storage_reserve_handles(world, 1, false) : status;
    status = status == KITH_OK ? kith_nodes_reserve(world, 2) : status;
    const kith_image empty = kith_image_empty(world);
    kith_entity entity = {0};
    status =
        status == KITH_OK ? kith_entity_prepare(world, &empty, definition->id, &entity) : status;
    if (status != KITH_OK) {
        return status;
    }
    const uint32_t above = kith_node_ensure(world, parent);
    const uint32_t node = kith_node_take(world, entity);
    kith_node_at(world, node)->label.name = definition->child_name;
    kith_node_attach(world, node, above);
    patcher->instances.items[patcher->instances.count++] =
        (kith_instance){.entity = entity, .diff = diff, .pending = true};
    return kith_hand_down_lost(patcher, parent, definition, entity);
}

/* The top of the tree that the node was in, or that a pending one will be in. */
static uint32_t top_of(const kith_patcher *patcher, uint32_t node) {
    while (!kith_node_entity(patcher->world, node).bits) {
        node = kith_node_at(patcher->world, node)->parent;
    }
    for (uint32_t above; (above = kith_own_parent(patcher, node, true));) {
        node = above;
    }
    return node;
}

/* If the game has taken the child away, its new place stays empty too. */
static kith_status fetch_child(kith_patcher *patcher, kith_entity parent, kith_static_id mover,
                               const kith_entity_static_data *definition) {
    const kith_registry *registry = patcher->world->registry;
    const uint32_t above = kith_node_of(patcher->world, parent);
    const uint32_t top = above ? top_of(patcher, above) : 0;
    if (!top) {
        return KITH_OK;
    }
    const char *start = kith_static_id_name(registry, kith_origin_at(patcher, top));
    const char *name = kith_static_id_name(registry, mover);
    const size_t length = strlen(start);
    const bool beneath = strncmp(name, start, length) == 0 && name[length] == '/';
    const kith_child_move move = {beneath ? kith_family_walk(patcher, top, name + length + 1, true)
                                          : 0,
                                  above, strlen(definition->name)};
    return kith_patcher_need(
        patcher, !move.node || KITH_PUSH(patcher->arena->allocator, &patcher->moved, move));
}

static kith_status gain_child(kith_patcher *patcher, const kith_instance *parent,
                              const kith_entity_static_data *definition) {
    const kith_static_id mover = kith_mover_to(&patcher->diffs->renames, definition);
    bool lost = false;
    const kith_status status =
        mover.index ? KITH_OK : kith_recall_lost(patcher, parent->entity, definition, &lost);
    if (status != KITH_OK || lost) {
        return status;
    }
    if (!parent->pending) {
        if (kith_family_child(patcher, kith_node_of(patcher->world, parent->entity),
                              KITH_VIEW_TAKEN, definition->child_name,
                              strlen(definition->child_name))) {
            return KITH_OK;
        }
        kith_patcher_count(patcher, parent->entity);
    }
    return mover.index ? fetch_child(patcher, parent->entity, mover, definition)
                       : add_pending(patcher, parent->entity, definition);
}

static bool changes_children(const kith_patcher *patcher, const kith_instance *instance) {
    return instance->diff->child_is_new && !kith_entity_is_dropped(patcher, instance->entity);
}

static kith_status drop_children(kith_patcher *patcher, kith_instance instance) {
    const kith_entity_static_data *before = instance.diff->before;
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && i < before->child_count; i++) {
        if (!instance.diff->child_stays[i] &&
            !lives_on(patcher, before->children[i]->id, instance.diff->after)) {
            status = drop_child(patcher, &instance, before->children[i]);
        }
    }
    return status;
}

static kith_status gain_children(kith_patcher *patcher, kith_instance instance) {
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && i < instance.diff->after->child_count; i++) {
        if (instance.diff->child_is_new[i]) {
            status = gain_child(patcher, &instance, instance.diff->after->children[i]);
        }
    }
    return status;
}

static int compare_moves(const void *left_item, const void *right_item) {
    const kith_child_move *left = left_item;
    const kith_child_move *right = right_item;
    if (left->id_length != right->id_length) {
        return left->id_length < right->id_length ? -1 : 1;
    }
    return left->parent < right->parent ? -1 : left->parent > right->parent;
}

/* A parent that could not move itself may still stand beneath the child. */
static bool can_move(const kith_patcher *patcher, kith_child_move move) {
    uint32_t above = move.parent;
    while (above && above != move.node) {
        const uint32_t destination = kith_family_destination(patcher, above);
        above = destination ? destination : kith_node_at(patcher->world, above)->parent;
    }
    return !above && !kith_family_destination(patcher, move.node);
}

static void settle_moves(kith_patcher *patcher) {
    kith_child_move *moves = patcher->moved.items;
    qsort(moves, patcher->moved.count, sizeof *moves, compare_moves);
    size_t kept = 0;
    for (size_t i = 0; i < patcher->moved.count; i++) {
        if (can_move(patcher, moves[i])) {
            kith_family_move(patcher, moves[i].node, moves[i].parent);
            moves[kept++] = moves[i];
        }
    }
    patcher->moved.count = kept;
}

kith_status kith_prepare_children(kith_patcher *patcher) {
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && i < patcher->instances.count; i++) {
        if (changes_children(patcher, &patcher->instances.items[i])) {
            status = drop_children(patcher, patcher->instances.items[i]);
        }
    }
    for (size_t i = 0; status == KITH_OK && i < patcher->instances.count; i++) {
        if (changes_children(patcher, &patcher->instances.items[i])) {
            status = gain_children(patcher, patcher->instances.items[i]);
        }
    }
    if (status == KITH_OK && patcher->moved.count) {
        settle_moves(patcher);
    }
    return status;
}

static void move_last(kith_world *world, uint32_t node, uint32_t parent) {
    kith_node_detach(world, node);
    kith_node_attach(world, node, parent);
}

static void order_children(kith_patcher *patcher, const kith_diff *diff, uint32_t parent) {
    size_t others = 0;
    for (uint32_t child = kith_first_node(patcher, parent); child;
         child = kith_next_node(patcher, child)) {
        const uint32_t position =
            kith_child_position(patcher->diffs, diff, kith_origin_at(patcher, child));
        if (position && !diff->child_nodes[position - 1] && !kith_is_dropped(patcher, child)) {
            diff->child_nodes[position - 1] = child;
        } else {
            others++;
        }
    }
    for (size_t i = 0; i < diff->after->child_count; i++) {
        if (diff->child_nodes[i]) {
            move_last(patcher->world, diff->child_nodes[i], parent);
            diff->child_nodes[i] = 0;
        }
    }
    for (; others; others--) {
        move_last(patcher->world, kith_first_node(patcher, parent), parent);
    }
}

static void lift_survivors(kith_patcher *patcher, uint32_t node, uint32_t refuge) {
    for (uint32_t child = kith_first_node(patcher, node), next; child; child = next) {
        next = kith_next_node(patcher, child);
        if (kith_is_dropped(patcher, child)) {
            lift_survivors(patcher, child, refuge);
        } else {
            move_last(patcher->world, child, refuge);
        }
    }
}

void kith_commit_children(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    for (size_t i = 0; i < patcher->moved.count; i++) {
        move_last(world, patcher->moved.items[i].node, patcher->moved.items[i].parent);
    }
    for (size_t i = 0; i < patcher->instances.count; i++) {
        const kith_instance *instance = &patcher->instances.items[i];
        if (changes_children(patcher, instance) && (!instance->pending || patcher->moved.count)) {
            order_children(patcher, instance->diff, kith_node_of(world, instance->entity));
        }
    }
    for (size_t i = 0; i < patcher->dropped.count; i++) {
        const uint32_t node = kith_node_of(world, patcher->dropped.items[i]);
        lift_survivors(patcher, node, kith_node_at(world, node)->parent);
    }
}
