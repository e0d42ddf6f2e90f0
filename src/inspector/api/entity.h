/* One entity, with where each of its values comes from. */
#ifndef KITH_INSPECTOR_API_ENTITY_H
#define KITH_INSPECTOR_API_ENTITY_H

#include "inspector/api/call.h"

/* What a list shows of an entity. Leaves the JSON object open. */
void kith_api_write_identity(kith_text *out, const kith_world *world, kith_entity entity);

/* Costs as much as the entity and its definition have values. */
void kith_api_show_entity(kith_call *call);

#endif
