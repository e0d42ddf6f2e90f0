#include "patch/apply/patch.h"

#include "patch/apply/children.h"
#include "patch/apply/commit.h"
#include "patch/apply/family.h"
#include "patch/apply/moves.h"
#include "patch/apply/parts.h"
#include "patch/apply/reshape.h"
#include "world/events/messages.h"

typedef struct patching {
    kith_arena arena, scratch;
    kith_diffs diffs;
    kith_patcher *patchers;
    size_t count;
} patching;

static KITH_INLINE bool enlist_instance(kith_patcher *patcher, kith_entity entity,
                                        kith_static_id id) {
    const kith_allocator *allocator = patcher->arena->allocator;
    kith_diff *diff = patcher->diffs->by_id[id.index];
    diff = diff ? diff : kith_diff_of(patcher->diffs, id);
    if (!diff) {
        return false;
    }
    if (diff->plain) {
        return !diff->part_count || KITH_PUSH(allocator, &patcher->plain, entity);
    }
    const kith_instance instance = {.entity = entity, .diff = diff};
    return KITH_PUSH(allocator, &patcher->instances, instance);
}

/* The one pass over every entity, so it does no more than look each id up in a dense table. */
static kith_status find_instances(kith_patcher *patcher) {
    for (uint32_t index = 0; index < patcher->index_limit; index++) {
        const kith_entity entity = kith_storage_entity(patcher->world, index);
        const kith_static_id id =
            entity.bits ? kith_storage_origin(patcher->world, entity) : (kith_static_id){0};
        if (kith_diffs_reach(patcher->diffs, id) && !enlist_instance(patcher, entity, id)) {
            return kith_world_no_memory(patcher->world);
        }
    }
    return KITH_OK;
}

static kith_status prepare_instance(kith_patcher *patcher, const kith_instance *instance) {
    kith_diff *diff = instance->diff;
    if (instance->pending) {
        return kith_prepare_parts(patcher, instance);
    }
    if (patcher->marks[kith_entity_index(instance->entity)] & KITH_MARK_DROPPED) {
        return KITH_OK;
    }
    if (!kith_static_id_equal(diff->before->id, diff->after->id)) {
        kith_patcher_count(patcher, instance->entity);
    }
    /* The warning about a root speaks for its tree. */
    diff->orphans +=
        diff->orphaned &&
        !kith_own_parent(patcher, kith_node_of(patcher->world, instance->entity), true);
    return kith_prepare_parts(patcher, instance);
}

static kith_status prepare(kith_patcher *patcher) {
    patcher->marks = KITH_ARENA_NEW(patcher->arena, uint8_t, patcher->index_limit);
    kith_status status = kith_patcher_need(patcher, patcher->marks != NULL);
    kith_reshape_begin(patcher);
    status = status == KITH_OK ? find_instances(patcher) : status;
    /* Every child must be there before a path can lead to it. */
    status = status == KITH_OK ? kith_prepare_children(patcher) : status;
    for (size_t i = 0; status == KITH_OK && i < patcher->instances.count; i++) {
        status = prepare_instance(patcher, &patcher->instances.items[i]);
    }
    status = status == KITH_OK ? kith_prepare_added_from(patcher) : status;
    status = status == KITH_OK ? kith_prepare_other_reshapes(patcher) : status;
    status = patcher->family.failed ? kith_world_no_memory(patcher->world) : status;
    status = status == KITH_OK ? kith_prepare_moves(patcher) : status;
    return status == KITH_OK && patcher->new_pairs
               ? kith_pairs_reserve(patcher->world, patcher->new_pairs)
               : status;
}

/* Every world is read-only, so that one world's constructor cannot change another, and counts as in
 * a callback, so that no handler destroys it. */
static bool enlist_worlds(patching *work, kith_registry *registry,
                          kith_game_changes *game_changes) {
    size_t count = 0;
    for (const kith_world_link *link = registry->bindings->worlds; link; link = link->next) {
        count++;
    }
    work->patchers = KITH_ARENA_NEW(&work->arena, kith_patcher, count);
    if (!work->patchers) {
        return false;
    }
    for (const kith_world_link *link = registry->bindings->worlds; link; link = link->next) {
        kith_world *world = link->world;
        kith_defer_begin(world);
        work->patchers[work->count++] =
            (kith_patcher){.world = world,
                           .diffs = &work->diffs,
                           .game_changes = game_changes,
                           .arena = &work->arena,
                           .migration = {.registry = registry, .scratch = &work->scratch},
                           .index_limit = kith_storage_limit(world),
                           .relayout = kith_relayout_begin(world, work->diffs.new_table),
                           .dealer = world->graph.dealer};
        kith_hook_enter(world);
        kith_callback_enter(world);
    }
    return true;
}

