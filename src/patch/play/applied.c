/* Applying a definition's components to an entity, and taking them away again. */
#include "binding/fitting.h"
#include "patch/apply/values.h"
#include "patch/play/cache.h"
#include "world/entity/rules.h"

#include <kith/instance.h>

/* Each of the data's components as a gain. NULL when memory runs out. */
static kith_diff *all_components(kith_diffs *diffs, const kith_entity_static_data *data) {
    const kith_diff_key key = {.to = data};
    kith_diff *known = kith_diff_find(diffs, key);
    const kith_diff draft = {.before = &kith_no_static_data, .after = data};
    return known ? known : kith_diff_make(diffs, key, draft, false);
}

static kith_patcher *begin(kith_world *world) {
    return kith_play_diffs(world) ? kith_play_begin(world, KITH_PATCH_LENDING) : NULL;
}

static kith_status check_rules(kith_patcher *patcher, kith_entity entity) {
    const size_t count = patcher->steps.count;
    kith_turnover *changes = KITH_ARENA_NEW(patcher->arena, kith_turnover, count);
    if (!changes) {
        return kith_world_no_memory(patcher->world);
    }
    for (size_t i = 0; i < count; i++) {
        const kith_patch_step *step = &patcher->steps.items[i];
        changes[i] = (kith_turnover){step->part->component,
                                     step->kind == KITH_PATCH_LOSE ? NULL : &step->part->after};
    }
    return kith_check_rules(patcher->world, entity, changes, count);
}

static kith_status end(kith_patcher *patcher, kith_entity entity, kith_status status) {
    const bool checks = status == KITH_OK && patcher->world->check_rules;
    return kith_play_end(patcher, checks ? check_rules(patcher, entity) : status);
}

static kith_status apply_parts(kith_patcher *patcher, const kith_instance *instance) {
    kith_world *world = patcher->world;
    const kith_diff *diff = instance->diff;
    kith_status status = kith_node_ensure(world, instance->entity) ? KITH_OK : KITH_ERROR_MEMORY;
    for (size_t i = 0; status == KITH_OK && i < diff->part_count; i++) {
        const kith_part_diff *part = &diff->parts[i];
        if (!kith_storage_read(world, instance->entity, part->component)) {
            status = kith_stage_gain(patcher, instance, part, (kith_entity){0});
        } else if (part->component.index != KITH_IDENTIFIER_INDEX) {
            status = kith_stage_replacement(patcher, instance, part);
        }
    }
    patcher->new_pairs += diff->part_count;
    return status;
}

/* No load checks an abstract definition against the bindings. One that has a diff has passed. */
static bool can_be_built(kith_world *world, const kith_entity_static_data *data) {
    const kith_diffs *diffs = kith_play_diffs(world);
    if (!diffs) {
        return false;
    }
    char reason[KITH_MESSAGE_SIZE / 2];
    kith_text text = {.bytes = reason, .capacity = sizeof reason};
    if (kith_diff_find(diffs, (kith_diff_key){.to = data}) ||
        kith_builds_each_once(diffs->new_table, data, &text)) {
        return true;
    }
    kith_world_fail(world, KITH_ERROR_DATA, "cannot apply '%s': it %s", data->name, reason);
    return false;
}

kith_status kith_apply(kith_world *world, kith_entity entity, kith_static_id source) {
    const kith_status status = kith_check_changeable(world, entity, "apply a definition");
    if (status != KITH_OK) {
        return status;
    }
    const kith_entity_static_data *data = kith_world_definition(world, source);
    kith_patcher *patcher = data && can_be_built(world, data) ? begin(world) : NULL;
    if (!patcher) {
        return world->status;
    }
    patcher->lender = data->id;
    const kith_instance instance = {
        .entity = entity, .diff = all_components(patcher->diffs, data), .added_from = true};
    return end(patcher, entity,
               instance.diff ? apply_parts(patcher, &instance) : kith_world_no_memory(world));
}

static kith_status take_away(kith_patcher *patcher, kith_entity entity, kith_component component) {
    kith_part_diff *part = KITH_ARENA_NEW(patcher->arena, kith_part_diff, 1);
    if (!part) {
        return kith_world_no_memory(patcher->world);
    }
    *part = (kith_part_diff){.difference = KITH_DIFFERENCE_LOST, .component = component};
    const kith_patch_step step = {.entity = entity,
                                  .part = part,
                                  .old = kith_storage_write(patcher->world, entity, component),
                                  .kind = KITH_PATCH_LOSE};
    return kith_patcher_need(patcher, KITH_PUSH(patcher->arena->allocator, &patcher->steps, step));
}

/* `own` has the components of the entity's definition and modes. */
static kith_status give_back(kith_patcher *patcher, const kith_instance *own,
                             kith_component component) {
    for (size_t i = 0; i < own->diff->part_count; i++) {
        if (kith_component_equal(own->diff->parts[i].component, component)) {
            const kith_status status = kith_patcher_remember(
                patcher, own->entity, (kith_memo_key){KITH_MEMO_COMPONENT, component, 0}, 0);
            return status == KITH_OK ? kith_stage_replacement(patcher, own, &own->diff->parts[i])
                                     : status;
        }
    }
    return take_away(patcher, own->entity, component);
}

static kith_status unapply_parts(kith_patcher *patcher, kith_entity entity, kith_static_id source) {
    kith_world *world = patcher->world;
    const kith_entity_static_data *data = NULL;
    kith_status status = kith_play_data_of(world, entity, &data);
    if (status != KITH_OK) {
        return status;
    }
    const kith_instance own = {.entity = entity, .diff = all_components(patcher->diffs, data)};
    status = kith_patcher_need(patcher, own.diff != NULL);
    const uint32_t node = kith_node_of(world, entity);
    for (uint32_t number = node ? kith_node_at(world, node)->first_out : 0;
         status == KITH_OK && number; number = kith_pair_next_group(world, number)) {
        const kith_pair *pair = kith_pair_at(world, number);
        if (!pair->target && kith_static_id_equal(pair->as.note.source, source)) {
            status = give_back(patcher, &own, pair->component);
        }
    }
    return status;
}

kith_status kith_unapply(kith_world *world, kith_entity entity, kith_static_id source) {
    const kith_status status = kith_check_changeable(world, entity, "unapply a definition");
    if (status != KITH_OK) {
        return status;
    }
    /* What a deleted definition has given can still be taken away. */
    const kith_static_id current = kith_static_id_current(world->registry, source);
    const bool known =
        kith_static_data_last(world->registry, current) || kith_world_definition(world, source);
    kith_patcher *patcher = known ? begin(world) : NULL;
    return patcher ? end(patcher, entity, unapply_parts(patcher, entity, current)) : world->status;
}
