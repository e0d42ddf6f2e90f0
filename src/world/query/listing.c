#include "world/query/listing.h"

#include "world/graph/pairs.h"
#include "world/query/order.h"

#include <stdlib.h>

typedef struct listing {
    kith_query *query;
    kith_entities *out;
    kith_static_id last_origin; /* neighbours tend to share theirs */
    bool last_fits;
} listing;

void kith_query_follow_rename(kith_query *query) {
    const kith_registry *registry = query->world->registry;
    if (query->instance_of.index && !kith_static_data_own(registry, query->instance_of)) {
        const kith_static_id successor =
            kith_static_id_once_named(registry, kith_static_id_name(registry, query->instance_of));
        query->instance_of = successor.index ? successor : query->instance_of;
    }
}

bool kith_query_fits_definition(const kith_query *query, kith_entity entity) {
    const kith_static_id origin = kith_static_id_of(query->world, entity);
    if (!query->instance_of.index || query->exact) {
        return !query->exact || origin.index == query->instance_of.index;
    }
    return kith_static_data_is_a(kith_static_data_last(query->world->registry, origin),
                                 query->instance_of);
}

static bool fits_definition(listing *work, kith_entity entity) {
    if (!work->query->instance_of.index) {
        return true;
    }
    const kith_static_id origin = kith_static_id_of(work->query->world, entity);
    if (origin.index != work->last_origin.index) {
        work->last_origin = origin;
        work->last_fits = kith_query_fits_definition(work->query, entity);
    }
    return work->last_fits;
}

static bool list_run(listing *work, const kith_rows *run) {
    const kith_query *query = work->query;
    if (!KITH_RESERVE(&query->world->allocator, work->out, run->count)) {
        return false;
    }
    for (size_t i = 0; i < run->count; i++) {
        const kith_entity entity = run->entities[i];
        if (fits_definition(work, entity) &&
            (!query->selection.others || kith_query_visits(query, entity))) {
            work->out->items[work->out->count++] = entity;
        }
    }
    return true;
}

/* With a required target, only its sources can match. */
static bool list_sources(listing *work, size_t position) {
    const kith_world *world = work->query->world;
    const kith_term *term = &work->query->terms[position];
    const uint32_t target = kith_query_target(work->query, position);
    for (uint32_t number = kith_pair_first_to(world, target, term->component); number;
         number = kith_pair_next_to(world, number)) {
        const kith_entity entity = kith_node_at(world, kith_pair_at(world, number)->source)->entity;
        if (fits_definition(work, entity) && kith_query_visits(work->query, entity) &&
            !KITH_PUSH(&world->allocator, work->out, entity)) {
            return false;
        }
    }
    return true;
}

static bool is_candidate(listing *work, kith_entity entity) {
    const kith_query *query = work->query;
    const uint32_t required = query->pair_terms & query->selection.all;
    bool fits = kith_is_alive(query->world, entity) && fits_definition(work, entity);
    for (size_t i = 0; fits && required && i < query->term_count; i++) {
        fits = !(required >> i & 1) ||
               kith_pair_first(query->world, kith_node_of(query->world, entity),
                               query->terms[i].component);
    }
    return fits;
}

/* A query that falls behind by a whole ring passes over all entities, so the ring grows with them.
 */
static bool prepare_news(kith_world *world) {
    kith_news *news = &world->news;
    size_t wanted = 256;
    while (wanted < kith_storage_limit(world) / 4) {
        wanted *= 2;
    }
    if (news->ring && wanted <= news->mask + 1) {
        return true;
    }
    kith_entity *ring = kith_allocate(&world->allocator, wanted * sizeof *ring);
    if (ring) {
        kith_release(&world->allocator, news->ring);
        *news = (kith_news){ring, wanted - 1, news->total + wanted + 1};
    }
    return ring != NULL;
}

static bool gather_candidates(listing *work) {
    kith_world *world = work->query->world;
    kith_candidates *candidates = &work->query->candidates;
    const kith_news *news = &world->news;
    if (!prepare_news(world)) {
        return false;
    }
    /* A reload can change which definitions extend which. */
    const bool afresh = !candidates->known ||
                        news->total - candidates->news_seen > news->mask + 1 ||
                        (work->query->instance_of.index && candidates->epoch != world->epoch);
    const uint64_t end = afresh ? kith_storage_limit(world) : news->total;
    candidates->list.count = afresh ? 0 : candidates->list.count;
    candidates->known = true;
    for (uint64_t i = afresh ? 0 : candidates->news_seen; candidates->known && i < end; i++) {
        const kith_entity entity =
            afresh ? kith_storage_entity(world, (uint32_t)i) : news->ring[i & news->mask];
        candidates->known =
            !is_candidate(work, entity) ||
            KITH_PUSH(&world->allocator, &candidates->list, (kith_candidate){0, entity});
    }
    candidates->checked = afresh ? candidates->list.count : candidates->checked;
    candidates->news_seen = news->total;
    candidates->epoch = world->epoch;
    return candidates->known;
}

