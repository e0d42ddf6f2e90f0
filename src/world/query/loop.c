/* A query's loop. The cursor is the storage's; or, for a listed query, its `position` and `end`
 * count the entities in `order`, and `row` is the world's count of pair changes when they were
 * listed. */
#include "world/graph/pairs.h"
#include "world/query/listing.h"

static kith_status start_listed(kith_query *query, bool ordered, kith_entities *list,
                                kith_rows *rows) {
    const kith_status status = kith_query_list(query, ordered, list);
    list->count = status == KITH_OK ? list->count : 0;
    rows->cursor.order = list->count ? list->items : NULL;
    rows->cursor.position = 0;
    rows->cursor.end = list->count;
    rows->cursor.row = query->world->graph.pair_changes;
    return status;
}

/* What a loop is for. Only a visit can use changes up. */
typedef enum purpose {
    TO_VISIT,
    TO_FIND_FIRST,
    TO_COUNT
} purpose;

static kith_status list_for_loop(kith_query *query, purpose aim, kith_rows *rows) {
    size_t unused = 0;
    while (unused < query->lists.count && query->lists.items[unused].count) {
        unused++;
    }
    if (unused == query->lists.count &&
        !KITH_PUSH(&query->world->allocator, &query->lists, (kith_entities){0})) {
        return kith_world_no_memory(query->world);
    }
    const kith_status status =
        start_listed(query, aim != TO_COUNT, &query->lists.items[unused], rows);
    if (status == KITH_OK && query->changed_terms) {
        query->tracker.muted++;
        rows->cursor.uses_up = aim == TO_VISIT && !kith_is_deferring(query->world);
    }
    if (rows->cursor.uses_up) {
        kith_flags_first_to_second(&query->tracker.flags);
    }
    return status;
}

static KITH_INLINE kith_rows begin(kith_query *query, purpose aim) {
    kith_rows rows = {.status = KITH_ERROR_ARGUMENT};
    if (!query) {
        return rows;
    }
    rows.world = query->world;
    rows.disturbances = &rows.world->disturbances;
    if (rows.world->read_only_depth) {
        rows.status = kith_check_unlocked(rows.world, "run a query");
    } else {
        rows.status = kith_query_is_listed(query) ? list_for_loop(query, aim, &rows)
                                                  : kith_query_start(query, &rows);
    }
    if (rows.status == KITH_OK) {
        rows.cursor.query = query;
        query->loops++;
        rows.world->loops++;
        kith_defer_begin(rows.world);
    }
    return rows;
}

kith_rows kith_query_begin(kith_query *query) {
    return begin(query, TO_VISIT);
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
    query->tracker.muted -= query->changed_terms != 0;
    query->loops--;
    query->world->loops--;
    kith_defer_end(query->world);
}

static KITH_NOINLINE void fill_others(const kith_query *query, kith_rows *rows,
                                      kith_entity entity) {
    for (uint32_t left = query->selection.others; left;) {
        const uint32_t i = kith_take_lowest_bit(&left);
        char *without_data = query->terms[i].match == KITH_MATCH_ALL ? query->world->nothing : NULL;
        rows->columns[i] = query->row_by_row ? kith_query_value(query, i, entity) : without_data;
    }
}

/* A run of one entity, wherever its components are. */
static void hand_out(const kith_query *query, kith_rows *rows, kith_entity entity) {
    kith_selection_run_from(query->world, &query->selection, entity, rows);
    fill_others(query, rows, entity);
}

/* Whether what the storage knows of an entity is all that can have changed since it was listed. */
static bool others_stand(const kith_query *query, const kith_rows *rows) {
    return !query->selection.others ||
           (!query->inherited_terms && rows->cursor.row == query->world->graph.pair_changes);
}

static bool next_listed(const kith_query *query, kith_rows *rows) {
    for (; rows->cursor.position < rows->cursor.end; rows->cursor.position++) {
        const kith_entity *listed = (const kith_entity *)rows->cursor.order + rows->cursor.position;
        const size_t most = query->row_by_row ? 1 : rows->cursor.end - rows->cursor.position;
        if (others_stand(query, rows) &&
            kith_selection_run_listed(query->world, &query->selection, listed, most, rows)) {
            if (query->selection.others) {
                fill_others(query, rows, *listed);
            }
        } else if (kith_query_visits(query, *listed)) {
            hand_out(query, rows, *listed);
        } else {
            continue;
        }
        rows->cursor.position += rows->count;
        return true;
    }
    return false;
}

