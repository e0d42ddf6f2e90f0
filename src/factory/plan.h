/* A spawn plan: all that a spawn needs of a definition, worked out once. It is good for one epoch
 * of one world. */
#ifndef KITH_FACTORY_PLAN_H
#define KITH_FACTORY_PLAN_H

#include "world/storage/storage.h"

#include <kith/factory.h>

typedef struct kith_plan_part {
    kith_part part;

    char *image; /* its place in the member's image */
    bool built;  /* the image is not enough: it has hooks, owned lists or entity fields */
    bool added;  /* by a spawner, to what the definition has */
} kith_plan_part;

typedef struct kith_plan_relation {
    kith_part part;
    uint32_t target; /* a position among the plan's members */
} kith_plan_relation;

/* Which member a static path leads to. */
typedef struct kith_plan_path {
    uint64_t path;
    uint32_t target;
} kith_plan_path;

/* One entity of the tree. */
typedef struct kith_plan_member {
    kith_image image;
    kith_static_id origin;
    uint32_t parent; /* a position; unused for the root */
    bool builds;     /* some part is built */
    bool identified;
    const kith_entity_static_data *definition; /* NULL for an empty spawner */
    kith_plan_part *parts;                     /* in the order to build them; NULL if of no use */
    size_t part_count;
    kith_plan_relation *relations;
    size_t relation_count;
    kith_plan_path *paths; /* sorted */
    size_t path_count;
} kith_plan_member;

typedef struct kith_overrides {
    const kith_override *items;
    size_t count;
} kith_overrides;

typedef struct kith_plan {
    bool plain; /* one entity, and its image is all there is to it */
    uint32_t member_count;
    kith_overrides kept;        /* a spawner's that are not in the image */
    kith_plan_member members[]; /* parents before children, the root first */
} kith_plan;

/* One call's worth of spawning. */
typedef struct kith_spawn_order {
    const kith_plan *plan;
    size_t count;
    kith_overrides overrides;
    kith_entity *out; /* or NULL */
} kith_spawn_order;

/* What a spawner changes about the root's components. */
typedef struct kith_plan_edit {
    kith_component component;
    bool removed; /* else added, unless the definition has it */
} kith_plan_edit;

typedef struct kith_plan_edits {
    const kith_plan_edit *items;
    size_t count;
    bool overridden; /* the root needs its parts though it builds none */
} kith_plan_edits;

/* What each static-data type builds, as far as plans have asked: thousands of definitions share
 * their types. A type's address chooses its place, which the next one may take over. */
typedef struct kith_known_part {
    const kith_type *built_by;
    kith_part part;
} kith_known_part;

typedef struct kith_known_parts {
    kith_known_part *items; /* NULL: nothing is remembered */
    uint32_t mask;
} kith_known_parts;

/* For one epoch. Without memory, nothing is remembered. */
kith_known_parts kith_known_parts_make(const kith_world *world, kith_arena *arena);

/* The definition may be NULL. The plan lives in the arena. Reports its failure. */
kith_status kith_plan_compile(kith_world *world, kith_arena *arena, kith_known_parts known,
                              const kith_entity_static_data *definition, kith_plan_edits edits,
                              kith_plan **out);

/* A root that can be spawned; NULL after reporting that it cannot `verb` it. */
const kith_entity_static_data *kith_spawnable(kith_world *world, kith_static_id id,
                                              const char *verb);

/* NULL if the member lacks the component. */
kith_plan_part *kith_plan_find(const kith_plan_member *member, kith_component component);

#endif
