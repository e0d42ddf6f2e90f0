/* A world's lifetime. */
#include "world/world.h"

#include "world/component/build.h"
#include "world/events/messages.h"
#include "world/graph/pairs.h"
#include "world/graph/uid.h"
#include "world/memos/memos.h"
#include "world/storage/storage.h"

enum {
    TAG_COUNT = 1 << (64 - KITH_TAG_SHIFT)
};

/* Dealt round-robin, so a dead world's handles stay foreign for as long as possible. */
static struct {
    kith_mutex mutex;
    bool taken[TAG_COUNT];
    uint32_t last;
} tags = {.mutex = KITH_MUTEX_INITIALIZER};

/* 0 if all are taken. */
static uint64_t take_tag(void) {
    uint64_t tag = 0;
    kith_mutex_lock(&tags.mutex);
    for (uint32_t tries = 1; !tag && tries < TAG_COUNT; tries++) {
        tags.last = tags.last % (TAG_COUNT - 1) + 1;
        tag = tags.taken[tags.last] ? 0 : tags.last;
    }
    tags.taken[tag] = true;
    kith_mutex_unlock(&tags.mutex);
    return tag << KITH_TAG_SHIFT;
}

static void give_tag(uint64_t tag) {
    kith_mutex_lock(&tags.mutex);
    tags.taken[tag >> KITH_TAG_SHIFT] = false;
    kith_mutex_unlock(&tags.mutex);
}

const char *kith_world_why_busy(kith_world *world) {
    if (world->loops) {
        return kith_world_open_loop(world);
    }
    return kith_is_deferring(world) || world->read_only_depth || world->callback_depth
               ? "a hook, a handler or a parallel body is running"
               : NULL;
}

static bool stores(const kith_world *world, kith_component component) {
    for (uint32_t number = 1; number <= world->graph.pairs.count; number++) {
        if (kith_pair_at(world, number)->component.index == component.index) {
            return true;
        }
    }
    return kith_storage_holds(world, component);
}

static void refresh(kith_world *world, bool types_changed) {
    world->epoch++;
    if (types_changed) {
        kith_storage_refresh(world);
    }
}

static bool start(kith_world *world, const kith_world_options *options) {
    const size_t misalignment = (uintptr_t)world->nothing_space % KITH_MAX_ALIGN;
    world->nothing = world->nothing_space + (KITH_MAX_ALIGN - misalignment);
    world->components = kith_registry_components(world->registry);
    world->epoch = 1;
    world->field_view.allocator = &world->allocator;
    world->check_rules = options->check_rules;

    world->graph.nodes.item_size = sizeof(kith_entity_node);
    world->graph.pairs.item_size = sizeof(kith_pair);
    world->link = (kith_world_link){world, kith_world_why_busy, stores, refresh, NULL};
    kith_mutex_init(&world->error_mutex);
    kith_uids_seed(world, options->uid_seed, options->range_seed);
    world->tag = take_tag();
    return world->tag && kith_messages_init(world) && kith_storage_init(world);
}

kith_world *kith_world_create(kith_registry *registry, const kith_world_options *options) {
    const kith_world_options defaults = {0};
    options = options ? options : &defaults;
    if (!registry || !kith_allocator_valid(&options->allocator)) {
        return NULL;
    }
    const kith_allocator *allocator =
        options->allocator.allocate ? &options->allocator : &registry->allocator;
    kith_world *world = kith_allocate_zeroed(allocator, 1, sizeof *world);
    if (!world) {
        return NULL;
    }
    world->registry = registry;
    world->allocator = *allocator;
    if (!start(world, options)) {
        kith_world_destroy(world);
        return NULL;
    }
    world->on_error = options->on_error;
    world->error_context = options->error_context;
    kith_registry_add_world(registry, &world->link);
    return world;
}

static void release_memory(kith_world *world) {
    const kith_allocator *allocator = &world->allocator;
    kith_storage_release(world);
    kith_table_release(allocator, &world->graph.uid_index);
    kith_table_release(allocator, &world->graph.name_index);
    kith_slab_release(allocator, &world->graph.nodes);
    kith_chunks_release(allocator, &world->graph.node_numbers);
    kith_release(allocator, world->news.ring);
    kith_arena_release(&world->field_view);
    kith_messages_release(world);
    kith_memos_release(world);
}

void kith_world_destroy(kith_world *world) {
    if (!world) {
        return;
    }
    if (world->read_only_depth || world->callback_depth) {
        kith_world_fail(world, KITH_ERROR_BUSY,
                        "cannot destroy the world from inside one of its hooks or handlers");
        return;
    }
    while (kith_is_deferring(world)) {
        kith_defer_end(world); /* loops that the game left without ending them */
    }
    while (world->snapshots) {
        world->snapshots->destroy(world->snapshots);
    }
    kith_storage_clear(world, kith_destroy_component);
    kith_pairs_release(world);
    while (world->factories) {
        world->factories->destroy(world->factories);
    }
    if (world->patching) {
        world->patching->destroy(world->patching);
    }
    while (world->queries) {
        world->queries->destroy(world->queries);
    }
    release_memory(world);
    kith_registry_remove_world(world->registry, &world->link);
    give_tag(world->tag);
    kith_mutex_destroy(&world->error_mutex);
    const kith_allocator allocator = world->allocator;
    kith_release(&allocator, world);
}

kith_registry *kith_world_registry(const kith_world *world) {
    return world ? world->registry : NULL;
}
