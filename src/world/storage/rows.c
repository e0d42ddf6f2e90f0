#include "world/storage/rows.h"

enum {
    FIRST_BLOCK_BYTES = 512
};

/* The extra line is the slack, and keeps equal rows of different columns in different cache sets.
 */
static uint64_t column_bytes(uint64_t size, uint64_t capacity) {
    return ((size * capacity + KITH_MAX_ALIGN - 1) & ~(uint64_t)(KITH_MAX_ALIGN - 1)) +
           KITH_MAX_ALIGN;
}

size_t kith_block_size(const kith_archetype *archetype, size_t capacity) {
    uint64_t bytes = column_bytes(sizeof(kith_entity), capacity);
    for (uint32_t i = 0; i < archetype->data_count; i++) {
        bytes += column_bytes(archetype->columns[i].size, capacity);
    }
    return bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

size_t kith_row_size(const kith_archetype *archetype) {
    size_t bytes = sizeof(kith_entity);
    for (uint32_t i = 0; i < archetype->data_count; i++) {
        bytes += archetype->columns[i].size;
    }
    return bytes;
}

void *kith_rows_rehouse(kith_archetype *archetype, void *block, uint32_t capacity) {
    void *old = archetype->entities;
    if (archetype->count) {
        memcpy(block, old, archetype->count * sizeof(kith_entity));
    }
    char *next = (char *)block + column_bytes(sizeof(kith_entity), capacity);
    for (uint32_t i = 0; i < archetype->data_count; i++) {
        kith_cells *cells = &archetype->columns[i];
        if (archetype->count) {
            memcpy(next, cells->data, (size_t)archetype->count * cells->size);
        }
        cells->data = next;
        next += column_bytes(cells->size, capacity);
    }
    archetype->entities = block;
    archetype->capacity = capacity;
    return old;
}

void kith_archetype_unsettle(kith_world *world, kith_archetype *archetype) {
    if (!archetype->listed) {
        archetype->listed = true;
        archetype->next_unsettled = world->first_unsettled;
        world->first_unsettled = archetype;
    }
}

bool kith_rows_resize(kith_world *world, kith_archetype *archetype, size_t capacity) {
    void *block = kith_allocate_aligned(&world->allocator, kith_block_size(archetype, capacity),
                                        KITH_MAX_ALIGN);
    if (!block) {
        return false;
    }
    if (world->holds) {
        kith_release(&world->allocator, archetype->next_block);
        archetype->next_block = block;
        archetype->next_capacity = (uint32_t)capacity;
        kith_archetype_unsettle(world, archetype);
    } else {
        kith_old_block_add(world, kith_rows_rehouse(archetype, block, (uint32_t)capacity));
    }
    return true;
}

kith_status kith_rows_grow(kith_world *world, kith_archetype *archetype, size_t extra) {
    const uint64_t needed = (uint64_t)archetype->count + archetype->expected + extra;
    const uint64_t present = archetype->next_block ? archetype->next_capacity : archetype->capacity;
    if (extra > KITH_MAX_ENTITIES || needed > KITH_MAX_ENTITIES) {
        return kith_world_fail(world, KITH_ERROR_LIMIT, "a world holds at most %d entities",
                               KITH_MAX_ENTITIES);
    }
    if (needed <= present) {
        return KITH_OK;
    }
    uint64_t capacity = present ? present * 2 : FIRST_BLOCK_BYTES / kith_row_size(archetype);
    capacity = capacity < needed ? needed : capacity;
    capacity = capacity > KITH_MAX_ENTITIES ? KITH_MAX_ENTITIES : capacity;
    return kith_rows_resize(world, archetype, (size_t)capacity) ? KITH_OK
                                                                : kith_world_no_memory(world);
}
