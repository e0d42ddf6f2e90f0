/* Where a value's derivation is kept: in a memo, or for a pair just before its data. Only a type
 * that `releases` has any, and a component that follows its entity's definition needs none, since
 * the patcher keeps the two in line. So a plain spawn records nothing. */
#ifndef KITH_WORLD_GRAPH_DERIVATION_H
#define KITH_WORLD_GRAPH_DERIVATION_H

#include "world/component/build.h"

/* `value` is the component's or the pair's. NULL if it has none. */
const kith_derivation *kith_derivation_of(const kith_world *world, kith_entity entity,
                                          const kith_component_type *type, const void *value);

/* Needs a reserved memo, unless the value has a derivation already or is a pair's. */
void kith_derivation_put(kith_world *world, kith_entity entity, const kith_component_type *type,
                         void *value, const kith_derivation *derivation_or_null);

/* These report their failure. */

/* That of a value whose fields are all made from the part. */
kith_status kith_derivation_whole(kith_world *world, const kith_part *part,
                                  const kith_derivation **out);

/* After one member is made again, from the part. None stays none. */
kith_status kith_derivation_amend(kith_world *world, const kith_part *part, uint32_t member,
                                  const kith_derivation **derivation);

/* That of what the build makes, with room to put it. The component's note must be set by now. */
kith_status kith_derivation_prepare(kith_world *world, const kith_build *build,
                                    const kith_derivation **out);

/* Prepares and puts it, for a new value: it goes with that if the change fails. */
kith_status kith_derivation_record(kith_world *world, const kith_build *build, void *value);

#endif
