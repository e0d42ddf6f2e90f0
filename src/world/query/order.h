/* Putting a query's entities in the order that it asks for. */
#ifndef KITH_WORLD_QUERY_ORDER_H
#define KITH_WORLD_QUERY_ORDER_H

#include "world/query/query.h"

/* False when memory runs out. */
bool kith_query_order(kith_query *query, kith_entities *list);

#endif
