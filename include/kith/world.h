/* The world: entities and their components.
 *
 * A world is used from one thread at a time, parallel queries aside. A failed call leaves its
 * error in the world and passes it to the error callback. These hold for every call that changes
 * an entity: KITH_ERROR_DEAD or KITH_ERROR_FOREIGN for a bad handle, KITH_ERROR_UNKNOWN for a null
 * component, KITH_ERROR_ARGUMENT for one of the wrong kind, KITH_ERROR_BUSY inside a constructor
 * or a parallel body, KITH_ERROR_HOOK and KITH_ERROR_MEMORY.
 *
 * A component pointer lasts until the next despawn, add, remove, kith_world_shrink or reload, or
 * the end of a loop in which there was one. Spawning, reserving and restoring move nothing by
 * themselves, but their handlers may. Inside a query it lasts until the outermost loop ends.
 *
 * A call takes constant time unless its comment gives a cost. Spawning, despawning, and adding or
 * removing what is not sparse, cost as much as the entity has components. */
#ifndef KITH_WORLD_H
#define KITH_WORLD_H

#include <kith/binding.h>
#include <kith/lookup.h>

/* Called on the failing thread, one call at a time. It must not call into the world. */
typedef void (*kith_error_callback)(kith_error error, void *context);

typedef struct kith_world_options {
    kith_allocator allocator; /* zeroed: the registry's */
    kith_error_callback on_error;
    void *error_context;
    uint64_t uid_seed;   /* the same seed deals the same UIDs, for replays; 0 picks a random one */
    uint64_t range_seed; /* the same for values drawn from ranges; 0: it follows from `uid_seed` */
    /* Adding and removing a component, kith_apply and kith_unapply obey the schema's `requires`
     * and `conflicts`, or fail with KITH_ERROR_RULE. They then take time for each of the entity's
     * components and rules. Modes, kith_become and reloads check only what the data gives. */
    bool check_rules;
} kith_world_options;

/* Any thread. NULL without a registry, when memory runs out, or with 4,095 worlds alive. */
KITH_API kith_world *kith_world_create(kith_registry *registry, const kith_world_options *options);

/* Runs destructors and releases links, but sends no messages. Also destroys its queries, factories
 * and spawners that are left. Refused from inside one of its own hooks or handlers. */
KITH_API void kith_world_destroy(kith_world *world);

KITH_API kith_registry *kith_world_registry(const kith_world *world);

/* The last error, which success does not clear. KITH_OK if there has been none. */
KITH_API kith_error kith_world_error(const kith_world *world);
KITH_API void kith_world_clear_error(kith_world *world);

/* Reports a failure as the world's own calls do, for a layer over this API, and returns `status`.
 * Also in hooks and parallel bodies. */
KITH_API kith_status kith_world_report(kith_world *world, kith_status status, const char *message);

/* Makes room for `count` more entities without components, in exactly the memory needed.
 * KITH_ERROR_LIMIT past 2^30 entities. Costs as much as the room is large. */
KITH_API kith_status kith_world_reserve(kith_world *world, size_t count);

/* Gives back empty archetypes and spare capacity, and costs as much as the world is large.
 * KITH_ERROR_BUSY inside a query or a handler. */
KITH_API kith_status kith_world_shrink(kith_world *world);

typedef struct kith_world_stats {
    size_t entities;
    size_t archetypes;  /* empty ones included */
    size_t bytes;       /* held for entities, columns, trees, relations, links, UIDs and queries */
    size_t spare_bytes; /* the part of `bytes` that is unused capacity */
    size_t loops;       /* running now; between frames, any that is left lacks its kith_query_end */
} kith_world_stats;

/* Costs as much as the world has archetypes, pairs and queries. */
KITH_API kith_world_stats kith_world_measure(const kith_world *world);

typedef struct kith_component_stats {
    kith_component component;
    size_t entities; /* that have it, as of the start of any open loop */
    size_t bytes;    /* of their values */
    /* How often adding or removing it has moved a row, and the bytes of those rows. Where that is
     * much for each frame, try KITH_STORAGE_SPARSE. */
    uint64_t moves, moved_bytes;
} kith_component_stats;

/* The data and tags that the world holds or has moved rows for: those whose moves cost most first,
 * then the largest. Writes as many as fit, and returns how many there are. Costs as much as the
 * archetypes have columns, plus `capacity` for each component. */
KITH_API size_t kith_world_measure_components(const kith_world *world, kith_component_stats *out,
                                              size_t capacity);

/* NULL unless a loop is open; else a description of its query, which lasts until the next call into
 * the world. Ask between frames, to find a loop that was left without being ended. */
