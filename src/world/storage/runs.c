/* A loop goes through the matching pages: its cursor has a `position` and an `end` in the matches,
 * and the next `row` of that page. Where a sparse set that it needs is smaller, it goes through
 * that instead, which is then the cursor's `order`. */
#include "world/storage/runs.h"

#include "world/storage/hiding.h"
#include "world/storage/rows.h"
#include "world/storage/sparse.h"

bool kith_selection_exceeds(const kith_world *world, const kith_selection *selection,
                            const kith_rows *rows, size_t count) {
    size_t total = rows->cursor.order ? rows->cursor.end : 0;
    for (size_t i = 0; !rows->cursor.order && total <= count && i < rows->cursor.end;
         i += selection->term_count + 1) {
        total += kith_page_at(&world->storage, selection->matches.items[i])->count;
    }
    return total > count;
}

static void start_from_smaller_side(const kith_world *world, const kith_selection *selection,
                                    kith_rows *rows) {
    kith_sparse_set *smallest = NULL;
    for (uint32_t i = 0; i < selection->term_count; i++) {
        if (!((selection->sparse & selection->all) >> i & 1)) {
            continue;
        }
        kith_sparse_set *set = kith_sparse_set_of(&world->storage, selection->components[i]);
        if (!set) {
            rows->cursor.end = 0;
            return;
        }
        smallest =
            !smallest || kith_sparse_settled(set) < kith_sparse_settled(smallest) ? set : smallest;
    }
    if (smallest &&
        (selection->term_count == 1 ||
         kith_selection_exceeds(world, selection, rows, kith_sparse_settled(smallest)))) {
        rows->cursor.order = smallest;
        rows->cursor.end = kith_sparse_settled(smallest);
    }
}

kith_status kith_selection_begin(kith_world *world, kith_selection *selection, kith_rows *rows) {
    if (!kith_selection_update(world, selection)) {
        return kith_world_no_memory(world);
    }
    rows->cursor.order = NULL;
    rows->cursor.position = 0;
    rows->cursor.row = 0;
    rows->cursor.end = selection->matches.count;
    if (selection->sparse) {
        start_from_smaller_side(world, selection, rows);
    }
    return KITH_OK;
}

uint64_t kith_selection_rank(const kith_world *world, const kith_rows *rows, kith_entity entity) {
    return rows->cursor.order
               ? kith_sparse_read(rows->cursor.order, entity)
               : kith_locate(&world->storage, kith_slot_of(&world->storage, entity)).home.bits;
}

/* The sparse terms that an entity has now, and those that it had when deferring began. */
typedef struct sparse_terms {
    uint32_t now, settled;
    bool has_data;
} sparse_terms;

/* Also writes the columns of those that it has, if there are any to write to. */
static KITH_INLINE sparse_terms read_sparse(const kith_world *world,
                                            const kith_selection *selection, kith_entity entity,
                                            void **columns_or_null) {
    sparse_terms terms = {0};
    for (uint32_t left = selection->sparse; left;) {
        const uint32_t i = kith_highest_bit(left);
        left ^= 1U << i;
        const kith_sparse_set *set = kith_sparse_set_of(&world->storage, selection->components[i]);
        const uint32_t entry = set ? kith_sparse_read(set, entity) : 0;
        terms.settled |=
            (uint32_t)(entry && entry >> KITH_SPARSE_FLAG_BITS < kith_sparse_settled(set)) << i;
        if (entry & KITH_SPARSE_PRESENT) {
            terms.now |= 1U << i;
            terms.has_data = terms.has_data || set->size;
            if (columns_or_null) {
                columns_or_null[i] = kith_sparse_value(world, set, entry);
            }
        }
    }
    return terms;
}

/* Whether being hidden, or not, leaves the entity to a loop. */
static KITH_INLINE bool is_in_sight(const kith_world *world, const kith_selection *selection,
                                    kith_entity entity) {
    return selection->disabled == KITH_DISABLED_INCLUDE ||
           kith_stays_hidden(world, entity, selection->disabled == KITH_DISABLED_ONLY);
}

/* How many of the entities, from the first on, are in sight. */
static size_t count_in_sight(const kith_world *world, const kith_selection *selection,
                             const kith_entity *entities, size_t count) {
    size_t found = selection->disabled == KITH_DISABLED_SKIP && !kith_is_hiding(world) ? count : 0;
    while (found < count && is_in_sight(world, selection, entities[found])) {
        found++;
    }
    return found;
}

