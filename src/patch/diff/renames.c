#include "patch/diff/renames.h"

#include "registry/registry.h"

const kith_entity_static_data *kith_heir_of(const kith_succession *succession, kith_static_id id) {
    const kith_id_change fate = (kith_id_change)succession->fates[id.index];
    if (fate == KITH_ID_UNCHANGED) {
        return kith_static_data_own(succession->registry, id);
    }
    return fate == KITH_ID_CHANGED ? succession->heirs[id.index] : NULL;
}

static void bequeath(kith_succession *succession, kith_static_id id,
                     const kith_entity_static_data *heir) {
    succession->fates[id.index] = KITH_ID_CHANGED;
    succession->heirs[id.index] = heir;
    succession->renames = succession->renames || !kith_static_id_equal(id, heir->id);
}

/* An instance has one of each child, so of those that merge only one is carried over: the one that
 * has the name already, else the first. */
static bool has_rival(const kith_succession *succession, const kith_entity_static_data *before,
                      const kith_entity_static_data *child, const kith_entity_static_data *heir) {
    if (strcmp(child->child_name, heir->child_name) == 0) {
        return false;
    }
    for (size_t i = 0; i < before->child_count; i++) {
        const kith_entity_static_data *sibling = before->children[i];
        if (strcmp(sibling->child_name, heir->child_name) == 0 ||
            kith_heir_of(succession, sibling->id) == heir) {
            return true;
        }
    }
    return false;
}

/* Recurses no deeper than a tree. */
static void match_children(kith_succession *succession, const kith_entity_static_data *before,
                           const kith_entity_static_data *after) {
    for (size_t i = 0; before && i < before->child_count; i++) {
        const kith_entity_static_data *child = before->children[i];
        if (kith_heir_of(succession, child->id)) {
            continue;
        }
        const kith_entity_static_data *heir =
            kith_child_once_named(after, child->child_name, strlen(child->child_name));
        if (heir && !has_rival(succession, before, child, heir)) {
            bequeath(succession, child->id, heir);
            match_children(succession, child, heir);
        }
    }
}

static void claim_former_ids(kith_succession *succession, const kith_entity_static_data *root) {
    for (size_t i = 0; i < root->formerly.count; i++) {
        const char *name = root->formerly.items[i];
        const kith_static_id id = {
            kith_dictionary_find(&succession->registry->id_names, name, strlen(name))};
        const kith_entity_static_data *last = kith_static_data_last(succession->registry, id);
        if (last && !last->child_name && !kith_heir_of(succession, id)) {
            bequeath(succession, id, root);
            match_children(succession, last, root);
        }
    }
}

bool kith_succession_find(kith_succession *succession, const kith_installation *installation,
                          kith_arena *arena) {
    const kith_registry *registry = installation->registry;
    const size_t limit = kith_static_id_limit(registry);
    *succession = (kith_succession){
        registry, KITH_ARENA_NEW(arena, uint8_t, limit),
        (const kith_entity_static_data **)kith_arena_allocate(arena, limit * sizeof(void *)),
        false};
    if (!succession->fates || !succession->heirs) {
        return false;
    }
    const kith_change *changes = installation->changes.list.items;
    const size_t count = installation->changes.list.count;
    bool root_deleted = false;
    for (size_t i = 0; i < count; i++) {
        if (changes[i].after) {
            bequeath(succession, changes[i].id, changes[i].after);
        } else {
            succession->fates[changes[i].id.index] = KITH_ID_DELETED;
            root_deleted = root_deleted || !changes[i].before->child_name;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const kith_entity_static_data *after = changes[i].after;
        if (after) {
            match_children(succession, kith_static_data_last(registry, after->id), after);
        }
        if (after && !after->child_name) {
            claim_former_ids(succession, after);
        }
    }
    /* The heir may have been written first. */
    for (size_t i = 0; root_deleted && i < kith_static_id_count(registry); i++) {
        const kith_static_id id = kith_static_id_at(registry, i);
        if (succession->fates[id.index] == KITH_ID_UNCHANGED) {
            claim_former_ids(succession, kith_static_data_own(registry, id));
        }
    }
    return true;
}

void kith_succession_commit(const kith_succession *succession, kith_registry *registry) {
    for (uint32_t index = 1; succession->renames && index < kith_static_id_limit(registry);
         index++) {
        if (succession->fates[index] == KITH_ID_CHANGED &&
            succession->heirs[index]->id.index != index) {
            kith_static_id_rename(registry, (kith_static_id){index}, succession->heirs[index]->id);
        }
    }
}
