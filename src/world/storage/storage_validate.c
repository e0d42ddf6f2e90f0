/* Checking that the storage keeps its own rules. */
#include "world/validate.h"

#include "world/storage/storage.h"

static bool is_laid_out(const kith_page *page) {
    const kith_archetype *archetype = page->archetype;
    size_t end = page->capacity * sizeof(kith_entity);
    for (uint32_t i = 0; i < archetype->data_count; i++) {
        const size_t size = archetype->columns[i].size;
        if (page->offsets[i] < end || page->offsets[i] % KITH_MAX_ALIGN) {
            return false;
        }
        end = page->offsets[i] + (page->capacity - 1U) * size + kith_align_up(size, KITH_COPY_UNIT);
    }
    return end <= page->bytes && (uintptr_t)page->block % KITH_MAX_ALIGN == 0;
}

static const char *check_row(const kith_world *world, const kith_page *page, kith_address address) {
    const kith_storage *storage = &world->storage;
    const uint32_t row = kith_address_row(address);
    const kith_entity entity = kith_page_entities(page)[row];
    KITH_RULE(kith_entity_index(entity) < storage->lookup.slot_count &&
              !kith_is_foreign(world, entity));
    const kith_slot *slot = kith_slot_of(storage, entity);
    const kith_slot_state state = kith_state_of(slot);
    KITH_RULE(kith_slot_generation(slot) == kith_entity_generation(entity));
    KITH_RULE(state <= KITH_SLOT_DEAD);
    KITH_RULE(
        address.bits ==
        (state == KITH_SLOT_DEAD ? kith_slot_address(slot) : kith_locate(storage, slot).home).bits);
    KITH_RULE(state == KITH_SLOT_SETTLED || state == KITH_SLOT_PENDING ||
              (row >= page->disturbed_from && row < page->disturbed_to));
    return NULL;
}

static const char *check_pages(const kith_world *world, const kith_archetype *archetype) {
    size_t count = 0;
    size_t capacity = 0;
    bool past_tail = !archetype->tail;
    bool past_blocks = !archetype->last_with_block;
    for (uint32_t number = archetype->first, previous = 0; number;) {
        const kith_page *page = kith_page_at(&world->storage, number);
        KITH_RULE(page->archetype == archetype && page->previous == previous && is_laid_out(page));
        KITH_RULE(past_blocks == !page->block);
        KITH_RULE(world->storage.defer_depth || !page->disturbed_to);
        if (number == archetype->tail) {
            KITH_RULE(page->block && page->count <= page->capacity && (page->count || !previous));
        } else {
            KITH_RULE(page->count == (past_tail ? 0 : page->capacity));
        }
        for (uint32_t row = 0; row < page->count; row++) {
            KITH_RULES(check_row(world, page, kith_address_at(number, row)));
        }
        count += page->count;
        capacity += page->block ? page->capacity : 0;
        past_tail = past_tail || number == archetype->tail;
        past_blocks = past_blocks || number == archetype->last_with_block;
        previous = number;
        number = page->next;
    }
    KITH_RULE(count == archetype->count && capacity == archetype->capacity);
    KITH_RULE(count + archetype->expected <= capacity);
    KITH_RULE(world->storage.defer_depth || !archetype->expected);
    return NULL;
}

static const char *check_columns(const kith_world *world, const kith_archetype *archetype) {
    bool needs_cleanup = false;
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        const kith_column_type *column = &archetype->columns[i];
        const kith_component_type *type =
            kith_component_type_of(world->components, column->component);
        KITH_RULE(type && kith_is_stored_in_rows(type) && !kith_is_sparse(type) &&
                  type->info.size == column->size);
        KITH_RULE((column->size != 0) == (i < archetype->data_count));
        KITH_RULE(i == 0 || i == archetype->data_count ||
                  column[-1].component.index < column->component.index);
        KITH_RULE(kith_column_of(archetype, column->component) == i);
        needs_cleanup = needs_cleanup || type->needs_cleanup;
    }
    KITH_RULE(needs_cleanup == archetype->needs_cleanup);
    return NULL;
}

static const char *check_slots(const kith_storage *storage, size_t rows) {
    size_t in_state[KITH_SLOT_RETIRED + 1] = {0};
    size_t with_row = 0;
    for (uint32_t index = 0; index < storage->lookup.slot_count; index++) {
        const kith_slot *slot = kith_slot_at(storage, index);
        const kith_slot_state state = kith_state_of(slot);
        KITH_RULE(state <= KITH_SLOT_RETIRED);
        in_state[state]++;
        if (state < KITH_SLOT_DEAD && kith_slot_waits(slot)) {
            KITH_RULE(kith_slot_number(slot) < storage->waiting.count);
            const kith_waiting *record = &storage->waiting.items[kith_slot_number(slot)];
            KITH_RULE(record->entity.bits && kith_entity_index(record->entity) == index);
            with_row += record->home.bits != 0;
        } else {
            with_row += state <= KITH_SLOT_DEAD;
        }
    }
    KITH_RULE(with_row == rows);
    KITH_RULE(in_state[KITH_SLOT_SETTLED] + in_state[KITH_SLOT_WAITING] == storage->alive);
    KITH_RULE(in_state[KITH_SLOT_FREE] == storage->free_count);
    KITH_RULE(storage->defer_depth || !(in_state[KITH_SLOT_DEAD] || storage->waiting.count));
    uint32_t index = storage->first_free;
    for (size_t i = 0; i < storage->free_count; i++) {
        KITH_RULE(index < storage->lookup.slot_count &&
                  kith_state_of(kith_slot_at(storage, index)) == KITH_SLOT_FREE);
        index = (uint32_t)kith_slot_number(kith_slot_at(storage, index));
    }
    return NULL;
}

