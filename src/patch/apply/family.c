#include "patch/apply/family.h"

#include "registry/reflect/entity_path.h"

enum {
    FEW_CHILDREN = 8, /* more are found through the index */
    /* The index's other entries, which have no name. */
    INDEXED = KITH_VIEW_TAKEN + 1, /* plus a view: all those children are in it */
    DESTINATION = 2 * INDEXED,
    DROPPED
};

static uint32_t hash_of(const kith_family_entry *key) {
    return kith_hash_word(kith_mix((uint64_t)key->node << 32 | key->sort) ^
                          kith_hash_bytes(key->name, key->length));
}

static uint32_t look_up(const kith_family *family, kith_family_entry key) {
    kith_probe probe = kith_table_probe(&family->table, hash_of(&key));
    for (uint32_t number; (number = kith_table_next(&family->table, &probe));) {
        const kith_family_entry *entry = &family->entries.items[number - 1];
        if (entry->node == key.node && entry->sort == key.sort && entry->length == key.length &&
            memcmp(entry->name, key.name, key.length) == 0) {
            return entry->found;
        }
    }
    return 0;
}

static kith_family_entry key_of(uint32_t node, uint32_t sort, const char *name) {
    return (kith_family_entry){.name = name, .length = strlen(name), .node = node, .sort = sort};
}

static void enter(kith_patcher *patcher, kith_family_entry entry, uint32_t found) {
    kith_family *family = &patcher->family;
    const kith_allocator *allocator = patcher->arena->allocator;
    if (look_up(family, entry)) {
        return;
    }
    entry.found = found;
    patcher->starved = patcher->starved || !kith_table_reserve(allocator, &family->table, 1) ||
                       !KITH_PUSH(allocator, &family->entries, entry);
    if (!patcher->starved) {
        kith_table_insert(&family->table, hash_of(&entry), (uint32_t)family->entries.count);
    }
}

static const kith_entity_static_data *definition_of(const kith_patcher *patcher, uint32_t node,
                                                    bool before) {
    /* A handler may ask in the middle of a despawn. */
    if (kith_storage_has_died(patcher->world, kith_node_at(patcher->world, node)->entity)) {
        return NULL;
    }
    const kith_static_id id = kith_origin_at(patcher, node);
    /* A child that becomes its own root gets a new child with the id that it had. */
    const bool is_new =
        patcher->cause == KITH_PATCH_BECOMING && !kith_node_entity(patcher->world, node).bits;
    const kith_entity_static_data *successor =
        before || is_new ? NULL : kith_successor_of(&patcher->diffs->renames, id);
    return successor ? successor : kith_static_data_last(patcher->world->registry, id);
}

void kith_family_drop(kith_patcher *patcher, uint32_t node) {
    enter(patcher, key_of(node, DROPPED, ""), node);
}

bool kith_is_dropped(const kith_patcher *patcher, uint32_t node) {
    return patcher->dropped.count && look_up(&patcher->family, key_of(node, DROPPED, ""));
}

uint32_t kith_family_destination(const kith_patcher *patcher, uint32_t node) {
    return patcher->moved.count ? look_up(&patcher->family, key_of(node, DESTINATION, "")) : 0;
}

void kith_family_move(kith_patcher *patcher, uint32_t node, uint32_t parent) {
    enter(patcher, key_of(node, DESTINATION, ""), parent);
    enter(patcher, key_of(parent, KITH_VIEW_AFTER, definition_of(patcher, node, false)->child_name),
          node);
}

uint32_t kith_own_parent(const kith_patcher *patcher, uint32_t node, bool before) {
    uint32_t parent = before ? 0 : kith_family_destination(patcher, node);
    parent = parent || !node ? parent : kith_node_at(patcher->world, node)->parent;
    return parent && kith_is_child_of(definition_of(patcher, node, before),
                                      definition_of(patcher, parent, before))
               ? parent
               : 0;
}

/* NULL if the child does not count. */
static const char *name_in(const kith_patcher *patcher, uint32_t child, kith_family_view view) {
    const kith_entity_node *node = kith_node_at(patcher->world, child);
    const bool before = view == KITH_VIEW_BEFORE;
    if ((view != KITH_VIEW_AFTER && !kith_is_alive(patcher->world, node->entity)) ||
        (!before && kith_is_dropped(patcher, child))) {
        return NULL;
    }
    if (kith_own_parent(patcher, child, before) == node->parent) {
        return definition_of(patcher, child, before)->child_name;
    }
    return view == KITH_VIEW_TAKEN && !kith_own_parent(patcher, child, true) ? node->label.name
                                                                             : NULL;
}

static void index_children(kith_patcher *patcher, uint32_t parent, kith_family_view view) {
    const kith_family_entry done = key_of(parent, INDEXED + view, "");
    if (look_up(&patcher->family, done)) {
        return;
    }
    for (uint32_t child = kith_first_node(patcher, parent); child;
         child = kith_next_node(patcher, child)) {
        const char *name = name_in(patcher, child, view);
        if (name) {
            enter(patcher, key_of(parent, view, name), child);
        }
    }
    enter(patcher, done, parent);
}

uint32_t kith_family_child(kith_patcher *patcher, uint32_t parent, kith_family_view view,
                           const char *name, size_t length) {
    uint32_t child = kith_first_node(patcher, parent);
    for (size_t i = 0; child && i < FEW_CHILDREN; i++, child = kith_next_node(patcher, child)) {
        const char *own_name = name_in(patcher, child, view);
        if (own_name && kith_name_compare(own_name, name, length) == 0) {
            return child;
        }
    }
    if (child && !patcher->starved) {
        index_children(patcher, parent, view);
    }
    const kith_family_entry key = {.name = name, .length = length, .node = parent, .sort = view};
    return child || patcher->moved.count ? look_up(&patcher->family, key) : 0;
}

/* Where a path has got to. */
typedef struct walker {
    kith_patcher *patcher;
    uint32_t node;
    bool before;
} walker;

static bool go_to_parent(void *context) {
    walker *at = context;
    at->node = kith_own_parent(at->patcher, at->node, at->before);
    return at->node != 0;
}

static bool go_to_child(void *context, const char *name, size_t length) {
    walker *at = context;
    at->node = kith_family_child(at->patcher, at->node,
                                 at->before ? KITH_VIEW_BEFORE : KITH_VIEW_AFTER, name, length);
    return at->node != 0;
}

uint32_t kith_family_walk(kith_patcher *patcher, uint32_t node, const char *path, bool before) {
    walker at = {patcher, node, before};
    return kith_entity_path_follow(path, go_to_parent, go_to_child, &at) ? at.node : 0;
}

kith_entity kith_follow_path(kith_patcher *patcher, const kith_instance *instance, const char *path,
                             bool before) {
    walker at = {patcher, kith_node_of(patcher->world, instance->entity), before};
    if (instance->added_from || !instance->diff ||
        !kith_entity_path_follow(path, go_to_parent, go_to_child, &at)) {
        return (kith_entity){0};
    }
    return at.node ? kith_node_at(patcher->world, at.node)->entity : instance->entity;
}
