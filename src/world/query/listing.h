/* Listing a query's entities, for what archetypes alone cannot answer. */
#ifndef KITH_WORLD_QUERY_LISTING_H
#define KITH_WORLD_QUERY_LISTING_H

#include "world/query/query.h"

/* Fills an empty list with those that a loop would visit now, in its order if asked to. Reports
 * its failure. */
kith_status kith_query_list(kith_query *query, bool ordered, kith_entities *out);

/* Whether a live entity is an instance of the definition that the query asks for, if any. */
bool kith_query_fits_definition(const kith_query *query, kith_entity entity);

/* A query for a definition that a reload renamed follows it, as its instances do. */
void kith_query_follow_rename(kith_query *query);

/* For a query with changed terms and a live entity: whether it has a change to see. */
bool kith_query_has_news(const kith_query *query, kith_entity entity);

#endif