static int compare_candidates(const void *left_item, const void *right_item) {
    const kith_candidate *left = left_item;
    const kith_candidate *right = right_item;
    if (left->rank != right->rank) {
        return left->rank < right->rank ? -1 : 1;
    }
    return left->entity.bits < right->entity.bits ? -1 : left->entity.bits > right->entity.bits;
}

/* Leaves each that still is one once, in the order of the runs: which way a query takes must not
 * show. */
static void check_candidates(listing *work, const kith_rows *runs) {
    kith_candidates *candidates = &work->query->candidates;
    kith_candidate *items = candidates->list.items;
    size_t count = 0;
    bool sorted = true;
    for (size_t i = 0; i < candidates->list.count; i++) {
        const kith_entity entity = items[i].entity;
        if (is_candidate(work, entity)) {
            items[count] =
                (kith_candidate){kith_selection_rank(work->query->world, runs, entity), entity};
            sorted =
                sorted && (!count || compare_candidates(&items[count - 1], &items[count]) <= 0);
            count++;
        }
    }
    if (!sorted) {
        qsort(items, count, sizeof *items, compare_candidates);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        items[kept] = items[i];
        kept += !kept || !kith_entity_equal(items[kept - 1].entity, items[i].entity);
    }
    candidates->checked = candidates->list.count = kept;
}

/* Whether they are few enough to be worth sorting, beside the rows that match. */
static bool prefers_candidates(listing *work, const kith_rows *runs) {
    enum {
        ROWS_FOR_A_CANDIDATE = 8
    };
    const kith_query *query = work->query;
    kith_candidates *candidates = &work->query->candidates;
    const bool few = kith_selection_exceeds(query->world, &query->selection, runs,
                                            candidates->list.count * ROWS_FOR_A_CANDIDATE);
    if (few || candidates->list.count > 2 * candidates->checked) {
        check_candidates(work, runs);
    }
    return few;
}

static bool list_candidates(listing *work) {
    const kith_query *query = work->query;
    for (size_t i = 0; i < query->candidates.list.count; i++) {
        const kith_entity entity = query->candidates.list.items[i].entity;
        if (kith_query_visits(query, entity) &&
            !KITH_PUSH(&query->world->allocator, work->out, entity)) {
            return false;
        }
    }
    return true;
}

/* A flag may be left from a component that has gone, or from an earlier entity of that index. */
static bool has_changed_term(const kith_query *query, kith_entity entity) {
    bool found = (query->changed_terms & query->selection.all) != 0;
    for (uint32_t left = query->changed_terms; left && !found;) {
        found = kith_query_value(query, kith_take_lowest_bit(&left), entity) != NULL;
    }
    return found;
}

bool kith_query_has_news(const kith_query *query, kith_entity entity) {
    return kith_flags_either(&query->tracker.flags, kith_entity_index(entity)) &&
           has_changed_term(query, entity);
}

static bool list_changed(listing *work) {
    const kith_query *query = work->query;
    const kith_selection *selection = &query->selection;
    kith_entities *out = work->out;
    if (!kith_selection_list_flagged(query->world, selection, &query->tracker.flags, out)) {
        return false;
    }
    const bool unsure = selection->others || selection->sparse;
    if (!unsure && !query->instance_of.index && query->changed_terms & selection->all) {
        return true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < out->count; i++) {
        const kith_entity entity = out->items[kept] = out->items[i];
        kept += fits_definition(work, entity) && (!unsure || kith_query_visits(query, entity)) &&
                has_changed_term(query, entity);
    }
    out->count = kept;
    return true;
}

static bool list_matches(listing *work, kith_rows *runs) {
    const kith_query *query = work->query;
    if (query->changed_terms) {
        return list_changed(work);
    }
    for (size_t i = 0; i < query->term_count; i++) {
        if (query->terms[i].match == KITH_MATCH_ALL && query->aimed_terms >> i & 1) {
            return list_sources(work, i);
        }
    }
    const bool narrowed = query->instance_of.index || query->pair_terms & query->selection.all;
    if (narrowed && !gather_candidates(work)) {
        return false;
    }
    if (narrowed && prefers_candidates(work, runs)) {
        return list_candidates(work);
    }

    bool done = true;
    while (done && kith_selection_next(query->world, &query->selection, runs)) {
        done = list_run(work, runs);
    }
    /* Each scan that finds far fewer brings their next check nearer: they may have died. */
    if (work->out->count < query->candidates.list.count / 2) {
        work->query->candidates.checked /= 2;
    }
    return done;
}

kith_status kith_query_list(kith_query *query, bool ordered, kith_entities *out) {
    kith_rows runs;
    const kith_status status = kith_query_start(query, &runs);
    if (status != KITH_OK) {
        return status;
    }
    kith_query_follow_rename(query);
    listing work = {.query = query, .out = out};
    return list_matches(&work, &runs) && (!ordered || kith_query_order(query, out))
               ? KITH_OK
               : kith_world_no_memory(query->world);
}
