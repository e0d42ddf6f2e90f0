#include "patch/apply/children.h"

#include "registry/reflect/entity_path.h"
#include "registry/store.h"

static kith_static_id origin_of(const kith_patcher *patcher, uint32_t node) {
    const kith_world *world = patcher->world;
    return kith_storage_origin(world, kith_node_at(world, node)->entity);
}

static const kith_entity_static_data *definition_of(const kith_patcher *patcher, uint32_t node,
                                                    bool before) {
    const kith_static_id id = origin_of(patcher, node);
    const kith_entity_static_data *successor =
        before ? NULL : kith_successor_of(&patcher->diffs->renames, id);
    return successor ? successor : kith_static_data_last(patcher->world->registry, id);
}

static bool belongs_to(const kith_entity_static_data *child,
                       const kith_entity_static_data *parent) {
    if (!child || !parent || !child->child_name) {
        return false;
    }
    const size_t length = strlen(parent->name);
    return strncmp(child->name, parent->name, length) == 0 && child->name[length] == '/' &&
           strcmp(child->name + length + 1, child->child_name) == 0;
}

/* 0 if the node has no parent, or another than its definition gives it. */
static uint32_t own_parent(const kith_patcher *patcher, uint32_t node, bool before) {
    const uint32_t parent = node ? kith_node_at(patcher->world, node)->parent : 0;
    return parent && belongs_to(definition_of(patcher, node, before),
                                definition_of(patcher, parent, before))
               ? parent
               : 0;
}

bool kith_is_own_child(const kith_patcher *patcher, kith_entity entity) {
    return own_parent(patcher, kith_node_of(patcher->world, entity), true) != 0;
}

static uint32_t first_child(const kith_patcher *patcher, uint32_t node) {
    return node ? kith_node_at(patcher->world, node)->first_child : 0;
}

static uint32_t next_sibling(const kith_patcher *patcher, uint32_t node) {
    return kith_node_at(patcher->world, node)->siblings.next;
}

static uint32_t own_child(const kith_patcher *patcher, uint32_t node, const char *name,
                          size_t length, bool before) {
    for (uint32_t child = first_child(patcher, node); child; child = next_sibling(patcher, child)) {
        const kith_entity_static_data *definition = definition_of(patcher, child, before);
        const char *own_name = definition ? definition->child_name : NULL;
        if (own_name && strncmp(own_name, name, length) == 0 && !own_name[length] &&
            own_parent(patcher, child, before)) {
            return child;
        }
    }
    return 0;
}

/* Where a path has got to. */
typedef struct walker {
    const kith_patcher *patcher;
    uint32_t node;
    bool before;
} walker;

static bool go_to_parent(void *context) {
    walker *at = context;
    at->node = own_parent(at->patcher, at->node, at->before);
    return at->node != 0;
}

static bool go_to_child(void *context, const char *name, size_t length) {
    walker *at = context;
    at->node = own_child(at->patcher, at->node, name, length, at->before);
    return at->node != 0;
}

kith_entity kith_follow_path(const kith_patcher *patcher, const kith_instance *instance,
                             const char *path, bool before) {
    walker at = {patcher, kith_node_of(patcher->world, instance->entity), before};
    if (instance->added_from || !instance->diff ||
        !kith_entity_path_follow(path, go_to_parent, go_to_child, &at)) {
        return (kith_entity){0};
    }
    return at.node ? kith_node_at(patcher->world, at.node)->entity : instance->entity;
}

/* The first child of that origin, or 0. Any later one was brought over from another instance. */
static uint32_t child_from(const kith_patcher *patcher, uint32_t parent, kith_static_id origin) {
    uint32_t child = first_child(patcher, parent);
    while (child && !kith_static_id_equal(origin_of(patcher, child), origin)) {
        child = next_sibling(patcher, child);
    }
    return child;
}

/* Recurses no deeper than a definition's tree. */
static void mark_dropped(kith_patcher *patcher, uint32_t node) {
    patcher->marks[kith_entity_index(kith_node_at(patcher->world, node)->entity)] |=
        KITH_MARK_DROPPED;
    for (uint32_t child = first_child(patcher, node); child; child = next_sibling(patcher, child)) {
        if (own_parent(patcher, child, true) &&
            child_from(patcher, node, origin_of(patcher, child)) == child) {
            mark_dropped(patcher, child);
        }
    }
}

/* By its name alone, which stays the same when its root is renamed. False when memory runs out. */
static bool child_feature(const kith_patcher *patcher, kith_entity parent,
                          const kith_entity_static_data *child, kith_feature *feature) {
    const char *name = kith_store_text(patcher->world->registry, child->child_name);
    *feature = (kith_feature){.entity = parent, .detail = (uintptr_t)name};
    return name != NULL;
}

