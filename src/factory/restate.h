/* Overrides of static fields: building a component as if its definition had other values. */
#ifndef KITH_FACTORY_RESTATE_H
#define KITH_FACTORY_RESTATE_H

#include "factory/plan.h"

/* That the part's static type has the field, and that the values for that many entities fit. */
kith_status kith_restating_check(kith_world *world, const kith_override *override,
                                 const kith_part *part, size_t entity_count);

/* Gives the part other static data if one of these overrides stands in for a field of it. That lies
 * in the arena, unless a hook will see it. False when memory runs out. */
bool kith_restate(kith_world *world, kith_overrides overrides, size_t entity, kith_arena *arena,
                  kith_part *part);

/* After the restated part is started: puts back the overridden values that draws have replaced.
 * False when memory runs out. */
bool kith_restate_draws(kith_overrides overrides, const kith_part *part, void *component);

#endif