bool kith_selection_visits(const kith_world *world, const kith_selection *selection,
                           kith_entity entity, uint32_t present) {
    const kith_slot *slot = kith_live_slot(world, entity);
    if (!slot || !is_in_sight(world, selection, entity)) {
        return false;
    }
    const kith_location location = kith_locate(&world->storage, slot);
    const kith_archetype *home = kith_page_of(&world->storage, location.home)->archetype;
    const sparse_terms sparse = read_sparse(world, selection, entity, NULL);
    const uint32_t columns = kith_selection_terms_in(selection, location.archetype);
    return home && kith_selection_satisfied(selection, columns | sparse.now | present) &&
           kith_selection_satisfied(
               selection,
               (home == location.archetype ? columns : kith_selection_terms_in(selection, home)) |
                   sparse.settled | kith_selection_hoped_for(selection));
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
    read_sparse(world, selection, first, rows->columns);
}

static KITH_INLINE void fill_columns(const kith_world *world, const kith_selection *selection,
                                     const uint32_t *offsets, kith_address address,
                                     kith_rows *rows) {
    char *block = kith_page_of(&world->storage, address)->block;
    const size_t row = kith_address_row(address);
    for (uint32_t i = 0, count = selection->term_count; i < count; i++) {
        if (KITH_UNLIKELY(offsets[i] <= KITH_OFFSET_TAG)) {
            rows->columns[i] = offsets[i] == KITH_OFFSET_TAG ? world->nothing : NULL;
        } else {
            rows->columns[i] = block + offsets[i] + row * selection->sizes[i];
        }
    }
}

/* Its address if it is alive and settled, and otherwise something that is no address. */
static KITH_INLINE uint64_t settled_address(const kith_world *world, kith_entity entity) {
    return kith_slot_of(&world->storage, entity)->head ^
           kith_slot_head(kith_entity_generation(entity), KITH_SLOT_SETTLED, 0);
}

bool kith_selection_is_untouched(const kith_world *world, const kith_selection *selection,
                                 kith_entity entity) {
    return !(selection->sparse | selection->others) && !world->storage.hiding_changed &&
           !(settled_address(world, entity) >> KITH_STATE_SHIFT);
}

size_t kith_selection_run_listed(const kith_world *world, const kith_selection *selection,
                                 const kith_entity *entities, size_t count, kith_rows *rows) {
    const kith_address first = {settled_address(world, *entities)};
    const bool resighted = world->storage.hiding_changed;
    if (KITH_UNLIKELY(first.bits >> KITH_STATE_SHIFT || selection->sparse ||
                      (resighted && !is_in_sight(world, selection, *entities)))) {
        return 0;
    }
    size_t found = 1;
    while (found < count && settled_address(world, entities[found]) == first.bits + found &&
           kith_address_row((kith_address){first.bits + found}) &&
           (!resighted || is_in_sight(world, selection, entities[found]))) {
        found++;
    }
    fill_columns(world, selection,
                 selection->matches.items +
                     selection->match_of_page.items[kith_address_page(first)],
                 first, rows);
    rows->entities = entities;
    return rows->count = found;
}

/* They lie all over, so a column of each is fetched while the list is made. */
static KITH_INLINE kith_entity visited_at(const kith_world *world, const kith_selection *selection,
                                          uint32_t index) {
    const kith_slot *slot = kith_slot_at(&world->storage, index);
    const kith_entity entity = kith_entity_of(world->tag, kith_slot_generation(slot), index);
    if (KITH_UNLIKELY(kith_state_of(slot) != KITH_SLOT_SETTLED)) {
        return kith_selection_visits(world, selection, entity, kith_selection_hoped_for(selection))
                   ? entity
                   : (kith_entity){0};
    }
    const kith_address address = kith_slot_address(slot);
    const uint32_t match = selection->match_of_page.items[kith_address_page(address)];
    const kith_page *page = kith_page_of(&world->storage, address);
    if (!match || (KITH_UNLIKELY(page->may_hide | selection->disabled) &&
                   !is_in_sight(world, selection, entity))) {
        return (kith_entity){0};
    }
    KITH_PREFETCH(page->block + selection->matches.items[match] +
                  (size_t)kith_address_row(address) * selection->sizes[0]);
    return entity;
}

/* The indexes come first, in the handles' place. Their branches are hard to foresee, and would keep
 * the cache misses of the second pass from overlapping. */
