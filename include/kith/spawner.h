/* A reusable recipe that spawns straight into its final archetype. It starts empty or from a
 * definition, whose reloads it follows, and changes the root's data and tags. Errors and threading
 * are as in <kith/factory.h>. */
#ifndef KITH_SPAWNER_H
#define KITH_SPAWNER_H

#include <kith/factory.h>

typedef struct kith_spawner kith_spawner;

/* Belongs to its factory. kith_spawner_create starts with no components and no static data. */
KITH_API kith_spawner *kith_spawner_create(kith_factory *factory);
KITH_API kith_spawner *kith_spawner_create_from(kith_factory *factory, kith_static_id id);

/* Refused while it is spawning, as are the three calls that change it. */
KITH_API void kith_spawner_destroy(kith_spawner *spawner);

/* Adds a component, or overrides the one it has. It drops earlier overrides of its fields. The
 * spawner keeps a copy of the value's bytes and owned lists; whatever else it points at must
 * outlast the spawner. A NULL value means the definition's data if it has any, else the schema's
 * defaults. A value needs a copy hook if the component has a destructor. */
KITH_API kith_status kith_spawner_set(kith_spawner *spawner, kith_component component,
                                      const void *value_or_null);

/* Keeps an override of a component that the recipe has (else KITH_ERROR_ABSENT), with one value
 * for all entities. */
KITH_API kith_status kith_spawner_override(kith_spawner *spawner, const kith_override *override);

/* KITH_ERROR_ABSENT if the recipe lacks it. */
KITH_API kith_status kith_spawner_remove(kith_spawner *spawner, kith_component component);

KITH_API kith_entity kith_spawner_spawn(kith_spawner *spawner);
KITH_API kith_status kith_spawner_spawn_many(kith_spawner *spawner, size_t count,
                                             kith_entity *out_or_null);

/* With further overrides, for this call alone. */
KITH_API kith_entity kith_spawner_spawn_with(kith_spawner *spawner, const kith_override *overrides,
                                             size_t override_count);
KITH_API kith_status kith_spawner_spawn_many_with(kith_spawner *spawner, size_t count,
                                                  const kith_override *overrides,
                                                  size_t override_count, kith_entity *out_or_null);

#endif
