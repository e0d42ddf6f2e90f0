/* Dealing UIDs, and their index. */
#ifndef KITH_WORLD_GRAPH_UID_H
#define KITH_WORLD_GRAPH_UID_H

#include "world/graph/node.h"

#include <kith/uid.h>

/* A seed of 0 picks a random one, and a range seed of 0 follows from the other. */
void kith_uids_seed(kith_world *world, uint64_t seed, uint64_t range_seed);

/* Gives a live or pending entity without one this UID, which no other may have, or for null a fresh
 * one. Reports its failure. */
kith_status kith_uid_assign(kith_world *world, kith_entity entity, kith_uid uid);

/* If the node has one. */
void kith_uid_drop(kith_world *world, uint32_t node);

#endif
