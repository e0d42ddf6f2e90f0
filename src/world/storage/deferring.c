#include "world/storage/deferring.h"

#include "world/storage/upkeep.h"

void *kith_defer_allocate(kith_world *world, size_t count, size_t size) {
    KITH_ASSERT(kith_is_deferring(world));
    return kith_arena_zeroed(&world->storage.staging, count, size);
}

void kith_defer_release(kith_world *world, void *block_or_null) {
    if (block_or_null && kith_is_deferring(world)) {
        memcpy(block_or_null, (void *)&world->storage.old_blocks, sizeof(void *));
        world->storage.old_blocks = block_or_null;
    } else {
        kith_release(&world->allocator, block_or_null);
    }
}

static void disturb(kith_storage *storage, kith_address address) {
    kith_page *page = kith_page_of(storage, address);
    const uint16_t row = (uint16_t)kith_address_row(address);
    if (!page->disturbed_to) {
        page->disturbed_from = row;
        page->next_disturbed = storage->first_disturbed;
        storage->first_disturbed = kith_address_page(address);
    }
    page->disturbed_from = row < page->disturbed_from ? row : page->disturbed_from;
    page->disturbed_to = row < page->disturbed_to ? page->disturbed_to : (uint16_t)(row + 1);
}

static kith_archetype *home_of(const kith_storage *storage, kith_address home) {
    return kith_page_of(storage, home)->archetype; /* NULL for nowhere */
}

/* An entity is expected in the archetype that it has, unless its row is there already. */
static void expect(const kith_storage *storage, const kith_location *location, bool expected) {
    if (location->archetype != home_of(storage, location->home)) {
        KITH_ASSERT(expected || location->archetype->expected);
        location->archetype->expected += expected ? 1 : UINT32_MAX;
    }
}

static char *room_aside(kith_storage *storage, kith_component component) {
    const kith_component_info *info = &kith_component_type_of(storage->types, component)->info;
    return kith_arena_allocate_aligned(&storage->staging, info->size, info->align);
}

bool kith_newcomer_add(kith_world *world, const kith_image *image, kith_static_id origin,
                       kith_entity *entity) {
    kith_storage *storage = &world->storage;
    kith_archetype *archetype = image->archetype;
    char **staged = kith_defer_allocate(world, archetype->data_count, sizeof(char *));
    const char *value = image->bytes;
    for (uint32_t i = 0; staged && i < archetype->data_count; i++) {
        const kith_column_type column = archetype->columns[i];
        if (!(staged[i] = room_aside(storage, column.component))) {
            return false;
        }
        kith_copy(staged[i], value, column.size);
        value += kith_align_up(column.size, KITH_COPY_UNIT);
    }
    if (!staged || !KITH_RESERVE(&world->allocator, &storage->waiting, 1)) {
        return false;
    }
    *entity = kith_slot_take(world, origin, KITH_SLOT_PENDING | KITH_SLOT_WAITING,
                             storage->waiting.count);
    storage->waiting.items[storage->waiting.count++] =
        (kith_waiting){*entity, archetype, {0}, staged};
    archetype->expected++;
    return true;
}

/* Whether a part is one for a sparse set, of an entity that has those columns. */
static KITH_INLINE bool is_sparse(const kith_storage *storage, const kith_archetype *from,
                                  const kith_move_part *part) {
    return part->added ? kith_is_sparse(kith_component_type_of(storage->types, part->component))
                       : !kith_archetype_has(from, part->component);
}

