/* The state of one restore, and its steps. Entities are made pending, and are all born at the end
 * or all discarded. A failure sticks in the status of the file's input. */
#ifndef KITH_PERSIST_RESTORE_RESTORER_H
#define KITH_PERSIST_RESTORE_RESTORER_H

#include "persist/savefile/save_file.h"
#include "persist/savefile/saved_tree.h"
#include "persist/savefile/world_call.h"

#include <kith/save.h>

/* A saved component as it is today. */
typedef struct kith_component_match {
    const kith_saved_component *saved;
    const kith_component_type *type; /* NULL if it is gone */
    const kith_member **members;     /* for each saved field; NULL where that is gone */
} kith_component_match;

/* A definition as it is today, against what the save knew of it. */
typedef struct kith_definition_match {
    const kith_entity_static_data *data;
    const kith_part *parts;
    size_t part_count;
    bool *knew_part, *knew_child, *knew_relation;
    uint32_t *relations; /* for each saved one: today's position plus 1, or 0 */
} kith_definition_match;

typedef enum kith_restore_outcome {
    KITH_OUTCOME_BUILT,
    KITH_OUTCOME_TYPE_GONE,
    KITH_OUTCOME_DROPPED, /* the definition, or the source, no longer has it */
    KITH_OUTCOME_SOURCE_GONE
} kith_restore_outcome;

/* What becomes of one component, or one pair. */
typedef struct kith_restore_step {
    kith_restore_outcome fate;
    const kith_component_match *match; /* NULL if the definition gained it, so nothing is read */
    kith_part part;
    const kith_mapping *former_builder; /* if another than the part's built what was saved */
    bool follows_paths;
    const char *source; /* the saved name of the definition that it was added from, or NULL */
    kith_pair_note note;
    const kith_cells *cells;
} kith_restore_step;

/* How to make the entities of one group, or a child that a definition gained. */
typedef struct kith_recipe {
    const kith_definition_match *definition; /* or NULL */
    kith_archetype *archetype;
    kith_restore_step *steps; /* the saved parts, in their order, and then the gained */
    size_t step_count;
    bool has_uid;
} kith_recipe;

typedef struct kith_newcomer {
    kith_entity entity;        /* null if it is skipped */
    const kith_recipe *recipe; /* NULL then too */
} kith_newcomer;

typedef struct kith_restorer {
    kith_save_file file;
    kith_world_call *call;
    kith_world *world;
    kith_restore_options options;

    /* Each of these is filled when first needed. */
    kith_component_match *components;
    kith_definition_match *definitions;
    kith_recipe *recipes;        /* by group */
    kith_recipe **fresh_recipes; /* by StaticDataID */

    KITH_VECTOR(kith_newcomer) newcomers; /* the saved entities, and then the gained children */
    kith_saved_tree family;
    size_t built; /* of the newcomers, how many have all their components */
} kith_restorer;

static inline bool kith_restorer_ok(const kith_restorer *restorer) {
    return kith_input_ok(&restorer->file.decoder.in);
}

/* Takes the status of a call into the world, and passes on whether all is still well. */
static inline bool kith_restorer_check(kith_restorer *restorer, kith_status status) {
    if (status != KITH_OK && kith_restorer_ok(restorer)) {
        kith_input_fail(&restorer->file.decoder.in, kith_world_call_check(restorer->call, status));
    }
    return kith_restorer_ok(restorer);
}

static inline bool kith_saved_everything(const kith_restorer *restorer) {
    return (restorer->file.options & KITH_SAVED_EVERYTHING) != 0;
}

/* Follows renames; NULL if the definition is gone. */
const kith_entity_static_data *kith_restore_find(kith_restorer *restorer, kith_file_string *id);

/* Each gives NULL on failure. `definition` is already that of a member of the family. */
const kith_component_match *kith_match_component(kith_restorer *restorer, uint32_t number);
const kith_definition_match *kith_match_definition(kith_restorer *restorer,
                                                   const kith_saved_definition *saved_or_null,
                                                   const kith_entity_static_data *definition);
const kith_recipe *kith_group_recipe(kith_restorer *restorer, uint32_t group,
                                     const kith_entity_static_data *definition_or_null);
const kith_recipe *kith_fresh_recipe(kith_restorer *restorer,
                                     const kith_entity_static_data *definition);

/* The step for something that came from static data which `defined_or_null` is today. */
kith_restore_step kith_defined_step(const kith_restorer *restorer,
                                    const kith_component_match *match,
                                    const kith_part *defined_or_null);

/* Adjusts the step for a saved part that another binding built than would today. */
void kith_follow_builder(const kith_restorer *restorer, const kith_saved_part *saved,
                         kith_restore_step *step);

/* For a step with a former builder: passes over the next value, of type `saved`, unless play rather
 * than that builder set it. True if it has. */
bool kith_pass_over_builders_value(kith_restorer *restorer, const kith_restore_step *step,
                                   const kith_type *saved, const kith_member *member);

/* Makes the newcomers, with their parents, names and UIDs. */
void kith_restore_entities(kith_restorer *restorer);

/* Says whom warnings and errors are about from now on. */
void kith_restore_turn_to(kith_restorer *restorer, uint32_t position);

/* The decoder's two callbacks. */
bool kith_restore_read_entity(kith_decoder *decoder, kith_entity *out);
bool kith_restore_read_definition(kith_decoder *decoder, kith_static_id *out);

/* Warns of one that was not saved or is skipped. */
kith_entity kith_restore_reference(kith_restorer *restorer, uint32_t reference);

/* Builds a value of the newcomer at `position`, reading what was saved. A failure leaves nothing.
 */
bool kith_restore_value(kith_restorer *restorer, const kith_restore_step *step, uint32_t position,
                        void *data);

/* Passes over the values of a step that is not built, and says why it is not. */
void kith_restore_pass_over(kith_restorer *restorer, const kith_restore_step *step);

/* Reads a hook's items, by the restore hook if there is one. False if none ran or it failed. */
bool kith_restore_items(kith_restorer *restorer, const kith_build *build, void *data);

void kith_restore_pairs(kith_restorer *restorer);

#endif
