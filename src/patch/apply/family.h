/* An instance's tree as its definition sees it, before a change or after. An entity is known for
 * a definition's child by its own StaticDataID, so it does not matter what the game has named it.
 * Entities are given by node, 0 being none. Running out of memory sets `starved`. */
#ifndef KITH_PATCH_APPLY_FAMILY_H
#define KITH_PATCH_APPLY_FAMILY_H

#include "patch/apply/patcher.h"

/* Which of a parent's children count, and by what name. */
typedef enum kith_family_view {
    KITH_VIEW_BEFORE, /* its definition's */
    KITH_VIEW_AFTER,  /* the same, once all children are prepared */
    KITH_VIEW_TAKEN   /* the live ones that leave no room for a new child of that name */
} kith_family_view;

static inline uint32_t kith_first_node(const kith_patcher *patcher, uint32_t node) {
    return node ? kith_node_at(patcher->world, node)->first_child : 0;
}

static inline uint32_t kith_next_node(const kith_patcher *patcher, uint32_t node) {
    return kith_node_at(patcher->world, node)->siblings.next;
}

static inline kith_static_id kith_origin_at(const kith_patcher *patcher, uint32_t node) {
    return kith_storage_origin(patcher->world, kith_node_at(patcher->world, node)->entity);
}

/* A dropped child goes with the change. The top of its subtree is in `dropped` before it is marked.
 */
void kith_family_drop(kith_patcher *patcher, uint32_t node);
bool kith_is_dropped(const kith_patcher *patcher, uint32_t node);

static inline bool kith_entity_is_dropped(const kith_patcher *patcher, kith_entity entity) {
    return patcher->dropped.count && kith_is_dropped(patcher, kith_node_of(patcher->world, entity));
}

/* 0 if the node has no parent, or another than its definition gives it. */
uint32_t kith_own_parent(const kith_patcher *patcher, uint32_t node, bool before);

/* The first of that name. Any later one was brought over from another instance. */
uint32_t kith_family_child(kith_patcher *patcher, uint32_t parent, kith_family_view view,
                           const char *name, size_t length);

static inline uint32_t kith_instance_of_child(kith_patcher *patcher, uint32_t parent,
                                              const kith_entity_static_data *child) {
    return kith_family_child(patcher, parent, KITH_VIEW_BEFORE, child->child_name,
                             strlen(child->child_name));
}

/* Has the node count as a child of `parent` after the change. */
void kith_family_move(kith_patcher *patcher, uint32_t node, uint32_t parent);

/* The parent that such a move gives it, or 0. */
uint32_t kith_family_destination(const kith_patcher *patcher, uint32_t node);

/* Where a path leads from a node; 0 if the game has taken a part of the way apart. */
uint32_t kith_family_walk(kith_patcher *patcher, uint32_t node, const char *path, bool before);

/* The same from an instance. */
kith_entity kith_follow_path(kith_patcher *patcher, const kith_instance *instance, const char *path,
                             bool before);

#endif
