#include "patch/apply/rekey.h"

#include "registry/reflect/values.h"
#include "registry/reflect/walk.h"

static kith_walk_order stop_at_ids(kith_walk_step *step, void *context) {
    (void)context;
    return kith_map_is_keyed_by_ids(step->value.type) ? KITH_WALK_STOP : KITH_WALK_INTO;
}

static kith_status rekey_member(kith_patcher *patcher, kith_rekeyed change, const char *component) {
    const kith_member *member = change.member;
    const kith_value live = {member->type, component + member->offset};
    if (!member->type || member->adapter || kith_value_walk(live, stop_at_ids, NULL)) {
        return KITH_OK;
    }
    kith_migration migration = kith_diffs_migration(patcher->diffs, patcher->arena);
    change.before = kith_arena_copy(patcher->arena, live.data, member->size);
    change.after = kith_arena_copy(patcher->arena, live.data, member->size);
    if (!change.before || !change.after) {
        return kith_world_no_memory(patcher->world);
    }
    const bool carried = member->owned
                             ? kith_migrate_items(&migration, live, member->type, change.after)
                             : kith_migrate(&migration, live, member->type, change.after);
    if (migration.failed) {
        return kith_world_no_memory(patcher->world);
    }
    /* Where two keys have become one, the game's value stays whole, with its old names. */
    if (!carried || migration.lost || kith_values_equal(member->type, live.data, change.after)) {
        return KITH_OK;
    }
    return kith_patcher_need(patcher,
                             KITH_PUSH(patcher->arena->allocator, &patcher->rekeyed, change));
}

static kith_status rekey_value(kith_patcher *patcher, kith_entity entity, kith_component component,
                               kith_entity target) {
    const kith_component_info *info =
        &kith_component_type_of(patcher->diffs->old_table, component)->info;
    const size_t count = patcher->diffs->reshaped[component.index] ? 0 : info->member_count;
    const char *value = kith_live_value(patcher->world, entity, component, target);
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && value && i < count; i++) {
        const kith_rekeyed change = {entity, target, component, .member = &info->members[i]};
        status = rekey_member(patcher, change, value);
    }
    return status;
}

kith_status kith_prepare_rekeying(kith_patcher *patcher) {
    return patcher->diffs->rekeying ? kith_patcher_visit_all(patcher, rekey_value) : KITH_OK;
}

void kith_commit_rekeying(const kith_patcher *patcher) {
    for (size_t i = 0; i < patcher->rekeyed.count; i++) {
        const kith_rekeyed *change = &patcher->rekeyed.items[i];
        const kith_member *member = change->member;
        char *value =
            kith_live_value(patcher->world, change->entity, change->component, change->target);
        if (!value || memcmp(value + member->offset, change->before, member->size) != 0) {
            continue;
        }
        if (member->owned) {
            const kith_array *list = change->before;
            memcpy(list->items, ((const kith_list *)change->after)->items,
                   (size_t)list->count * member->type->element->size);
        } else {
            memcpy(value + member->offset, change->after, member->size);
        }
        kith_change_mark(patcher->world, change->entity, change->component);
    }
}
