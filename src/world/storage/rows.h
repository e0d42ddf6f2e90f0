/* Adding, removing and moving one row, and finding an entity's values wherever they are. */
#ifndef KITH_WORLD_STORAGE_ROWS_H
#define KITH_WORLD_STORAGE_ROWS_H

#include "base/copy.h"
#include "world/storage/pages.h"

/* The page that the next row goes into; the archetype has room. A row must follow. */
static KITH_INLINE kith_page *kith_open_page(const kith_storage *storage,
                                             kith_archetype *archetype) {
    KITH_ASSERT(archetype->count < archetype->capacity);
    kith_page *page = kith_page_at(storage, archetype->tail);
    if (KITH_UNLIKELY(page->count == page->capacity)) {
        archetype->tail = page->next;
        page = kith_page_at(storage, page->next);
    }
    return page;
}

/* Counts one more row in the open page. Its handle and values are the caller's to write. */
static KITH_INLINE kith_address kith_row_add(kith_archetype *archetype, kith_page *page) {
    archetype->count++;
    return kith_address_at(archetype->tail, page->count++);
}

/* Counts the archetype's last row out, and has its entity take over the row at `gap`. The values
 * are the caller's to copy, from the returned page's row `count`. */
static KITH_INLINE const kith_page *kith_last_row_fills(kith_world *world, const kith_page *page,
                                                        kith_address gap) {
    kith_storage *storage = &world->storage;
    kith_archetype *archetype = page->archetype;
    kith_page *tail = kith_page_at(storage, archetype->tail);
    KITH_ASSERT(kith_address_row(gap) < page->count);
    archetype->count--;
    const uint32_t last = --tail->count;
    if (gap.bits != kith_address_at(archetype->tail, last).bits) {
        const kith_entity moved = kith_page_entities(tail)[last];
        kith_slot *slot = kith_slot_of(storage, moved);
        kith_page_entities(page)[kith_address_row(gap)] = moved;
        if (KITH_UNLIKELY(kith_state_of(slot) == KITH_SLOT_WAITING)) {
            storage->waiting.items[kith_slot_number(slot)].home = gap;
        } else {
            kith_slot_set(slot, kith_state_of(slot), gap.bits);
        }
    }
    if (KITH_UNLIKELY(!last && tail->previous)) {
        kith_pages_step_back(world, archetype);
    }
    return tail;
}

/* Moves one live value of a column, through its hook if it has one. */
void kith_cell_move(const kith_storage *storage, kith_column_type column, char *to, char *from);

/* kith_row_remove, in an archetype that needs care. */
void kith_row_remove_carefully(kith_world *world, kith_address gap);

/* Fills the gap with the last row. The slot of the entity that was there is left alone. */
static KITH_INLINE void kith_row_remove(kith_world *world, kith_address gap) {
    KITH_ASSERT(!world->storage.defer_depth);
    const kith_page *page = kith_page_of(&world->storage, gap);
    if (KITH_UNLIKELY(page->archetype->careful)) {
        kith_row_remove_carefully(world, gap);
        return;
    }
    const kith_page *tail = kith_last_row_fills(world, page, gap);
    const size_t row = kith_address_row(gap);
    const size_t last = tail->count;
    if (page == tail && row == last) {
        return;
    }
    const kith_archetype *archetype = page->archetype;
    char *const to = page->block;
    const char *const from = tail->block;
    const uint32_t *const to_offsets = page->offsets;
    const uint32_t *const from_offsets = tail->offsets;
    for (size_t i = 0, count = archetype->data_count; i < count; i++) {
        const size_t size = archetype->columns[i].size;
        char *cell = to + to_offsets[i] + row * size;
        /* Stores that miss the cache wait in line, where prefetches go side by side. */
        KITH_PREFETCH(cell);
        KITH_PREFETCH(cell + size - 1);
        kith_copy(cell, from + from_offsets[i] + last * size, size);
    }
}

/* One row's part in a move. */
typedef struct kith_row_ref {
    char *block;
    const uint32_t *offsets;
    size_t row;
} kith_row_ref;

static KITH_INLINE kith_row_ref kith_row_in(const kith_page *page, size_t row) {
    return (kith_row_ref){page->block, page->offsets, row};
}

static KITH_INLINE char *kith_row_cell(kith_row_ref ref, size_t column, size_t size) {
    return ref.block + ref.offsets[column] + ref.row * size;
}

/* kith_storage_try_add and kith_storage_try_remove of a column, for a settled entity. */
void *kith_row_try_add(kith_world *world, kith_slot *slot, kith_entity entity,
                       kith_component component, const void *value_or_null);
bool kith_row_try_remove(kith_world *world, kith_slot *slot, kith_entity entity,
                         kith_component component);

/* Where an entity's values are, settled or not. Good until rows move or the entity changes. */
typedef struct kith_location {
    kith_archetype *archetype; /* what it has */
    kith_address home;         /* where its row is; nowhere for a newcomer */
    char **staged;             /* as in kith_waiting */
} kith_location;

/* Of a live or pending entity. */
static KITH_INLINE kith_location kith_locate(const kith_storage *storage, const kith_slot *slot) {
    if (KITH_UNLIKELY(kith_slot_waits(slot))) {
        const kith_waiting *record = &storage->waiting.items[kith_slot_number(slot)];
        return (kith_location){record->archetype, record->home, record->staged};
    }
    const kith_address address = kith_slot_address(slot);
    return (kith_location){kith_page_of(storage, address)->archetype, address, NULL};
}

/* `column` is one of the location's archetype. */
static KITH_INLINE char *kith_located_cell(const kith_world *world, const kith_location *location,
                                           uint32_t column) {
    if (column >= location->archetype->data_count) {
        return world->nothing;
    }
    const kith_page *page = kith_page_of(&world->storage, location->home);
    if (KITH_UNLIKELY(location->staged)) {
        if (location->staged[column]) {
            return location->staged[column];
        }
        column = kith_column_of(page->archetype, location->archetype->columns[column].component);
    }
    return kith_cell(page, column, kith_address_row(location->home));
}

/* NULL if it lacks the component. */
static KITH_INLINE char *kith_located_value(const kith_world *world, const kith_location *location,
                                            kith_component component) {
    const uint32_t column = kith_column_of(location->archetype, component);
    return column == KITH_NO_COLUMN ? NULL : kith_located_cell(world, location, column);
}

#endif
