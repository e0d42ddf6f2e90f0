/* A query's terms, and what they match. */
#ifndef KITH_WORLD_QUERY_QUERY_H
#define KITH_WORLD_QUERY_QUERY_H

#include "world/storage/storage.h"

#include <kith/query.h>

/* An entity that is an instance of the right definition and has the right relations. */
typedef struct kith_candidate {
    uint64_t rank;
    kith_entity entity;
} kith_candidate;

/* All of those, and some that are no longer, as of a point in the world's news. */
typedef struct kith_candidates {
    KITH_VECTOR(kith_candidate) list;
    size_t checked; /* how many were left when they were last checked */
    uint64_t news_seen, epoch;
    bool known;
} kith_candidates;

typedef struct kith_sort_item {
    kith_entity entity;
    const void *value;
} kith_sort_item;

struct kith_query {
    kith_attachment attachment;
    kith_world *world;
    kith_term terms[KITH_MAX_TERMS];
    size_t term_count;
    kith_selection selection; /* its `others` are the next two */
    uint32_t pair_terms, inherited_terms, changed_terms;
    uint32_t aimed_terms; /* a bit for each that wants one target or object, even a null one */
    kith_static_id instance_of;
    bool exact, parents_first;
    bool row_by_row; /* a column of the others can differ from one entity to the next */
    uint32_t loops;

    kith_tracker tracker; /* started if it has changed terms */
    kith_tracker_link links[KITH_MAX_TERMS];

    kith_compare compare;
    size_t compare_term;
    void *compare_context;
    KITH_VECTOR(kith_sort_item) sorting;

    KITH_VECTOR(kith_entities) lists; /* of its running loops; an empty one is free for the next */
    kith_candidates candidates;

    /* For kith_query_count and kith_query_first inside a loop: the search for the first goes on
     * from where it last stopped. */
    kith_tally tally;
    kith_rows first_run;
    size_t first_index;
    kith_entities first_list;
};

/* Whether archetypes alone cannot answer it, so that each loop first lists its entities. */
static inline bool kith_query_is_listed(const kith_query *query) {
    return query->selection.listed;
}

/* Starts a loop over the runs that archetypes allow. Reports its failure. */
kith_status kith_query_start(kith_query *query, kith_rows *rows);

/* The node that an aimed term wants, or 0. */
uint32_t kith_query_target(const kith_query *query, size_t term);

/* The entity's pair for a relation or link term, or 0. */
uint32_t kith_query_pair(const kith_query *query, size_t term, kith_entity entity);

/* What a live entity has for a term, wherever that comes from; NULL if nothing. */
void *kith_query_value(const kith_query *query, size_t term, kith_entity entity);

/* Whether a loop visits the entity now: it is alive, it matches, and its row is in an
 * archetype that can match. */
bool kith_query_visits(const kith_query *query, kith_entity entity);

size_t kith_query_bytes(const kith_query *query);

/* Gives back what it can work out again. None of its loops is running. */
void kith_query_forget(kith_query *query);

#endif
