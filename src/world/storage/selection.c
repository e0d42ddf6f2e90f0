/* A loop's cursor has a `position` and an `end` in the matches, and the next `row` of that page. */
#include "world/storage/selection.h"

#include "world/storage/rows.h"

/* In place of a column's offset. The handles are at 0, and a column is aligned. */
enum {
    ABSENT = 0,
    TAG = 1
};

void kith_selection_init(kith_selection *selection, const kith_term *terms, size_t count,
                         uint32_t others) {
    *selection = (kith_selection){.term_count = (uint32_t)count, .others = others, .pages_seen = 1};
    for (size_t i = 0; i < count; i++) {
        selection->components[i] = terms[i].component;
        selection->all |= (uint32_t)(terms[i].match == KITH_MATCH_ALL) << i;
        selection->none |= (uint32_t)(terms[i].match == KITH_MATCH_NONE) << i;
        selection->any |= (uint32_t)(terms[i].match == KITH_MATCH_ANY) << i;
    }
}

void kith_selection_forget(kith_world *world, kith_selection *selection) {
    selection->pages_seen = 1;
    KITH_VECTOR_RELEASE(&world->allocator, &selection->matches);
}

size_t kith_selection_bytes(const kith_selection *selection) {
    return selection->matches.capacity * sizeof *selection->matches.items;
}

/* `present` has the terms that the archetype cannot tell. */
static bool satisfies(const kith_selection *selection, const kith_archetype *archetype,
                      uint32_t present) {
    for (uint32_t i = 0; i < selection->term_count; i++) {
        present |= (uint32_t)kith_archetype_has(archetype, selection->components[i]) << i;
    }
    return (present & selection->all) == selection->all && !(present & selection->none) &&
           (!selection->any || present & selection->any);
}

/* Whether one of its entities can match. */
static bool admits(const kith_selection *selection, const kith_archetype *archetype) {
    return satisfies(selection, archetype, selection->others & ~selection->none);
}

static bool add_match(kith_world *world, kith_selection *selection, uint32_t number) {
    if (!KITH_RESERVE(&world->allocator, &selection->matches, selection->term_count + 1)) {
        return false;
    }
    const kith_page *page = kith_page_at(&world->storage, number);
    selection->matches.items[selection->matches.count++] = number;
    for (uint32_t i = 0; i < selection->term_count; i++) {
        const uint32_t column = kith_column_of(page->archetype, selection->components[i]);
        const uint32_t without_data = column == KITH_NO_COLUMN ? ABSENT : TAG;
        selection->matches.items[selection->matches.count++] =
            column < page->archetype->data_count ? page->offsets[column] : without_data;
    }
    return true;
}

kith_status kith_selection_begin(kith_world *world, kith_selection *selection, kith_rows *rows) {
    const kith_storage *storage = &world->storage;
    if (selection->epoch != storage->epoch) {
        selection->epoch = storage->epoch;
        selection->pages_seen = 1;
        selection->matches.count = 0;
    }
    for (; selection->pages_seen < storage->pages.count; selection->pages_seen++) {
        if (admits(selection, kith_page_at(storage, selection->pages_seen)->archetype) &&
            !add_match(world, selection, selection->pages_seen)) {
            return kith_world_no_memory(world);
        }
    }
    rows->cursor.position = 0;
    rows->cursor.row = 0;
    rows->cursor.end = selection->matches.count;
    return KITH_OK;
}

bool kith_selection_visits(const kith_world *world, const kith_selection *selection,
                           kith_entity entity, uint32_t present) {
    const kith_slot *slot = kith_live_slot(world, entity);
    if (!slot) {
        return false;
    }
    const kith_location location = kith_locate(&world->storage, slot);
    const kith_archetype *home = kith_page_of(&world->storage, location.home)->archetype;
    return home && satisfies(selection, location.archetype, present) &&
           (home == location.archetype || admits(selection, home));
}

void kith_selection_run_from(const kith_world *world, const kith_selection *selection,
                             kith_entity first, kith_rows *rows) {
    const kith_storage *storage = &world->storage;
    const kith_location location = kith_locate(storage, kith_slot_of(storage, first));
    rows->count = 1;
    rows->entities =
        kith_page_entities(kith_page_of(storage, location.home)) + kith_address_row(location.home);
    for (uint32_t i = 0; i < selection->term_count; i++) {
        rows->columns[i] = kith_located_value(world, &location, selection->components[i]);
    }
}

size_t kith_storage_neighbours(const kith_world *world, const kith_entity *entities, size_t count) {
    uint64_t first = 0;
    size_t found = 0;
    for (; found < count; found++) {
        const kith_slot *slot = kith_live_slot(world, entities[found]);
        if (!slot || kith_state_of(slot) != KITH_SLOT_SETTLED) {
            break;
        }
        const kith_address address = kith_slot_address(slot);
        first = found ? first : address.bits;
        if (address.bits != first + found || (found && kith_address_row(address) == 0)) {
            break;
        }
    }
    return found;
}

static bool is_settled(const kith_storage *storage, kith_entity entity) {
    return kith_state_of(kith_slot_of(storage, entity)) == KITH_SLOT_SETTLED;
}

/* The next run of a page in which some rows have died or changed. */
static KITH_NOINLINE bool next_among_disturbed(const kith_world *world,
                                               const kith_selection *selection, kith_rows *rows,
                                               const kith_page *page) {
    const kith_entity *entities = kith_page_entities(page);
    for (uint32_t start; (start = rows->cursor.row) < page->count;) {
        uint32_t end = start < page->disturbed_from ? page->disturbed_from : start;
        while (end < page->disturbed_to && is_settled(&world->storage, entities[end])) {
            end++;
        }
        end = end < page->disturbed_to ? end : page->count;
        rows->cursor.row = end > start ? end : start + 1;
        if (end > start || kith_selection_visits(world, selection, entities[start],
                                                 selection->others & ~selection->none)) {
            kith_selection_run_from(world, selection, entities[start], rows);
            rows->count = rows->cursor.row - start;
            return true;
        }
    }
    rows->cursor.row = 0;
    return false;
}

bool kith_selection_next(const kith_world *world, const kith_selection *selection,
                         kith_rows *rows) {
    const size_t terms = selection->term_count;
    for (; rows->cursor.position < rows->cursor.end; rows->cursor.position += terms + 1) {
        const uint32_t *match = selection->matches.items + rows->cursor.position;
        const kith_page *page = kith_page_at(&world->storage, *match++);
        if (KITH_UNLIKELY(page->disturbed_to)) {
            if (next_among_disturbed(world, selection, rows, page)) {
                return true;
            }
        } else if (page->count) {
            for (size_t i = 0; i < terms; i++) {
                char *without_data = match[i] == TAG ? world->nothing : NULL;
                rows->columns[i] = match[i] > TAG ? page->block + match[i] : without_data;
            }
            rows->count = page->count;
            rows->entities = kith_page_entities(page);
            rows->cursor.position += terms + 1;
            return true;
        }
    }
    return false;
}
