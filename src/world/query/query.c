/* Making a query, and matching. */
#include "world/query/query.h"

#include "world/graph/pairs.h"
#include "world/query/describe.h"

#include <kith/tree.h>

size_t kith_query_bytes(const kith_query *query) {
    size_t bytes = sizeof *query + kith_selection_bytes(&query->selection) +
                   query->lists.capacity * sizeof *query->lists.items +
                   query->first_list.capacity * sizeof(kith_entity) +
                   query->candidates.list.capacity * sizeof(kith_candidate) +
                   query->sorting.capacity * sizeof(kith_sort_item) +
                   kith_flags_bytes(&query->tracker.flags);
    for (size_t i = 0; i < query->lists.count; i++) {
        bytes += query->lists.items[i].capacity * sizeof(kith_entity);
    }
    return bytes;
}

void kith_query_forget(kith_query *query) {
    const kith_allocator *allocator = &query->world->allocator;
    kith_selection_forget(query->world, &query->selection);
    for (size_t i = 0; i < query->lists.count; i++) {
        KITH_VECTOR_RELEASE(allocator, &query->lists.items[i]);
    }
    KITH_VECTOR_RELEASE(allocator, &query->lists);
    KITH_VECTOR_RELEASE(allocator, &query->first_list);
    KITH_VECTOR_RELEASE(allocator, &query->candidates.list);
    KITH_VECTOR_RELEASE(allocator, &query->sorting);
    query->candidates.known = false;
    kith_tally_end(&query->world->tallies, &query->tally);
}

static void release_query(kith_attachment *attachment) {
    kith_query *query = (kith_query *)attachment;
    kith_detach(attachment);
    kith_query_forget(query);
    for (uint32_t left = query->changed_terms; left;) {
        const uint32_t i = kith_take_lowest_bit(&left);
        kith_tracker_leave(query->world, query->terms[i].component, &query->links[i]);
    }
    if (query->changed_terms) {
        kith_tracker_end(query->world, &query->tracker);
    }
    kith_release(&query->world->allocator, query);
}

static const char *term_problem(const kith_term *term, const kith_component_type *type) {
    if ((unsigned)term->match > KITH_MATCH_OPTIONAL) {
        return "has no valid match";
    }
    if ((unsigned)term->from > KITH_FROM_ANCESTOR) {
        return "has no valid `from`";
    }
    if (term->from != KITH_FROM_SELF && !kith_is_stored_in_rows(type)) {
        return "is a relation or link, which only the entity itself can have";
    }
    if (term->changed && term->from != KITH_FROM_SELF) {
        return "can only be `changed` on the entity itself";
    }
    return term->changed && term->match == KITH_MATCH_NONE ? "cannot be both absent and `changed`"
                                                           : NULL;
}

static kith_status check_term(kith_world *world, const kith_term *term, size_t position) {
    const kith_component_type *type = kith_component_type_of(world->components, term->component);
    if (!type) {
        char role[48];
        kith_text_format(&(kith_text){.bytes = role, .capacity = sizeof role},
                         "the component of term %zu", position);
        kith_report_unknown_component(world, term->component, role);
        return KITH_ERROR_UNKNOWN;
    }
    const char *problem = term_problem(term, type);
    if (problem) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT, "term %zu %s", position, problem);
    }
    if (term->object && type->info.kind != KITH_COMPONENT_LINK) {
        return kith_check_kind(world, term->component, KITH_COMPONENT_LINK, &type);
    }
    if (term->target.bits && type->info.kind != KITH_COMPONENT_RELATION) {
        return kith_check_kind(world, term->component, KITH_COMPONENT_RELATION, &type);
    }
    return kith_is_foreign(world, term->target)
               ? kith_check_alive(world, term->target, "query by that target")
               : KITH_OK;
}

