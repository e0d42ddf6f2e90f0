#include "world/storage/rows.h"

#include "world/storage/hiding.h"

void kith_cell_move(const kith_storage *storage, kith_column_type column, char *to, char *from) {
    const kith_component_type *type = kith_component_type_of(storage->types, column.component);
    if (type->move) {
        type->move(to, from, type->context);
    } else {
        kith_copy(to, from, column.size);
    }
}

/* While rows settle, one may still have cells whose values were destroyed. */
static bool cell_is_live(const kith_storage *storage, const kith_slot *slot,
                         kith_component component) {
    if (kith_state_of(slot) >= KITH_SLOT_DEAD) {
        return false;
    }
    const kith_location location = kith_locate(storage, slot);
    const uint32_t column = kith_column_of(location.archetype, component);
    return column < location.archetype->data_count && !(location.staged && location.staged[column]);
}

void kith_row_remove_carefully(kith_world *world, kith_address gap) {
    const kith_storage *storage = &world->storage;
    kith_page *page = kith_page_of(storage, gap);
    const kith_archetype *archetype = page->archetype;
    const kith_page *tail = kith_last_row_fills(world, page, gap);
    const size_t row = kith_address_row(gap);
    if (page == tail && row == tail->count) {
        return;
    }
    const kith_entity moved = kith_page_entities(page)[row];
    const kith_slot *slot = kith_slot_of(storage, moved);
    const bool settled = kith_state_of(slot) == KITH_SLOT_SETTLED;
    for (uint32_t i = 0; i < archetype->data_count; i++) {
        const kith_column_type column = archetype->columns[i];
        if (settled || cell_is_live(storage, slot, column.component)) {
            kith_cell_move(storage, column, kith_cell(page, i, row),
                           kith_cell(tail, i, tail->count));
        }
    }
    page->may_hide = page->may_hide || kith_is_hidden(world, moved);
}

static void toggle_carefully(kith_world *world, kith_slot *slot, kith_entity entity,
                             const kith_shortcut *way, kith_page *open) {
    const kith_address address = kith_slot_address(slot);
    const kith_page *page = kith_page_of(&world->storage, address);
    const kith_archetype *from = page->archetype;
    kith_count_move(&world->storage, from, way->component);
    for (uint32_t i = 0, column = 0; i < from->data_count; i++) {
        column += way->adds && i == way->column;
        if (way->adds || i != way->column) {
            kith_cell_move(&world->storage, from->columns[i],
                           kith_cell(open, column++, open->count),
                           kith_cell(page, i, kith_address_row(address)));
        }
    }
    kith_page_entities(open)[open->count] = entity;
    kith_slot_set(slot, KITH_SLOT_SETTLED, kith_row_add(way->target, open).bits);
    if (kith_is_hidden(world, entity)) {
        kith_page_may_hide(open);
    }
    kith_row_remove_carefully(world, address);
}

/* Some neighbouring columns go from the gap to those of `to` from `target` on, and from the last
 * row to the gap. */
static KITH_INLINE void shift_cells(const kith_archetype *from, size_t start, size_t end,
                                    size_t target, kith_row_ref to, kith_row_ref gap,
                                    kith_row_ref last) {
    for (size_t i = start; i < end; i++) {
        const size_t size = from->columns[i].size;
        kith_shift(kith_row_cell(to, target + i - start, size), kith_row_cell(gap, i, size),
                   kith_row_cell(last, i, size), size);
    }
}

/* Moves a settled entity along a shortcut, into the open page of its target, and fills the gap in
 * the same pass. What it gains is left as it is, and what it loses is dropped. */
