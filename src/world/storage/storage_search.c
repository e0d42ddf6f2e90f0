/* Finding the entities that have a component, where there should be one. */
#include "world/storage/storage.h"

typedef struct search {
    const kith_world *world;
    kith_component component;
    kith_entity *found;
} search;

/* While deferring, a row says neither that its entity lives nor what it has. */
static void offer(const search *work, kith_entity entity) {
    if (kith_is_alive(work->world, entity) && !kith_entity_equal(entity, work->found[0]) &&
        kith_storage_read(work->world, entity, work->component)) {
        work->found[work->found[0].bits != 0] = entity;
    }
}

static void search_rows(const search *work, const kith_archetype *holder) {
    const kith_storage *storage = &work->world->storage;
    for (uint32_t number = holder->count ? holder->first : 0; number && !work->found[1].bits;
         number = kith_page_at(storage, number)->next) {
        const kith_page *page = kith_page_at(storage, number);
        for (uint32_t row = 0; row < page->count && !work->found[1].bits; row++) {
            offer(work, kith_page_entities(page)[row]);
        }
    }
}

void kith_storage_find_two(const kith_world *world, kith_component component,
                           kith_entity found[2]) {
    const kith_storage *storage = &world->storage;
    const search work = {world, component, found};
    found[0] = found[1] = (kith_entity){0};
    const kith_sparse_set *set = kith_sparse_set_of(storage, component);
    for (uint32_t i = 0; set && i < set->count && !found[1].bits; i++) {
        offer(&work, *kith_sparse_at(set, i).entity);
    }
    bool expected = false;
    for (const kith_archetype *holder = NULL;
         !found[1].bits && (holder = kith_next_holder(storage, component, holder));) {
        search_rows(&work, holder);
        expected = expected || holder->expected;
    }
    for (size_t i = 0; expected && i < storage->waiting.count && !found[1].bits; i++) {
        offer(&work, storage->waiting.items[i].entity);
    }
}
