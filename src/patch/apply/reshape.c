#include "patch/apply/reshape.h"

void kith_reshape_begin(kith_patcher *patcher) {
    const kith_diffs *diffs = patcher->diffs;
    for (uint32_t i = 1; diffs->any_retyped && i < diffs->old_table->entries.count; i++) {
        if (diffs->reshaped[i] || diffs->carried[i]) {
            kith_relayout_retype(patcher->world, (kith_component){i});
        }
    }
}

static uint32_t hash_of(kith_entity entity, kith_component component, kith_entity target) {
    return kith_hash_word(kith_mix(kith_mix(entity.bits) ^ target.bits) ^ component.index);
}

bool kith_is_reshaped(const kith_patcher *patcher, kith_entity entity, kith_component component,
                      kith_entity target) {
    kith_probe probe = kith_table_probe(&patcher->reshaped, hash_of(entity, component, target));
    for (uint32_t number; (number = kith_table_next(&patcher->reshaped, &probe));) {
        const kith_patch_step *step = &patcher->steps.items[number - 1];
        if (kith_entity_equal(step->entity, entity) && kith_entity_equal(step->target, target) &&
            kith_component_equal(step->part->component, component)) {
            return true;
        }
    }
    return false;
}

kith_status kith_reshaped_value(kith_patcher *patcher, kith_entity entity, kith_component component,
                                kith_entity target, char **value) {
    kith_world *world = patcher->world;
    const kith_allocator *allocator = patcher->arena->allocator;
    const kith_part_diff *part = patcher->diffs->reshaped[component.index];
    const kith_component_info *info = &part->after.type->info;
    if (!KITH_RESERVE(allocator, &patcher->steps, 1) ||
        !kith_table_reserve(allocator, &patcher->reshaped, 1)) {
        return kith_world_no_memory(world);
    }
    *value = NULL;
    if (info->size) {
        *value = target.bits ? kith_pair_data_allocate(world, part->after.type)
                             : kith_arena_allocate_aligned(patcher->arena, info->size, info->align);
        if (!*value) {
            return kith_world_no_memory(world);
        }
        memset(*value, 0, info->size);
    }
    patcher->steps.items[patcher->steps.count++] =
        (kith_patch_step){entity,
                          target,
                          part,
                          *value,
                          .old = kith_live_value(world, entity, component, target),
                          .kind = KITH_PATCH_RESHAPE};
    kith_table_insert(&patcher->reshaped, hash_of(entity, component, target),
                      (uint32_t)patcher->steps.count);
    return KITH_OK;
}

void kith_commit_reshape(kith_world *world, const kith_patch_step *step) {
    const kith_component component = step->part->component;
    kith_destroy_component(world, step->part->before.type, step->old, step->entity);
    if (step->target.bits) {
        kith_pair *pair = kith_pair_at(
            world, kith_pair_to(world, step->entity, component, kith_node_of(world, step->target)));
        kith_pair_data_free(world, pair->as.data);
        pair->as.data = step->value;
        return;
    }
    kith_memos_drop_fields(world, step->entity, component);
    void *room = kith_storage_write(world, step->entity, component); /* NULL if it is lost too */
    if (room && step->value) {
        memcpy(room, step->value, step->part->after.type->info.size);
    }
}

kith_status kith_stage_carry(kith_patcher *patcher, kith_entity entity,
                             const kith_part_diff *part) {
    const kith_patch_step step = {.entity = entity,
                                  .part = part,
                                  .old =
                                      kith_storage_write(patcher->world, entity, part->component),
                                  .kind = KITH_PATCH_CARRY};
    return kith_patcher_need(patcher, KITH_PUSH(patcher->arena->allocator, &patcher->steps, step));
}

void kith_commit_carry(kith_world *world, const kith_patch_step *step) {
    void *room = kith_storage_write(world, step->entity, step->part->component); /* NULL if lost */
    if (room && room != step->old) {
        kith_component_move(step->part->after.type, room, step->old);
    }
}
