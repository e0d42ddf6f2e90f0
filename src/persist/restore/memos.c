#include "persist/restore/memos.h"

#include "persist/restore/recipe.h"
#include "world/graph/disabled.h"

void kith_restore_memo(kith_restorer *restorer, uint32_t position, kith_memo_key key,
                       uint64_t value) {
    if (kith_restorer_ok(restorer)) {
        kith_restorer_check(
            restorer,
            kith_memo_set(restorer->world, restorer->restored.items[position].entity, key, value));
    }
}

/* One about what is gone goes with it: that loss is reported where the values are read. */
static void restore_saved(kith_restorer *restorer, uint32_t position, const kith_saved_memo *memo) {
    const kith_component_match *match = kith_match_component(restorer, memo->component);
    const kith_component_type *type = match ? match->type : NULL;
    if (!type) {
        return;
    }
    const kith_restored_entity *all = restorer->restored.items;
    kith_memo_key key = {memo->sort, type->handle, 0};
    if (memo->sort == KITH_MEMO_PAIR && all[memo->detail].recipe) {
        key.detail = all[memo->detail].entity.bits;
    } else if (memo->sort != KITH_MEMO_PAIR && match->members[memo->detail] &&
               kith_storage_read(restorer->world, all[position].entity, type->handle)) {
        key.detail = (uint64_t)(match->members[memo->detail] - type->info.members);
    } else {
        return;
    }
    kith_restore_memo(restorer, position, key, memo->value);
}

void kith_restore_memos(kith_restorer *restorer, uint32_t position) {
    const kith_restored_entity *restored = &restorer->restored.items[position];
    const kith_recipe *recipe = restored->recipe;
    const kith_entity_static_data *data = restorer->tree.members.items[position].definition;
    if (data && data->active_modes) {
        kith_restore_memo(restorer, position, (kith_memo_key){.sort = KITH_MEMO_MODES},
                          (uintptr_t)data);
    }
    for (size_t i = 0; i < recipe->change_count; i++) {
        kith_restore_memo(restorer, position,
                          (kith_memo_key){KITH_MEMO_COMPONENT, recipe->changes[i].component, 0},
                          recipe->changes[i].change);
    }
    if (!restorer->file.extras || position >= restorer->file.decoder.entity_count) {
        return;
    }
    const kith_saved_extras *extras = &restorer->file.extras[position];
    /* The lost children come last, and have been seen to. */
    for (const kith_saved_memo *memo = extras->memos; memo && memo->sort != KITH_MEMO_CHILD;
         memo = memo->next) {
        restore_saved(restorer, position, memo);
    }
    if (extras->disabled && kith_restorer_ok(restorer)) {
        kith_restorer_check(restorer, kith_disabled_set(restorer->world, restored->entity, true));
    }
}
