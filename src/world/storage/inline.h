/* The functions of storage.h that are too small or too hot for a call. */
#ifndef KITH_WORLD_STORAGE_INLINE_H
#define KITH_WORLD_STORAGE_INLINE_H

#include "world/storage/storage.h"

static KITH_INLINE bool kith_is_alive(const kith_world *world, kith_entity entity) {
    return kith_live_slot(world, entity) != NULL;
}

static inline bool kith_storage_has_died(const kith_world *world, kith_entity entity) {
    return kith_state_of(kith_slot_of(&world->storage, entity)) >= KITH_SLOT_DEAD;
}

static inline size_t kith_storage_alive(const kith_world *world) {
    return world->storage.alive;
}

static inline uint32_t kith_storage_limit(const kith_world *world) {
    return world->storage.lookup.slot_count;
}

static inline kith_entity kith_storage_entity(const kith_world *world, uint32_t index) {
    const kith_slot *slot = kith_slot_at(&world->storage, index);
    return kith_state_of(slot) <= KITH_SLOT_WAITING
               ? kith_entity_of(world->tag, kith_slot_generation(slot), index)
               : (kith_entity){0};
}

static inline size_t kith_storage_index_room(const kith_world *world) {
    return world->storage.slots.capacity;
}

static inline kith_static_id kith_storage_origin(const kith_world *world, kith_entity entity) {
    const kith_slot *slot = kith_slot_of(&world->storage, entity);
    KITH_ASSERT(kith_state_of(slot) < KITH_SLOT_DEAD);
    return (kith_static_id){slot->origin & ((1U << KITH_ORIGIN_BITS) - 1)};
}

static inline void kith_storage_set_origin(kith_world *world, kith_entity entity,
                                           kith_static_id origin) {
    kith_tallies_before(world->tallies, entity);
    kith_slot_of(&world->storage, entity)->origin ^=
        kith_storage_origin(world, entity).index ^ origin.index;
    kith_tallies_after(world->tallies, entity);
    world->disturbances++;
    kith_news_add(&world->news, entity);
}

static KITH_INLINE void *kith_storage_write(const kith_world *world, kith_entity entity,
                                            kith_component component) {
    const kith_slot *slot = kith_slot_of(&world->storage, entity);
    const kith_sparse_set *set = KITH_UNLIKELY(slot->origin & kith_sparse_bit(component))
                                     ? kith_sparse_holding(&world->storage, entity, component)
                                     : NULL;
    if (set) {
        return kith_sparse_value(world, set, kith_sparse_read(set, entity));
    }
    const kith_location location = kith_locate(&world->storage, slot);
    return kith_located_value(world, &location, component);
}

static KITH_INLINE const void *kith_storage_read(const kith_world *world, kith_entity entity,
                                                 kith_component component) {
    return kith_storage_write(world, entity, component);
}

static inline kith_component_cursor kith_components_begin(const kith_world *world,
                                                          kith_entity entity) {
    return (kith_component_cursor){
        .world = world,
        .entity = entity,
        .location = kith_locate(&world->storage, kith_slot_of(&world->storage, entity))};
}

static inline bool kith_components_next(kith_component_cursor *cursor) {
    const kith_archetype *archetype = cursor->location.archetype;
    if (cursor->next == archetype->component_count) {
        const kith_storage *storage = &cursor->world->storage;
        const uint32_t origin = kith_slot_of(storage, cursor->entity)->origin;
        const kith_sparse_set *set =
            origin >> KITH_ORIGIN_BITS
                ? kith_sparse_next(storage, cursor->entity, origin, cursor->set)
                : NULL;
        if (set) {
            cursor->set = set;
            cursor->component = set->component;
            cursor->value =
                kith_sparse_value(cursor->world, set, kith_sparse_read(set, cursor->entity));
        }
        return set != NULL;
    }
    cursor->component = archetype->columns[cursor->next].component;
    cursor->value = kith_located_cell(cursor->world, &cursor->location, cursor->next++);
    return true;
}

static inline kith_component_cursor kith_components_beyond_key(const kith_world *world,
                                                               kith_entity entity) {
    kith_component_cursor cursor = kith_components_begin(world, entity);
    cursor.next = cursor.location.archetype->component_count;
    return cursor;
}

static inline uint32_t kith_components_key(const kith_world *world, kith_entity entity) {
    return kith_components_begin(world, entity).location.archetype->index;
}

static inline bool kith_is_deferring(const kith_world *world) {
    return world->storage.defer_depth != 0;
}

static inline void kith_defer_begin(kith_world *world) {
    world->storage.defer_depth++;
}

/* Moves the rows that wait. */
void kith_storage_settle(kith_world *world);

static inline void kith_defer_end(kith_world *world) {
    KITH_ASSERT(world->storage.defer_depth);
    if (--world->storage.defer_depth == 0) {
        kith_storage_settle(world);
    }
}

static inline kith_status kith_storage_reserve_handles(kith_world *world, size_t count,
                                                       bool exact) {
    return kith_slots_spare(&world->storage, count) ? KITH_OK
                                                    : kith_slots_grow(world, count, exact);
}

/* An image has the data columns' values in order, each padded to whole copy units. The copies spill
 * over, so no row may follow this one yet. */
static KITH_INLINE void kith_image_write(const kith_image *image, kith_row_ref to) {
    const char *from = image->bytes;
    const kith_column_type *columns = image->archetype->columns;
    for (size_t i = 0, count = image->archetype->data_count; i < count; i++) {
        const size_t size = columns[i].size;
        char *cell = kith_row_cell(to, i, size);
        KITH_PREFETCH(cell); /* among many archetypes, each column is a miss */
        from = kith_copy_units(cell, from, size);
    }
}

