#include "patch/play/cache.h"

#include "patch/apply/commit.h"

/* A handler may start a change while another is still being told of, so each has a bench. */
typedef struct bench {
    kith_patcher patcher; /* first */
    kith_arena arena;
    struct bench *next;
} bench;

typedef struct workshop {
    kith_attachment attachment;
    kith_world *world;
    uint64_t epoch; /* of the diffs; 0 if there are none */
    kith_arena arena;
    kith_diffs diffs;
    bool *intricate;
    bench *idle;
} workshop;

static void drop_diffs(workshop *shop) {
    if (shop->diffs.arena) {
        kith_diffs_release(&shop->diffs);
    }
    kith_arena_release(&shop->arena);
    shop->intricate = NULL;
    shop->epoch = 0;
}

static void destroy(kith_attachment *attachment) {
    workshop *shop = (workshop *)attachment;
    const kith_allocator *allocator = &shop->world->allocator;
    for (bench *next; shop->idle; shop->idle = next) {
        next = shop->idle->next;
        kith_patcher_release(&shop->idle->patcher);
        kith_arena_release(&shop->idle->arena);
        kith_release(allocator, shop->idle);
    }
    drop_diffs(shop);
    kith_detach(attachment);
    kith_release(allocator, shop);
}

static KITH_NOINLINE kith_diffs *start_diffs(kith_world *world) {
    workshop *shop = (workshop *)world->patching;
    if (!shop && (shop = kith_allocate_zeroed(&world->allocator, 1, sizeof *shop))) {
        shop->world = world;
        shop->arena.allocator = &world->allocator;
        kith_attach(&world->patching, &shop->attachment, destroy);
    }
    if (shop) {
        drop_diffs(shop);
    }
    if (!shop || !kith_diffs_init_for_play(&shop->diffs, world->registry, &shop->arena)) {
        kith_world_no_memory(world);
        return NULL;
    }
    shop->epoch = world->epoch;
    return &shop->diffs;
}

/* The epoch changes only while the world is idle. */
kith_diffs *kith_play_diffs(kith_world *world) {
    workshop *shop = (workshop *)world->patching;
    if (KITH_UNLIKELY(!shop || shop->epoch != world->epoch)) {
        return start_diffs(world);
    }
    shop->diffs.failed = false;
    return &shop->diffs;
}

static bool is_intricate(const kith_component_type *type) {
    bool intricate = type->needs_cleanup || type->copy || type->move;
    for (size_t i = 0; i < type->info.member_count; i++) {
        const kith_member *member = &type->info.members[i];
        intricate = intricate || member->role == KITH_FIELD_DERIVED ||
                    (member->type && member->type->holds_entities);
    }
    return intricate;
}

const bool *kith_play_intricate(kith_world *world) {
    if (!kith_play_diffs(world)) {
        return NULL;
    }
    workshop *shop = (workshop *)world->patching;
    const size_t count = shop->intricate ? 0 : world->components->entries.count;
    if (count && !(shop->intricate = KITH_ARENA_NEW(&shop->arena, bool, count))) {
        kith_world_no_memory(world);
        return NULL;
    }
    for (uint32_t i = 1; i < count; i++) {
        shop->intricate[i] = is_intricate(kith_type_at_index(world, i));
    }
    return shop->intricate;
}

kith_patcher *kith_play_begin(kith_world *world, kith_patch_cause cause) {
    workshop *shop = (workshop *)world->patching;
    bench *place = shop->idle;
    if (place) {
        shop->idle = place->next;
    } else if ((place = kith_allocate_zeroed(&world->allocator, 1, sizeof *place))) {
        place->arena.allocator = &world->allocator;
        place->patcher =
            (kith_patcher){.world = world, .diffs = &shop->diffs, .arena = &place->arena};
    } else {
        kith_world_no_memory(world);
        return NULL;
    }
    place->patcher.cause = cause;
    kith_callback_enter(world);
    kith_patcher_lock(&place->patcher);
    return &place->patcher;
}

kith_status kith_play_end(kith_patcher *patcher, kith_status status) {
    kith_world *world = patcher->world;
    status = status == KITH_OK ? kith_patcher_finish_preparing(patcher) : status;
    if (status == KITH_OK) {
        kith_patcher_forewarn(patcher);
        kith_patcher_commit_rows(patcher);
        kith_patcher_commit(patcher);
    } else {
        kith_patcher_undo(patcher);
    }
    kith_patcher_unlock(patcher);
    if (status == KITH_OK) {
        kith_patcher_announce(patcher);
    }
    kith_callback_leave(world);

    workshop *shop = (workshop *)world->patching;
    bench *place = (bench *)patcher;
    kith_patcher_clear(patcher);
    kith_arena_reset(&place->arena);
    place->next = shop->idle;
    shop->idle = place;
    return status;
}

kith_status kith_play_data_of(kith_world *world, kith_entity entity,
                              const kith_entity_static_data **data) {
    const kith_entity_static_data *plain =
        kith_static_data_last(world->registry, kith_storage_origin(world, entity));
    const kith_entity_static_data *moded = kith_modes_at(world, entity);
    *data = moded ? moded : plain ? plain : &kith_no_static_data;
    if (!KITH_UNLIKELY(moded && moded->plain != plain)) {
        return KITH_OK;
    }
    /* A second load has replaced the definition, and has left its instances as they were. */
    kith_diff draft = {.before = moded, .after = plain};
    const bool done =
        kith_carry_modes(world->registry, kith_registry_components(world->registry), &draft);
    *data = draft.after;
    return done ? KITH_OK : kith_world_no_memory(world);
}
