/* Relations to other entities and links to the game's objects. Both are stored beside the
 * archetypes and move no rows. Errors and threading are as in <kith/world.h>. Lists come in the
 * order in which the pairs were made, in the shape of kith_components, and cost as much as they
 * are long. Every other call costs as much as its ends have kinds of pairs, whatever their number.
 */
#ifndef KITH_RELATIONS_H
#define KITH_RELATIONS_H

#include <kith/world.h>

/* Relates `source` to a live `target` of the same world, with a value as for kith_add.
 * KITH_ERROR_PRESENT if that pair exists. When the target despawns the pair goes, and `source`
 * stays unless the relation has `despawn_with_target`. A pair of an `exclusive` relation replaces
 * the source's old one, with Removing, Removed and Added in this order. */
KITH_API kith_status kith_relate(kith_world *world, kith_entity source, kith_component relation,
                                 kith_entity target, const void *value_or_null);

/* KITH_ERROR_ABSENT if there is no such pair. */
KITH_API kith_status kith_unrelate(kith_world *world, kith_entity source, kith_component relation,
                                   kith_entity target);

KITH_API bool kith_related(const kith_world *world, kith_entity source, kith_component relation,
                           kith_entity target);

/* The pair's data, until the pair goes or a reload; NULL if there is no such pair. */
KITH_API void *kith_relation_data(kith_world *world, kith_entity source, kith_component relation,
                                  kith_entity target);

/* The same with a type, whose size must be the relation's. The last argument is `value_or_null`. */
#define KITH_RELATE(world, source, relation, target, Type, ...)                                    \
    kith_relate_sized((world), (source), (relation), (target), sizeof(Type),                       \
                      KITH_AS(Type, __VA_ARGS__))
#define KITH_RELATION_DATA(world, source, relation, target, Type)                                  \
    ((Type *)kith_relation_data_sized((world), (source), (relation), (target), sizeof(Type)))

KITH_API kith_status kith_relate_sized(kith_world *world, kith_entity source,
                                       kith_component relation, kith_entity target, size_t size,
                                       const void *value_or_null);
KITH_API void *kith_relation_data_sized(kith_world *world, kith_entity source,
                                        kith_component relation, kith_entity target, size_t size);

/* The first target, or the first source; null if there is none. */
KITH_API kith_entity kith_target(const kith_world *world, kith_entity source,
                                 kith_component relation);
KITH_API kith_entity kith_source(const kith_world *world, kith_component relation,
                                 kith_entity target);

KITH_API size_t kith_targets(const kith_world *world, kith_entity source, kith_component relation,
                             kith_entity *out, size_t capacity);
KITH_API size_t kith_sources(const kith_world *world, kith_component relation, kith_entity target,
                             kith_entity *out, size_t capacity);

/* Links an entity to an object, which is both key and value, and calls the binding's `retain`.
 * KITH_ERROR_PRESENT if that pair exists; KITH_ERROR_ARGUMENT for NULL. */
KITH_API kith_status kith_link(kith_world *world, kith_entity entity, kith_component link,
                               void *object);

/* Calls the binding's `release`, as a despawn does. KITH_ERROR_ABSENT if there is no such pair. */
KITH_API kith_status kith_unlink(kith_world *world, kith_entity entity, kith_component link,
                                 const void *object);

KITH_API bool kith_linked(const kith_world *world, kith_entity entity, kith_component link,
                          const void *object);

/* The first object, or the first entity; null if there is none. */
KITH_API void *kith_linked_object(const kith_world *world, kith_entity entity, kith_component link);
KITH_API kith_entity kith_linked_entity(const kith_world *world, kith_component link,
                                        const void *object);

KITH_API size_t kith_linked_objects(const kith_world *world, kith_entity entity,
                                    kith_component link, void **out, size_t capacity);
KITH_API size_t kith_linked_entities(const kith_world *world, kith_component link,
                                     const void *object, kith_entity *out, size_t capacity);

#endif
