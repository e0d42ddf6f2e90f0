#include "patch/apply/lost_children.h"

#include "patch/apply/family.h"

/* With a detail of 0 when memory runs out. */
static kith_memo_key key_of(const kith_patcher *patcher, const char *path) {
    return (kith_memo_key){.sort = KITH_MEMO_CHILD,
                           .detail = (uintptr_t)kith_store_text(patcher->world->registry, path)};
}

/* NULL for a memo of another sort. */
static const char *path_in(const kith_world *world, uint32_t number) {
    const kith_memo *memo = kith_memo_at(world, number);
    return memo->sort == KITH_MEMO_CHILD ? kith_memo_address(memo->detail) : NULL;
}

typedef struct keeper {
    kith_patcher *patcher;
    kith_entity entity;
    size_t skipped; /* of a child's id, to leave its path from the entity */
} keeper;

static kith_status keep(const keeper *work, const kith_entity_static_data *child,
                        const char *further_or_null) {
    kith_text path = {.allocator = work->patcher->arena->allocator};
    kith_text_format(&path, "%s%s%s", child->name + work->skipped, further_or_null ? "/" : "",
                     further_or_null ? further_or_null : "");
    const kith_memo_key key = key_of(work->patcher, kith_text_string(&path));
    const bool failed = path.failed || !key.detail;
    kith_text_release(&path);
    return failed ? kith_world_no_memory(work->patcher->world)
                  : kith_patcher_remember(work->patcher, work->entity, key, KITH_GAME_REMOVED);
}

/* Recurses no deeper than a definition's tree. */
static kith_status keep_missing(const keeper *work, const kith_entity_static_data *child,
                                uint32_t node) {
    const kith_world *world = work->patcher->world;
    if (!node || !kith_is_dropped(work->patcher, node)) {
        return node ? KITH_OK : keep(work, child, NULL);
    }
    kith_status status = KITH_OK;
    for (uint32_t number = kith_memo_first(world, kith_node_at(world, node)->entity);
         status == KITH_OK && number; number = kith_memo_at(world, number)->chain.next) {
        status = path_in(world, number) ? keep(work, child, path_in(world, number)) : KITH_OK;
    }
    for (size_t i = 0; status == KITH_OK && i < child->child_count; i++) {
        status = keep_missing(work, child->children[i],
                              kith_instance_of_child(work->patcher, node, child->children[i]));
    }
    return status;
}

kith_status kith_remember_lost(kith_patcher *patcher, kith_entity parent,
                               const kith_entity_static_data *child, uint32_t node) {
    return keep_missing(&(keeper){patcher, parent, (size_t)(child->child_name - child->name)},
                        child, node);
}

/* The child's name, and then its former ones under the same parent; NULL for a whole id. */
static const char *name_at(const kith_entity_static_data *child, size_t position) {
    const char *name = position ? child->formerly.items[position - 1] : child->child_name;
    return strchr(name, '/') ? NULL : name;
}

kith_status kith_recall_lost(kith_patcher *patcher, kith_entity parent,
                             const kith_entity_static_data *child, bool *lost) {
    *lost = false;
    for (size_t i = 0; kith_memo_first(patcher->world, parent) && i <= child->formerly.count; i++) {
        if (!name_at(child, i)) {
            continue;
        }
        const kith_memo_key key = key_of(patcher, name_at(child, i));
        if (!key.detail) {
            return kith_world_no_memory(patcher->world);
        }
        if (kith_memo_get(patcher->world, parent, key)) {
            *lost = true;
            return kith_patcher_remember(patcher, parent, key, 0);
        }
    }
    return KITH_OK;
}

/* What is left of a path that leads through the child; else NULL. */
static const char *beneath(const kith_entity_static_data *child, const char *path_or_null) {
    for (size_t i = 0; path_or_null && i <= child->formerly.count; i++) {
        const char *name = name_at(child, i);
        const size_t length = name ? strlen(name) : 0;
        if (name && strncmp(path_or_null, name, length) == 0 && path_or_null[length] == '/') {
            return path_or_null + length + 1;
        }
    }
    return NULL;
}

kith_status kith_hand_down_lost(kith_patcher *patcher, kith_entity parent,
                                const kith_entity_static_data *child, kith_entity pending) {
    kith_world *world = patcher->world;
    kith_status status = KITH_OK;
    for (uint32_t number = kith_memo_first(world, parent); status == KITH_OK && number;
         number = kith_memo_at(world, number)->chain.next) {
        const char *rest = beneath(child, path_in(world, number));
        if (!rest) {
            continue;
        }
        const kith_memo_key old = kith_memo_key_of(kith_memo_at(world, number));
        const kith_memo_key key = key_of(patcher, rest);
        status = key.detail ? kith_memo_set(world, pending, key, KITH_GAME_REMOVED)
                            : kith_world_no_memory(world);
        status = status == KITH_OK ? kith_patcher_remember(patcher, parent, old, 0) : status;
    }
    return status;
}