static kith_status check_options(kith_world *world, const kith_query_options *options) {
    kith_status status = kith_check_unlocked(world, "create a query");
    if (status != KITH_OK) {
        return status;
    }
    if (options->term_count > KITH_MAX_TERMS) {
        return kith_world_fail(world, KITH_ERROR_LIMIT, "a query has at most %d terms",
                               KITH_MAX_TERMS);
    }
    if (options->term_count && !options->terms) {
        (void)kith_world_fail(world, KITH_ERROR_ARGUMENT,
                              "the query has a term count but no terms");
        return KITH_ERROR_ARGUMENT;
    }
    if ((unsigned)options->disabled > KITH_DISABLED_ONLY) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT, "the query has no valid `disabled`");
    }
    if (options->compare_term &&
        (!options->compare || options->compare_term >= options->term_count)) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                               "comparing term %zu needs that term and a comparison",
                               options->compare_term);
    }
    for (size_t i = 0; status == KITH_OK && i < options->term_count; i++) {
        status = check_term(world, &options->terms[i], i);
    }
    const char *name = options->instance_of;
    if (status == KITH_OK && (name || options->exact) &&
        !kith_static_id_find(world->registry, name).index) {
        return kith_world_fail(world, KITH_ERROR_UNKNOWN,
                               "cannot query the instances of '%s': there is no such definition%s",
                               name ? name : "", kith_definition_hint(world, name).text);
    }
    return status;
}

static void take_terms(kith_query *query, const kith_query_options *options) {
    query->term_count = options->term_count;
    for (size_t i = 0; i < options->term_count; i++) {
        const kith_term term = query->terms[i] = options->terms[i];
        const kith_component_type *type = kith_type_at_index(query->world, term.component.index);
        query->pair_terms |= (uint32_t)!kith_is_stored_in_rows(type) << i;
        query->inherited_terms |= (uint32_t)(term.from != KITH_FROM_SELF) << i;
        query->changed_terms |= (uint32_t)term.changed << i;
        query->aimed_terms |= (uint32_t)(term.target.bits || term.object) << i;
    }
    kith_selection *selection = &query->selection;
    kith_selection_init(selection, query->terms, query->term_count,
                        query->pair_terms | query->inherited_terms);
    selection->disabled = options->disabled;
    selection->listed = selection->others || query->changed_terms || options->instance_of ||
                        options->parents_first || options->compare;
}

static bool start_tracking(kith_query *query) {
    for (uint32_t left = query->changed_terms; left;) {
        if (!kith_watched_ensure(query->world,
                                 query->terms[kith_take_lowest_bit(&left)].component)) {
            return false;
        }
    }
    if (query->changed_terms && !kith_tracker_start(query->world, &query->tracker)) {
        return false;
    }
    for (uint32_t left = query->changed_terms; left;) {
        const uint32_t i = kith_take_lowest_bit(&left);
        kith_tracker_join(query->world, &query->tracker, query->terms[i].component,
                          &query->links[i]);
    }
    return true;
}

kith_query *kith_query_create(kith_world *world, const kith_query_options *options) {
    const kith_query_options everything = {0};
    options = options ? options : &everything;
    if (check_options(world, options) != KITH_OK) {
        return NULL;
    }
    kith_query *query = kith_allocate_zeroed(&world->allocator, 1, sizeof *query);
    if (!query) {
        kith_world_no_memory(world);
        return NULL;
    }
    query->world = world;
    query->instance_of = kith_static_id_find(world->registry, options->instance_of);
    query->exact = options->exact;
    query->parents_first = options->parents_first;
    query->compare = options->compare;
    query->compare_term = options->compare_term;
    query->compare_context = options->compare_context;
    take_terms(query, options);
    if (!start_tracking(query)) {
        kith_release(&world->allocator, query);
        kith_world_no_memory(world);
        return NULL;
    }
    kith_attach(&world->queries, &query->attachment, release_query);
    return query;
}

static kith_status check_idle(kith_query *query, const char *action) {
    if (!query) {
        return KITH_ERROR_ARGUMENT;
    }
    if (query->world->parallel) {
        return kith_check_unlocked(query->world, action);
    }
    return query->loops ? kith_world_fail(query->world, KITH_ERROR_BUSY, "cannot %s: %s", action,
                                          kith_describe_open_loop(query))
                        : KITH_OK;
}

void kith_query_destroy(kith_query *query) {
    if (check_idle(query, "destroy a query") == KITH_OK) {
        release_query(&query->attachment);
    }
}

