#include "patch/apply/parts.h"

#include "patch/apply/family.h"
#include "patch/apply/reshape.h"
#include "patch/apply/values.h"
#include "registry/type.h"

typedef struct decision {
    kith_patcher *patcher;
    const kith_instance *instance;
    const kith_part_diff *part;
    kith_memo_key key;
    kith_entity target;
    kith_game_change change;
    char *live; /* NULL if the entity lacks it */
    bool added_from;
} decision;

static kith_status remember(const decision *facts, kith_game_change change) {
    return change == facts->change
               ? KITH_OK
               : kith_patcher_remember(facts->patcher, facts->instance->entity, facts->key, change);
}

/* Whether an exclusive relation will have another pair, which then stays. The entity's steps so far
 * are the last ones, and its losses come before its gains. */
static bool is_taken(const kith_patcher *patcher, kith_entity entity, const kith_part_diff *part) {
    if (!part->target || !part->after.type->info.exclusive) {
        return false;
    }
    const kith_world *world = patcher->world;
    size_t pairs = 0;
    for (uint32_t number = kith_pair_first(world, kith_node_of(world, entity), part->component);
         number; number = kith_pair_next(world, number)) {
        pairs++;
    }
    for (size_t i = patcher->steps.count;
         i-- && kith_entity_equal(patcher->steps.items[i].entity, entity);) {
        const kith_patch_step *step = &patcher->steps.items[i];
        if (kith_component_equal(step->part->component, part->component)) {
            pairs += (size_t)(step->kind == KITH_PATCH_GAIN) - (step->kind == KITH_PATCH_LOSE);
        }
    }
    return pairs != 0;
}

static kith_status decide_gain(const decision *facts) {
    if (facts->live) {
        return remember(facts, KITH_GAME_ADDED);
    }
    const kith_status status = remember(facts, KITH_GAME_UNCHANGED);
    return status == KITH_OK && facts->change != KITH_GAME_REMOVED &&
                   !is_taken(facts->patcher, facts->instance->entity, facts->part)
               ? kith_stage_gain(facts->patcher, facts->instance, facts->part, facts->target)
               : status;
}

/* The entity that becomes something else, which is the first instance, keeps its UID. */
static bool is_lasting_identity(const decision *facts) {
    return facts->live && facts->part->component.index == KITH_IDENTIFIER_INDEX &&
           facts->patcher->cause == KITH_PATCH_BECOMING &&
           facts->instance == facts->patcher->instances.items;
}

static kith_status decide_loss(const decision *facts) {
    kith_patcher *patcher = facts->patcher;
    const bool games_own =
        facts->change == KITH_GAME_ADDED || facts->added_from || is_lasting_identity(facts);
    /* If the entity lacks it, the game removed it last, even if it once added it. */
    kith_status status = remember(facts, facts->live ? KITH_GAME_UNCHANGED : KITH_GAME_REMOVED);
    if (status != KITH_OK || !facts->live || games_own) {
        return status;
    }
    const kith_entity entity = facts->instance->entity;
    kith_patcher_count(patcher, entity);
    if (patcher->cause == KITH_PATCH_RELOADING) {
        kith_note_loss(patcher, facts->instance, facts->part, facts->live);
    }
    if (patcher->diffs->reshaped[facts->part->component.index]) {
        char *unused = NULL; /* there is no point in migrating it */
        status =
            kith_reshaped_value(patcher, entity, facts->part->component, facts->target, &unused);
    }
    const kith_patch_step step = {entity, facts->target, facts->part, .old = facts->live,
                                  .kind = KITH_PATCH_LOSE};
    return status == KITH_OK ? kith_patcher_need(patcher, KITH_PUSH(patcher->arena->allocator,
                                                                    &patcher->steps, step))
                             : status;
}

/* A pair whose path led nowhere is made once the child that it names is. */
static kith_status decide_dangling(kith_patcher *patcher, const kith_instance *instance,
                                   const kith_part_diff *part) {
    const kith_entity target = part->target && instance->diff->relinks
                                   ? kith_follow_path(patcher, instance, part->target, false)
                                   : (kith_entity){0};
    return target.bits && !kith_is_alive(patcher->world, target) &&
                   !is_taken(patcher, instance->entity, part)
               ? kith_stage_gain(patcher, instance, part, target)
               : KITH_OK;
}

static kith_status decide(kith_patcher *patcher, const kith_instance *instance,
                          const kith_part_diff *part) {
    decision facts = {.patcher = patcher, .instance = instance, .part = part};
    if (part->old_target || part->target) {
        const bool before = part->old_target != NULL;
        facts.target =
            kith_follow_path(patcher, instance, before ? part->old_target : part->target, before);
        if (kith_entity_is_null(facts.target)) {
            return decide_dangling(patcher, instance, part);
        }
    }
    const kith_world *world = patcher->world;
    facts.key = (kith_memo_key){facts.target.bits ? KITH_MEMO_PAIR : KITH_MEMO_COMPONENT,
                                part->component, facts.target.bits};
    facts.change = (kith_game_change)kith_memo_get(world, instance->entity, facts.key);
    facts.live = kith_live_value(world, instance->entity, part->component, facts.target);
    facts.added_from = facts.live && world->graph.pairs.used &&
                       kith_note_of(world, instance->entity, part->component).source.index;
    if (part->difference == KITH_DIFFERENCE_GAINED) {
        return decide_gain(&facts);
    }
    if (part->difference == KITH_DIFFERENCE_LOST) {
        return decide_loss(&facts);
    }
    return facts.live && !facts.added_from && facts.change != KITH_GAME_ADDED
               ? kith_stage_values(patcher, instance, part, facts.target)
               : KITH_OK;
}

kith_status kith_prepare_parts(kith_patcher *patcher, const kith_instance *instance) {
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && i < instance->diff->part_count; i++) {
        status = decide(patcher, instance, &instance->diff->parts[i]);
    }
    return status;
}

static kith_status follow_source(kith_patcher *patcher, const kith_pair *note) {
    const kith_instance instance = {.entity = kith_node_at(patcher->world, note->source)->entity,
                                    .diff =
                                        kith_source_diff_of(patcher->diffs, note->as.note.source),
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
    for (uint32_t number = 1; status == KITH_OK && number <= patcher->world->graph.pairs.count;
         number++) {
        const kith_pair *pair = kith_pair_at(patcher->world, number);
        if (pair->component.index && !pair->target &&
            kith_diffs_reach(patcher->diffs, pair->as.note.source)) {
            status = follow_source(patcher, pair);
        }
    }
    return status;
}

static kith_status reshape(kith_patcher *patcher, kith_entity entity, kith_component component,
                           kith_entity target) {
    if (patcher->diffs->carried[component.index]) {
        return kith_stage_carry(patcher, entity, patcher->diffs->carried[component.index]);
    }
    const kith_part_diff *part = patcher->diffs->reshaped[component.index];
    return part && !kith_is_reshaped(patcher, entity, component, target)
               ? kith_stage_values(patcher, &(kith_instance){.entity = entity}, part, target)
               : KITH_OK;
}

kith_status kith_prepare_other_reshapes(kith_patcher *patcher) {
    return patcher->diffs->any_retyped ? kith_patcher_visit_all(patcher, reshape) : KITH_OK;
}