static KITH_INLINE void toggle(kith_world *world, kith_slot *slot, kith_entity entity,
                               const kith_shortcut *way, kith_page *open, bool adds) {
    KITH_ASSERT(!world->storage.defer_depth && kith_state_of(slot) == KITH_SLOT_SETTLED);
    const kith_address address = kith_slot_address(slot);
    const kith_page *page = kith_page_of(&world->storage, address);
    const kith_archetype *from = page->archetype;
    kith_count_move(&world->storage, from, way->component);
    const kith_page *tail = kith_last_row_fills(world, page, address);
    const kith_row_ref gap = kith_row_in(page, kith_address_row(address));
    const kith_row_ref last = kith_row_in(tail, tail->count);
    kith_row_ref to = kith_row_in(open, open->count);
    kith_page_entities(open)[to.row] = entity;
    kith_slot_set(slot, KITH_SLOT_SETTLED, kith_row_add(way->target, open).bits);

    const size_t count = from->data_count;
    const size_t toggled = way->column < count ? way->column : count;
    shift_cells(from, 0, toggled, 0, to, gap, last);
    if (adds) {
        shift_cells(from, toggled, count, toggled + 1, to, gap, last);
    } else if (toggled < count) {
        const size_t size = from->columns[toggled].size;
        if (gap.block != last.block || gap.row != last.row) {
            kith_copy(kith_row_cell(gap, toggled, size), kith_row_cell(last, toggled, size), size);
        }
        shift_cells(from, toggled + 1, count, toggled, to, gap, last);
    }
}

/* The way that a settled entity can go at once, with nothing but a move of its row; else NULL. */
static KITH_INLINE const kith_shortcut *open_shortcut(const kith_storage *storage,
                                                      const kith_slot *slot,
                                                      kith_component component, bool adds) {
    const kith_shortcut *way = kith_shortcut_find(
        storage, kith_page_of(storage, kith_slot_address(slot))->archetype, component);
    return way && way->adds == adds && way->target->count < way->target->capacity ? way : NULL;
}

static KITH_INLINE void *try_add(kith_world *world, kith_slot *slot, kith_entity entity,
                                 kith_component component, const void *value_or_null,
                                 bool careful) {
    const kith_shortcut *way = open_shortcut(&world->storage, slot, component, true);
    if (KITH_UNLIKELY(!way)) {
        return NULL;
    }
    kith_page *open = kith_open_page(&world->storage, way->target);
    const size_t size = way->target->columns[way->column].size;
    char *cell = size ? kith_cell(open, way->column, open->count) : world->nothing;
    /* First, since the value may lie in a row that the move overwrites. */
    if (value_or_null && size) {
        kith_copy(cell, value_or_null, size);
    }
    if (careful) {
        toggle_carefully(world, slot, entity, way, open);
    } else {
        toggle(world, slot, entity, way, open, true);
    }
    return cell;
}

static KITH_NOINLINE void *add_carefully(kith_world *world, kith_slot *slot, kith_entity entity,
                                         kith_component component, const void *value_or_null) {
    return try_add(world, slot, entity, component, value_or_null, true);
}

static KITH_NOINLINE bool remove_carefully(kith_world *world, kith_slot *slot, kith_entity entity,
                                           kith_component component) {
    const kith_shortcut *way = open_shortcut(&world->storage, slot, component, false);
    if (way) {
        toggle_carefully(world, slot, entity, way, kith_open_page(&world->storage, way->target));
    }
    return way != NULL;
}

static KITH_INLINE bool needs_care(const kith_storage *storage, const kith_slot *slot) {
    return KITH_UNLIKELY(kith_page_of(storage, kith_slot_address(slot))->archetype->careful);
}

void *kith_row_try_add(kith_world *world, kith_slot *slot, kith_entity entity,
                       kith_component component, const void *value_or_null) {
    return needs_care(&world->storage, slot)
               ? add_carefully(world, slot, entity, component, value_or_null)
               : try_add(world, slot, entity, component, value_or_null, false);
}

bool kith_row_try_remove(kith_world *world, kith_slot *slot, kith_entity entity,
                         kith_component component) {
    if (needs_care(&world->storage, slot)) {
        return remove_carefully(world, slot, entity, component);
    }
    const kith_shortcut *way = open_shortcut(&world->storage, slot, component, false);
    if (KITH_UNLIKELY(!way)) {
        return false;
    }
    toggle(world, slot, entity, way, kith_open_page(&world->storage, way->target), false);
    return true;
}
