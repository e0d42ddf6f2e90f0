/* The records that many entities of a save share: components, definitions and groups. Each is
 * written when first needed, and leaves a plan that spares its entities any search by name. */
#ifndef KITH_PERSIST_SAVE_PLANS_H
#define KITH_PERSIST_SAVE_PLANS_H

#include "persist/save/saver.h"

/* One field that may have to be written. */
typedef struct kith_field_plan {
    const kith_member *member;
    const void *baseline; /* the static value that need not be written; NULL: always write it */
    /* Instead of a baseline: the function or draw that starts the field, and room for its result.
     */
    const kith_initializer *initializer;
    void *initial;
    /* If the field is as its definition has it, but not as this does, it is an override. */
    const struct kith_field_plan *fallback;
    bool plain; /* it needs no writing if it has the bytes of its baseline, and no mark */
} kith_field_plan;

/* How to write one component of a group, or one kind of pair. */
typedef struct kith_part_plan {
    kith_part part;
    const kith_field_plan *fields; /* in the order of the saved type */
    size_t field_count;
    kith_part fallback; /* what the fields' fallbacks start from */
    bool follows_paths; /* false: a path in a baseline stands for null */
} kith_part_plan;

/* A definition as the save records it. */
typedef struct kith_definition_plan {
    uint32_t number; /* from 1 */

    const kith_part *parts;
    size_t part_count;
    const kith_relation_static_data **relations; /* those whose type still exists */
    kith_part_plan *relation_plans;
    size_t relation_count;
} kith_definition_plan;

/* What a child that has left its parent, or one beneath it, is restored as if its definition goes.
 */
typedef struct kith_fallback {
    bool exists;
    const kith_entity_static_data *base; /* NULL if it extends nothing */
} kith_fallback;

typedef struct kith_group_plan {
    uint32_t number;
    const kith_definition_plan *definition; /* or NULL */
    const kith_part_plan *relations;        /* as in the definition's plan */
    const kith_part_plan *parts;            /* in the order of kith_components_begin */
    kith_fallback fallback;
} kith_group_plan;

typedef struct kith_component_plan {
    uint32_t number;      /* from 1; 0 until it is first needed */
    kith_part_plan whole; /* writes every field */
} kith_component_plan;

/* Each writes the record on first use, and gives NULL on failure. */
const kith_component_plan *kith_save_component(kith_saver *saver, const kith_component_type *type);
const kith_group_plan *kith_save_group(kith_saver *saver, uint32_t position);

#endif
