/* Resolving a plan's entity paths and relation targets to its members. */
#ifndef KITH_FACTORY_CONNECT_H
#define KITH_FACTORY_CONNECT_H

#include "factory/plan.h"

/* Fills in the members' paths and relations. */
kith_status kith_plan_connect(kith_world *world, kith_arena *arena, kith_plan *plan);

#endif