static kith_status check_aimable(kith_query *query, size_t position) {
    const kith_status status = check_idle(query, "aim a query");
    if (status == KITH_OK &&
        (position >= query->term_count || !(query->pair_terms >> position & 1))) {
        return kith_world_fail(query->world, KITH_ERROR_ARGUMENT,
                               "the query has no relation or link as term %zu", position);
    }
    return status;
}

static kith_status aim(kith_query *query, size_t position, kith_component_kind kind,
                       kith_entity target, const void *object) {
    kith_status status = check_aimable(query, position);
    if (status != KITH_OK) {
        return status;
    }
    kith_term term = query->terms[position];
    term.target = target;
    term.object = object;
    const kith_component_type *type = NULL;
    status = kith_check_kind(query->world, term.component, kind, &type);
    status = status == KITH_OK ? check_term(query->world, &term, position) : status;
    if (status == KITH_OK) {
        kith_tally_end(&query->world->tallies, &query->tally);
        query->terms[position] = term;
        query->aimed_terms |= UINT32_C(1) << position;
    }
    return status;
}

kith_status kith_query_set_target(kith_query *query, size_t term, kith_entity target) {
    return aim(query, term, KITH_COMPONENT_RELATION, target, NULL);
}

kith_status kith_query_set_object(kith_query *query, size_t term, const void *object) {
    return aim(query, term, KITH_COMPONENT_LINK, (kith_entity){0}, object);
}

kith_status kith_query_set_any(kith_query *query, size_t term) {
    const kith_status status = check_aimable(query, term);
    if (status == KITH_OK) {
        kith_tally_end(&query->world->tallies, &query->tally);
        query->aimed_terms &= ~(UINT32_C(1) << term);
    }
    return status;
}

uint32_t kith_query_target(const kith_query *query, size_t term) {
    const kith_term *wanted = &query->terms[term];
    return wanted->object ? kith_object_find(query->world, wanted->object)
                          : kith_node_of(query->world, wanted->target);
}

uint32_t kith_query_pair(const kith_query *query, size_t term, kith_entity entity) {
    const kith_world *world = query->world;
    const kith_term *wanted = &query->terms[term];
    const uint32_t node = kith_node_of(world, entity);
    if (!(query->aimed_terms >> term & 1)) {
        return kith_pair_first(world, node, wanted->component);
    }
    const uint32_t target = kith_query_target(query, term);
    return target ? kith_pair_find(world, node, wanted->component, target) : 0;
}

void *kith_query_value(const kith_query *query, size_t term, kith_entity entity) {
    const kith_world *world = query->world;
    const kith_term *wanted = &query->terms[term];
    if (query->pair_terms >> term & 1) {
        const uint32_t pair = kith_query_pair(query, term, entity);
        return pair ? kith_pair_value(world, pair) : NULL;
    }
    if (wanted->from == KITH_FROM_SELF) {
        return kith_storage_write(world, entity, wanted->component);
    }
    void *value = NULL;
    do {
        entity = kith_parent(world, entity);
        value = entity.bits ? kith_storage_write(world, entity, wanted->component) : NULL;
    } while (!value && entity.bits && wanted->from == KITH_FROM_ANCESTOR);
    return value;
}

bool kith_query_visits(const kith_query *query, kith_entity entity) {
    uint32_t present = 0;
    for (size_t i = 0; i < query->term_count; i++) {
        if (query->selection.others >> i & 1 && query->terms[i].match != KITH_MATCH_OPTIONAL) {
            present |= (uint32_t)(kith_query_value(query, i, entity) != NULL) << i;
        }
    }
    return kith_selection_visits(query->world, &query->selection, entity, present);
}

kith_status kith_query_start(kith_query *query, kith_rows *rows) {
    query->row_by_row = query->inherited_terms != 0;
    for (size_t i = 0; query->selection.others && i < query->term_count; i++) {
        const kith_term *term = &query->terms[i];
        const bool has_data = kith_type_at_index(query->world, term->component.index)->info.size;
        if (query->selection.others >> i & 1 && term->match != KITH_MATCH_NONE) {
            query->row_by_row = query->row_by_row || has_data || term->match != KITH_MATCH_ALL;
        }
    }
    return kith_selection_begin(query->world, &query->selection, rows);
}
