#include "world/storage/upkeep.h"

#include "world/storage/lookup.h"

enum {
    SPARE_PAGES = 1 << 14
};

bool kith_storage_init(kith_world *world) {
    kith_storage *storage = &world->storage;
    storage->lookup.tag = world->tag;
    storage->sweep_at = SPARE_PAGES;
    storage->type_epoch = 1;
    storage->types = world->components;
    storage->staging.allocator = &world->allocator;
    return KITH_PUSH(&world->allocator, &storage->pages, (kith_page){0}) &&
           kith_archetype_of(world, NULL, 0);
}

void kith_storage_release(kith_world *world) {
    kith_storage *storage = &world->storage;
    const kith_allocator *allocator = &world->allocator;
    for (size_t i = 0; i < storage->archetypes.count; i++) {
        kith_pages_drop(world, storage->archetypes.items[i]);
        kith_release(allocator, storage->archetypes.items[i]);
    }
    for (kith_sparse_set *set = NULL; (set = kith_sparse_after(storage, set));) {
        set->count = 0;
        set->outdated = true;
    }
    kith_sparse_sweep(world);
    kith_lookup_forget_all(world);
    kith_idle_blocks_release(world);
    KITH_VECTOR_RELEASE(allocator, &storage->holders);
    KITH_VECTOR_RELEASE(allocator, &storage->archetypes);
    KITH_VECTOR_RELEASE(allocator, &storage->pages);
    KITH_VECTOR_RELEASE(allocator, &storage->waiting);
    kith_chunks_release(allocator, &storage->slots);
    kith_flags_release(allocator, &storage->hidden);
    KITH_VECTOR_RELEASE(allocator, &world->changes.watched);
    kith_table_release(allocator, &storage->archetype_index);
    kith_arena_release(&storage->staging);
}

void kith_archetypes_sweep(kith_world *world) {
    kith_storage *storage = &world->storage;
    const size_t count = storage->archetypes.count;
    const bool due = storage->pages.count >= storage->sweep_at;
    for (size_t i = 0; i < storage->holders.count; i++) {
        storage->holders.items[i].last_archetype = storage->holders.items[i].archetype_count = 0;
    }
    storage->archetypes.count = 0;
    for (size_t i = 0; i < count; i++) {
        kith_archetype *archetype = storage->archetypes.items[i];
        kith_table_remove(&storage->archetype_index, kith_hash_word(archetype->key),
                          archetype->index + 1);
        /* Which pages go decides the order of loops, so it must not depend on images: a snapshot
         * does not take those back. */
        const bool unused = due && i && !archetype->count && !archetype->reserved;
        if (archetype->outdated || unused) {
            KITH_ASSERT(archetype->count == 0);
            kith_pages_drop(world, archetype);
        }
        if (archetype->outdated || (unused && !archetype->imaged)) {
            world->epoch += archetype->imaged;
            kith_release(&world->allocator, archetype);
        } else {
            memset(archetype->shortcuts, 0, sizeof archetype->shortcuts);
            kith_archetype_enlist(storage, archetype);
        }
    }
    storage->any_outdated = false;
    kith_sparse_sweep(world);
    kith_lookup_forget_all(world);
    kith_pages_renumber(storage);
    /* A sweep passes over all entities, so the more there are, the longer until the next. */
    storage->sweep_at = 2 * storage->pages.count + storage->alive / 16 + SPARE_PAGES;
}

void kith_storage_refresh(kith_world *world) {
    kith_storage *storage = &world->storage;
    for (size_t i = 0; i < storage->archetypes.count; i++) {
        kith_archetype_refresh(storage, storage->archetypes.items[i]);
    }
    for (kith_sparse_set *set = NULL; (set = kith_sparse_after(storage, set));) {
        const kith_component_type *type = kith_component_type_of(storage->types, set->component);
        set->outdated = set->outdated || !kith_is_sparse(type) || type->info.size != set->size;
        set->needs_cleanup = !set->outdated && type->needs_cleanup;
        set->moving = !set->outdated && type->move ? type : NULL;
        storage->any_outdated = storage->any_outdated || set->outdated;
    }
    storage->type_epoch++;
    if (storage->any_outdated && !storage->defer_depth) {
        kith_archetypes_sweep(world);
    }
}

static void outdate(kith_storage *storage, kith_archetype *archetype) {
    archetype->outdated = storage->any_outdated = true;
}

kith_relayout kith_relayout_begin(kith_world *world, const kith_component_table *types) {
    KITH_ASSERT(kith_is_deferring(world) && !world->storage.any_outdated);
    world->storage.types = types;
    return (kith_relayout){world->storage.archetypes.count, world->storage.set_serial};
}

void kith_relayout_retype(kith_world *world, kith_component component) {
    kith_storage *storage = &world->storage;
    for (kith_archetype *holder = NULL; (holder = kith_next_holder(storage, component, holder));) {
        outdate(storage, holder);
    }
    kith_sparse_set *set = kith_sparse_set_of(storage, component);
    if (set) {
        set->outdated = storage->any_outdated = true;
    }
}