static kith_status drop_child(kith_patcher *patcher, kith_entity parent,
                              const kith_entity_static_data *definition) {
    const kith_world *world = patcher->world;
    const uint32_t child = child_from(patcher, kith_node_of(world, parent), definition->id);
    if (child) {
        if (!KITH_PUSH(patcher->arena->allocator, &patcher->dropped,
                       kith_node_at(world, child)->entity)) {
            return kith_world_no_memory(patcher->world);
        }
        mark_dropped(patcher, child);
        kith_patcher_count(patcher, parent);
    }
    const kith_game_change change = child ? KITH_GAME_UNCHANGED : KITH_GAME_REMOVED;
    kith_feature feature;
    return kith_patcher_need(patcher,
                             child_feature(patcher, parent, definition, &feature) &&
                                 kith_game_change_propose(patcher->game_changes, feature, change));
}

/* Whether the game has a child there already: one of that name, or one that it brought back. */
static bool place_taken(const kith_patcher *patcher, uint32_t parent,
                        const kith_entity_static_data *definition) {
    for (uint32_t child = first_child(patcher, parent); child;
         child = next_sibling(patcher, child)) {
        const kith_entity_node *node = kith_node_at(patcher->world, child);
        if (!kith_is_alive(patcher->world, node->entity)) {
            return false; /* the pending come last */
        }
        if (definition_of(patcher, child, false) == definition ||
            (!own_parent(patcher, child, true) && node->label.name &&
             strcmp(node->label.name, definition->child_name) == 0)) {
            return true;
        }
    }
    return false;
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
    return KITH_OK;
}

static kith_status gain_child(kith_patcher *patcher, const kith_instance *parent,
                              const kith_entity_static_data *definition) {
    if (!parent->pending) {
        kith_feature feature;
        if (!child_feature(patcher, parent->entity, definition, &feature)) {
            return kith_world_no_memory(patcher->world);
        }
        if (kith_game_change_find(patcher->game_changes, feature) == KITH_GAME_REMOVED ||
            place_taken(patcher, kith_node_of(patcher->world, parent->entity), definition)) {
            return KITH_OK;
        }
        kith_patcher_count(patcher, parent->entity);
    }
    return add_pending(patcher, parent->entity, definition);
}

kith_status kith_prepare_children(kith_patcher *patcher, kith_instance instance) {
    const kith_diff *diff = instance.diff;
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && i < diff->before->child_count; i++) {
        const kith_entity_static_data *child = diff->before->children[i];
        if (!kith_successor_of(&patcher->diffs->renames, child->id)) {
            status = drop_child(patcher, instance.entity, child);
        }
    }
    for (size_t i = 0; status == KITH_OK && i < diff->after->child_count; i++) {
        if (diff->child_is_new[i]) {
            status = gain_child(patcher, &instance, diff->after->children[i]);
        }
    }
    return status;
}

static void move_last(kith_world *world, uint32_t node, uint32_t parent) {
    kith_node_detach(world, node);
    kith_node_attach(world, node, parent);
}

static void order_children(kith_patcher *patcher, const kith_diff *diff, uint32_t parent) {
    size_t others = 0;
    for (uint32_t child = first_child(patcher, parent); child;
         child = next_sibling(patcher, child)) {
        const uint32_t position =
            kith_child_position(patcher->diffs, diff, origin_of(patcher, child));
        if (position && !diff->child_nodes[position - 1]) {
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
        move_last(patcher->world, first_child(patcher, parent), parent);
    }
}

static bool is_dropped(const kith_patcher *patcher, uint32_t node) {
    const uint32_t index = kith_entity_index(kith_node_at(patcher->world, node)->entity);
    return index < patcher->index_limit && patcher->marks[index] & KITH_MARK_DROPPED;
}

static void lift_survivors(kith_patcher *patcher, uint32_t node, uint32_t refuge) {
    for (uint32_t child = first_child(patcher, node), next; child; child = next) {
        next = next_sibling(patcher, child);
        if (is_dropped(patcher, child)) {
            lift_survivors(patcher, child, refuge);
        } else {
            move_last(patcher->world, child, refuge);
        }
    }
}

void kith_commit_children(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    for (size_t i = 0; i < patcher->instances.count; i++) {
        const kith_instance *instance = &patcher->instances.items[i];
        if (instance->diff->child_is_new && !instance->pending) {
            order_children(patcher, instance->diff, kith_node_of(world, instance->entity));
        }
    }
    for (size_t i = 0; i < patcher->dropped.count; i++) {
        const uint32_t node = kith_node_of(world, patcher->dropped.items[i]);
        lift_survivors(patcher, node, kith_node_at(world, node)->parent);
    }
}