bool kith_selection_list_flagged(const kith_world *world, const kith_selection *selection,
                                 const kith_flags *flags, kith_entities *out) {
    const uint32_t limit = world->storage.lookup.slot_count;
    for (uint32_t start = 0; start < limit; start += KITH_FLAG_GROUP) {
        uint32_t noted = flags->summary[start / KITH_FLAG_GROUP];
        if (noted && !KITH_RESERVE(&world->allocator, out, KITH_FLAG_GROUP)) {
            return false;
        }
        size_t count = out->count;
        while (noted) {
            const uint32_t base = start + kith_take_lowest_bit(&noted) * KITH_FLAG_WORD;
            const kith_flag_words *words = kith_flags_at(flags, base);
            for (uint32_t bits = words->first | words->second; bits;) {
                out->items[count++].bits = base + kith_take_lowest_bit(&bits);
            }
        }
        out->count = count;
    }
    size_t kept = 0;
    for (size_t i = 0, count = out->count; i < count && out->items[i].bits < limit; i++) {
        const kith_entity entity = visited_at(world, selection, (uint32_t)out->items[i].bits);
        if (entity.bits) {
            out->items[kept++] = entity;
        }
    }
    out->count = kept;
    return true;
}

static bool is_settled(const kith_storage *storage, const kith_page *page, uint32_t row) {
    return row < page->disturbed_from || row >= page->disturbed_to ||
           kith_state_of(kith_slot_of(storage, kith_page_entities(page)[row])) == KITH_SLOT_SETTLED;
}

/* A run of one entity, if a loop visits it, whatever has happened to it. */
static bool try_alone(const kith_world *world, const kith_selection *selection, kith_entity entity,
                      kith_rows *rows) {
    const bool visited =
        kith_selection_visits(world, selection, entity, kith_selection_hoped_for(selection));
    if (visited) {
        kith_selection_run_from(world, selection, entity, rows);
    }
    return visited;
}

/* A run of one settled entity of a matching page, if its sparse components match too. */
static KITH_INLINE bool try_row(const kith_world *world, const kith_selection *selection,
                                const uint32_t *offsets, kith_address address, kith_entity entity,
                                kith_rows *rows, sparse_terms *sparse) {
    const kith_page *page = kith_page_of(&world->storage, address);
    const size_t row = kith_address_row(address);
    uint32_t present = kith_selection_hoped_for(selection);
    fill_columns(world, selection, offsets, address, rows);
    for (uint32_t i = 0; i < selection->term_count; i++) {
        present |= (uint32_t)(offsets[i] != KITH_OFFSET_ABSENT) << i;
    }
    *sparse = read_sparse(world, selection, entity, rows->columns);
    rows->count = 1;
    rows->entities = kith_page_entities(page) + row;
    return kith_selection_satisfied(selection, present | sparse->now) &&
           kith_selection_satisfied(selection, present | sparse->settled);
}

/* Where a run from a settled row ends: at the first that is not, or that has other sparse terms. */
static uint32_t end_of_run(const kith_world *world, const kith_selection *selection,
                           const kith_page *page, uint32_t row, sparse_terms sparse) {
    const bool sighted = page->may_hide && selection->disabled != KITH_DISABLED_INCLUDE;
    if (sighted && !selection->sparse && !page->disturbed_to) {
        return row + (uint32_t)count_in_sight(world, selection, kith_page_entities(page) + row,
                                              page->count - row);
    }
    while (++row < page->count && !sparse.has_data && is_settled(&world->storage, page, row)) {
        if (sighted && !is_in_sight(world, selection, kith_page_entities(page)[row])) {
            break;
        }
        if (selection->sparse) {
            const sparse_terms next =
                read_sparse(world, selection, kith_page_entities(page)[row], NULL);
            if (next.now != sparse.now || next.settled != sparse.settled) {
                break;
            }
        } else if (!sighted && row < page->disturbed_from) {
            row = page->disturbed_from - 1U;
        } else if (!sighted && row >= page->disturbed_to) {
            return page->count;
        }
    }
    return row;
}

