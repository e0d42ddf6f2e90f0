/* Entities coming into the storage and leaving it. */
#include "world/storage/storage.h"

#include "world/storage/deferring.h"

/* Of a column's value in an image; for the first tag's column, the image's size. */
static size_t image_offset(const kith_archetype *archetype, uint32_t column) {
    size_t offset = 0;
    for (uint32_t i = 0; i < column; i++) {
        offset += kith_align_up(archetype->columns[i].size, KITH_COPY_UNIT);
    }
    return offset;
}

kith_status kith_image_make(kith_world *world, kith_arena *arena, const kith_component *components,
                            size_t count, kith_image *out) {
    kith_archetype *archetype = kith_archetype_of(world, components, count);
    if (!archetype) {
        return world->status;
    }
    const size_t size = image_offset(archetype, archetype->data_count);
    char *bytes = kith_arena_allocate_aligned(arena, size, KITH_COPY_UNIT);
    if (!bytes) {
        return kith_world_no_memory(world);
    }
    *out = (kith_image){archetype, memset(bytes, 0, size)};
    return KITH_OK;
}

kith_image kith_image_empty(const kith_world *world) {
    return (kith_image){world->storage.archetypes.items[0], world->nothing};
}

void *kith_image_value(const kith_world *world, const kith_image *image, kith_component component) {
    const uint32_t column = kith_column_of(image->archetype, component);
    if (column < image->archetype->data_count) {
        return image->bytes + image_offset(image->archetype, column);
    }
    return column == KITH_NO_COLUMN ? NULL : world->nothing;
}

/* Doubles the first value until it makes a pattern, then repeats that. A pattern is large enough
 * for memcpy's fastest way, and small enough to stay in the nearest cache. */
static void repeat(char *to, const char *value, size_t size, size_t count) {
    enum {
        PATTERN_BYTES = 8192
    };
    const size_t total = size * count;
    kith_copy(to, value, size);
    size_t pattern = size;
    for (size_t done = size; done < total;) {
        const size_t step = pattern < total - done ? pattern : total - done;
        memcpy(to + done, to, step);
        done += step;
        pattern = pattern < PATTERN_BYTES ? done : pattern;
    }
}

static void fill_columns(const kith_image *image, const kith_page *page, size_t count) {
    if (count == 1) {
        kith_image_write(image, kith_row_in(page, page->count));
        return;
    }
    const char *value = image->bytes;
    for (uint32_t i = 0; i < image->archetype->data_count; i++) {
        const size_t size = image->archetype->columns[i].size;
        repeat(kith_cell(page, i, page->count), value, size, count);
        value += kith_align_up(size, KITH_COPY_UNIT);
    }
}

void *kith_run_values(const kith_run *run, kith_component component) {
    return kith_cell(run->page, kith_column_of(run->page->archetype, component),
                     (size_t)(run->entities - kith_page_entities(run->page)));
}

void kith_storage_append(kith_world *world, const kith_image *image, kith_static_id origin,
                         size_t count, kith_run_visitor visit, void *context) {
    kith_storage *storage = &world->storage;
    kith_archetype *archetype = image->archetype;
    KITH_ASSERT(!storage->defer_depth && kith_slots_spare(storage, count));
    kith_slot_batch batch = kith_slot_batch_begin(storage, origin, count);
    for (size_t done = 0; done < count;) {
        kith_page *page = kith_open_page(storage, archetype);
        const uint32_t room = (uint32_t)(page->capacity - page->count);
        const uint32_t rows = count - done < room ? (uint32_t)(count - done) : room;
        kith_entity *entities = kith_page_entities(page) + page->count;
        kith_slot_batch_take(world, &batch, kith_address_at(archetype->tail, page->count), entities,
                             rows);
        fill_columns(image, page, rows);
        page->count = (uint16_t)(page->count + rows);
        archetype->count += rows;
        visit(&(kith_run){entities, rows, page}, done, context);
        done += rows;
    }
    kith_slot_batch_end(storage, &batch);
    storage->alive += count;
}

kith_status kith_entity_prepare_slowly(kith_world *world, const kith_image *image,
                                       kith_static_id origin, kith_entity *entity) {
    kith_status status = kith_storage_reserve_handles(world, 1, false);
    status = status == KITH_OK ? kith_pages_reserve(world, image->archetype, 1) : status;
    if (status != KITH_OK) {
        return status;
    }
    if (kith_is_deferring(world)) {
        return kith_newcomer_add(world, image, origin, entity) ? KITH_OK
                                                               : kith_world_no_memory(world);
    }
    *entity = kith_image_append(world, image, origin, KITH_SLOT_PENDING);
    return KITH_OK;
}

/* Last first. */
static void destroy_values(kith_world *world, const kith_location *location, kith_entity entity,
                           kith_destructor destroy) {
    const kith_archetype *archetype = location->archetype;
    for (uint32_t i = archetype->needs_cleanup ? archetype->component_count : 0; i--;) {
        const kith_component_type *type =
            kith_component_type_of(world->components, archetype->columns[i].component);
        if (type->needs_cleanup) {
            destroy(world, type, kith_located_cell(world, location, i), entity);
        }
    }
}

static void take_out(kith_world *world, kith_entity entity, kith_destructor destroy_or_null) {
    kith_storage *storage = &world->storage;
    kith_slot *slot = kith_slot_of(storage, entity);
    const kith_location location = kith_locate(storage, slot);
    if (storage->defer_depth) {
        kith_mark_dead(storage, entity);
    } else {
        kith_slot_set(slot, KITH_SLOT_GONE, 0);
    }
    if (destroy_or_null) {
        destroy_values(world, &location, entity, destroy_or_null);
    }
    if (!storage->defer_depth) {
        kith_row_remove(world, location.home);
    }
}

void kith_storage_cancel(kith_world *world, kith_entity entity) {
    KITH_ASSERT(!kith_is_alive(world, entity));
    take_out(world, entity, NULL);
    kith_storage_forget(world, entity);
}

void kith_storage_remove(kith_world *world, kith_entity entity, kith_destructor destroy) {
    KITH_ASSERT(kith_is_alive(world, entity));
    world->storage.alive--;
    take_out(world, entity, destroy);
}

void kith_storage_forget(kith_world *world, kith_entity entity) {
    kith_slot *slot = kith_slot_of(&world->storage, entity);
    KITH_ASSERT(kith_state_of(slot) == KITH_SLOT_DEAD || kith_state_of(slot) == KITH_SLOT_GONE);
    if (kith_state_of(slot) == KITH_SLOT_GONE) {
        kith_slot_free(&world->storage, slot, kith_entity_index(entity));
    }
}

void kith_storage_clear(kith_world *world, kith_destructor destroy) {
    kith_storage *storage = &world->storage;
    KITH_ASSERT(!storage->defer_depth);
    storage->slot_count = storage->alive = 0;
    for (uint32_t number = 1; number < storage->pages.count; number++) {
        const kith_page *page = kith_page_at(storage, number);
        for (uint32_t row = 0; page->archetype->needs_cleanup && row < page->count; row++) {
            const kith_location location = {page->archetype, kith_address_at(number, row), NULL};
            destroy_values(world, &location, kith_page_entities(page)[row], destroy);
        }
    }
}
