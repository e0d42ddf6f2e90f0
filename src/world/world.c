/* A world's lifetime. */
#include "world/component/build.h"
#include "world/events/messages.h"
#include "world/graph/pairs.h"
#include "world/graph/uid.h"
#include "world/storage/waiting.h"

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

void kith_attach(kith_attachment **first, kith_attachment *attachment,
                 void (*destroy)(kith_attachment *attachment)) {
    *attachment = (kith_attachment){*first, first, destroy};
    if (*first) {
        (*first)->link = &attachment->next;
    }
    *first = attachment;
}

void kith_detach(kith_attachment *attachment) {
    *attachment->link = attachment->next;
    if (attachment->next) {
        attachment->next->link = attachment->link;
    }
}

void kith_old_block_add(kith_world *world, void *block) {
    if (block) {
        memcpy(block, &world->old_blocks, sizeof world->old_blocks);
        world->old_blocks = block;
    }
}

void kith_old_blocks_release(kith_world *world) {
    while (world->old_blocks) {
        void *block = world->old_blocks;
        memcpy(&world->old_blocks, block, sizeof world->old_blocks);
        kith_release(&world->allocator, block);
    }
}

static bool is_busy(const kith_world *world) {
    return world->holds || world->read_only_depth || world->calls;
}

static bool stores(const kith_world *world, kith_component component) {
    for (size_t i = 1; i < world->archetypes.count; i++) {
        const kith_archetype *archetype = world->archetypes.items[i];
        if (archetype->count && kith_archetype_cells(archetype, component)) {
            return true;
        }
    }
    for (uint32_t number = 1; number <= world->pairs.count; number++) {
        if (kith_pair_at(world, number)->component.index == component.index) {
            return true;
        }
    }
    return false;
}

static void refresh(kith_world *world, bool types_changed) {
    world->epoch++;
    for (size_t i = 1; types_changed && i < world->archetypes.count; i++) {
        kith_archetype_refresh(world, world->archetypes.items[i]);
    }
}

static bool start(kith_world *world, const kith_world_options *options) {
    const size_t misalignment = (uintptr_t)world->nothing_space % KITH_MAX_ALIGN;
    world->nothing = world->nothing_space + (KITH_MAX_ALIGN - misalignment);
    world->components = kith_registry_components(world->registry);
    world->epoch = 1;
    world->staging.allocator = &world->allocator;
    world->nodes.item_size = sizeof(kith_entity_node);
    world->pairs.item_size = sizeof(kith_pair);
    world->link = (kith_world_link){world, is_busy, stores, refresh, NULL};
    kith_mutex_init(&world->error_mutex);
    kith_uids_seed(world, options->uid_seed);
    world->tag = take_tag();
    return world->tag && kith_messages_init(world) &&
           KITH_PUSH(&world->allocator, &world->archetypes, NULL) &&
           kith_archetype_of(world, NULL, 0);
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

static void destroy_components(kith_world *world) {
    world->slots.count = 0; /* destructors find every entity dead */
    world->alive = 0;
    for (size_t i = 1; i < world->archetypes.count; i++) {
        kith_archetype *archetype = world->archetypes.items[i];
        for (uint32_t row = 0; archetype->needs_cleanup && row < archetype->count; row++) {
            const kith_location location = {archetype, archetype, row, NULL};
            kith_destroy_components(world, &location, archetype->entities[row], NULL);
        }
    }
    kith_pairs_release(world);
}

static void release_storage(kith_world *world) {
    const kith_allocator *allocator = &world->allocator;
    for (size_t i = 1; i < world->archetypes.count; i++) {
        kith_archetype_release(world, world->archetypes.items[i]);
    }
    KITH_VECTOR_RELEASE(allocator, &world->archetypes);
    KITH_VECTOR_RELEASE(allocator, &world->slots);
    KITH_VECTOR_RELEASE(allocator, &world->waiting);
    kith_table_release(allocator, &world->archetype_index);
    kith_table_release(allocator, &world->uid_index);
    kith_slab_release(allocator, &world->nodes);
    kith_release(allocator, world->node_of_slot);
    kith_arena_release(&world->staging);
    kith_messages_release(world);
    kith_old_blocks_release(world);
}

void kith_world_destroy(kith_world *world) {
    if (!world) {
        return;
    }
    if (world->read_only_depth || world->calls) {
        kith_world_fail(world, KITH_ERROR_BUSY,
                        "cannot destroy the world from inside one of its hooks or handlers");
        return;
    }
    while (world->holds) {
        kith_defer_end(world); /* loops that the game left without ending them */
    }
    destroy_components(world);
    while (world->attachments) {
        world->attachments->destroy(world->attachments);
    }
    release_storage(world);
    kith_registry_remove_world(world->registry, &world->link);
    give_tag(world->tag);
    kith_mutex_destroy(&world->error_mutex);
    const kith_allocator allocator = world->allocator;
    kith_release(&allocator, world);
}

kith_registry *kith_world_registry(const kith_world *world) {
    return world ? world->registry : NULL;
}
