/* Entities coming into the storage and leaving it. */
#include "world/storage/storage.h"

#include "world/storage/deferring.h"
#include "world/storage/lookup.h"

void *kith_storage_get(kith_world *world, kith_entity entity, kith_component component) {
    const kith_storage *storage = &world->storage;
    const kith_slot *slot = kith_slot_of(storage, entity);
    if (kith_slot_waits(slot) || kith_sparse_set_of(storage, component)) {
        return kith_storage_write(world, entity, component);
    }
    const kith_location location = kith_locate(storage, slot);
    const uint32_t column = kith_column_of(location.archetype, component);
    if (column == KITH_NO_COLUMN) {
        return NULL;
    }
    kith_lookup_learn(world, kith_address_page(location.home), column);
    return kith_located_cell(world, &location, column);
}

/* Of a column's value in an image; for the first tag's column, the image's size. */
static size_t image_offset(const kith_archetype *archetype, uint32_t column) {
    size_t offset = 0;
    for (uint32_t i = 0; i < column; i++) {
        offset += kith_align_up(archetype->columns[i].size, KITH_COPY_UNIT);
    }
    return offset;
}

static char *zeroed_room(kith_arena *arena, size_t size) {
    char *bytes = kith_arena_allocate_aligned(arena, size, KITH_COPY_UNIT);
    return bytes ? memset(bytes, 0, size) : NULL;
}

static bool add_extras(kith_world *world, kith_arena *arena, const kith_component *components,
                       size_t count, kith_image *image) {
    kith_image_extra *extras = KITH_ARENA_NEW(arena, kith_image_extra, count + 1);
    for (size_t i = 0; extras && i < count; i++) {
        extras[i].set = kith_sparse_ensure(world, components[i]);
        if (!extras[i].set || !(extras[i].bytes = zeroed_room(arena, extras[i].set->size))) {
            return false;
        }
    }
    image->sparse = extras;
    return extras != NULL;
}

kith_status kith_image_make(kith_world *world, kith_arena *arena, const kith_component *components,
                            size_t count, kith_image *out) {
    if (count > KITH_MAX_COMPONENTS) {
        return kith_too_many_components(world);
    }
    kith_component sorted[KITH_MAX_COMPONENTS]; /* the sparse ones last */
    size_t columns = 0;
    for (size_t i = 0, end = count; i < count; i++) {
        const bool sparse =
            kith_is_sparse(kith_component_type_of(world->storage.types, components[i]));
        sorted[sparse ? --end : columns++] = components[i];
    }
    kith_archetype *archetype = kith_archetype_of(world, columns ? sorted : NULL, columns);
    if (!archetype) {
        return world->status;
    }
    archetype->imaged = true;
    *out = (kith_image){archetype,
                        zeroed_room(arena, image_offset(archetype, archetype->data_count)), NULL};
    return out->bytes && (columns == count ||
                          add_extras(world, arena, sorted + columns, count - columns, out))
               ? KITH_OK
               : kith_world_no_memory(world);
}

static void expect_rows(const kith_image *image, uint32_t count) {
    image->archetype->expected += count;
    for (const kith_image_extra *extra = image->sparse; extra && extra->set; extra++) {
        extra->set->expected += count;
    }
}

kith_status kith_image_reserve(kith_world *world, const kith_image *image, size_t count) {
    const kith_status status = kith_pages_reserve(world, image->archetype, count);
    if (status != KITH_OK) {
        return status;
    }
    for (const kith_image_extra *extra = image->sparse; extra && extra->set; extra++) {
        if (!kith_sparse_reserve(world, extra->set, count) ||
            !kith_sparse_cover_all(world, extra->set)) {
            return kith_world_no_memory(world);
        }
    }
    expect_rows(image, (uint32_t)count);
    return KITH_OK;
}

void kith_image_free_room(const kith_image *image, size_t count) {
    KITH_ASSERT(image->archetype->expected >= count);
    expect_rows(image, 0U - (uint32_t)count);
}

void kith_image_keep_room(const kith_image *image) {
    image->archetype->reserved = true;
}

/* The room is reserved. */
static void add_sparse_values(kith_world *world, const kith_image *image, kith_entity entity) {
    kith_storage *storage = &world->storage;
    for (const kith_image_extra *extra = image->sparse; extra && extra->set; extra++) {
        kith_sparse_set *set = extra->set;
        char *value = NULL;
        if (storage->defer_depth) {
            value = kith_sparse_prepare(world, set, entity);
            kith_sparse_mark(storage, set, entity, true);
        } else {
            value = kith_sparse_push(set, kith_slot_of(storage, entity), entity,
                                     kith_sparse_entry(set, entity));
        }
        memcpy(value, extra->bytes, set->size);
    }
}

kith_image kith_image_empty(const kith_world *world) {
    return (kith_image){world->storage.archetypes.items[0], world->nothing, NULL};
}