KITH_API const char *kith_world_open_loop(kith_world *world);

/* An entity with no components and no static data. */
KITH_API kith_entity kith_spawn(kith_world *world);

/* Despawns an entity and all beneath it, at a cost for each and for each of their pairs. Needs no
 * memory. If it is already dead, or null, nothing happens and the result is KITH_OK.
 * <kith/messages.h> gives the order of events. */
KITH_API kith_status kith_despawn(kith_world *world, kith_entity entity);

KITH_API bool kith_alive(const kith_world *world, kith_entity entity);

/* Adds data or a tag; KITH_ERROR_PRESENT if the entity has it. A NULL value means the schema's
 * defaults and the constructor. A value is copied; if the component has a destructor but no copy
 * hook, the entity takes over what the value owns once the call succeeds. With a move hook and no
 * copy hook, success has moved the value, and leaves raw memory in its place. */
KITH_API kith_status kith_add(kith_world *world, kith_entity entity, kith_component component,
                              const void *value_or_null);

/* Adds a component with the static data that the definition `source` has for it, as frost adds
 * Slow. KITH_ERROR_ABSENT if the definition has none. Its `entity` fields start null. Costs as much
 * as the definition has components. */
KITH_API kith_status kith_add_from(kith_world *world, kith_entity entity, kith_component component,
                                   kith_static_id source);

/* KITH_ERROR_ABSENT if the entity lacks it. A relation or link goes with all its targets, at a cost
 * for each. */
KITH_API kith_status kith_remove(kith_world *world, kith_entity entity, kith_component component);

/* Adds it, or replaces its value and marks it as changed. The value is as for kith_add, and may be
 * the present one. The old value's destructor runs once the new one is built; nothing else moves.
 */
KITH_API kith_status kith_set(kith_world *world, kith_entity entity, kith_component component,
                              const void *value_or_null);

/* Tells queries with a `changed` term, and KITH_TOPIC_CHANGED, of a write through a pointer. Costs
 * as much as there are such queries for the component. KITH_ERROR_ABSENT if the entity lacks it. A
 * parallel body may mark its own rows; the messages then come before its queued changes. */
KITH_API kith_status kith_mark_changed(kith_world *world, kith_entity entity,
                                       kith_component component);

/* The one entity that has the data or tag, even if it is disabled. Null after KITH_ERROR_ABSENT or
 * KITH_ERROR_SEVERAL. A failure, and the first call since an entity gained the component, cost as
 * much as there are archetypes with it. */
KITH_API kith_entity kith_only(kith_world *world, kith_component component);

/* A disabled entity, with all beneath it, is hidden from queries that do not ask for disabled ones.
 * Everything else still works on it. No row moves. Costs as much as there are entities beneath it.
 * The components of those that come back into sight count as changed. */
KITH_API kith_status kith_set_enabled(kith_world *world, kith_entity entity, bool enabled);

/* Whether it is alive, and neither it nor an ancestor is disabled; and whether it is so itself. */
KITH_API bool kith_enabled(const kith_world *world, kith_entity entity);
KITH_API bool kith_disabled_itself(const kith_world *world, kith_entity entity);

/* For a relation or link: to any target. False for a dead entity. */
KITH_API bool kith_has(const kith_world *world, kith_entity entity, kith_component component);

/* The component, to read and write. If it is absent both give NULL, and kith_get reports an error.
 * A tag gives a pointer that is not NULL and holds nothing. */
KITH_API void *kith_get(kith_world *world, kith_entity entity, kith_component component);
KITH_API void *kith_try_get(kith_world *world, kith_entity entity, kith_component component);

/* The component, added as by kith_add if it is missing; never overwrites. */
KITH_API void *kith_ensure(kith_world *world, kith_entity entity, kith_component component,
                           const void *value_or_null);

/* The same with a type, whose size must be the component's. The last argument is `value_or_null`.
 */
#define KITH_ADD(world, entity, component, Type, ...)                                              \
    kith_add_sized((world), (entity), (component), sizeof(Type), KITH_AS(Type, __VA_ARGS__))
#define KITH_SET(world, entity, component, Type, ...)                                              \
    kith_set_sized((world), (entity), (component), sizeof(Type), KITH_AS(Type, __VA_ARGS__))
#define KITH_GET(world, entity, component, Type)                                                   \
    ((Type *)kith_inline_get_sized((world), (entity), (component), sizeof(Type), true))
#define KITH_TRY_GET(world, entity, component, Type)                                               \
    ((Type *)kith_inline_get_sized((world), (entity), (component), sizeof(Type), false))
