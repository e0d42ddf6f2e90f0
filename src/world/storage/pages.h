/* An archetype's pages: how they are laid out, and where their memory comes from and goes. A
 * copy in whole units may spill past a column's last row. */
#ifndef KITH_WORLD_STORAGE_PAGES_H
#define KITH_WORLD_STORAGE_PAGES_H

#include "base/copy.h"
#include "world/storage/archetype.h"
#include "world/storage/slots.h"

static inline kith_address kith_address_at(uint32_t page, uint32_t row) {
    return (kith_address){(uint64_t)page << KITH_ROW_BITS | row};
}

static inline uint32_t kith_address_page(kith_address address) {
    return (uint32_t)(address.bits >> KITH_ROW_BITS);
}

static inline uint32_t kith_address_row(kith_address address) {
    return (uint32_t)address.bits & ((1U << KITH_ROW_BITS) - 1);
}

/* Good until the next page is made. */
static KITH_INLINE kith_page *kith_page_at(const kith_storage *storage, uint32_t number) {
    KITH_ASSERT(number < storage->pages.count);
    return &storage->pages.items[number];
}

static KITH_INLINE kith_page *kith_page_of(const kith_storage *storage, kith_address address) {
    return kith_page_at(storage, kith_address_page(address));
}

static inline kith_entity *kith_page_entities(const kith_page *page) {
    return (kith_entity *)(void *)page->block;
}

/* Of a column with data. */
static KITH_INLINE char *kith_cell(const kith_page *page, uint32_t column, size_t row) {
    KITH_ASSERT(column < page->archetype->data_count && row < page->capacity);
    return page->block + page->offsets[column] + row * page->archetype->columns[column].size;
}

static inline void kith_page_may_hide(kith_page *page) {
    page->may_hide = page->archetype->careful = true;
}

kith_status kith_pages_grow(kith_world *world, kith_archetype *archetype, size_t extra);

/* Makes room for `extra` rows beyond those that it has and expects. Reports its failure. */
static inline kith_status kith_pages_reserve(kith_world *world, kith_archetype *archetype,
                                             size_t extra) {
    KITH_ASSERT(archetype->count + archetype->expected <= archetype->capacity);
    return extra <= archetype->capacity - archetype->count - archetype->expected
               ? KITH_OK
               : kith_pages_grow(world, archetype, extra);
}

/* The tail has been emptied. Other archetypes may have its memory, once there is a spare page. */
void kith_pages_step_back(kith_world *world, kith_archetype *archetype);

/* Puts the rows in as few pages, and as little memory, as hold them. Needs memory for a moment,
 * and otherwise leaves them. Call kith_pages_renumber afterwards. */
void kith_pages_compact(kith_world *world, kith_archetype *archetype);

/* Of an archetype that is going. Call kith_pages_renumber afterwards. */
void kith_pages_drop(kith_world *world, kith_archetype *archetype);

/* Closes the gaps that dropped pages have left. Needs no memory. */
void kith_pages_renumber(kith_storage *storage);

/* What a page is made of. Both give NULL when memory runs out. */
uint32_t *kith_page_offsets(kith_world *world, const kith_archetype *archetype, uint32_t capacity);
char *kith_block_take(kith_world *world, uint32_t bytes);

/* These two leave the page's archetype as it is. */
void kith_block_give(kith_world *world, uint32_t number, bool reusable);
void kith_page_release(kith_world *world, uint32_t number);

void kith_idle_blocks_release(kith_world *world);

#endif