void *kith_image_value(const kith_world *world, const kith_image *image, kith_component component) {
    const uint32_t column = kith_column_of(image->archetype, component);
    if (column < image->archetype->data_count) {
        return image->bytes + image_offset(image->archetype, column);
    }
    for (const kith_image_extra *extra = image->sparse; extra && extra->set; extra++) {
        if (kith_component_equal(extra->set->component, component)) {
            return extra->bytes;
        }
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
        for (uint32_t i = 0; image->sparse && i < rows; i++) {
            add_sparse_values(world, image, entities[i]);
        }
        if (archetype->watched || (image->sparse && world->changes.watched.count)) {
            kith_change_gain_all(world, entities, rows);
        }
        visit(&(kith_run){entities, rows, page}, done, context);
        done += rows;
    }
    kith_slot_batch_end(storage, &batch);
    storage->alive += count;
}

kith_status kith_entity_prepare_slowly(kith_world *world, const kith_image *image,
                                       kith_static_id origin, kith_entity *entity) {
    kith_status status = kith_storage_reserve_handles(world, 1, false);
    status = status == KITH_OK ? kith_image_reserve(world, image, 1) : status;
    if (status != KITH_OK) {
        return status;
    }
    kith_image_free_room(image, 1);
    if (!kith_is_deferring(world)) {
        *entity = kith_image_append(world, image, origin, KITH_SLOT_PENDING);
    } else if (!kith_newcomer_add(world, image, origin, entity)) {
        return kith_world_no_memory(world);
    }
    add_sparse_values(world, image, *entity);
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

static void destroy_sparse_value(kith_world *world, const kith_sparse_set *set, kith_entity entity,
                                 kith_destructor destroy) {
    destroy(world, kith_component_type_of(world->components, set->component),
            kith_sparse_value(world, set, kith_sparse_read(set, entity)), entity);
}

static void take_out(kith_world *world, kith_entity entity, kith_destructor destroy_or_null) {
    kith_storage *storage = &world->storage;
    kith_slot *slot = kith_slot_of(storage, entity);
    const kith_location location = kith_locate(storage, slot);
    const uint32_t origin = slot->origin;
    if (storage->defer_depth) {
        kith_tallies_before(world->tallies, entity);
        kith_mark_dead(storage, entity);
        kith_tallies_after(world->tallies, entity);
        world->disturbances++;
    } else {
        kith_slot_set(slot, KITH_SLOT_GONE, 0);
    }
    if (kith_is_hiding(world)) {
        kith_hiding_forget(world, entity);
    }
    if (origin >> KITH_ORIGIN_BITS) {
        for (const kith_sparse_set *set = NULL;
             (set = kith_sparse_next(storage, entity, origin, set));) {
            if (destroy_or_null && set->needs_cleanup) {
                destroy_sparse_value(world, set, entity, destroy_or_null);
            }
        }
        kith_sparse_drop(storage, entity, origin);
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

static bool visit_column(const kith_world *world, const kith_page *page, uint32_t column,
                         kith_value_visitor visit, void *context) {
    bool going = true;
    for (uint32_t row = 0; going && row < page->count; row++) {
        going = visit(kith_page_entities(page)[row],
                      column < page->archetype->data_count ? kith_cell(page, column, row)
                                                           : world->nothing,
                      context);
    }
    return going;
}

void kith_storage_visit(const kith_world *world, kith_component component, kith_value_visitor visit,
                        void *context) {
    const kith_storage *storage = &world->storage;
    KITH_ASSERT(!storage->defer_depth);
    const kith_sparse_set *set = kith_sparse_set_of(storage, component);
    bool going = true;
    for (uint32_t i = 0; going && set && i < set->count; i++) {
        const kith_sparse_row row = kith_sparse_at(set, i);
        going = visit(*row.entity, set->size ? row.value : world->nothing, context);
    }
    for (const kith_archetype *holder = NULL;
         going && (holder = kith_next_holder(storage, component, holder));) {
        const uint32_t column = kith_column_of(holder, component);
        for (uint32_t number = holder->first; going && number;
             number = kith_page_at(storage, number)->next) {
            going = visit_column(world, kith_page_at(storage, number), column, visit, context);
        }
    }
}

void kith_storage_clear(kith_world *world, kith_destructor destroy) {
    kith_storage *storage = &world->storage;
    KITH_ASSERT(!storage->defer_depth);
    storage->alive = 0;
    storage->lookup.slot_count = 0;
    for (const kith_sparse_set *set = NULL; (set = kith_sparse_after(storage, set));) {
        for (uint32_t i = 0; set->needs_cleanup && i < set->count; i++) {
            destroy_sparse_value(world, set, *kith_sparse_at(set, i).entity, destroy);
        }
    }
    for (uint32_t number = 1; number < storage->pages.count; number++) {
        const kith_page *page = kith_page_at(storage, number);
        for (uint32_t row = 0; page->archetype->needs_cleanup && row < page->count; row++) {
            const kith_location location = {page->archetype, kith_address_at(number, row), NULL};
            destroy_values(world, &location, kith_page_entities(page)[row], destroy);
        }
    }
}