static bool next_run(const kith_query *query, kith_rows *rows) {
    return kith_query_is_listed(query) ? next_listed(query, rows)
                                       : kith_selection_next(query->world, &query->selection, rows);
}

bool kith_query_next(kith_rows *rows) {
    kith_query *query = rows ? rows->cursor.query : NULL;
    if (!query) {
        return false;
    }
    if (next_run(query, rows)) {
        return true;
    }
    if (rows->cursor.uses_up) {
        kith_flags_clear_second(&query->tracker.flags, true);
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

bool kith_rows_fetch(const kith_rows *rows, size_t index, void **values) {
    const kith_query *query = rows ? rows->cursor.query : NULL;
    if (!query || !values || index >= rows->count ||
        !kith_query_visits(query, rows->entities[index])) {
        return false;
    }
    kith_rows now;
    hand_out(query, &now, rows->entities[index]);
    memcpy((void *)values, (const void *)now.columns, query->term_count * sizeof *values);
    return true;
}

bool kith_rows_valid(const kith_rows *rows, size_t index) {
    const kith_query *query = rows ? rows->cursor.query : NULL;
    if (!query || index >= rows->count) {
        return false;
    }
    if (kith_selection_is_untouched(query->world, &query->selection, rows->entities[index])) {
        return true;
    }
    void *now[KITH_MAX_TERMS];
    if (!kith_rows_fetch(rows, index, now)) {
        return false;
    }
    for (size_t i = 0; i < query->term_count; i++) {
        const size_t size =
            kith_type_at_index(query->world, query->terms[i].component.index)->info.size;
        const char *column = rows->columns[i];
        if (column && column + index * size != now[i]) {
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
        kith_callback_enter(rows.world);
        body(&rows, context);
        kith_callback_leave(rows.world);
    }
    return rows.status;
}

static bool tally_visits(const kith_tally *tally, kith_entity entity) {
    const kith_query *query = (const void *)((const char *)tally - offsetof(kith_query, tally));
    return kith_query_visits(query, entity) && kith_query_fits_definition(query, entity);
}

/* Inside a loop, asking again after each change must not start over. False outside one, and
 * where a change to one entity does not say what becomes of the answer. */
static bool keep_tally(kith_query *query) {
    if (!query || !query->world->loops || query->world->read_only_depth || query->changed_terms ||
        query->inherited_terms || query->compare) {
        return false;
    }
    if (!query->tally.listed) {
        query->tally =
            (kith_tally){.next = query->world->tallies, .visits = tally_visits, .listed = true};
        query->world->tallies = &query->tally;
    }
    return true;
}

size_t kith_query_count(kith_query *query) {
    const bool kept = keep_tally(query);
    if (kept && query->tally.has_count) {
        return query->tally.count;
    }
    size_t count = 0;
    kith_rows rows = begin(query, TO_COUNT);
    while (kith_query_next(&rows)) {
        count += rows.count;
    }
    if (kept) {
        query->tally.count = count;
        query->tally.has_count = rows.status == KITH_OK;
    }
    return count;
}

static kith_entity resume_first(kith_query *query) {
    kith_rows *run = &query->first_run;
    if (!query->tally.has_first) {
        query->first_index = query->first_list.count = run->count = 0;
        query->tally.has_first =
            (kith_query_is_listed(query) ? start_listed(query, true, &query->first_list, run)
                                         : kith_query_start(query, run)) == KITH_OK;
    }
    while (query->tally.has_first) {
        for (; query->first_index < run->count; query->first_index++) {
            if (tally_visits(&query->tally, run->entities[query->first_index])) {
                return run->entities[query->first_index];
            }
        }
        query->first_index = 0;
        if (!next_run(query, run)) {
            run->count = 0;
            break;
        }
    }
    return (kith_entity){0};
}

kith_entity kith_query_first(kith_query *query) {
    if (keep_tally(query)) {
        return resume_first(query);
    }
    kith_rows rows = begin(query, TO_FIND_FIRST);
    const kith_entity first = kith_query_next(&rows) ? rows.entities[0] : (kith_entity){0};
    kith_query_end(&rows);
    return first;
}
