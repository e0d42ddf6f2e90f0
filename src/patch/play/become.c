/* Becoming an instance of another definition: a rename that reaches one tree only. */
#include "factory/plan.h"
#include "patch/apply/family.h"
#include "patch/play/cache.h"

#include <kith/instance.h>

/* The entity, and those of its own children that the new definition has too. Recurses no deeper
 * than a definition's tree. */
static kith_status enlist_tree(kith_patcher *patcher, kith_entity entity,
                               const kith_entity_static_data *after) {
    kith_world *world = patcher->world;
    kith_diff draft = {.after = after, .relinks = true};
    kith_status status = kith_play_data_of(world, entity, &draft.before);
    if (status == KITH_OK) {
        status =
            kith_patcher_enlist(patcher, entity, kith_diff_keeping_modes(patcher->diffs, draft));
    }
    for (size_t i = 0; status == KITH_OK && i < draft.before->child_count; i++) {
        const kith_entity_static_data *child = draft.before->children[i];
        const kith_entity_static_data *next =
            kith_successor_of(&patcher->diffs->renames, child->id);
        const uint32_t node =
            next ? kith_instance_of_child(patcher, kith_node_of(world, entity), child) : 0;
        status = node ? enlist_tree(patcher, kith_node_at(world, node)->entity, next) : KITH_OK;
    }
    return status;
}

kith_status kith_become(kith_world *world, kith_entity entity, kith_static_id definition) {
    kith_status status = kith_check_changeable(world, entity, "become another definition");
    if (status != KITH_OK) {
        return status;
    }
    const kith_entity_static_data *to = kith_spawnable(world, definition, "become");
    const kith_entity_static_data *from =
        kith_static_data_last(world->registry, kith_storage_origin(world, entity));
    if (!to || to == from) {
        return to ? KITH_OK : world->status;
    }
    kith_diffs *diffs = kith_play_diffs(world);
    kith_patcher *patcher = diffs ? kith_play_begin(world, KITH_PATCH_BECOMING) : NULL;
    if (!patcher) {
        return KITH_ERROR_MEMORY;
    }
    from = from ? from : &kith_no_static_data;
    status = kith_patcher_need(
        patcher, kith_renames_begin_becoming(&diffs->renames, from, to, diffs->arena));
    status = status == KITH_OK ? enlist_tree(patcher, entity, to) : status;
    status = status == KITH_OK ? kith_patcher_prepare_instances(patcher) : status;
    kith_renames_end_becoming(&diffs->renames, from);
    return kith_play_end(patcher, status);
}
