#include "world/query/listing.h"

#include "world/graph/pairs.h"

typedef struct listing {
    const kith_query *query;
    kith_entities *out;
    kith_static_id last_origin; /* neighbours tend to share tsuccessors */
    bool last_fits;
} listing;

/* A query for a definition that a reload renamed follows it, as its instances do. */
static void follow_rename(kith_query *query) {
    const kith_registry *registry = query->world->registry;
    if (query->instance_of.index && !kith_static_data_own(registry, query->instance_of)) {
        const kith_static_id successor =
            kith_static_id_once_named(registry, kith_static_id_name(registry, query->instance_of));
        query->instance_of = successor.index ? successor : query->instance_of;
    }
}

static bool fits_definition(listing *work, kith_entity entity) {
    const kith_query *query = work->query;
    if (!query->instance_of.index) {
        return true;
    }
    const kith_static_id origin = kith_static_id_of(query->world, entity);
    if (origin.index != work->last_origin.index) {
        work->last_origin = origin;
        work->last_fits =
            query->exact
                ? origin.index == query->instance_of.index
                : kith_static_data_is_a(kith_static_data_last(query->world->registry, origin),
                                        query->instance_of);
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
    for (uint32_t number = target ? kith_node_at(world, target)->first_in : 0; number;) {
        const kith_pair *pair = kith_pair_at(world, number);
        const kith_entity entity = kith_node_at(world, pair->source)->entity;
        if (pair->component.index == term->component.index && fits_definition(work, entity) &&
            kith_query_visits(work->query, entity) &&
            !KITH_PUSH(&world->allocator, work->out, entity)) {
            return false;
        }
        number = pair->in.next;
    }
    return true;
}

static bool list_matches(listing *work, kith_rows *runs) {
    const kith_query *query = work->query;
    for (size_t i = 0; i < query->term_count; i++) {
        if (query->terms[i].match == KITH_MATCH_ALL && query->aimed_terms >> i & 1) {
            return list_sources(work, i);
        }
    }
    bool done = true;
    while (done && kith_selection_next(query->world, &query->selection, runs)) {
        done = list_run(work, runs);
    }
    return done;
}

/* Two fresh marks; when they wrap round, old ones are wiped. */
static uint32_t take_marks(kith_world *world) {
    if (world->graph.visit_mark >= UINT32_MAX - 2) {
        for (uint32_t number = 1; number <= world->graph.nodes.count; number++) {
            kith_node_at(world, number)->mark = 0;
        }
        world->graph.visit_mark = 0;
    }
    world->graph.visit_mark += 2;
    return world->graph.visit_mark - 1;
}

/* Writes the entity's listed ancestors that are not out yet, topmost first, and then itself. Each
 * node is walked once in all. */
static size_t emit_line(const kith_world *world, uint32_t node, uint32_t listed, kith_entity *out) {
    size_t count = 0;
    for (; node && kith_node_at(world, node)->mark != listed + 1;
         node = kith_node_at(world, node)->parent) {
        kith_entity_node *walked = kith_node_at(world, node);
        if (walked->mark == listed) {
            out[count++] = walked->entity;
        }
        walked->mark = listed + 1;
    }
    for (size_t i = 0; i < count / 2; i++) {
        const kith_entity lower = out[i];
        out[i] = out[count - 1 - i];
        out[count - 1 - i] = lower;
    }
    return count;
}

static bool order_parents_first(kith_world *world, kith_entities *list) {
    const size_t count = list->count;
    if (count == 0 || !KITH_RESERVE(&world->allocator, list, count)) {
        return count == 0;
    }
    const kith_entity *unordered =
        memcpy(list->items + count, list->items, count * sizeof(kith_entity));
    const uint32_t listed = take_marks(world);
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = kith_node_of(world, unordered[i]);
        if (node) {
            kith_node_at(world, node)->mark = listed;
        }
    }
    size_t done = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = kith_node_of(world, unordered[i]);
        if (node) {
            done += emit_line(world, node, listed, list->items + done);
        } else {
            list->items[done++] = unordered[i];
        }
    }
    return true;
}

kith_status kith_query_list(kith_query *query, kith_entities *out) {
    kith_rows runs;
    const kith_status status = kith_query_start(query, &runs);
    if (status != KITH_OK) {
        return status;
    }
    follow_rename(query);
    listing work = {.query = query, .out = out};
    return list_matches(&work, &runs) &&
                   (!query->parents_first || order_parents_first(query->world, out))
               ? KITH_OK
               : kith_world_no_memory(query->world);
}
