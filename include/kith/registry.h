/* The registry: a project's EntityStaticData, its types and the type-binding table.
 *
 * Any number of threads may read it at once. Binding, loading and reloading need it to themselves,
 * with all its worlds idle. Static data is immutable and lasts as long as the registry: a reload
 * makes new static data, and equal static data is always the same pointer. */
#ifndef KITH_REGISTRY_H
#define KITH_REGISTRY_H

#include <kith/value.h>

/* ComponentStaticData: how one part of an entity starts. */
typedef struct kith_component_static_data {
    const kith_type *type; /* its name is the static-data type's */
    const void *data;      /* every field, in the schema's layout */
} kith_component_static_data;

typedef struct kith_relation_static_data {
    const char *target; /* the shortest path from the holder */
    kith_component_static_data fields;
} kith_relation_static_data;

enum {
    KITH_MAX_MODES = 64 /* of one definition or child */
};

/* What a mode makes of one component. */
typedef struct kith_mode_component {
    kith_component_static_data value; /* whole, as it is in this mode alone */
    const uint32_t *fields;           /* the positions of those that the mode sets, ascending */
    size_t field_count;
} kith_mode_component;

/* A named change to a definition's components, which an instance enters and leaves in play. */
typedef struct kith_mode_static_data {
    const char *name;
    const char *group; /* entering it leaves the others of this group; NULL if none */
    const char *doc;   /* empty if none */
    kith_names formerly;
    const kith_type *const *removed;
    size_t removed_count;
    const kith_mode_component *components; /* that it adds or changes */
    size_t component_count;
} kith_mode_static_data;

/* EntityStaticData: what an entity is made of, with all inheritance resolved. */
typedef struct kith_entity_static_data {
    kith_static_id id;
    uint32_t tree_size;            /* itself and all beneath it */
    bool abstract;                 /* for a child, as its root */
    const char *name;              /* "goblin", or "goblin/dagger" for a child */
    const char *child_name;        /* "dagger"; NULL unless it is a child */
    const char *doc;               /* empty if none */
    kith_names formerly;           /* old ids; for a child, old child names */
    const kith_static_id *parents; /* what it extends, as written */
    size_t parent_count;
    const kith_static_id *ancestors; /* all it descends from, in the order their bodies apply */
    size_t ancestor_count;
    const kith_component_static_data *components; /* in the order first written */
    size_t component_count;
    const struct kith_entity_static_data *const *children; /* in the order first written */
    size_t child_count;
    const kith_relation_static_data *relations; /* sorted by type name, then by target */
    size_t relation_count;
    const kith_registry *registry;      /* that holds it */
    const kith_mode_static_data *modes; /* in the order first written: the later wins */
    size_t mode_count;
    uint64_t active_modes; /* bit n: `components` are as they are in modes[n]; usually 0 */
    const struct kith_entity_static_data *plain; /* with active modes: the data without them */
} kith_entity_static_data;

typedef struct kith_registry_options {
    kith_allocator allocator; /* also the default for its worlds and diagnostics */
} kith_registry_options;

/* NULL if memory runs out or the allocator has only one of its two functions. */
KITH_API kith_registry *kith_registry_create(const kith_registry_options *options);

/* Destroy its worlds and its reloader first: it is refused while one is left. */
KITH_API void kith_registry_destroy(kith_registry *registry);

/* The last error of kith_bind or kith_bind_layout, or the last refusal to destroy the registry or
 * to give it a second reloader. KITH_OK if there has been none. */
KITH_API kith_error kith_registry_error(const kith_registry *registry);

/* Makes this the registry's error, for a layer over this API that refuses a binding itself. It
 * needs the registry to itself. Returns `status`. */
KITH_API kith_status kith_registry_report(kith_registry *registry, kith_status status,
                                          const char *message);

/* The names of the loaded mods, in their order. They last as long as the registry. */
KITH_API kith_names kith_registry_mods(const kith_registry *registry);

/* The id of a definition or of a child ("goblin/dagger"); null if there is none. */
KITH_API kith_static_id kith_static_id_find(const kith_registry *registry, const char *name);

/* The name, even of a definition since deleted; NULL for a null or unknown id. */
KITH_API const char *kith_static_id_name(const kith_registry *registry, kith_static_id id);

/* The id itself, unless hot reload has renamed its definition or child: then the id that its
 * instances now have. Compare a kept id with others through this. */
KITH_API kith_static_id kith_static_id_current(const kith_registry *registry, kith_static_id id);

/* The definitions, abstract ones included and children not, sorted bytewise by name. Null past the
 * end. */
KITH_API size_t kith_static_id_count(const kith_registry *registry);
KITH_API kith_static_id kith_static_id_at(const kith_registry *registry, size_t index);

/* NULL for a null or unknown id, or a deleted definition. For one that hot reload has renamed, the
 * data under its new id. */
KITH_API const kith_entity_static_data *kith_static_data(const kith_registry *registry,
                                                         kith_static_id id);

/* The entry of the named static-data type, or the one that provides it. NULL if neither. Costs as
 * much as the definition has components. */
KITH_API const kith_component_static_data *
kith_static_data_find(const kith_entity_static_data *definition, const char *type_name);

/* Whether the definition is `ancestor` or descends from it, through renames. False for NULL.
 * Costs as much as it has ancestors. */
KITH_API bool kith_static_data_is_a(const kith_entity_static_data *definition,
                                    kith_static_id ancestor);

/* A definition's mode by its name, else by a former one; NULL if none. Costs as much as it has
 * modes. */
KITH_API const kith_mode_static_data *
kith_static_data_find_mode(const kith_entity_static_data *definition, const char *name);

/* The entry as a value, and one of its fields, for the readers of <kith/value.h>. No value for
 * NULL or an unknown field. */
KITH_API kith_value kith_static_value(const kith_component_static_data *entry);
KITH_API kith_value kith_static_field(const kith_component_static_data *entry, const char *name);

#endif
