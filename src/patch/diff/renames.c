#include "patch/diff/renames.h"

#include "registry/registry.h"

const kith_entity_static_data *kith_successor_of(const kith_renames *renames, kith_static_id id) {
    const kith_id_change fate = (kith_id_change)renames->changes_by_id[id.index];
    if (fate == KITH_ID_UNCHANGED) {
        return kith_static_data_own(renames->registry, id);
    }
    return fate == KITH_ID_CHANGED ? renames->successors[id.index] : NULL;
}

static void bequeath(kith_renames *renames, kith_static_id id,
                     const kith_entity_static_data *successor) {
    renames->changes_by_id[id.index] = KITH_ID_CHANGED;
    renames->successors[id.index] = successor;
    renames->renames = renames->renames || !kith_static_id_equal(id, successor->id);
}

/* An instance has one of each child, so of those that merge only one is carried over: the one that
 * has the name already, else the first. */
static bool has_rival(const kith_renames *renames, const kith_entity_static_data *before,
                      const kith_entity_static_data *child,
                      const kith_entity_static_data *successor) {
    if (strcmp(child->child_name, successor->child_name) == 0) {
        return false;
    }
    for (size_t i = 0; i < before->child_count; i++) {
        const kith_entity_static_data *sibling = before->children[i];
        if (strcmp(sibling->child_name, successor->child_name) == 0 ||
            kith_successor_of(renames, sibling->id) == successor) {
            return true;
        }
    }
    return false;
}

/* Recurses no deeper than a tree. */
static void match_children(kith_renames *renames, const kith_entity_static_data *before,
                           const kith_entity_static_data *after) {
    for (size_t i = 0; before && i < before->child_count; i++) {
        const kith_entity_static_data *child = before->children[i];
        if (kith_successor_of(renames, child->id)) {
            continue;
        }
        const kith_entity_static_data *successor =
            kith_child_once_named(after, child->child_name, strlen(child->child_name));
        if (successor && !has_rival(renames, before, child, successor)) {
            bequeath(renames, child->id, successor);
            match_children(renames, child, successor);
        }
    }
}

static void claim_former_ids(kith_renames *renames, const kith_entity_static_data *root) {
    for (size_t i = 0; i < root->formerly.count; i++) {
        const char *name = root->formerly.items[i];
        const kith_static_id id = {
            kith_dictionary_find(&renames->registry->id_names, name, strlen(name))};
        const kith_entity_static_data *last = kith_static_data_last(renames->registry, id);
        if (last && !last->child_name && !kith_successor_of(renames, id)) {
            bequeath(renames, id, root);
            match_children(renames, last, root);
        }
    }
}

bool kith_renames_find(kith_renames *renames, const kith_installation *installation,
                       kith_arena *arena) {
    const kith_registry *registry = installation->registry;
    const size_t limit = kith_static_id_limit(registry);
    *renames = (kith_renames){
        registry, KITH_ARENA_NEW(arena, uint8_t, limit),
        (const kith_entity_static_data **)kith_arena_allocate(arena, limit * sizeof(void *)),
        false};
    if (!renames->changes_by_id || !renames->successors) {
        return false;
    }
    const kith_change *changes = installation->changes.list.items;
    const size_t count = installation->changes.list.count;
    bool root_deleted = false;
    for (size_t i = 0; i < count; i++) {
        if (changes[i].after) {
            bequeath(renames, changes[i].id, changes[i].after);
        } else {
            renames->changes_by_id[changes[i].id.index] = KITH_ID_DELETED;
            root_deleted = root_deleted || !changes[i].before->child_name;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const kith_entity_static_data *after = changes[i].after;
        if (after) {
            match_children(renames, kith_static_data_last(registry, after->id), after);
        }
        if (after && !after->child_name) {
            claim_former_ids(renames, after);
        }
    }
    /* The successor may have been written first. */
    for (size_t i = 0; root_deleted && i < kith_static_id_count(registry); i++) {
        const kith_static_id id = kith_static_id_at(registry, i);
        if (renames->changes_by_id[id.index] == KITH_ID_UNCHANGED) {
            claim_former_ids(renames, kith_static_data_own(registry, id));
        }
    }
    return true;
}

void kith_renames_commit(const kith_renames *renames, kith_registry *registry) {
    for (uint32_t index = 1; renames->renames && index < kith_static_id_limit(registry); index++) {
        if (renames->changes_by_id[index] == KITH_ID_CHANGED &&
            renames->successors[index]->id.index != index) {
            kith_static_id_rename(registry, (kith_static_id){index},
                                  renames->successors[index]->id);
        }
    }
}
