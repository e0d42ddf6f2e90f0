/* Checking and applying overrides. */
#ifndef KITH_FACTORY_OVERRIDE_H
#define KITH_FACTORY_OVERRIDE_H

#include "factory/plan.h"
#include "world/component/slice.h"

/* That the override fits its component; `shared`: that its value starts several entities. */
kith_status kith_override_check(kith_world *world, const kith_override *override, bool shared);

/* The same for one of which a spawner or a queue keeps a copy. */
kith_status kith_override_check_kept(kith_world *world, const kith_override *override, bool shared);

/* The first, and that the plan's root has each component. */
kith_status kith_overrides_check(kith_world *world, const kith_plan *plan, kith_overrides overrides,
                                 size_t entity_count);

static inline const char *kith_override_value(const kith_override *override, size_t entity) {
    return (const char *) override->value + entity * override->stride;
}

/* The first value of an override that has been checked, and is not of a static field. */
static inline kith_value_slice kith_override_slice(const kith_world *world,
                                                   const kith_override *override) {
    return (kith_value_slice){kith_type_at_index(world, override->component.index), override->value,
                              override->field ? override->offset : 0, override->size};
}

bool kith_overrides_touch(kith_overrides overrides, kith_component component);

/* The value of the last one that replaces the whole component, or NULL. */
const void *kith_overrides_whole(kith_overrides overrides, kith_component component, size_t entity);

/* Writes the overridden fields of a started component. False when memory runs out. */
bool kith_overrides_write_fields(kith_world *world, kith_overrides overrides,
                                 const kith_component_type *type, size_t entity, void *component);

#endif
