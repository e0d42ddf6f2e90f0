#include "world/storage/route.h"

#include "world/storage/storage.h"

/* Leaves `to` NULL if the route does not fit the archetype. */
static KITH_NOINLINE kith_status find_way(kith_world *world, kith_archetype *from,
                                          kith_route *route) {
    kith_component components[2 * KITH_MAX_COMPONENTS];
    size_t total = from->component_count;
    for (size_t i = 0; i < total; i++) {
        components[i] = from->columns[i].component;
    }
    bool fits = total + route->count <= KITH_COUNT(components);
    for (const kith_route_part *part = route->parts; fits && part < route->parts + route->count;
         part++) {
        const uint32_t column = kith_column_of(from, part->component);
        fits = (column == KITH_NO_COLUMN) == (part->value != NULL);
        if (fits) {
            components[part->value ? total++ : column].index =
                part->value ? part->component.index : 0;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; fits && i < total; i++) {
        components[kept] = components[i];
        kept += components[i].index != 0;
    }
    kith_archetype *to = fits ? kith_archetype_of(world, components, kept) : NULL;
    if (fits && !to) {
        return world->status;
    }
    *route = (kith_route){route->parts, route->count, route->moves, from, to, world->storage.epoch};
    return KITH_OK;
}

/* Both archetypes have their data columns in order, so one pass over each finds the shared ones. */
static KITH_INLINE void shift_columns(const kith_route *route, kith_row_ref to, kith_row_ref gap,
                                      kith_row_ref last) {
    const kith_column_type *const own = route->from->columns;
    const kith_column_type *const kept = route->to->columns;
    const size_t count = route->from->data_count;
    const size_t kept_count = route->to->data_count;
    for (size_t i = 0, column = 0; i < count;) {
        const uint32_t next = column < kept_count ? kept[column].component.index : UINT32_MAX;
        const size_t size = own[i].size;
        if (!KITH_UNLIKELY(next != own[i].component.index)) {
            char *cell = kith_row_cell(to, column++, size);
            const char *filling = kith_row_cell(last, i, size);
            /* The next move goes on from both, in more columns than the processor follows. */
            KITH_PREFETCH(cell + KITH_MAX_ALIGN);
            KITH_PREFETCH(filling - KITH_MAX_ALIGN);
            kith_shift(cell, kith_row_cell(gap, i, size), filling, size);
            i++;
        } else if (next < own[i].component.index) {
            column++;
        } else {
            memmove(kith_row_cell(gap, i, size), kith_row_cell(last, i, size), size);
            i++;
        }
    }
}

/* Where values have move hooks, or rows are hidden. */
static KITH_NOINLINE void move_carefully(kith_world *world, kith_entity entity,
                                         const kith_route *route, kith_page *open) {
    kith_slot *slot = kith_slot_of(&world->storage, entity);
    const kith_address address = kith_slot_address(slot);
    for (uint32_t i = 0; i < route->from->data_count; i++) {
        const kith_column_type own = route->from->columns[i];
        const uint32_t column = kith_column_of(route->to, own.component);
        if (column != KITH_NO_COLUMN) {
            kith_cell_move(
                &world->storage, own, kith_cell(open, column, open->count),
                kith_cell(kith_page_of(&world->storage, address), i, kith_address_row(address)));
        }
    }
    kith_slot_set(slot, KITH_SLOT_SETTLED, kith_row_add(route->to, open).bits);
    if (kith_is_hidden(world, entity)) {
        kith_page_may_hide(open);
    }
    kith_row_remove_carefully(world, address);
}

static void move_at_once(kith_world *world, kith_entity entity, const kith_route *route) {
    kith_page *open = kith_open_page(&world->storage, route->to);
    const kith_row_ref to = kith_row_in(open, open->count);
    kith_page_entities(open)[to.row] = entity;
    if (KITH_UNLIKELY(route->from->careful)) {
        move_carefully(world, entity, route, open);
    } else {
        kith_slot *slot = kith_slot_of(&world->storage, entity);
        const kith_address address = kith_slot_address(slot);
        const kith_page *page = kith_page_of(&world->storage, address);
        const kith_page *tail = kith_last_row_fills(world, page, address);
        kith_slot_set(slot, KITH_SLOT_SETTLED, kith_row_add(route->to, open).bits);
        shift_columns(route, to, kith_row_in(page, kith_address_row(address)),
                      kith_row_in(tail, tail->count));
    }
    for (const kith_route_part *part = route->parts; part < route->parts + route->count; part++) {
        if (!part->value) {
            continue;
        }
        if (part->size) {
            kith_copy(kith_row_cell(to, kith_column_of(route->to, part->component), part->size),
                      part->value, part->size);
        }
        kith_change_gain(world, entity, part->component);
    }
}

static KITH_NOINLINE kith_status move_deferred(kith_world *world, kith_entity entity,
                                               const kith_route *route) {
    for (size_t i = 0; i < route->count; i++) {
        route->moves[i] =
            (kith_move_part){route->parts[i].component, route->parts[i].value != NULL, NULL};
    }
    kith_move move;
    const kith_status status = kith_move_prepare(world, entity, route->moves, route->count, &move);
    if (status != KITH_OK) {
        return status;
    }
    for (size_t i = 0; i < route->count; i++) {
        if (route->parts[i].value && route->parts[i].size) {
            kith_copy(route->moves[i].value, route->parts[i].value, route->parts[i].size);
        }
    }
    kith_move_commit(world, &move);
    return KITH_OK;
}

kith_status kith_route_take(kith_world *world, kith_entity entity, kith_route *route, bool *taken) {
    const kith_storage *storage = &world->storage;
    *taken = !route->count;
    if (*taken) {
        return KITH_OK;
    }
    kith_archetype *from = kith_locate(storage, kith_slot_of(storage, entity)).archetype;
    kith_status status = from == route->from && route->epoch == storage->epoch
                             ? KITH_OK
                             : find_way(world, from, route);
    if (status != KITH_OK || !route->to || storage->crowded) {
        return status;
    }
    if (storage->defer_depth) {
        status = move_deferred(world, entity, route);
    } else if ((status = kith_pages_reserve(world, route->to, 1)) == KITH_OK) {
        move_at_once(world, entity, route);
    }
    *taken = status == KITH_OK;
    return status;
}
