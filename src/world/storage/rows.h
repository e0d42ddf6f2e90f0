/* An archetype's rows: room for them, and moving them. Every column is aligned to 64 and has at
 * least a copy unit of slack behind its capacity. */
#ifndef KITH_WORLD_STORAGE_ROWS_H
#define KITH_WORLD_STORAGE_ROWS_H

#include "base/copy.h"
#include "world/world.h"

/* The size of a block for that many rows; SIZE_MAX if it is too large. */
size_t kith_block_size(const kith_archetype *archetype, size_t capacity);
size_t kith_row_size(const kith_archetype *archetype);

/* Gives the archetype exactly that capacity, which is at least its count. While the world is held
 * the new block waits; otherwise the old one stays readable until kith_free_old_blocks. */
bool kith_rows_resize(kith_world *world, kith_archetype *archetype, size_t capacity);

/* Copies the rows into a block that then is the archetype's. Returns the old block. */
void *kith_rows_rehouse(kith_archetype *archetype, void *block, uint32_t capacity);

kith_status kith_rows_grow(kith_world *world, kith_archetype *archetype, size_t extra);

/* Makes room for `extra` rows beyond those it has and expects. Reports its failure. */
static inline kith_status kith_rows_reserve(kith_world *world, kith_archetype *archetype,
                                            size_t extra) {
    const uint64_t needed = (uint64_t)archetype->count + archetype->expected + extra;
    return needed <= archetype->capacity ? KITH_OK : kith_rows_grow(world, archetype, extra);
}

/* Lists the archetype for when the outermost loop ends. */
void kith_archetype_unsettle(kith_world *world, kith_archetype *archetype);

/* Fills the gap with the last row. The slot of the entity that was there is left alone. */
static KITH_INLINE void kith_row_remove(kith_world *world, kith_archetype *archetype,
                                        uint32_t row) {
    const uint32_t last = --archetype->count;
    if (row == last) {
        return;
    }
    const kith_entity moved = archetype->entities[last];
    kith_slot *slot = kith_slot_of(world, moved);
    /* Stores that miss the cache wait in line, where prefetches go side by side. */
    KITH_PREFETCH(&archetype->entities[row]);
    archetype->entities[row] = moved;
    const kith_cells *end = archetype->columns + archetype->data_count;
    for (const kith_cells *cells = archetype->columns; cells != end; cells++) {
        char *gap = kith_cell(cells, row);
        KITH_PREFETCH(gap);
        KITH_PREFETCH(gap + cells->size - 1);
        kith_copy(gap, kith_cell(cells, last), cells->size);
    }
    if (KITH_UNLIKELY(kith_state_of(slot) == KITH_SLOT_WAITING)) {
        world->waiting.items[kith_slot_number(slot)].row = row;
    } else {
        kith_slot_place(slot, kith_state_of(slot), row);
    }
}

/* Copies the components that both archetypes have into the row after the last of `to`. */
static KITH_INLINE void kith_row_carry(const kith_archetype *from, uint32_t row,
                                       const kith_archetype *to) {
    const size_t new_row = to->count;
    const kith_cells *source = from->columns;
    const kith_cells *source_end = source + from->data_count;
    const kith_cells *target = to->columns;
    const kith_cells *target_end = target + to->data_count;
    while (source != source_end && target != target_end) {
        if (source->component == target->component) {
            kith_copy_units(kith_cell(target, new_row), kith_cell(source, row), source->size);
            source++;
            target++;
        } else if (source->component < target->component) {
            source++;
        } else {
            target++;
        }
    }
}

/* Counts the row after the last as the entity's, and settles its slot there. */
static KITH_INLINE void kith_row_settle(kith_archetype *archetype, kith_slot *slot,
                                        kith_entity entity) {
    const uint32_t row = archetype->count++;
    archetype->entities[row] = entity;
    kith_slot_set_archetype(slot, archetype->index);
    kith_slot_place(slot, KITH_SLOT_SETTLED, row);
}

/* Moves a settled entity to another archetype that has room. Components that it gains are left
 * unwritten, and those that it loses are dropped without their destructors. */
static inline void kith_row_move(kith_world *world, kith_slot *slot, kith_entity entity,
                                 kith_archetype *to) {
    kith_archetype *from = kith_archetype_at(world, slot);
    const uint32_t row = kith_slot_number(slot);
    kith_row_carry(from, row, to);
    kith_row_settle(to, slot, entity);
    kith_row_remove(world, from, row);
}

/* The rows that a move touches. */
typedef struct kith_row_shift {
    size_t gap, last, new_row;
} kith_row_shift;

static KITH_INLINE void kith_columns_shift(const kith_cells *from, const kith_cells *to,
                                           size_t count, kith_row_shift rows) {
    for (const kith_cells *end = from + count; from != end; from++, to++) {
        const size_t size = from->size;
        kith_shift(to->data + rows.new_row * size, from->data + rows.gap * size,
                   from->data + rows.last * size, size);
    }
}

/* The same in one pass, along a shortcut, in a world that is not held. */
static KITH_INLINE void kith_row_toggle(kith_world *world, kith_slot *slot, kith_entity entity,
                                        const kith_shortcut *way, bool adds) {
    kith_archetype *from = kith_archetype_at(world, slot);
    kith_archetype *to = way->target;
    const kith_row_shift rows = {slot->place, --from->count, to->count};
    const kith_entity moved = from->entities[rows.last];
    from->entities[rows.gap] = moved;
    kith_slot_of(world, moved)->place = (uint32_t)rows.gap;
    kith_row_settle(to, slot, entity);

    const size_t shared = adds ? from->data_count : to->data_count;
    const size_t before = way->position < shared ? way->position : shared;
    if (!adds && rows.gap != rows.last && way->position < from->data_count) {
        const kith_cells *dropped = &from->columns[way->position];
        kith_copy(kith_cell(dropped, rows.gap), kith_cell(dropped, rows.last), dropped->size);
    }
    kith_columns_shift(from->columns, to->columns, before, rows);
    if (before < shared) {
        kith_columns_shift(from->columns + before + !adds, to->columns + before + adds,
                           shared - before, rows);
    }
}

#endif
