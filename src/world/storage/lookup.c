#include "world/storage/lookup.h"

/* A table is worth making once the gets that missed have cost as much. Together they stay well
 * below what the entities take. */
enum {
    FEWEST_MISSES = 8,
    PAGES_FOR_A_MISS = 32,
    FREE_BYTES = 1 << 16,
    BYTES_FOR_AN_ENTITY = 128
};

/* Gives a zeroed array that starts with the old one, or NULL. */
static void *lengthened(kith_world *world, void *items, size_t count, size_t wanted, size_t size) {
    kith_storage *storage = &world->storage;
    const size_t total = storage->lookup_bytes + (wanted - count) * size;
    void *longer = total <= FREE_BYTES + (uint64_t)storage->alive * BYTES_FOR_AN_ENTITY
                       ? kith_allocate_zeroed(&world->allocator, wanted, size)
                       : NULL;
    if (longer && count) {
        memcpy(longer, items, count * size);
    }
    if (longer) {
        kith_release(&world->allocator, items);
        storage->lookup_bytes = total;
    }
    return longer;
}

static bool make_room(kith_world *world, kith_component component) {
    kith_storage *storage = &world->storage;
    kith_lookup *lookup = &storage->lookup;
    uint32_t *misses = &kith_holders_of(storage, component)->slow_gets;
    if (++*misses < FEWEST_MISSES + storage->pages.count / PAGES_FOR_A_MISS) {
        return false;
    }
    *misses = 0;
    if (component.index >= lookup->component_count) {
        void *all = lengthened(world, lookup->columns, lookup->component_count,
                               storage->holders.count, sizeof *lookup->columns);
        if (!all) {
            return false;
        }
        lookup->columns = all;
        lookup->component_count = (uint32_t)storage->holders.count;
    }
    kith_lookup_columns *columns = &lookup->columns[component.index];
    /* No more than there can be, or a slot in another state could pass for a page. */
    const size_t most = (size_t)1 << KITH_LOOKUP_PAGE_BITS;
    const size_t roomy = storage->pages.count + storage->pages.count / 4;
    const size_t wanted = roomy < most ? roomy : most;
    char **by_page =
        lengthened(world, (void *)columns->by_page, columns->page_count, wanted, sizeof(char *));
    if (by_page) {
        columns->by_page = by_page;
        columns->page_count = (uint32_t)wanted;
    }
    return by_page != NULL;
}

static bool has_room(const kith_lookup *lookup, kith_component component, uint32_t page) {
    return component.index < lookup->component_count &&
           page < lookup->columns[component.index].page_count;
}

void kith_lookup_learn(kith_world *world, uint32_t page, uint32_t column) {
    kith_lookup *lookup = &world->storage.lookup;
    const kith_page *rows = &world->storage.pages.items[page];
    const kith_column_type type = rows->archetype->columns[column];
    /* Parallel bodies read these tables, and a new layout has two sizes for a while. */
    if (world->parallel || world->storage.any_outdated ||
        !(has_room(lookup, type.component, page) || make_room(world, type.component))) {
        return;
    }
    kith_lookup_columns *columns = &lookup->columns[type.component.index];
    columns->size = type.size;
    columns->by_page[page] = type.size ? rows->block + rows->offsets[column] : world->nothing;
}

void kith_lookup_forget_page(kith_storage *storage, uint32_t page) {
    const kith_archetype *archetype = storage->pages.items[page].archetype;
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        const kith_component component = archetype->columns[i].component;
        if (has_room(&storage->lookup, component, page)) {
            storage->lookup.columns[component.index].by_page[page] = NULL;
        }
    }
}

void kith_lookup_forget_all(kith_world *world) {
    kith_lookup *lookup = &world->storage.lookup;
    while (lookup->component_count) {
        kith_release(&world->allocator, (void *)lookup->columns[--lookup->component_count].by_page);
    }
    kith_release(&world->allocator, lookup->columns);
    lookup->columns = NULL;
    world->storage.lookup_bytes = 0;
}