static kith_archetype *find_target(kith_world *world, kith_archetype *from,
                                   const kith_move_part *parts, size_t count) {
    const kith_shortcut *way = count == 1 && !world->storage.any_outdated
                                   ? kith_shortcut_find(&world->storage, from, parts->component)
                                   : NULL;
    if (way) {
        KITH_ASSERT(way->adds == parts->added);
        return way->target;
    }
    /* Room for all that it has, and for enough more to pass the limit. */
    kith_component components[2 * KITH_MAX_COMPONENTS + 1];
    size_t total = from->component_count;
    for (size_t i = 0; i < total; i++) {
        components[i] = from->columns[i].component;
    }
    for (size_t i = 0; i < count; i++) {
        if (is_sparse(&world->storage, from, &parts[i])) {
            continue;
        }
        if (!parts[i].added) {
            components[kith_column_of(from, parts[i].component)].index = 0;
        } else if (total < KITH_COUNT(components)) {
            components[total++] = parts[i].component;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < total; i++) {
        components[kept] = components[i];
        kept += components[i].index != 0;
    }
    return kith_archetype_of(world, components, kept);
}

/* What it keeps stays where it is. What it gains gets room aside, unless its row has that column.
 */
static bool stage(kith_world *world, const kith_location *from, kith_location *to,
                  kith_move_part *parts, size_t count) {
    kith_storage *storage = &world->storage;
    const kith_archetype *home = home_of(storage, from->home);
    const kith_archetype *target = to->archetype;
    /* Never empty, so that each move has an address of its own. */
    to->staged = kith_defer_allocate(world, target->data_count + 1U, sizeof(char *));
    for (uint32_t i = 0; to->staged && from->staged && i < target->data_count; i++) {
        const uint32_t had = kith_column_of(from->archetype, target->columns[i].component);
        to->staged[i] = had < from->archetype->data_count ? from->staged[had] : NULL;
    }
    for (size_t i = 0; to->staged && i < count; i++) {
        if (is_sparse(storage, from->archetype, &parts[i])) {
            continue;
        }
        const kith_component component = parts[i].component;
        const uint32_t column = kith_column_of(target, component);
        if (parts[i].added && column < target->data_count &&
            (!home || home->outdated || !kith_archetype_has(home, component)) &&
            !(to->staged[column] = room_aside(storage, component))) {
            return false;
        }
        parts[i].value = kith_located_value(world, parts[i].added ? to : from, component);
    }
    return to->staged != NULL;
}

static kith_status prepare_row(kith_world *world, kith_entity entity, kith_move_part *parts,
                               size_t count, kith_move *move) {
    kith_storage *storage = &world->storage;
    kith_slot *slot = kith_slot_of(storage, entity);
    const kith_location from = kith_locate(storage, slot);
    kith_location to = {find_target(world, from.archetype, parts, count), from.home, NULL};
    if (!to.archetype) {
        return world->status;
    }
    const kith_status status = to.archetype == home_of(storage, from.home)
                                   ? KITH_OK
                                   : kith_pages_reserve(world, to.archetype, 1);
    if (status != KITH_OK) {
        return status;
    }
    if (!stage(world, &from, &to, parts, count) ||
        !KITH_RESERVE(&world->allocator, &storage->waiting, 1)) {
        return kith_world_no_memory(world);
    }
    if (kith_state_of(slot) == KITH_SLOT_SETTLED) {
        kith_slot_set(slot, KITH_SLOT_WAITING, storage->waiting.count);
        storage->waiting.items[storage->waiting.count++] =
            (kith_waiting){entity, from.archetype, from.home, NULL};
        disturb(storage, from.home);
    }
    move->to = to;
    move->staged_before = from.staged;
    expect(storage, &to, true);
    return KITH_OK;
}

static bool passes_limit(const kith_world *world, kith_entity entity, const kith_move_part *parts,
                         size_t count) {
    const kith_storage *storage = &world->storage;
    if (storage->widest + storage->sparse_count + count <= KITH_MAX_COMPONENTS) {
        return false;
    }
    size_t total = 0;
    for (kith_component_cursor each = kith_components_begin(world, entity);
         kith_components_next(&each);) {
        total++;
    }
    for (size_t i = 0; i < count; i++) {
        total = parts[i].added ? total + 1 : total - 1;
    }
    return total > KITH_MAX_COMPONENTS;
}

static bool prepare_sparse(kith_world *world, kith_entity entity, kith_move_part *part) {
    if (part->added) {
        kith_sparse_set *set = kith_sparse_ensure(world, part->component);
        part->value = set ? kith_sparse_prepare(world, set, entity) : NULL;
    } else {
        part->value = kith_storage_write(world, entity, part->component);
        KITH_ASSERT(part->value);
    }
    return part->value != NULL;
}

kith_status kith_move_prepare(kith_world *world, kith_entity entity, kith_move_part *parts,
                              size_t count, kith_move *move) {
    kith_storage *storage = &world->storage;
    KITH_ASSERT(storage->defer_depth);
    if (passes_limit(world, entity, parts, count)) {
        return kith_too_many_components(world);
    }
    const kith_archetype *from = kith_locate(storage, kith_slot_of(storage, entity)).archetype;
    bool moves_row = false;
    for (size_t i = 0; i < count; i++) {
        if (!is_sparse(storage, from, &parts[i])) {
            moves_row = true;
        } else if (!prepare_sparse(world, entity, &parts[i])) {
            return kith_world_no_memory(world);
        }
    }
    *move = (kith_move){.entity = entity, .parts = parts, .count = count};
    return moves_row ? prepare_row(world, entity, parts, count, move) : KITH_OK;
}

void kith_move_cancel(kith_world *world, const kith_move *move) {
    if (move->to.archetype) {
        expect(&world->storage, &move->to, false);
    }
}

bool kith_move_is_current(const kith_world *world, const kith_move *move) {
    const kith_storage *storage = &world->storage;
    return !move->to.archetype ||
           kith_locate(storage, kith_slot_of(storage, move->entity)).staged == move->staged_before;
}

/* What goes comes first, as a component with a new layout does both. */
static void commit_sparse(kith_storage *storage, const kith_archetype *from,
                          const kith_move *move) {
    for (int added = 0; added <= 1; added++) {
        for (const kith_move_part *part = move->parts; part < move->parts + move->count; part++) {
            if (part->added == added && is_sparse(storage, from, part)) {
                kith_sparse_set *set =
                    added ? kith_sparse_set_of(storage, part->component)
                          : kith_sparse_holding(storage, move->entity, part->component);
                kith_sparse_mark(storage, set, move->entity, added);
            }
        }
    }
}

void kith_move_commit(kith_world *world, const kith_move *move) {
    kith_storage *storage = &world->storage;
    const kith_slot *slot = kith_slot_of(storage, move->entity);
    const kith_location from = kith_locate(storage, slot);
    kith_tallies_before(world->tallies, move->entity);
    if (storage->sparse_count) {
        commit_sparse(storage, from.archetype, move);
    }
    if (move->to.archetype) {
        KITH_ASSERT(kith_slot_waits(slot));
        expect(storage, &from, false);
        kith_waiting *record = &storage->waiting.items[kith_slot_number(slot)];
        record->archetype = move->to.archetype;
        record->staged = move->to.staged;
        for (size_t i = 0; i < move->count; i++) {
            if (!is_sparse(storage, from.archetype, &move->parts[i])) {
                kith_count_move(storage, from.archetype, move->parts[i].component);
            }
        }
    }
    kith_tallies_after(world->tallies, move->entity);
    world->disturbances++;
    for (size_t i = 0; world->changes.watched.count && i < move->count; i++) {
        if (move->parts[i].added) {
            kith_change_gain(world, move->entity, move->parts[i].component);
        }
    }
}

void kith_mark_dead(kith_storage *storage, kith_entity entity) {
    kith_slot *slot = kith_slot_of(storage, entity);
    const kith_location location = kith_locate(storage, slot);
    if (kith_slot_waits(slot)) {
        storage->waiting.items[kith_slot_number(slot)].entity = (kith_entity){0};
        expect(storage, &location, false);
    }
    kith_slot_set(slot, location.home.bits ? KITH_SLOT_DEAD : KITH_SLOT_GONE, location.home.bits);
    if (location.home.bits) {
        slot->origin = storage->first_dead;
        storage->first_dead = kith_entity_index(entity) + 1;
        disturb(storage, location.home);
    }
}

static void remove_dead(kith_world *world) {
    kith_storage *storage = &world->storage;
    while (storage->first_dead) {
        const uint32_t index = storage->first_dead - 1;
        kith_slot *slot = kith_slot_at(storage, index);
        KITH_ASSERT(kith_state_of(slot) == KITH_SLOT_DEAD);
        storage->first_dead = slot->origin;
        kith_row_remove(world, kith_slot_address(slot));
        kith_slot_free(storage, slot, index);
    }
}

/* Both archetypes have their data columns in order, so one pass over each finds the shared ones. */
static void copy_row(const kith_storage *storage, const kith_waiting *record, kith_row_ref to) {
    const kith_page *home = kith_page_of(storage, record->home);
    const kith_archetype *archetype = record->archetype;
    for (uint32_t i = 0, column = 0; i < archetype->data_count; i++) {
        const kith_column_type wanted = archetype->columns[i];
        char *value = record->staged[i];
        while (!value &&
               home->archetype->columns[column].component.index != wanted.component.index) {
            column++;
        }
        value = value ? value : kith_cell(home, column, kith_address_row(record->home));
        if (KITH_UNLIKELY(archetype->careful)) {
            kith_cell_move(storage, wanted, kith_row_cell(to, i, wanted.size), value);
        } else {
            kith_copy(kith_row_cell(to, i, wanted.size), value, wanted.size);
        }
    }
}

static void settle(kith_world *world, const kith_waiting *record) {
    kith_storage *storage = &world->storage;
    kith_slot *slot = kith_slot_of(storage, record->entity);
    KITH_ASSERT(kith_state_of(slot) == KITH_SLOT_WAITING);
    kith_archetype *archetype = record->archetype;
    if (archetype == home_of(storage, record->home)) {
        kith_slot_set(slot, KITH_SLOT_SETTLED, record->home.bits);
        return;
    }
    kith_page *page = kith_open_page(storage, archetype);
    copy_row(storage, record, kith_row_in(page, page->count));
    kith_page_entities(page)[page->count] = record->entity;
    if (kith_is_hidden(world, record->entity)) {
        kith_page_may_hide(page);
    }
    archetype->expected--;
    kith_slot_set(slot, KITH_SLOT_SETTLED, kith_row_add(archetype, page).bits);
    if (record->home.bits) {
        kith_row_remove(world, record->home);
    }
}

void kith_storage_settle(kith_world *world) {
    kith_storage *storage = &world->storage;
    while (storage->first_disturbed) {
        kith_page *page = kith_page_at(storage, storage->first_disturbed);
        storage->first_disturbed = page->next_disturbed;
        page->disturbed_from = page->disturbed_to = 0;
    }
    while (world->tallies) {
        kith_tally_end(&world->tallies, world->tallies);
    }
    if (storage->hiding_changed) {
        kith_flags_clear_second(&storage->hidden, false);
        storage->hiding_changed = false;
    }
    kith_sparse_settle(storage);
    remove_dead(world);
    for (size_t i = 0; i < storage->waiting.count; i++) {
        if (storage->waiting.items[i].entity.bits) {
            settle(world, &storage->waiting.items[i]);
        }
    }
    storage->waiting.count = 0;
    kith_arena_reset(&storage->staging);
    while (storage->old_blocks) {
        void *block = storage->old_blocks;
        memcpy((void *)&storage->old_blocks, block, sizeof block);
        kith_release(&world->allocator, block);
    }
    if (storage->any_outdated || storage->pages.count >= storage->sweep_at) {
        kith_archetypes_sweep(world);
    }
}