static const char *check_set(const kith_world *world, const kith_sparse_set *set) {
    const kith_storage *storage = &world->storage;
    const kith_component_type *type = kith_component_type_of(world->components, set->component);
    KITH_RULE(kith_is_sparse(type) && type->info.size == set->size &&
              type->needs_cleanup == set->needs_cleanup);
    KITH_RULE(kith_sparse_set_of(storage, set->component) == set && !set->expected);
    KITH_RULE(set->count <= set->capacity && (storage->defer_depth || !set->touched));
    size_t entries = 0;
    for (uint32_t index = 0; index < set->index.count * KITH_SPARSE_PAGE; index++) {
        const uint32_t entry = kith_sparse_read(set, (kith_entity){index});
        if (entry) {
            KITH_RULE(entry >> KITH_SPARSE_FLAG_BITS < set->count);
            KITH_RULE(set->touched || !(entry & KITH_SPARSE_LISTED));
            const kith_entity entity = *kith_sparse_at(set, entry >> KITH_SPARSE_FLAG_BITS).entity;
            KITH_RULE(kith_entity_index(entity) == index && kith_is_alive(world, entity));
            KITH_RULE(kith_slot_of(storage, entity)->origin & kith_sparse_bit(set->component));
            entries++;
        }
    }
    KITH_RULE(set->touched || entries == set->count);
    return NULL;
}

static const char *check_indexes(const kith_world *world, kith_component component) {
    const kith_storage *storage = &world->storage;
    size_t count = 0;
    for (const kith_archetype *holder = NULL;
         (holder = kith_next_holder(storage, component, holder));) {
        KITH_RULE(kith_archetype_has(holder, component) && count++ < storage->archetypes.count);
    }
    KITH_RULE(count == kith_holders_of(storage, component)->archetype_count);
    const kith_lookup_columns *known = component.index < storage->lookup.component_count
                                           ? &storage->lookup.columns[component.index]
                                           : NULL;
    for (uint32_t number = 0; known && number < known->page_count; number++) {
        if (known->by_page[number] && known->size) {
            const kith_page *page = kith_page_at(storage, number);
            KITH_RULE(page->block &&
                      known->by_page[number] ==
                          kith_cell(page, kith_column_of(page->archetype, component), 0));
        }
    }
    return NULL;
}

static const char *check_care(const kith_world *world, const kith_page *page) {
    const kith_archetype *archetype = page->archetype;
    KITH_RULE(!page->may_hide || archetype->careful);
    for (uint32_t row = 0; !page->may_hide && row < page->count; row++) {
        const kith_entity entity = kith_page_entities(page)[row];
        KITH_RULE(!kith_is_alive(world, entity) || !kith_is_hidden(world, entity));
    }
    for (uint32_t i = 0; !archetype->outdated && i < archetype->component_count; i++) {
        const kith_component component = archetype->columns[i].component;
        const kith_watched *watched = kith_watched_of(world, component);
        KITH_RULE(archetype->watched || !watched || !watched->wanted);
        KITH_RULE(archetype->careful || !kith_type_at_index(world, component.index)->move);
    }
    return NULL;
}

static bool covers_slots(const kith_world *world, const kith_flags *flags) {
    return flags->groups * KITH_FLAG_GROUP >= kith_storage_index_room(world);
}

static const char *check_flags(const kith_world *world) {
    const kith_storage *storage = &world->storage;
    KITH_RULE(!kith_is_hiding(world) || covers_slots(world, &storage->hidden));
    KITH_RULE(storage->defer_depth || !storage->hiding_changed);
    for (const kith_tracker *each = world->changes.trackers; each; each = each->next) {
        KITH_RULE(covers_slots(world, &each->flags));
    }
    for (uint32_t number = 1; number < storage->pages.count; number++) {
        KITH_RULES(check_care(world, kith_page_at(storage, number)));
    }
    return NULL;
}

const char *kith_storage_validate(const kith_world *world) {
    KITH_RULES(check_flags(world));
    const kith_storage *storage = &world->storage;
    size_t rows = 0;
    for (size_t i = 0; i < storage->archetypes.count; i++) {
        const kith_archetype *archetype = storage->archetypes.items[i];
        KITH_RULE(archetype->index == i && (!archetype->outdated || storage->defer_depth));
        KITH_RULES(archetype->outdated ? NULL : check_columns(world, archetype));
        KITH_RULES(check_pages(world, archetype));
        rows += archetype->count;
    }
    KITH_RULE(storage->archetype_index.count == storage->archetypes.count);
    for (uint32_t i = 0; i < storage->holders.count; i++) {
        KITH_RULES(check_indexes(world, (kith_component){i}));
    }
    for (const kith_sparse_set *set = NULL; (set = kith_sparse_after(storage, set));) {
        KITH_RULES(set->outdated ? NULL : check_set(world, set));
    }
    return check_slots(storage, rows);
}
