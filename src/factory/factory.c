#include "factory/factory.h"

#include "factory/override.h"
#include "factory/spawn.h"
#include "world/parallel/queue.h"

static void drop_plans(kith_factory *factory) {
    kith_arena_release(&factory->arena);
    factory->known = (kith_known_parts){0};
    kith_release(&factory->world->allocator, (void *)factory->plans);
    factory->plans = NULL;
    factory->plan_count = 0;
}

static void release_factory(kith_attachment *attachment) {
    kith_factory *factory = (kith_factory *)attachment;
    while (factory->spawners) {
        factory->spawners->destroy(factory->spawners);
    }
    kith_detach(attachment);
    drop_plans(factory);
    kith_release(&factory->world->allocator, factory);
}

kith_factory *kith_factory_create(kith_world *world) {
    if (kith_check_unlocked(world, "create a factory") != KITH_OK) {
        return NULL;
    }
    kith_factory *factory = kith_allocate_zeroed(&world->allocator, 1, sizeof *factory);
    if (!factory) {
        kith_world_no_memory(world);
        return NULL;
    }
    factory->world = world;
    factory->arena.allocator = &world->allocator;
    kith_attach(&world->factories, &factory->attachment, release_factory);
    return factory;
}

void kith_factory_destroy(kith_factory *factory) {
    if (factory && (factory->spawning || factory->world->parallel || factory->world->queues)) {
        kith_world_fail(
            factory->world, KITH_ERROR_BUSY,
            "cannot destroy a factory while it is spawning, or during a parallel query");
    } else if (factory) {
        release_factory(&factory->attachment);
    }
}

void kith_factory_set_hook(kith_factory *factory, kith_spawn_hook hook_or_null, void *context) {
    if (factory) {
        factory->hook = hook_or_null;
        factory->hook_context = context;
    }
}

static KITH_INLINE const kith_plan *known_plan(const kith_factory *factory, kith_static_id id) {
    return factory && factory->epoch == factory->world->epoch && id.index < factory->plan_count
               ? factory->plans[id.index]
               : NULL;
}

/* Ids that are made within an epoch belong to loads that failed, and have no definition. */
static kith_status compile_plan(kith_factory *factory, kith_static_id id, bool overridden) {
    kith_world *world = factory->world;
    const kith_entity_static_data *definition = kith_spawnable(world, id, "spawn");
    if (!definition) {
        return world->status;
    }
    if (factory->epoch != world->epoch || !factory->plans) {
        drop_plans(factory);
        const size_t limit = kith_static_id_limit(world->registry);
        factory->plans = kith_allocate_zeroed(&world->allocator, limit, sizeof(void *));
        if (!factory->plans) {
            return kith_world_no_memory(world);
        }
        factory->plan_count = limit;
        factory->known = kith_known_parts_make(world, &factory->arena);
        factory->epoch = world->epoch;
    }
    return kith_plan_compile(world, &factory->arena, factory->known, definition,
                             (kith_plan_edits){.overridden = overridden},
                             &factory->plans[id.index]);
}

static kith_status ensure_plan(kith_factory *factory, kith_static_id id, bool overridden) {
    if (!factory) {
        return KITH_ERROR_ARGUMENT;
    }
    if (factory->world->read_only_depth) {
        return kith_check_unlocked(factory->world, "spawn");
    }
    const kith_plan *plan = known_plan(factory, id);
    return plan && (!overridden || plan->members->parts) ? KITH_OK
                                                         : compile_plan(factory, id, overridden);
}

kith_status kith_factory_reserve(kith_factory *factory, kith_static_id id, size_t count) {
    kith_status status = ensure_plan(factory, id, false);
    if (status != KITH_OK || !count) {
        return status;
    }
    const kith_plan *plan = factory->plans[id.index];
    status = kith_plan_reserve(factory->world, plan, count);
    for (uint32_t i = 0; status == KITH_OK && i < plan->member_count; i++) {
        kith_image_keep_room(&plan->members[i].image);
    }
    return status;
}

kith_status kith_factory_spawn_many_with(kith_factory *factory, kith_static_id id, size_t count,
                                         const kith_override *overrides, size_t override_count,
                                         kith_entity *out_or_null) {
    const kith_status status = ensure_plan(factory, id, override_count != 0);
    if (status != KITH_OK) {
        return status;
    }
    kith_spawn_order order = {factory->plans[id.index], count, {overrides, override_count}, NULL};
    order.out = out_or_null;
    return kith_spawn_ordered(factory, &order);
}

kith_status kith_factory_spawn_many(kith_factory *factory, kith_static_id id, size_t count,
                                    kith_entity *out_or_null) {
    return kith_factory_spawn_many_with(factory, id, count, NULL, 0, out_or_null);
}

KITH_NOINLINE kith_entity kith_factory_spawn_with(kith_factory *factory, kith_static_id id,
                                                  const kith_override *overrides,
                                                  size_t override_count) {
    kith_entity entity = {0};
    kith_factory_spawn_many_with(factory, id, 1, overrides, override_count, &entity);
    return entity;
}

kith_entity kith_factory_spawn(kith_factory *factory, kith_static_id id) {
    const kith_plan *plan = known_plan(factory, id);
    const kith_entity entity = plan ? kith_spawn_plain(factory, plan) : (kith_entity){0};
    return entity.bits ? entity : kith_factory_spawn_with(factory, id, NULL, 0);
}

typedef struct queued_spawn {
    kith_factory *factory;
    kith_static_id id;
    kith_overrides overrides;
} queued_spawn;

static kith_status apply_spawn(kith_world *world, void *data) {
    (void)world;
    const queued_spawn *spawn = data;
    return kith_factory_spawn_many_with(spawn->factory, spawn->id, 1, spawn->overrides.items,
                                        spawn->overrides.count, NULL);
}

static const char *keep_text(kith_queue *queue, const char *text_or_null) {
    return text_or_null ? kith_queue_keep(queue, text_or_null, strlen(text_or_null) + 1) : NULL;
}

static void keep_override(kith_queue *queue, kith_override *override) {
    if (override->static_field) {
        override->value = kith_queue_keep(queue, override->value, override->size);
        override->static_field = keep_text(queue, override->static_field);
        override->type = keep_text(queue, override->type);
    } else {
        const kith_value_slice slice = kith_override_slice(queue->world, override);
        override->value = kith_queue_keep_value(queue, &slice);
    }
}

kith_status kith_queue_spawn(kith_queue *queue, kith_factory *factory, kith_static_id id,
                             const kith_override *overrides, size_t override_count) {
    if (!queue || !factory || factory->world != queue->world || (override_count && !overrides)) {
        return kith_world_fail(
            queue ? queue->world : NULL, KITH_ERROR_ARGUMENT,
            "a queued spawn needs a factory of the query's world, and its overrides");
    }
    kith_override *kept = kith_queue_keep(queue, overrides, override_count * sizeof *kept);
    for (size_t i = 0; kept && i < override_count; i++) {
        const kith_status status = kith_override_check_kept(queue->world, &kept[i], false);
        if (status != KITH_OK) {
            return status;
        }
        keep_override(queue, &kept[i]);
    }
    const queued_spawn spawn = {factory, id, {kept, override_count}};
    return queue->failed ? queue->failed
                         : kith_queue_call(queue, apply_spawn, &spawn, sizeof spawn);
}
