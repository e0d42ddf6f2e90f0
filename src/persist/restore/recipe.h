/* What becomes of each component of a group, decided once for all its entities. */
#ifndef KITH_PERSIST_RESTORE_RECIPE_H
#define KITH_PERSIST_RESTORE_RECIPE_H

#include "persist/restore/match.h"
#include "world/graph/pairs.h"

typedef enum kith_restore_outcome {
    KITH_OUTCOME_BUILT,
    KITH_OUTCOME_TYPE_GONE,
    KITH_OUTCOME_DROPPED, /* the definition, or the source, no longer has it */
    KITH_OUTCOME_SOURCE_GONE
} kith_restore_outcome;

/* What becomes of one component, or one pair. */
typedef struct kith_restore_step {
    kith_restore_outcome outcome;
    /* What its source would have led to, if the entity's definition builds it instead. */
    kith_restore_outcome source_outcome;
    const kith_component_match *match; /* NULL if the definition gained it, so nothing is read */
    kith_part part;
    const kith_mapping *former_builder; /* if another than the part's built what was saved */
    bool follows_paths;
    bool takes_overrides; /* its entity has fallen back, or the definition has dropped what play
                             added too */
    const char *source;   /* the saved name of the definition that it was added from, or NULL */
    kith_pair_note note;
} kith_restore_step;

/* What play did to a component, which today's definition has done too. */
typedef struct kith_recipe_change {
    kith_component component;
    kith_game_change change;
} kith_recipe_change;

/* How to make the entities of one group, or a child that a definition gained. */
typedef struct kith_recipe {
    const kith_definition_match *definition; /* or NULL */
    bool made;
    bool fell_back; /* the definition, if any, is the group's fallback */
    kith_image image;
    kith_restore_step *steps; /* the saved parts, in their order, and then the gained */
    size_t step_count;
    kith_recipe_change *changes;
    size_t change_count;
    bool has_uid;
    bool has_memos; /* modes or changes */
} kith_recipe;

/* Each gives NULL on failure. */
const kith_recipe *kith_group_recipe(kith_restorer *restorer, uint32_t group,
                                     const kith_entity_static_data *definition_or_null,
                                     bool fell_back);
const kith_recipe *kith_fresh_recipe(kith_restorer *restorer,
                                     const kith_entity_static_data *definition);

/* The step for something that came from static data which `defined_or_null` is today. */
kith_restore_step kith_defined_step(const kith_restorer *restorer,
                                    const kith_component_match *match,
                                    const kith_part *defined_or_null);

#endif
