/* Making and finding archetypes. */
#include "world/storage/rows.h"

#include <stdlib.h>

static size_t keyed_capacity(size_t count) {
    size_t capacity = count < KITH_KEYED_FROM ? 0 : 32;
    while (capacity && capacity < count * 3) {
        capacity *= 2;
    }
    return capacity;
}

static size_t bytes_for(size_t count) {
    return sizeof(kith_archetype) + count * sizeof(kith_cells) +
           keyed_capacity(count) * sizeof(uint16_t);
}

size_t kith_archetype_bytes(const kith_archetype *archetype) {
    return bytes_for(archetype->component_count);
}

static int compare_columns(const void *left_item, const void *right_item) {
    const kith_cells *left = left_item;
    const kith_cells *right = right_item;
    if ((left->size == 0) != (right->size == 0)) {
        return left->size ? -1 : 1;
    }
    return left->component < right->component ? -1 : left->component > right->component;
}

static void index_columns(kith_archetype *archetype) {
    const size_t capacity = keyed_capacity(archetype->component_count);
    if (capacity == 0) {
        for (uint32_t i = 0; i < archetype->component_count; i++) {
            archetype->low_bytes[i] = (uint8_t)archetype->columns[i].component;
        }
        return;
    }
    uint16_t *keyed = (uint16_t *)(void *)(archetype->columns + archetype->component_count);
    memset(keyed, 0, capacity * sizeof *keyed);
    archetype->keyed = keyed;
    archetype->keyed_mask = (uint32_t)capacity - 1;
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        uint32_t at = kith_keyed_start(archetype->columns[i].component);
        while (keyed[at & archetype->keyed_mask]) {
            at++;
        }
        keyed[at & archetype->keyed_mask] = (uint16_t)(i + 1);
    }
}

/* Of an archetype without a block. */
static void arrange(const kith_world *world, const kith_component_table *table,
                    kith_archetype *archetype) {
    archetype->data_count = 0;
    archetype->needs_cleanup = false;
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        kith_cells *cells = &archetype->columns[i];
        const kith_component_type *type = table->entries.items[cells->component].type;
        cells->data = world->nothing;
        cells->size = type->info.size;
        archetype->data_count += cells->size != 0;
        archetype->needs_cleanup = archetype->needs_cleanup || type->needs_cleanup;
    }
    qsort(archetype->columns, archetype->component_count, sizeof(kith_cells), compare_columns);
    index_columns(archetype);
}

static uint64_t key_of(const kith_component *components, size_t count) {
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++) {
        key += kith_mix(components[i].index);
    }
    return key;
}

kith_archetype *kith_archetype_make(kith_world *world, const kith_component_table *table,
                                    const kith_component *components, size_t count) {
    kith_archetype *archetype = kith_allocate_zeroed(&world->allocator, 1, bytes_for(count));
    if (!archetype) {
        return NULL;
    }
    archetype->key = key_of(components, count);
    archetype->component_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        archetype->columns[i].component = components[i].index;
    }
    arrange(world, table, archetype);
    return archetype;
}

void kith_archetype_release(kith_world *world, kith_archetype *archetype) {
    if (archetype) {
        kith_release(&world->allocator, archetype->next_block);
        kith_release(&world->allocator, archetype->entities);
        kith_release(&world->allocator, archetype);
    }
}

void kith_archetype_refresh(kith_world *world, kith_archetype *archetype) {
    bool resized = false;
    archetype->needs_cleanup = false;
    memset(archetype->shortcuts, 0, sizeof archetype->shortcuts);
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        const kith_component_type *type =
            kith_type_at_index(world, archetype->columns[i].component);
        resized = resized || type->info.size != archetype->columns[i].size;
        archetype->needs_cleanup = archetype->needs_cleanup || type->needs_cleanup;
    }
    if (resized && archetype->count == 0) {
        kith_release(&world->allocator, archetype->entities);
        archetype->entities = NULL;
        archetype->capacity = 0;
        arrange(world, world->components, archetype);
    }
}

static bool is_set(const kith_archetype *archetype, const kith_component *components,
                   size_t count) {
    bool same = archetype->component_count == count;
    for (size_t i = 0; same && i < count; i++) {
        same = kith_archetype_cells(archetype, components[i]) != NULL;
    }
    return same;
}

static kith_archetype *add_archetype(kith_world *world, const kith_component *components,
                                     size_t count) {
    if (count > KITH_MAX_COMPONENTS) {
        kith_world_fail(world, KITH_ERROR_LIMIT, "an entity has at most %d components",
                        KITH_MAX_COMPONENTS);
        return NULL;
    }
    if (world->archetypes.count == KITH_MAX_ARCHETYPES) {
        kith_world_fail(world, KITH_ERROR_LIMIT,
                        "a world has at most %d archetypes; kith_world_shrink drops empty ones",
                        KITH_MAX_ARCHETYPES - 1);
        return NULL;
    }
    const bool room = KITH_RESERVE(&world->allocator, &world->archetypes, 1) &&
                      kith_table_reserve(&world->allocator, &world->archetype_index, 1);
    kith_archetype *archetype =
        room ? kith_archetype_make(world, world->components, components, count) : NULL;
    if (!archetype) {
        kith_world_no_memory(world);
        return NULL;
    }
    archetype->index = (uint32_t)world->archetypes.count;
    world->archetypes.items[world->archetypes.count++] = archetype;
    kith_table_insert(&world->archetype_index, kith_hash_word(archetype->key), archetype->index);
    return archetype;
}

kith_archetype *kith_archetype_of(kith_world *world, const kith_component *components,
                                  size_t count) {
    kith_probe probe =
        kith_table_probe(&world->archetype_index, kith_hash_word(key_of(components, count)));
    for (uint32_t index; (index = kith_table_next(&world->archetype_index, &probe));) {
        if (is_set(world->archetypes.items[index], components, count)) {
            return world->archetypes.items[index];
        }
    }
    return add_archetype(world, components, count);
}

kith_archetype *kith_archetype_search_toggled(kith_world *world, kith_archetype *archetype,
                                              kith_component component) {
    kith_component components[KITH_MAX_COMPONENTS + 1];
    size_t count = 0;
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        components[count].index = archetype->columns[i].component;
        count += components[count].index != component.index;
    }
    const bool adds = count == archetype->component_count;
    if (adds) {
        components[count++] = component;
    }
    kith_archetype *target = kith_archetype_of(world, components, count);
    if (target) {
        const kith_archetype *larger = adds ? target : archetype;
        const ptrdiff_t position = kith_archetype_cells(larger, component) - larger->columns;
        archetype->shortcuts[component.index % KITH_SHORTCUTS] =
            (kith_shortcut){component.index, (uint16_t)position, adds, target};
    }
    return target;
}
