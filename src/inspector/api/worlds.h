/* The worlds, and what they hold. */
#ifndef KITH_INSPECTOR_API_WORLDS_H
#define KITH_INSPECTOR_API_WORLDS_H

#include "inspector/api/call.h"

/* NULL if none has the number. */
kith_world *kith_api_find_world(const kith_api *api, uint64_t number);

void kith_api_list_worlds(kith_call *call);

/* Costs as much as kith_world_measure and kith_world_measure_components. */
void kith_api_measure_world(kith_call *call);

/* By definition and by archetype. Passes over all entities, in steps. */
void kith_api_take_census(kith_call *call);

#endif
