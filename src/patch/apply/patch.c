#include "patch/apply/patch.h"

#include "patch/apply/commit.h"
#include "patch/apply/parts.h"
#include "patch/apply/rekey.h"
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
    const kith_entity_static_data *moded = kith_modes_at(patcher->world, entity);
    if (KITH_UNLIKELY(moded && diff)) {
        diff = kith_diff_keeping_modes(patcher->diffs, (kith_diff){.before = moded,
                                                                   .after = diff->after,
                                                                   .orphaned = diff->orphaned,
                                                                   .relinks = diff->relinks});
    }
    if (!diff) {
        return false;
    }
    if (diff->plain && !kith_is_heard(patcher->world, KITH_TOPIC_CHANGED)) {
        return !diff->part_count || KITH_PUSH(allocator, &patcher->plain, entity);
    }
    const kith_instance instance = {.entity = entity, .diff = diff};
    return KITH_PUSH(allocator, &patcher->instances, instance);
}

/* The one pass over every entity, so it does no more than look each id up in a dense table. Without
 * modes, one that follows a plain instance of its own definition is plain too. */
static kith_status find_instances(kith_patcher *patcher) {
    kith_world *world = patcher->world;
    const uint32_t limit = patcher->index_limit;
    const bool alike = !world->graph.memos.used;
    uint32_t plain_id = UINT32_MAX;
    for (uint32_t index = 0; index < limit; index++) {
        const kith_entity entity = kith_storage_entity(world, index);
        const kith_static_id id =
            entity.bits ? kith_storage_origin(world, entity) : (kith_static_id){0};
        const size_t listed = patcher->plain.count;
        if (id.index == plain_id && listed < patcher->plain.capacity) {
            patcher->plain.items[patcher->plain.count++] = entity;
        } else if (kith_diffs_reach(patcher->diffs, id)) {
            if (!enlist_instance(patcher, entity, id)) {
                return kith_world_no_memory(world);
            }
            plain_id = alike && patcher->plain.count > listed ? id.index : UINT32_MAX;
        }
    }
    return KITH_OK;
}

static kith_status prepare(kith_patcher *patcher) {
    patcher->counted = KITH_ARENA_NEW(patcher->arena, bool, patcher->index_limit);
    kith_status status = kith_patcher_need(patcher, patcher->counted != NULL);
    kith_reshape_begin(patcher);
    status = status == KITH_OK ? find_instances(patcher) : status;
    status = status == KITH_OK ? kith_patcher_prepare_instances(patcher) : status;
    status = status == KITH_OK ? kith_prepare_added_from(patcher) : status;
    status = status == KITH_OK ? kith_prepare_other_reshapes(patcher) : status;
    status = status == KITH_OK ? kith_prepare_rekeying(patcher) : status;
    return status == KITH_OK ? kith_patcher_finish_preparing(patcher) : status;
}

/* Every world is read-only, so that one world's constructor cannot change another, and counts as in
 * a callback, so that no handler destroys it. */
static bool enlist_worlds(patching *work, kith_registry *registry) {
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
        kith_patcher *patcher = &work->patchers[work->count++];
        *patcher = (kith_patcher){.world = world,
                                  .diffs = &work->diffs,
                                  .arena = &work->arena,
                                  .migration = kith_diffs_migration(&work->diffs, &work->scratch),
                                  .index_limit = kith_storage_limit(world)};
        kith_patcher_lock(patcher);
        patcher->relayout = kith_relayout_begin(world, work->diffs.new_table);
        kith_callback_enter(world);
    }
    return true;
}

static void warn_of_losses(const kith_patcher *patcher, kith_diagnostics *diagnostics) {
    if (patcher->lost) {
        kith_report(diagnostics, KITH_SEVERITY_WARNING, "lost-value", NULL,
                    "the edit cannot keep %zu %s that the game had set, the first in %s.%s",
                    patcher->lost, patcher->lost == 1 ? "value" : "values", patcher->lossy,
                    patcher->lossy_field);
    }
    if (patcher->lost_modes) {
        kith_report(diagnostics, KITH_SEVERITY_WARNING, "lost-mode", NULL,
                    "the edit takes %zu %s out of a mode, the first out of '%s' of '%s'",
                    patcher->lost_modes, patcher->lost_modes == 1 ? "instance" : "instances",
                    patcher->lost_mode->lost_mode, patcher->lost_mode->before->name);
        kith_report_hint(diagnostics, "if it was renamed, give the new one `formerly: [%s]`",
                         patcher->lost_mode->lost_mode);
    }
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
        warn_of_losses(&work->patchers[i], diagnostics);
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
        kith_patcher_forewarn(&work->patchers[i]);
    }
    for (size_t i = 0; i < work->count; i++) {
        kith_patcher_commit_rows(&work->patchers[i]);
        kith_relayout_end(work->patchers[i].world, work->patchers[i].relayout, true);
    }
    kith_install_commit(installation);
    kith_diffs_commit(&work->diffs);
    for (size_t i = 0; i < work->count; i++) {
        kith_patcher_commit(&work->patchers[i]);
        kith_commit_rekeying(&work->patchers[i]);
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
    for (size_t i = 0; i < work->count; i++) {
        kith_callback_leave(work->patchers[i].world);
        kith_patcher_release(&work->patchers[i]);
    }
    kith_diffs_release(&work->diffs);
    kith_arena_release(&work->arena);
    kith_arena_release(&work->scratch);
}

kith_status kith_patch_worlds(kith_installation *installation, bool live_patching,
                              kith_diagnostics *diagnostics, kith_id_list changed,
                              kith_patch_counts *counts) {
    kith_registry *registry = installation->registry;
    if (!installation->changes.list.count && !installation->changes.records.count &&
        installation->changes.mods.items == registry->mods.items && registry->bindings->loaded &&
        installation->changes.schema == registry->schema) {
        return KITH_OK;
    }
    patching work = {.arena = {.allocator = &registry->allocator},
                     .scratch = {.allocator = &registry->allocator}};
    const bool ready = kith_diffs_init(&work.diffs, installation, &work.arena, live_patching) &&
                       enlist_worlds(&work, registry);
    const kith_status status = ready ? prepare_worlds(&work, diagnostics) : KITH_ERROR_MEMORY;
    if (status == KITH_OK) {
        commit(&work, installation, counts);
    } else {
        for (size_t i = work.count; i--;) {
            kith_patcher_undo(&work.patchers[i]);
            kith_relayout_end(work.patchers[i].world, work.patchers[i].relayout, false);
        }
    }
    for (size_t i = 0; i < work.count; i++) {
        kith_patcher_unlock(&work.patchers[i]);
    }
    for (size_t i = 0; status == KITH_OK && i < work.count; i++) {
        announce(&work.patchers[i], changed);
    }
    release(&work);
    return status;
}
