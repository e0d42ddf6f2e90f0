/* A query's loop. The cursor's `position` and `end` count matched archetypes, with `row` the next
 * one in the present archetype; or, for a listed query, the entities in `order`, with `row` the
 * world's count of pair changes when they were listed. */
#include "world/graph/pairs.h"
#include "world/query/query.h"

static kith_status list_for_loop(kith_query *query, kith_rows *rows) {
    size_t unused = 0;
    while (unused < query->lists.count && query->lists.items[unused].count) {
        unused++;
    }
    if (unused == query->lists.count &&
        !KITH_PUSH(&query->world->allocator, &query->lists, (kith_entities){0})) {
        return kith_world_no_memory(query->world);
    }
    kith_entities *list = &query->lists.items[unused];
    const kith_status status = kith_query_list(query, list);
    list->count = status == KITH_OK ? list->count : 0;
    rows->cursor.order = list->count ? list->items : NULL;
    rows->cursor.end = list->count;
    rows->cursor.row = query->world->pair_changes;
    return status;
}

kith_rows kith_query_begin(kith_query *query) {
    kith_rows rows = {.status = KITH_ERROR_ARGUMENT};
    if (!query) {
        return rows;
    }
    rows.world = query->world;
    rows.status = rows.world->read_only_depth ? kith_check_unlocked(rows.world, "run a query")
                                              : kith_query_update(query);
    rows.cursor.end = query->matches.count;
    if (rows.status == KITH_OK && kith_query_is_listed(query)) {
        rows.status = list_for_loop(query, &rows);
    }
    if (rows.status == KITH_OK) {
        rows.cursor.query = query;
        query->loops++;
        rows.world->loops++;
        kith_defer_begin(rows.world);
    }
    return rows;
}

void kith_query_end(kith_rows *rows) {
    kith_query *query = rows ? rows->cursor.query : NULL;
    if (!query || !query->loops || kith_check_unlocked(query->world, "end a loop") != KITH_OK) {
        return;
    }
    for (size_t i = 0; rows->cursor.order && i < query->lists.count; i++) {
        if (query->lists.items[i].items == rows->cursor.order) {
            query->lists.items[i].count = 0;
        }
    }
    rows->cursor.query = NULL;
    rows->cursor.order = NULL;
    rows->count = 0;
    query->loops--;
    query->world->loops--;
    kith_defer_end(query->world);
}

static void *pair_column(const kith_query *query, size_t term, kith_entity entity) {
    if (!query->row_by_row) {
        return query->terms[term].match == KITH_MATCH_ALL ? query->world->nothing : NULL;
    }
    const uint32_t pair = kith_query_pair(query, term, entity);
    return pair ? kith_pair_value(query->world, pair) : NULL;
}

static void *column_from(const kith_query *query, size_t term, const kith_location *location) {
    if (query->pair_terms >> term & 1) {
        return pair_column(query, term, location->home->entities[location->row]);
    }
    const kith_cells *cells =
        kith_archetype_cells(location->archetype, query->terms[term].component);
    return cells ? kith_located_cell(location, cells) : NULL;
}

/* A run that starts with this entity, wherever its components are. */
static void hand_out(const kith_query *query, kith_rows *rows, const kith_slot *slot,
                     size_t count) {
    const kith_location location = kith_locate(query->world, slot);
    rows->count = count;
    rows->entities = &location.home->entities[location.row];
    for (size_t i = 0; i < query->term_count; i++) {
        rows->columns[i] = column_from(query, i, &location);
    }
}

static bool is_settled(const kith_world *world, kith_entity entity) {
    return kith_state_of(kith_slot_of(world, entity)) == KITH_SLOT_SETTLED;
}

/* The next run of an archetype in which some rows have died or changed. */
static bool next_among_disturbed(const kith_query *query, kith_rows *rows,
                                 const kith_archetype *archetype) {
    const kith_world *world = query->world;
    for (uint32_t start; (start = rows->cursor.row) < archetype->count;) {
        uint32_t end = start < archetype->disturbed_from ? archetype->disturbed_from : start;
        while (end < archetype->disturbed_to && is_settled(world, archetype->entities[end])) {
            end++;
        }
        end = end < archetype->disturbed_to ? end : archetype->count;
        rows->cursor.row = end > start ? end : start + 1;
        if (end > start || kith_query_visits(query, archetype->entities[start])) {
            hand_out(query, rows, kith_slot_of(world, archetype->entities[start]),
                     rows->cursor.row - start);
            return true;
        }
    }
    return false;
}