#define KITH_ENSURE(world, entity, component, Type, ...)                                           \
    ((Type *)kith_ensure_sized((world), (entity), (component), sizeof(Type),                       \
                               KITH_AS(Type, __VA_ARGS__)))

KITH_API kith_status kith_add_sized(kith_world *world, kith_entity entity, kith_component component,
                                    size_t size, const void *value_or_null);
KITH_API kith_status kith_set_sized(kith_world *world, kith_entity entity, kith_component component,
                                    size_t size, const void *value_or_null);
KITH_API void *kith_get_sized(kith_world *world, kith_entity entity, kith_component component,
                              size_t size, bool required);
KITH_API void *kith_ensure_sized(kith_world *world, kith_entity entity, kith_component component,
                                 size_t size, const void *value_or_null);

/* A copied or state field, for inspectors, consoles and scripts: by its name, or by a path such as
 * "resist.fire", "drops[2].chance", "offset.x", "tint.a" or "damage.low". A map's key may stand in
 * brackets too. Lasts like a component pointer; within an adapted member, until the next such call.
 * No value, and an error, if the component or field is absent. Each step costs as much as there are
 * fields or keys to choose from. */
KITH_API kith_value kith_get_field(kith_world *world, kith_entity entity, kith_component component,
                                   const char *name);

/* Sets such a field, makes the derived fields that have it as their source, and marks the component
 * as changed. KITH_ERROR_ARGUMENT unless the field can hold the value: 2.0 fits an integer, and 2.5
 * does not. Text also fits a number, a bool, an enum, a definition or a record that it spells. No
 * value, or NULL text, makes a field null where it can be. The schema's bounds are not checked.
 *
 * Text is interned, and so is a new copy of each list, map or variant on the path that is not
 * owned, which costs as much as that is long. Any other pointer in the value must last as long. */
KITH_API kith_status kith_set_field(kith_world *world, kith_entity entity, kith_component component,
                                    const char *path, kith_value value);
KITH_API kith_status kith_set_field_number(kith_world *world, kith_entity entity,
                                           kith_component component, const char *path,
                                           double number);
KITH_API kith_status kith_set_field_text(kith_world *world, kith_entity entity,
                                         kith_component component, const char *path,
                                         const char *text);

/* Writes up to `capacity` of the entity's components, of all four kinds, and returns how many it
 * has. Every function that lists takes this shape, and `out` may be NULL with a capacity of 0, and
 * costs as much as the whole list is long. */
KITH_API size_t kith_components(const kith_world *world, kith_entity entity, kith_component *out,
                                size_t capacity);

/* What the entity was spawned from; null for a dead entity or one without static data. If its
 * definition was deleted, the static data is the last it had. It is that of the modes it is in. */
KITH_API kith_static_id kith_static_id_of(const kith_world *world, kith_entity entity);
KITH_API const kith_entity_static_data *kith_static_data_of(const kith_world *world,
                                                            kith_entity entity);

/* The static data behind one component: from kith_add_from, else from the entity's definition.
 * NULL if the entity lacks the component or neither has data for it. Costs as much as the
 * definition has components. */
KITH_API const kith_component_static_data *kith_component_static_data_of(const kith_world *world,
                                                                         kith_entity entity,
                                                                         kith_component component);

/* Typed gets are inline in the usual case. With gcc and clang, so are kith_get and kith_try_get. */
static KITH_LOOKUP_INLINE void *kith_inline_get_sized(kith_world *world, kith_entity entity,
                                                      kith_component component, size_t size,
                                                      bool required) {
    void *found = kith_lookup_find(world, entity, component, size);
    return KITH_LOOKUP_LIKELY(found) ? found
                                     : kith_get_sized(world, entity, component, size, required);
}

#if defined(KITH_LOOKUP_EXTERN) && !defined(KITH_EXPORTING) && !defined(KITH_LOOKUP_DEFINES_GETS)
KITH_LOOKUP_EXTERN void *kith_get(kith_world *world, kith_entity entity, kith_component component) {
    void *found = kith_lookup_find(world, entity, component, SIZE_MAX);
    return KITH_LOOKUP_LIKELY(found) ? found : kith_lookup_search(world, entity, component, true);
}

KITH_LOOKUP_EXTERN void *kith_try_get(kith_world *world, kith_entity entity,
                                      kith_component component) {
    void *found = kith_lookup_find(world, entity, component, SIZE_MAX);
    return KITH_LOOKUP_LIKELY(found) ? found : kith_lookup_search(world, entity, component, false);
}
#endif

#endif
