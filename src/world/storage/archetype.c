#include "world/storage/archetype.h"

#include "world/storage/changes.h"

#include <stdlib.h>

static size_t keyed_capacity(size_t count) {
    size_t capacity = count < KITH_KEYED_FROM ? 0 : 32;
    while (capacity && capacity < count * 3) {
        capacity *= 2;
    }
    return capacity;
}

/* Behind the columns: for each, the archetype before this one that has it; then the keyed table. */
static size_t bytes_for(size_t count) {
    return sizeof(kith_archetype) + count * (sizeof(kith_column_type) + sizeof(uint32_t)) +
           keyed_capacity(count) * sizeof(uint16_t);
}

static uint32_t *earlier_holders(kith_archetype *archetype) {
    return (uint32_t *)(void *)(archetype->columns + archetype->component_count);
}

size_t kith_archetype_bytes(const kith_archetype *archetype) {
    return bytes_for(archetype->component_count);
}

static int compare_columns(const void *left_item, const void *right_item) {
    const kith_column_type *left = left_item;
    const kith_column_type *right = right_item;
    if ((left->size == 0) != (right->size == 0)) {
        return left->size ? -1 : 1;
    }
    return left->component.index < right->component.index
               ? -1
               : left->component.index > right->component.index;
}

static void index_columns(kith_archetype *archetype) {
    const size_t capacity = keyed_capacity(archetype->component_count);
    if (capacity == 0) {
        for (uint32_t i = 0; i < archetype->component_count; i++) {
            archetype->low_bytes[i] = (uint8_t)archetype->columns[i].component.index;
        }
        return;
    }
    uint16_t *keyed = (uint16_t *)(void *)(earlier_holders(archetype) + archetype->component_count);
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

static uint64_t key_of(const kith_component *components, size_t count) {
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++) {
        key += kith_mix(components[i].index);
    }
    return key;
}

static void arrange(const kith_storage *storage, kith_archetype *archetype,
                    const kith_component *components, size_t count) {
    archetype->key = key_of(components, count);
    archetype->component_count = (uint16_t)count;
    archetype->row_size = sizeof(kith_entity);
    for (size_t i = 0; i < count; i++) {
        const kith_component_type *type = kith_component_type_of(storage->types, components[i]);
        archetype->columns[i] = (kith_column_type){type->info.size, components[i]};
        archetype->data_count = (uint16_t)(archetype->data_count + (type->info.size != 0));
        archetype->row_size += type->info.size;
        archetype->needs_cleanup = archetype->needs_cleanup || type->needs_cleanup;
        archetype->careful = archetype->careful || type->move;
    }
    qsort(archetype->columns, count, sizeof(kith_column_type), compare_columns);
    index_columns(archetype);
}

void kith_archetype_refresh(kith_storage *storage, kith_archetype *archetype) {
    archetype->needs_cleanup = false;
    for (uint32_t i = 0; !archetype->outdated && i < archetype->component_count; i++) {
        const kith_component_type *type =
            kith_component_type_of(storage->types, archetype->columns[i].component);
        archetype->outdated = type->info.size != archetype->columns[i].size || kith_is_sparse(type);
        archetype->needs_cleanup = archetype->needs_cleanup || type->needs_cleanup;
        archetype->careful = archetype->careful || type->move;
    }
    storage->any_outdated = storage->any_outdated || archetype->outdated;
}

kith_holders *kith_holders_ensure(kith_world *world, kith_component component) {
    kith_storage *storage = &world->storage;
    while (storage->holders.count <= component.index) {
        if (!KITH_PUSH(&world->allocator, &storage->holders, (kith_holders){0})) {
            return NULL;
        }
    }
    return &storage->holders.items[component.index];
}

kith_archetype *kith_next_holder(const kith_storage *storage, kith_component component,
                                 const kith_archetype *previous) {
    const kith_holders *holders = kith_holders_of(storage, component);
    uint32_t number = holders ? holders->last_archetype : 0;
    if (previous) {
        number = earlier_holders(
            storage->archetypes.items[previous->index])[kith_column_of(previous, component)];
    }
    return number ? storage->archetypes.items[number - 1] : NULL;
}

