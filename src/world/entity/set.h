/* Giving a component another value, and telling of it. */
#ifndef KITH_WORLD_ENTITY_SET_H
#define KITH_WORLD_ENTITY_SET_H

#include "world/component/build.h"

/* For a component that a live entity has, with the static data behind it. Reports its failure. */
kith_status kith_build_in_place_of(kith_world *world, kith_entity entity,
                                   const kith_component_type *type, kith_build *out);

/* Room for one value of a component: on the stack if it is small. */
typedef struct kith_spare_value {
    _Alignas(KITH_MAX_ALIGN) char small[256];
    char *bytes;
} kith_spare_value;

/* Reports its failure. */
kith_status kith_spare_value_take(kith_world *world, const kith_component_type *type,
                                  kith_spare_value *spare);
void kith_spare_value_give(kith_world *world, kith_spare_value *spare);

/* Marks it, and sends the message. The target is a pair's, or null. */
void kith_tell_changed_of(kith_world *world, kith_entity entity, kith_component component,
                          kith_entity target);

static inline void kith_tell_changed(kith_world *world, kith_entity entity,
                                     kith_component component) {
    kith_tell_changed_of(world, entity, component, (kith_entity){0});
}

/* Sends the messages for what parallel bodies have marked, in an order that no thread decides. */
void kith_tell_parallel_marks(kith_world *world);

#endif