/* With a slot and a row reserved, while not deferring. */
static KITH_INLINE kith_entity kith_image_append(kith_world *world, const kith_image *image,
                                                 kith_static_id origin, uint32_t state) {
    kith_page *page = kith_open_page(&world->storage, image->archetype);
    const kith_row_ref to = kith_row_in(page, page->count);
    const kith_entity entity =
        kith_slot_take(world, origin, state, kith_row_add(image->archetype, page).bits);
    kith_page_entities(page)[to.row] = entity;
    kith_image_write(image, to);
    return entity;
}

static KITH_INLINE bool kith_can_append(const kith_world *world, const kith_image *image) {
    return !world->storage.defer_depth && !image->sparse &&
           image->archetype->count < image->archetype->capacity &&
           kith_slots_spare(&world->storage, 1);
}

static KITH_INLINE kith_entity kith_storage_try_append(kith_world *world, const kith_image *image,
                                                       kith_static_id origin) {
    /* Among many definitions each of these is a miss, which need not wait for the page's. */
    KITH_PREFETCH(image->bytes);
    KITH_PREFETCH(image->bytes + KITH_MAX_ALIGN);
    KITH_PREFETCH(image->archetype->columns + KITH_MAX_ALIGN / sizeof(kith_column_type));
    if (KITH_UNLIKELY(!kith_can_append(world, image))) {
        return (kith_entity){0};
    }
    world->storage.alive++;
    const kith_entity entity = kith_image_append(world, image, origin, KITH_SLOT_SETTLED);
    return KITH_UNLIKELY(image->archetype->watched) ? kith_change_birth(world, entity) : entity;
}

kith_status kith_entity_prepare_slowly(kith_world *world, const kith_image *image,
                                       kith_static_id origin, kith_entity *entity);

static KITH_INLINE kith_status kith_entity_prepare(kith_world *world, const kith_image *image,
                                                   kith_static_id origin, kith_entity *entity) {
    if (KITH_UNLIKELY(!kith_can_append(world, image))) {
        return kith_entity_prepare_slowly(world, image, origin, entity);
    }
    *entity = kith_image_append(world, image, origin, KITH_SLOT_PENDING);
    return KITH_OK;
}

static inline void kith_entity_commit(kith_world *world, kith_entity entity) {
    kith_slot *slot = kith_slot_of(&world->storage, entity);
    KITH_ASSERT((kith_state_of(slot) & ~(uint32_t)KITH_SLOT_WAITING) == KITH_SLOT_PENDING);
    slot->head ^= (uint64_t)KITH_SLOT_PENDING << KITH_STATE_SHIFT;
    world->storage.alive++;
    if (KITH_UNLIKELY(world->changes.watched.count)) {
        (void)kith_change_birth(world, entity);
    }
}

static KITH_INLINE void *kith_storage_try_add(kith_world *world, kith_entity entity,
                                              kith_component component, const void *value_or_null) {
    kith_slot *slot = kith_live_slot(world, entity);
    if (KITH_UNLIKELY(!slot || world->storage.defer_depth || world->storage.crowded)) {
        return NULL;
    }
    kith_sparse_set *set = kith_sparse_set_of(&world->storage, component);
    if (!set) {
        return kith_row_try_add(world, slot, entity, component, value_or_null);
    }
    uint32_t *entry = kith_sparse_entry(set, entity);
    if (KITH_UNLIKELY(!entry || *entry || set->count == set->capacity)) {
        return NULL;
    }
    char *value = kith_sparse_push(set, slot, entity, entry);
    if (value_or_null && set->size) {
        kith_copy(value, value_or_null, set->size);
    }
    return value;
}

static KITH_INLINE bool kith_storage_try_remove(kith_world *world, kith_entity entity,
                                                kith_component component) {
    kith_slot *slot = kith_live_slot(world, entity);
    if (KITH_UNLIKELY(!slot || world->storage.defer_depth)) {
        return false;
    }
    kith_sparse_set *set = kith_sparse_set_of(&world->storage, component);
    if (!set) {
        return kith_row_try_remove(world, slot, entity, component);
    }
    uint32_t *entry = kith_sparse_entry(set, entity);
    if (KITH_UNLIKELY(!entry || !*entry)) {
        return false;
    }
    kith_sparse_fill(set, *entry >> KITH_SPARSE_FLAG_BITS);
    *entry = 0;
    return true;
}

static KITH_INLINE bool kith_storage_try_despawn(kith_world *world, kith_entity entity) {
    kith_storage *storage = &world->storage;
    kith_slot *slot = kith_slot_of(storage, entity);
    if (KITH_UNLIKELY(storage->defer_depth ||
                      kith_page_of(storage, kith_slot_address(slot))->archetype->needs_cleanup)) {
        return false;
    }
    if (slot->origin >> KITH_ORIGIN_BITS) {
        for (const kith_sparse_set *set = NULL;
             (set = kith_sparse_next(storage, entity, slot->origin, set));) {
            if (set->needs_cleanup) {
                return false;
            }
        }
        kith_sparse_drop(storage, entity, slot->origin);
    }
    kith_row_remove(world, kith_slot_address(slot));
    kith_slot_free(storage, slot, kith_entity_index(entity));
    storage->alive--;
    return true;
}

#endif
