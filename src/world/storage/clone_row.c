#include "world/storage/clone_row.h"

#include "world/storage/storage.h"

/* For a row that waits, or has sparse values beside it. */
static KITH_NOINLINE kith_status prepare_by_image(kith_world *world, kith_entity original,
                                                  const bool *by_component, kith_entity *twin,
                                                  bool *picked) {
    kith_component components[KITH_MAX_COMPONENTS];
    size_t count = 0;
    for (kith_component_cursor each = kith_components_begin(world, original);
         kith_components_next(&each);) {
        components[count++] = each.component;
        *picked = *picked || by_component[each.component.index];
    }
    kith_arena arena = {.allocator = &world->allocator};
    kith_image image;
    kith_status status = kith_image_make(world, &arena, components, count, &image);
    if (status == KITH_OK) {
        status = kith_entity_prepare(world, &image, kith_storage_origin(world, original), twin);
    }
    for (size_t i = 0; status == KITH_OK && i < count; i++) {
        memmove(kith_storage_write(world, *twin, components[i]),
                kith_storage_read(world, original, components[i]),
                kith_type_at_index(world, components[i].index)->info.size);
    }
    kith_arena_release(&arena);
    return status;
}

kith_status kith_twin_prepare(kith_world *world, kith_entity original, const bool *by_component,
                              kith_entity *twin, bool *picked) {
    kith_storage *storage = &world->storage;
    const kith_slot *slot = kith_slot_of(storage, original);
    *picked = false;
    if (KITH_UNLIKELY(storage->defer_depth || slot->origin >> KITH_ORIGIN_BITS)) {
        return prepare_by_image(world, original, by_component, twin, picked);
    }
    const kith_static_id origin = {slot->origin};
    const kith_address address = kith_slot_address(slot);
    kith_archetype *archetype = kith_page_of(storage, address)->archetype;
    kith_status status = kith_storage_reserve_handles(world, 1, false);
    status = status == KITH_OK ? kith_pages_reserve(world, archetype, 1) : status;
    if (status != KITH_OK) {
        return status;
    }
    kith_page *page = kith_open_page(storage, archetype);
    const kith_row_ref from =
        kith_row_in(kith_page_of(storage, address), kith_address_row(address));
    const kith_row_ref to = kith_row_in(page, page->count);
    *twin = kith_slot_take(world, origin, KITH_SLOT_PENDING, kith_row_add(archetype, page).bits);
    kith_page_entities(page)[to.row] = *twin;
    bool any = false;
    for (size_t i = 0, count = archetype->component_count; i < count; i++) {
        const kith_column_type column = archetype->columns[i];
        any |= by_component[column.component.index];
        if (column.size) {
            char *cell = kith_row_cell(to, i, column.size);
            KITH_PREFETCH(cell);
            kith_copy(cell, kith_row_cell(from, i, column.size), column.size);
        }
    }
    *picked = any;
    return KITH_OK;
}