static bool next_in_archetypes(const kith_query *query, kith_rows *rows) {
    for (; rows->cursor.position < rows->cursor.end;
         rows->cursor.position++, rows->cursor.row = 0) {
        const kith_archetype *archetype = query->matches.items[rows->cursor.position];
        if (KITH_UNLIKELY(archetype->disturbed_to)) {
            if (next_among_disturbed(query, rows, archetype)) {
                return true;
            }
        } else if (archetype->count) {
            const kith_cells **cells =
                &query->cells.items[rows->cursor.position++ * query->term_count];
            for (size_t i = 0; i < query->term_count; i++) {
                rows->columns[i] = cells[i] ? cells[i]->data : NULL;
            }
            rows->count = archetype->count;
            rows->entities = archetype->entities;
            return true;
        }
    }
    return false;
}

/* The entity's slot if it is still to be visited. */
static const kith_slot *still_listed(const kith_query *query, const kith_rows *rows,
                                     kith_entity entity) {
    const kith_slot *slot = kith_live_slot(query->world, entity);
    const bool unchanged = slot && kith_state_of(slot) == KITH_SLOT_SETTLED &&
                           (!query->pair_terms || rows->cursor.row == query->world->pair_changes);
    return unchanged || kith_query_visits(query, entity) ? slot : NULL;
}

/* Listed entities that are neighbours in an archetype make one run. */
static size_t run_length(const kith_query *query, const kith_rows *rows, const kith_slot *first) {
    const kith_entity *listed = (const kith_entity *)rows->cursor.order + rows->cursor.position;
    size_t count = 1;
    while (!query->row_by_row && kith_state_of(first) == KITH_SLOT_SETTLED &&
           rows->cursor.position + count < rows->cursor.end) {
        const kith_slot *slot = still_listed(query, rows, listed[count]);
        if (!slot || slot->place != first->place + count ||
            kith_slot_archetype(slot) != kith_slot_archetype(first)) {
            break;
        }
        count++;
    }
    return count;
}

static bool next_listed(const kith_query *query, kith_rows *rows) {
    const kith_entity *order = rows->cursor.order;
    for (; rows->cursor.position < rows->cursor.end; rows->cursor.position++) {
        const kith_slot *slot = still_listed(query, rows, order[rows->cursor.position]);
        if (slot) {
            hand_out(query, rows, slot, run_length(query, rows, slot));
            rows->cursor.position += rows->count;
            return true;
        }
    }
    return false;
}

bool kith_query_next(kith_rows *rows) {
    const kith_query *query = rows ? rows->cursor.query : NULL;
    if (!query) {
        return false;
    }
    if (kith_query_is_listed(query) ? next_listed(query, rows) : next_in_archetypes(query, rows)) {
        return true;
    }
    kith_query_end(rows);
    return false;
}

void *kith_column(const kith_rows *rows, size_t term, size_t size) {
    const kith_query *query = rows ? rows->cursor.query : NULL;
    if (!query || term >= query->term_count) {
        kith_world_fail(rows ? rows->world : NULL, KITH_ERROR_ARGUMENT,
                        query ? "the query has no term %zu" : "term %zu: the loop has ended", term);
        return NULL;
    }
    const kith_component_type *type =
        kith_type_at_index(query->world, query->terms[term].component.index);
    return type->info.size == size || kith_check_size(query->world, type, size) == KITH_OK
               ? rows->columns[term]
               : NULL;
}

bool kith_rows_valid(const kith_rows *rows, size_t index) {
    const kith_query *query = rows ? rows->cursor.query : NULL;
    if (!query || index >= rows->count || !kith_query_visits(query, rows->entities[index])) {
        return false;
    }
    const kith_location location =
        kith_locate(query->world, kith_slot_of(query->world, rows->entities[index]));
    for (size_t i = 0; i < query->term_count; i++) {
        const size_t size =
            kith_type_at_index(query->world, query->terms[i].component.index)->info.size;
        const char *column = rows->columns[i];
        if (column && column + index * size != column_from(query, i, &location)) {
            return false;
        }
    }
    return true;
}

kith_status kith_query_each(kith_query *query, kith_query_body body, void *context) {
    if (!body) {
        return kith_world_fail(query ? query->world : NULL, KITH_ERROR_ARGUMENT,
                               "the body is NULL");
    }
    kith_rows rows = kith_query_begin(query);
    while (kith_query_next(&rows)) {
        rows.world->calls++;
        body(&rows, context);
        rows.world->calls--;
    }
    return rows.status;
}

size_t kith_query_count(kith_query *query) {
    size_t count = 0;
    for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
        count += rows.count;
    }
    return count;
}

kith_entity kith_query_first(kith_query *query) {
    kith_rows rows = kith_query_begin(query);
    const kith_entity first = kith_query_next(&rows) ? rows.entities[0] : (kith_entity){0};
    kith_query_end(&rows);
    return first;
}
