/* A query's terms, and what they match. */
#ifndef KITH_WORLD_QUERY_QUERY_H
#define KITH_WORLD_QUERY_QUERY_H

#include "world/world.h"

#include <kith/query.h>

typedef KITH_VECTOR(kith_entity) kith_entities;

struct kith_query {
    kith_attachment attachment;
    kith_world *world;
    kith_term terms[KITH_MAX_TERMS];
    size_t term_count;
    uint32_t pair_terms;  /* a bit for each relation or link */
    uint32_t aimed_terms; /* and for each that wants one target or object, even a null one */
    kith_static_id instance_of;
    bool exact, parents_first;
    bool row_by_row; /* a pair's column can differ from one entity to the next */
    uint32_t loops;

    /* Archetypes only ever join the end of the world's list within an epoch. */
    uint64_t epoch;
    size_t archetypes_seen;
    KITH_VECTOR(kith_archetype *) matches;
    KITH_VECTOR(const kith_cells *) cells; /* for each match, one for each term */

    KITH_VECTOR(kith_entities) lists; /* of its running loops; an empty one is free for the next */
};

/* Whether archetypes alone cannot answer it, so that each loop first lists its entities. */
static inline bool kith_query_is_listed(const kith_query *query) {
    return query->pair_terms || query->instance_of.index || query->parents_first;
}

/* Matches the archetypes that are new. Reports its failure. */
kith_status kith_query_update(kith_query *query);

/* Whether an entity of this archetype can match, whatever its pairs. */
bool kith_query_admits(const kith_query *query, const kith_archetype *archetype);

/* The node that an aimed term wants, or 0. */
uint32_t kith_query_target(const kith_query *query, size_t term);

/* The entity's pair for a relation or link term, or 0. */
uint32_t kith_query_pair(const kith_query *query, size_t term, kith_entity entity);

/* Whether a loop visits the entity now: it is alive, it matches, and its row is in an
 * archetype that can match. */
bool kith_query_visits(const kith_query *query, kith_entity entity);

/* Fills an empty list with those that a loop would visit now, in its order. Reports its failure. */
kith_status kith_query_list(kith_query *query, kith_entities *out);

#endif
