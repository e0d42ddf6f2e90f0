/* The factory: spawns whole entities, and whole trees, from their EntityStaticData.
 *
 * A spawn builds every component, applies the overrides and attaches the finished set at once.
 * Then, for each new entity, parents first, the factory's hook runs and KITH_TOPIC_SPAWNED is
 * sent. A spawn that fails leaves nothing behind, however many entities it was to make. It costs as
 * much as they have components and pairs.
 *
 * Errors and threading are as in <kith/world.h>, with KITH_ERROR_UNKNOWN for a null id or a deleted
 * definition and KITH_ERROR_ABSTRACT for an abstract definition or a child's id. */
#ifndef KITH_FACTORY_H
#define KITH_FACTORY_H

#include <kith/parallel.h>

typedef struct kith_factory kith_factory;

/* Belongs to its world. Compiles each definition on first use and keeps up with reloads. */
KITH_API kith_factory *kith_factory_create(kith_world *world);

/* Also destroys its spawners that are left. Refused while it is spawning, and during a parallel
 * query. */
KITH_API void kith_factory_destroy(kith_factory *factory);

/* Sees each whole entity that the factory and its spawners make. May change the world. */
typedef void (*kith_spawn_hook)(kith_world *world, kith_entity entity,
                                const kith_entity_static_data *definition_or_null, void *context);
KITH_API void kith_factory_set_hook(kith_factory *factory, kith_spawn_hook hook_or_null,
                                    void *context);

KITH_API kith_entity kith_factory_spawn(kith_factory *factory, kith_static_id id);

/* `out_or_null` receives the `count` roots. It must not lie in a component, whose row may move. */
KITH_API kith_status kith_factory_spawn_many(kith_factory *factory, kith_static_id id, size_t count,
                                             kith_entity *out_or_null);

/* Compiles the definition and makes room for `count` more instances, so that a wave of single
 * spawns does not stop to grow the columns. Costs as much as the room is large. */
KITH_API kith_status kith_factory_reserve(kith_factory *factory, kith_static_id id, size_t count);

/* Replaces a component of the spawned root, as kith_add would set it, or one field after the
 * constructor and initializers. Derived fields are always made by their function. No copy hook runs
 * for a field, so to replace what the destructor frees, override the whole component.
 *
 * One of a static field builds the component as if the definition had that value, so all that
 * starts from the field follows. The value has the C type that <kith/schema.h> gives, and text or a
 * list in it must be interned or otherwise outlast the entity. Where hooks see the changed data, it
 * is interned too. To reloads and saves the result is a change made in play. */
typedef struct kith_override {
    kith_component component;
    const void *value;
    size_t size;              /* of the value */
    size_t offset;            /* of the field */
    bool field;               /* false: the whole component */
    size_t stride;            /* bytes from one entity's value to the next; 0: one value for all */
    size_t struct_size;       /* of the struct that the field is taken from; 0: not checked */
    const char *static_field; /* instead of `offset`: the static field that it stands in for */
    const char *type;         /* of that value, as a schema names it; NULL: not checked */
    size_t count;             /* of the values that lie `stride` apart, if `counted` */
    bool counted;
} kith_override;

/* Initializers of a kith_override. The last argument points at the component or field; with
 * `_EACH`, at an array with one for each entity. `_EACH_N` states that array's length, and a spawn
 * of more entities is refused. */
/* clang-format off */
#define KITH_OVERRIDE(component, ...) KITH_OVERRIDE_WHOLE(component, 0, 0, false, __VA_ARGS__)
#define KITH_OVERRIDE_EACH(component, ...) KITH_OVERRIDE_WHOLE(component, 1, 0, false, __VA_ARGS__)
#define KITH_OVERRIDE_EACH_N(component, count, ...) \
    KITH_OVERRIDE_WHOLE(component, 1, count, true, __VA_ARGS__)

#define KITH_OVERRIDE_FIELD(component, Struct, member, ...) \
    KITH_OVERRIDE_MEMBER(component, Struct, member, 0, 0, false, __VA_ARGS__)
#define KITH_OVERRIDE_FIELD_EACH(component, Struct, member, ...) \
    KITH_OVERRIDE_MEMBER(component, Struct, member, 1, 0, false, __VA_ARGS__)
#define KITH_OVERRIDE_FIELD_EACH_N(component, Struct, member, count, ...) \
    KITH_OVERRIDE_MEMBER(component, Struct, member, 1, count, true, __VA_ARGS__)

#define KITH_OVERRIDE_STATIC(component, name, ...) \
    KITH_OVERRIDE_NAMED(component, name, 0, 0, false, __VA_ARGS__)
#define KITH_OVERRIDE_STATIC_EACH_N(component, name, count, ...) \
    KITH_OVERRIDE_NAMED(component, name, 1, count, true, __VA_ARGS__)

/* Private: what those are made of. `each` is 0 or 1. */
#define KITH_OVERRIDE_WHOLE(component, each, count, counted, ...) \
    {(component), (__VA_ARGS__), sizeof(*(__VA_ARGS__)), 0, false, \
     (each) * sizeof(*(__VA_ARGS__)), 0, NULL, NULL, (count), (counted)}
#define KITH_OVERRIDE_MEMBER(component, Struct, member, each, count, counted, ...) \
    {(component), KITH_AS_MEMBER(Struct, member, __VA_ARGS__), sizeof(((Struct *)0)->member), \
     offsetof(Struct, member), true, (each) * sizeof(*(__VA_ARGS__)), sizeof(Struct), NULL, NULL, \
     (count), (counted)}
#define KITH_OVERRIDE_NAMED(component, name, each, count, counted, ...) \
    {(component), (__VA_ARGS__), sizeof(*(__VA_ARGS__)), 0, true, \
     (each) * sizeof(*(__VA_ARGS__)), 0, (name), KITH_TYPE_AT(__VA_ARGS__), (count), (counted)}

/* The schema's name for what a pointer points at; NULL if <kith/field.h> does not know it. */
#ifdef __cplusplus
template <typename Type> constexpr const char *kith_type_at_pointer(const Type *) {
    return kith_type_of(static_cast<Type *>(nullptr));
}
#define KITH_TYPE_AT(...) kith_type_at_pointer(__VA_ARGS__)
#else
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a type */
#define KITH_VALUE_ASSOCIATION(Type, name) Type: (name),
#define KITH_TYPE_AT(...) \
    _Generic(*(__VA_ARGS__), KITH_KNOWN_TYPES(KITH_VALUE_ASSOCIATION) default: NULL)
#endif
/* clang-format on */

/* A pointer, with a complaint from the compiler unless it points at the member's type. */
#define KITH_AS_MEMBER(Struct, member, ...) (1 ? (__VA_ARGS__) : &((Struct *)0)->member)

/* The same two with overrides, which apply in order, whole components first. KITH_ERROR_ABSENT if
 * the definition lacks an overridden component; KITH_ERROR_ARGUMENT if an override does not fit. */
KITH_API kith_entity kith_factory_spawn_with(kith_factory *factory, kith_static_id id,
                                             const kith_override *overrides, size_t override_count);
KITH_API kith_status kith_factory_spawn_many_with(kith_factory *factory, kith_static_id id,
                                                  size_t count, const kith_override *overrides,
                                                  size_t override_count, kith_entity *out_or_null);

/* Queues one spawn from a parallel body, with a copy of the overrides' bytes and owned lists. */
KITH_API kith_status kith_queue_spawn(kith_queue *queue, kith_factory *factory, kith_static_id id,
                                      const kith_override *overrides, size_t override_count);

#endif
