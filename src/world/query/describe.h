/* A query in words, for messages. */
#ifndef KITH_WORLD_QUERY_DESCRIBE_H
#define KITH_WORLD_QUERY_DESCRIBE_H

#include "world/query/query.h"

/* Says that a loop over the query is open, and how to end it. Lasts until the next call. */
const char *kith_describe_open_loop(const kith_query *query);

#endif
