#include "patch/apply/patcher.h"

#include "patch/apply/children.h"
#include "patch/apply/family.h"
#include "patch/apply/moves.h"
#include "patch/apply/parts.h"

void kith_patcher_lock(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    patcher->dealer = world->graph.dealer;
    patcher->listener_serial = world->listener_serial;
    kith_defer_begin(world);
    kith_hook_enter(world);
}

void kith_patcher_unlock(kith_patcher *patcher) {
    kith_defer_end(patcher->world);
    kith_hook_leave(patcher->world);
}

kith_status kith_patcher_remember(kith_patcher *patcher, kith_entity entity, kith_memo_key key,
                                  uint64_t value) {
    const kith_memo_change change = {entity, key, value};
    return kith_patcher_need(patcher,
                             KITH_PUSH(patcher->arena->allocator, &patcher->memos, change));
}

kith_status kith_patcher_enlist(kith_patcher *patcher, kith_entity entity,
                                kith_diff *diff_or_null) {
    const kith_instance instance = {.entity = entity, .diff = diff_or_null};
    return kith_patcher_need(patcher, diff_or_null && KITH_PUSH(patcher->arena->allocator,
                                                                &patcher->instances, instance));
}

static kith_status follow_modes(kith_patcher *patcher, const kith_instance *instance) {
    const kith_diff *diff = instance->diff;
    if (diff->lost_mode) {
        patcher->lost_mode = patcher->lost_modes++ ? patcher->lost_mode : diff;
        kith_patcher_count(patcher, instance->entity);
    }
    return diff->before->active_modes || diff->after->active_modes
               ? kith_patcher_remember(patcher, instance->entity,
                                       (kith_memo_key){.sort = KITH_MEMO_MODES},
                                       diff->after->active_modes ? (uintptr_t)diff->after : 0)
               : KITH_OK;
}

static kith_status prepare_instance(kith_patcher *patcher, const kith_instance *instance) {
    const kith_diff *diff = instance->diff;
    if (instance->pending) {
        return kith_prepare_parts(patcher, instance);
    }
    const kith_status status = follow_modes(patcher, instance);
    if (status != KITH_OK || kith_entity_is_dropped(patcher, instance->entity)) {
        return status;
    }
    if (!kith_static_id_equal(diff->before->id, diff->after->id)) {
        kith_patcher_count(patcher, instance->entity);
    }
    /* The warning about a root speaks for its tree. */
    if (diff->orphaned &&
        !kith_own_parent(patcher, kith_node_of(patcher->world, instance->entity), true)) {
        patcher->diffs->by_id[diff->before->id.index]->orphans++;
    }
    return kith_prepare_parts(patcher, instance);
}

kith_status kith_patcher_prepare_instances(kith_patcher *patcher) {
    /* Every child must be there before a path can lead to it. */
    kith_status status = kith_prepare_children(patcher);
    for (size_t i = 0; status == KITH_OK && i < patcher->instances.count; i++) {
        status = prepare_instance(patcher, &patcher->instances.items[i]);
    }
    return status;
}

kith_status kith_patcher_visit_all(kith_patcher *patcher, kith_live_visitor visit) {
    const kith_world *world = patcher->world;
    kith_status status = KITH_OK;
    for (uint32_t index = 0; status == KITH_OK && index < patcher->index_limit; index++) {
        const kith_entity entity = kith_storage_entity(world, index);
        if (!entity.bits) {
            continue;
        }
        kith_component_cursor each = kith_components_begin(world, entity);
        while (status == KITH_OK && kith_components_next(&each)) {
            status = visit(patcher, entity, each.component, (kith_entity){0});
        }
    }
    for (uint32_t number = 1; status == KITH_OK && number <= world->graph.pairs.count; number++) {
        const kith_pair *pair = kith_pair_at(world, number);
        if (pair->target) {
            status = visit(patcher, kith_node_at(world, pair->source)->entity, pair->component,
                           kith_node_at(world, pair->target)->entity);
        }
    }
    return status;
}

kith_status kith_patcher_finish_preparing(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    kith_status status =
        patcher->starved ? kith_world_no_memory(world) : kith_prepare_moves(patcher);
    status = status == KITH_OK
                 ? kith_memos_reserve(world, patcher->memos.count + patcher->derivations)
                 : status;
    return status == KITH_OK && patcher->new_pairs ? kith_pairs_reserve(world, patcher->new_pairs)
                                                   : status;
}

void kith_patcher_clear(kith_patcher *patcher) {
    patcher->instances.count = patcher->steps.count = patcher->moves.count = 0;
    patcher->dropped.count = patcher->memos.count = patcher->draws.count = 0;
    patcher->new_pairs = patcher->derivations = 0;
    patcher->lender = (kith_static_id){0};
    patcher->family.entries.count = 0;
    patcher->starved = false;
    kith_table_release(patcher->arena->allocator, &patcher->family.table);
}

void kith_patcher_release(kith_patcher *patcher) {
    const kith_allocator *allocator = patcher->arena->allocator;
    KITH_VECTOR_RELEASE(allocator, &patcher->instances);
    KITH_VECTOR_RELEASE(allocator, &patcher->plain);
    KITH_VECTOR_RELEASE(allocator, &patcher->steps);
    KITH_VECTOR_RELEASE(allocator, &patcher->moves);
    KITH_VECTOR_RELEASE(allocator, &patcher->dropped);
    KITH_VECTOR_RELEASE(allocator, &patcher->moved);
    KITH_VECTOR_RELEASE(allocator, &patcher->memos);
    KITH_VECTOR_RELEASE(allocator, &patcher->draws);
    KITH_VECTOR_RELEASE(allocator, &patcher->rekeyed);
    KITH_VECTOR_RELEASE(allocator, &patcher->family.entries);
    kith_table_release(allocator, &patcher->family.table);
    kith_table_release(allocator, &patcher->reshaped);
}