static void warn(const patching *work, kith_diagnostics *diagnostics) {
    const kith_changes *changes = &work->diffs.installation->changes;
    for (size_t i = 0; i < changes->list.count; i++) {
        const kith_diff *diff = work->diffs.by_id[changes->list.items[i].id.index];
        if (diff && diff->orphans) {
            kith_report(diagnostics, KITH_SEVERITY_WARNING, "deleted-definition", NULL,
                        "'%s' was deleted, and %zu %s of it %s on", diff->before->name,
                        diff->orphans, diff->orphans == 1 ? "instance" : "instances",
                        diff->orphans == 1 ? "lives" : "live");
            kith_report_hint(diagnostics, "if it was renamed, give the new one `formerly: [%s]`",
                             diff->before->child_name ? diff->before->child_name
                                                      : diff->before->name);
        }
    }
    for (size_t i = 0; i < work->count; i++) {
        const size_t lost = work->patchers[i].lost;
        if (lost) {
            kith_report(diagnostics, KITH_SEVERITY_WARNING, "lost-value", NULL,
                        "the edit cannot keep %zu %s that the game had set, the first in %s.%s",
                        lost, lost == 1 ? "value" : "values", work->patchers[i].lossy,
                        work->patchers[i].lossy_field);
        }
    }
}

static kith_status prepare_worlds(patching *work, kith_diagnostics *diagnostics) {
    for (size_t i = 0; i < work->count; i++) {
        const kith_status status = prepare(&work->patchers[i]);
        if (status == KITH_ERROR_MEMORY) {
            return status;
        }
        if (status != KITH_OK) {
            kith_report(diagnostics, KITH_SEVERITY_ERROR,
                        status == KITH_ERROR_HOOK ? "hook" : "limit", NULL,
                        "live entities cannot follow: %s", work->patchers[i].world->message);
            return status;
        }
    }
    warn(work, diagnostics);
    return kith_diagnostics_status(diagnostics);
}

static void commit(patching *work, kith_installation *installation, kith_patch_counts *counts) {
    for (size_t i = 0; i < work->count; i++) {
        kith_patcher_commit_rows(&work->patchers[i]);
    }
    kith_install_commit(installation);
    kith_diffs_commit(&work->diffs);
    for (size_t i = 0; i < work->count; i++) {
        kith_patcher_commit(&work->patchers[i]);
        counts->patched += work->patchers[i].patched;
        counts->left_alone += work->patchers[i].left_alone;
    }
}

static void announce(kith_patcher *patcher, kith_id_list changed) {
    kith_patcher_announce(patcher);
    for (size_t i = 0; i < changed.count; i++) {
        if (kith_is_heard(patcher->world, KITH_TOPIC_DEFINITION_CHANGED)) {
            kith_send(patcher->world, (kith_message){.topic = KITH_TOPIC_DEFINITION_CHANGED,
                                                     .static_id = changed.items[i]});
        }
    }
}

static void release(patching *work) {
    const kith_allocator *allocator = work->arena.allocator;
    for (size_t i = 0; i < work->count; i++) {
        kith_patcher *patcher = &work->patchers[i];
        kith_callback_leave(patcher->world);
        KITH_VECTOR_RELEASE(allocator, &patcher->instances);
        KITH_VECTOR_RELEASE(allocator, &patcher->plain);
        KITH_VECTOR_RELEASE(allocator, &patcher->steps);
        KITH_VECTOR_RELEASE(allocator, &patcher->moves);
        kith_table_release(allocator, &patcher->reshaped);
        KITH_VECTOR_RELEASE(allocator, &patcher->dropped);
        KITH_VECTOR_RELEASE(allocator, &patcher->moved);
        KITH_VECTOR_RELEASE(allocator, &patcher->family.entries);
        kith_table_release(allocator, &patcher->family.table);
    }
    kith_arena_release(&work->arena);
    kith_arena_release(&work->scratch);
}

kith_status kith_patch_worlds(kith_installation *installation, kith_game_changes *game_changes,
                              bool live_patching, kith_diagnostics *diagnostics,
                              kith_id_list changed, kith_patch_counts *counts) {
    kith_registry *registry = installation->registry;
    if (!installation->changes.list.count && registry->bindings->loaded &&
        installation->changes.schema == registry->schema) {
        return KITH_OK;
    }
    patching work = {.arena = {.allocator = &registry->allocator},
                     .scratch = {.allocator = &registry->allocator}};
    const bool ready = kith_diffs_init(&work.diffs, installation, &work.arena, live_patching) &&
                       enlist_worlds(&work, registry, game_changes);
    const kith_status status = ready ? prepare_worlds(&work, diagnostics) : KITH_ERROR_MEMORY;
    if (status == KITH_OK) {
        commit(&work, installation, counts);
        kith_game_changes_commit(game_changes, registry);
    } else {
        for (size_t i = work.count; i--;) {
            kith_patcher_undo(&work.patchers[i]);
        }
        kith_game_changes_discard(game_changes);
    }
    for (size_t i = 0; i < work.count; i++) {
        kith_defer_end(work.patchers[i].world);
        kith_hook_leave(work.patchers[i].world);
    }
    for (size_t i = 0; status == KITH_OK && i < work.count; i++) {
        announce(&work.patchers[i], changed);
    }
    release(&work);
    return status;
}