void kith_relayout_end(kith_world *world, kith_relayout relayout, bool committed) {
    kith_storage *storage = &world->storage;
    storage->types = world->components;
    /* The new ones may have components that now will never exist. */
    for (size_t i = 0; !committed && i < storage->archetypes.count; i++) {
        storage->archetypes.items[i]->outdated = false;
        if (i >= relayout.archetype_count) {
            outdate(storage, storage->archetypes.items[i]);
        }
    }
    for (kith_sparse_set *set = NULL; !committed && (set = kith_sparse_after(storage, set));) {
        set->outdated = set->serial > relayout.set_serial;
        storage->any_outdated = storage->any_outdated || set->outdated;
    }
}

bool kith_storage_knows(const kith_world *world, kith_component component) {
    const kith_holders *holders = kith_holders_of(&world->storage, component);
    return holders && (holders->archetype_count || holders->sparse);
}

bool kith_storage_holds(const kith_world *world, kith_component component) {
    const kith_storage *storage = &world->storage;
    for (const kith_archetype *holder = NULL;
         (holder = kith_next_holder(storage, component, holder));) {
        if (holder->count) {
            return true;
        }
    }
    const kith_sparse_set *set = kith_sparse_set_of(storage, component);
    return set && set->count;
}

#define FIT(allocator, vector)                                                                     \
    (void)kith_vector_move((allocator), (void *)&(vector)->items, &(vector)->capacity,             \
                           (vector)->count, (vector)->count,                                       \
                           sizeof *(vector)->items /* NOLINT(bugprone-sizeof-expression) */)

void kith_storage_shrink(kith_world *world) {
    kith_storage *storage = &world->storage;
    const kith_allocator *allocator = &world->allocator;
    KITH_VECTOR_RELEASE(allocator, &storage->waiting);
    kith_arena_release(&storage->staging);
    kith_idle_blocks_release(world);
    for (size_t i = 1; i < storage->archetypes.count; i++) {
        storage->archetypes.items[i]->outdated = storage->archetypes.items[i]->count == 0;
    }
    for (kith_sparse_set *set = NULL; (set = kith_sparse_after(storage, set));) {
        kith_sparse_shrink(world, set);
    }
    world->epoch++;
    kith_archetypes_sweep(world);
    /* In the order of the pages: a snapshot puts that back, and not the archetypes'. */
    for (uint32_t number = 1, end = (uint32_t)storage->pages.count; number < end; number++) {
        kith_archetype *archetype = kith_page_at(storage, number)->archetype;
        if (archetype && archetype->first == number) {
            kith_pages_compact(world, archetype);
        }
    }
    kith_pages_renumber(storage);
    kith_slots_shrink(world);
    FIT(allocator, &storage->archetypes);
    FIT(allocator, &storage->pages);
    kith_table_shrink(allocator, &storage->archetype_index);
}

void kith_storage_measure(const kith_world *world, kith_world_stats *stats) {
    const kith_storage *storage = &world->storage;
    stats->entities = storage->alive;
    stats->archetypes = storage->archetypes.count;
    kith_stats_add(stats, storage->slots.capacity, storage->alive, sizeof(kith_slot));
    kith_stats_add(stats, storage->pages.capacity, storage->pages.count, sizeof(kith_page));
    kith_stats_add(stats, storage->idle_bytes, 0, 1);
    stats->bytes += kith_flags_bytes(&storage->hidden);
    stats->bytes += storage->lookup_bytes + storage->holders.capacity * sizeof(kith_holders);
    for (const kith_sparse_set *set = NULL; (set = kith_sparse_after(storage, set));) {
        kith_sparse_measure(set, stats);
    }
    for (size_t i = 0; i < storage->archetypes.count; i++) {
        stats->bytes += kith_archetype_bytes(storage->archetypes.items[i]);
    }
    for (uint32_t number = 1; number < storage->pages.count; number++) {
        const kith_page *page = kith_page_at(storage, number);
        stats->bytes += page->archetype->data_count * sizeof *page->offsets;
        if (page->block) {
            stats->bytes += page->bytes;
            stats->spare_bytes +=
                (size_t)(page->capacity - page->count) * page->archetype->row_size;
        }
    }
}

kith_component_stats kith_storage_measure_component(const kith_world *world,
                                                    kith_component component) {
    const kith_storage *storage = &world->storage;
    const kith_holders *holders = kith_holders_of(storage, component);
    kith_component_stats stats = {.component = component};
    if (!holders) {
        return stats;
    }
    stats.entities = holders->sparse ? kith_sparse_settled(holders->sparse) : 0;
    for (const kith_archetype *holder = NULL;
         (holder = kith_next_holder(storage, component, holder));) {
        stats.entities += holder->count;
    }
    stats.bytes = stats.entities * kith_type_at_index(world, component.index)->info.size;
    stats.moves = holders->moves;
    stats.moved_bytes = holders->moved_bytes;
    return stats;
}