void kith_archetype_enlist(kith_storage *storage, kith_archetype *archetype) {
    archetype->index = (uint32_t)storage->archetypes.count++;
    storage->archetypes.items[archetype->index] = archetype;
    kith_table_insert(&storage->archetype_index, kith_hash_word(archetype->key),
                      archetype->index + 1);
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        kith_holders *holders = kith_holders_of(storage, archetype->columns[i].component);
        earlier_holders(archetype)[i] = holders->last_archetype;
        holders->last_archetype = archetype->index + 1;
        holders->archetype_count++;
    }
    if (archetype->component_count > storage->widest) {
        storage->widest = archetype->component_count;
        storage->crowded =
            storage->sparse_count && storage->widest + storage->sparse_count > KITH_MAX_COMPONENTS;
    }
}

kith_status kith_too_many_components(kith_world *world) {
    return kith_world_fail(world, KITH_ERROR_LIMIT, "an entity has at most %d components",
                           KITH_MAX_COMPONENTS);
}

static kith_archetype *add_archetype(kith_world *world, const kith_component *components,
                                     size_t count) {
    kith_storage *storage = &world->storage;
    if (count > KITH_MAX_COMPONENTS) {
        kith_too_many_components(world);
        return NULL;
    }
    bool room = KITH_RESERVE(&world->allocator, &storage->archetypes, 1) &&
                kith_table_reserve(&world->allocator, &storage->archetype_index, 1);
    for (size_t i = 0; room && i < count; i++) {
        room = kith_holders_ensure(world, components[i]) != NULL;
    }
    kith_archetype *archetype =
        room ? kith_allocate_zeroed(&world->allocator, 1, bytes_for(count)) : NULL;
    if (!archetype) {
        kith_world_no_memory(world);
        return NULL;
    }
    arrange(storage, archetype, components, count);
    for (size_t i = 0; i < count; i++) {
        const kith_watched *watched = kith_watched_of(world, components[i]);
        archetype->watched = archetype->watched || (watched && watched->wanted);
    }
    kith_archetype_enlist(storage, archetype);
    return archetype;
}

/* The next one in use that may have the key. */
static kith_archetype *next_candidate(const kith_storage *storage, kith_probe *probe,
                                      size_t count) {
    for (uint32_t number; (number = kith_table_next(&storage->archetype_index, probe));) {
        kith_archetype *archetype = storage->archetypes.items[number - 1];
        if (archetype->component_count == count && !archetype->outdated) {
            return archetype;
        }
    }
    return NULL;
}

kith_archetype *kith_archetype_of(kith_world *world, const kith_component *components,
                                  size_t count) {
    const kith_storage *storage = &world->storage;
    kith_probe probe =
        kith_table_probe(&storage->archetype_index, kith_hash_word(key_of(components, count)));
    for (kith_archetype *archetype; (archetype = next_candidate(storage, &probe, count));) {
        size_t found = 0;
        while (found < count && kith_archetype_has(archetype, components[found])) {
            found++;
        }
        if (found == count) {
            return archetype;
        }
    }
    return add_archetype(world, components, count);
}

/* Whether the larger has the columns of the smaller, and the component at `column`. */
static bool differs_by(const kith_archetype *smaller, const kith_archetype *larger,
                       uint32_t column) {
    const size_t size = sizeof(kith_column_type);
    return column != KITH_NO_COLUMN &&
           memcmp(smaller->columns, larger->columns, column * size) == 0 &&
           memcmp(smaller->columns + column, larger->columns + column + 1,
                  (smaller->component_count - column) * size) == 0;
}

const kith_shortcut *kith_shortcut_search(const kith_storage *storage, kith_archetype *archetype,
                                          kith_component component) {
    const uint32_t own = kith_column_of(archetype, component);
    const bool adds = own == KITH_NO_COLUMN;
    const uint64_t hash = kith_mix(component.index);
    const size_t count = adds ? archetype->component_count + 1U : archetype->component_count - 1U;
    kith_probe probe =
        kith_table_probe(&storage->archetype_index,
                         kith_hash_word(adds ? archetype->key + hash : archetype->key - hash));
    for (kith_archetype *target; (target = next_candidate(storage, &probe, count));) {
        const uint32_t column = adds ? kith_column_of(target, component) : own;
        if (adds ? differs_by(archetype, target, column) : differs_by(target, archetype, column)) {
            kith_shortcut *way = &archetype->shortcuts[component.index % KITH_SHORTCUTS];
            *way = (kith_shortcut){component, (uint16_t)column, adds, target};
            return way;
        }
    }
    return NULL;
}
