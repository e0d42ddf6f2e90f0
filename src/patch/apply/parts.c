/* Deciding, for one entity, which of an diff's components and pairs are the definition's to change
 * and which are the game's. */
#include "patch/apply/patcher.h"

#include "registry/type.h"

typedef struct decision {
    kith_patcher *patcher;
    const kith_instance *instance;
    const kith_part_diff *part;
    kith_feature feature;
    kith_entity target;
    kith_game_change change;
    bool present;
    bool borrowed;
} decision;

static kith_status remember(const decision *facts, kith_game_change change) {
    return kith_patcher_need(facts->patcher, kith_game_change_propose(facts->patcher->game_changes,
                                                                      facts->feature, change));
}

static kith_status decide_gain(const decision *facts) {
    if (facts->present) {
        return remember(facts, KITH_GAME_ADDED);
    }
    const kith_status status = remember(facts, KITH_GAME_UNCHANGED);
    return status == KITH_OK && facts->change != KITH_GAME_REMOVED
               ? kith_stage_gain(facts->patcher, facts->instance, facts->part, facts->target)
               : status;
}

static kith_status decide_loss(const decision *facts) {
    kith_patcher *patcher = facts->patcher;
    const bool games_own = facts->change == KITH_GAME_ADDED || facts->borrowed;
    kith_status status =
        remember(facts, facts->present || games_own ? KITH_GAME_UNCHANGED : KITH_GAME_REMOVED);
    if (status != KITH_OK || !facts->present || games_own) {
        return status;
    }
    const kith_entity entity = facts->instance->entity;
    kith_patcher_count(patcher, entity);
    if (patcher->diffs->reshaped[facts->part->component.index]) {
        char *unused = NULL; /* there is no point in migrating it */
        status = kith_reshaped_value(patcher, entity, facts->part, facts->target, &unused);
    }
    const kith_patch_step step = {entity, facts->target, facts->part, .kind = KITH_PATCH_LOSE};
    return status == KITH_OK ? kith_patcher_need(patcher, KITH_PUSH(patcher->arena->allocator,
                                                                    &patcher->steps, step))
                             : status;
}

static kith_status decide(kith_patcher *patcher, const kith_instance *instance,
                          const kith_part_diff *part) {
    decision facts = {.patcher = patcher, .instance = instance, .part = part};
    if (part->old_target || part->target) {
        const bool before = part->old_target != NULL;
        facts.target =
            kith_follow_path(patcher, instance, before ? part->old_target : part->target, before);
        if (kith_entity_is_null(facts.target)) {
            return KITH_OK;
        }
    }
    const kith_world *world = patcher->world;
    facts.feature = (kith_feature){instance->entity, facts.target.bits, part->component};
    facts.change = kith_game_change_find(patcher->game_changes, facts.feature);
    facts.present = kith_live_value(world, instance->entity, part->component, facts.target) != NULL;
    facts.borrowed = facts.present && world->pairs.used &&
                     kith_note_of(world, instance->entity, part->component).source.index;
    if (part->difference == KITH_DIFFERENCE_GAINED) {
        return decide_gain(&facts);
    }
    if (part->difference == KITH_DIFFERENCE_LOST) {
        return decide_loss(&facts);
    }
    return facts.present && !facts.borrowed && facts.change != KITH_GAME_ADDED
               ? kith_stage_values(patcher, instance, part, facts.target)
               : KITH_OK;
}

static bool moves_row(const kith_patch_step *step) {
    return step->kind <= KITH_PATCH_LOSE && kith_entity_is_null(step->target);
}

static bool loses(const kith_patch_step *steps, size_t count, uint32_t component) {
    for (size_t i = 0; i < count; i++) {
        if (steps[i].kind == KITH_PATCH_LOSE && steps[i].part->component.index == component) {
            return true;
        }
    }
    return false;
}

/* Finds the archetype that the entity's steps, from `first` on, lead to. */
static kith_status prepare_transfer(kith_patcher *patcher, const kith_instance *instance,
                                    size_t first) {
    kith_world *world = patcher->world;
    const size_t step_count = patcher->steps.count - first;
    const kith_patch_step *steps = step_count ? patcher->steps.items + first : NULL;
    /* What it has, and two parts for each entry of the definition. */
    kith_component components[3 * KITH_MAX_COMPONENTS];
    size_t count = 0;
    bool moves = instance->pending;
    for (size_t i = 0; i < step_count; i++) {
        moves = moves || moves_row(&steps[i]);
        if (moves_row(&steps[i]) && steps[i].kind == KITH_PATCH_GAIN) {
            components[count++] = steps[i].part->component;
        }
    }
    if (!moves) {
        return KITH_OK;
    }
    const kith_archetype *from = kith_archetype_at(world, kith_slot_of(world, instance->entity));
    for (uint32_t i = 0; from && i < from->component_count; i++) {
        if (!loses(steps, step_count, from->columns[i].component)) {
            components[count++].index = from->columns[i].component;
        }
    }
    /* One that is new is laid out as the components will be. */
    const kith_component_table *present = world->components;
    world->components = patcher->diffs->new_table;
    const kith_archetype *to = kith_archetype_of(world, components, count);
    world->components = present;
    if (!to) {
        return world->status;
    }
    return kith_patcher_need(patcher, KITH_PUSH(patcher->arena->allocator, &patcher->transfers,
                                                (kith_transfer){instance->entity, to->index}));
}

kith_status kith_prepare_parts(kith_patcher *patcher, const kith_instance *instance) {
    const size_t first = patcher->steps.count;
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && i < instance->diff->part_count; i++) {
        status = decide(patcher, instance, &instance->diff->parts[i]);
    }
    return status == KITH_OK ? prepare_transfer(patcher, instance, first) : status;
}

static kith_status follow_source(kith_patcher *patcher, const kith_pair *note) {
    const kith_instance instance = {.entity = kith_node_at(patcher->world, note->source)->entity,
                                    .diff = kith_diff_of(patcher->diffs, note->as.note.source),
                                    .added_from = true};
    if (!instance.diff) {
        return kith_world_no_memory(patcher->world);
    }
    for (size_t i = 0; i < instance.diff->part_count; i++) {
        const kith_part_diff *part = &instance.diff->parts[i];
        if (kith_component_equal(part->component, note->component) &&
            part->difference >= KITH_DIFFERENCE_VALUES) {
            return kith_stage_values(patcher, &instance, part, (kith_entity){0});
        }
    }
    return KITH_OK;
}

kith_status kith_prepare_added_from(kith_patcher *patcher) {
    kith_status status = KITH_OK;
    for (uint32_t number = 1; status == KITH_OK && number <= patcher->world->pairs.count;
         number++) {
        const kith_pair *pair = kith_pair_at(patcher->world, number);
        if (pair->component.index && !pair->target &&
            kith_diffs_reach(patcher->diffs, pair->as.note.source)) {
            status = follow_source(patcher, pair);
        }
    }
    return status;
}
