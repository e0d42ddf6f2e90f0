/* Setting one field by its path. */
#ifndef KITH_WORLD_ENTITY_FIELD_H
#define KITH_WORLD_ENTITY_FIELD_H

#include <kith/world.h>

/* As kith_set_field; with a target, in the entity's pair of that relation, which must exist. */
kith_status kith_set_field_of(kith_world *world, kith_entity entity, kith_component component,
                              kith_entity target, const char *path, kith_value value);

#endif