/* The next run of a page whose rows are not all alike. */
static KITH_NOINLINE bool next_in_page(const kith_world *world, const kith_selection *selection,
                                       kith_rows *rows, const uint32_t *match) {
    kith_page *page = kith_page_at(&world->storage, *match);
    const bool wanted = page->may_hide || selection->disabled != KITH_DISABLED_ONLY;
    for (uint32_t row; wanted && (row = rows->cursor.row++) < page->count;) {
        const kith_entity entity = kith_page_entities(page)[row];
        sparse_terms sparse;
        if (page->may_hide && !is_in_sight(world, selection, entity)) {
            continue;
        }
        if (!is_settled(&world->storage, page, row)) {
            if (try_alone(world, selection, entity, rows)) {
                return true;
            }
        } else if (try_row(world, selection, match + 1, kith_address_at(*match, row), entity, rows,
                           &sparse)) {
            rows->cursor.row = end_of_run(world, selection, page, row, sparse);
            rows->count = rows->cursor.row - row;
            if (rows->count == page->count) {
                page->may_hide = page->may_hide && selection->disabled != KITH_DISABLED_SKIP;
                rows->cursor.position += selection->term_count + 1;
                rows->cursor.row = 0;
            }
            return true;
        }
    }
    rows->cursor.row = 0;
    return false;
}

/* The entities of a set lie all over, so their slots are fetched well ahead. */
static KITH_NOINLINE bool next_in_set(const kith_world *world, const kith_selection *selection,
                                      kith_rows *rows) {
    enum {
        AHEAD = 8
    };
    const kith_storage *storage = &world->storage;
    const kith_sparse_set *set = rows->cursor.order;
    while (rows->cursor.position < rows->cursor.end) {
        const kith_sparse_row at = kith_sparse_at(set, (uint32_t)rows->cursor.position);
        const size_t left = rows->cursor.end - rows->cursor.position;
        const size_t neighbours = at.neighbours < left ? at.neighbours : left;
        if (selection->term_count == 1 && !set->touched &&
            (rows->count = count_in_sight(world, selection, at.entity, neighbours))) {
            rows->entities = at.entity;
            rows->columns[0] = set->size ? at.value : world->nothing;
            rows->cursor.position += rows->count;
            return true;
        }
        rows->cursor.position++;
        if (neighbours > AHEAD) {
            KITH_PREFETCH(kith_slot_of(storage, at.entity[AHEAD]));
        }
        const kith_slot *slot = kith_live_slot(world, *at.entity);
        if (!slot || kith_slot_waits(slot)) {
            if (try_alone(world, selection, *at.entity, rows)) {
                return true;
            }
            continue;
        }
        const kith_address address = kith_slot_address(slot);
        const uint32_t match = selection->match_of_page.items[kith_address_page(address)];
        sparse_terms sparse;
        if (match && is_in_sight(world, selection, *at.entity) &&
            try_row(world, selection, selection->matches.items + match, address, *at.entity, rows,
                    &sparse)) {
            return true;
        }
    }
    return false;
}

/* Most pages are too short for the processor to see where a loop is going. */
static KITH_INLINE void fetch_ahead(const kith_world *world, const kith_selection *selection,
                                    const kith_rows *rows) {
    enum {
        PAGES_AHEAD = 4
    };
    const size_t terms = selection->term_count;
    const size_t position = rows->cursor.position + PAGES_AHEAD * (terms + 1);
    if (position >= rows->cursor.end) {
        return;
    }
    const uint32_t *match = selection->matches.items + position;
    const kith_page *page = kith_page_at(&world->storage, *match);
    for (size_t i = 1; page->count && i <= terms; i++) {
        KITH_PREFETCH(page->block + match[i]);
        KITH_PREFETCH(page->block + match[i] + KITH_MAX_ALIGN);
    }
}

bool kith_selection_next(const kith_world *world, const kith_selection *selection,
                         kith_rows *rows) {
    if (KITH_UNLIKELY(rows->cursor.order)) {
        return next_in_set(world, selection, rows);
    }
    const size_t terms = selection->term_count;
    for (; rows->cursor.position < rows->cursor.end; rows->cursor.position += terms + 1) {
        const uint32_t *match = selection->matches.items + rows->cursor.position;
        const kith_page *page = kith_page_at(&world->storage, *match);
        fetch_ahead(world, selection, rows);
        if (KITH_UNLIKELY(page->disturbed_to | page->may_hide | selection->by_row)) {
            if (next_in_page(world, selection, rows, match)) {
                return true;
            }
        } else if (page->count) {
            for (size_t i = 0; i < terms; i++) {
                char *without_data = match[i + 1] == KITH_OFFSET_TAG ? world->nothing : NULL;
                rows->columns[i] =
                    match[i + 1] > KITH_OFFSET_TAG ? page->block + match[i + 1] : without_data;
            }
            rows->count = page->count;
            rows->entities = kith_page_entities(page);
            rows->cursor.position += terms + 1;
            return true;
        }
    }
    return false;
}
