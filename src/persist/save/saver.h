/* The state of one save being written, and its steps. A failure sticks in `status`. */
#ifndef KITH_PERSIST_SAVE_SAVER_H
#define KITH_PERSIST_SAVE_SAVER_H

#include "persist/codec/encoder.h"
#include "persist/savefile/saved_tree.h"
#include "persist/savefile/world_call.h"

#include <kith/save.h>

/* One field that may have to be written. */
typedef struct kith_field_plan {
    const kith_member *member;
    const void *baseline; /* the static value that need not be written; NULL: always write it */
    /* Instead of a baseline: the function that starts the field, and room for its result. */
    const kith_initializer *starter;
    void *started;
} kith_field_plan;

/* How to write one component of a group, or one kind of pair. */
typedef struct kith_part_plan {
    kith_part part;
    const kith_field_plan *fields; /* in the order of the saved shape */
    size_t field_count;
    bool follows_paths; /* false: a path in a baseline stands for null */
} kith_part_plan;

/* A definition as the save records it. */
typedef struct kith_definition_plan {
    uint32_t number; /* from 1 */
    bool deleted;    /* by a later load, and not just renamed */
    const kith_part *parts;
    size_t part_count;
    const kith_relation_static_data **relations; /* those whose type still exists */
    kith_part_plan *relation_plans;
    size_t relation_count;
} kith_definition_plan;

typedef struct kith_group_plan {
    uint32_t number;
    const kith_definition_plan *definition; /* or NULL */
    const kith_part_plan *parts;            /* one for each column of the archetype */
} kith_group_plan;

typedef struct kith_component_plan {
    uint32_t number;      /* from 1; 0 until it is first needed */
    kith_part_plan whole; /* writes every field */
} kith_component_plan;

/* A list in the file: its items, and ahead of them their count. */
typedef struct kith_section {
    kith_output bytes;
    uint32_t count;
} kith_section;

typedef struct kith_saver {
    kith_encoder encoder;
    kith_world_call *call;
    kith_world *world;
    kith_save_options options;
    kith_status status;
    kith_losses losses;

    KITH_VECTOR(kith_entity) chosen; /* parents first */
    uint32_t *numbers;               /* by slot: the position in `chosen` plus 1, or 0 */
    kith_saved_tree family;

    kith_component_plan *component_plans;    /* by component */
    kith_definition_plan **definition_plans; /* by StaticDataID */
    kith_numbering group_keys;
    KITH_VECTOR(const kith_group_plan *) group_plans; /* by key; NULL if it only leads to others */

    kith_section components, definitions, groups, entities, pairs;
    kith_output values;
    kith_output items; /* of the hook that is running */
} kith_saver;

static inline bool kith_saver_ok(const kith_saver *saver) {
    return saver->status == KITH_OK && !saver->encoder.out_of_memory;
}

static inline bool kith_saver_allocated(kith_saver *saver, bool allocated) {
    return kith_encoder_allocated(&saver->encoder, allocated) && kith_saver_ok(saver);
}

/* Fills `chosen`, `numbers` and `family`. */
void kith_save_choose(kith_saver *saver);

/* KITH_NOBODY unless the entity is alive and saved. */
static inline uint32_t kith_saved_position(const kith_saver *saver, kith_entity entity) {
    return kith_live_slot(saver->world, entity) ? saver->numbers[kith_entity_index(entity)] - 1
                                                : KITH_NOBODY;
}

/* Each writes the record on first use, and gives NULL on failure. */
const kith_component_plan *kith_save_component(kith_saver *saver, const kith_component_type *type);
const kith_definition_plan *kith_save_definition(kith_saver *saver,
                                                 const kith_entity_static_data *definition);
const kith_group_plan *kith_save_group(kith_saver *saver, kith_entity entity);

/* The encoder's callback. Warns of an entity that is not saved. */
uint64_t kith_save_reference(kith_encoder *encoder, kith_entity entity);

/* Says whom warnings and errors are about from now on. */
void kith_save_turn_to(kith_saver *saver, uint32_t position);

/* Writes the fields and the hook's items of a component, or a pair, of the entity at `position`. */
void kith_save_values(kith_saver *saver, kith_output *out, const kith_part_plan *plan,
                      uint32_t position, const void *data);

void kith_save_pairs(kith_saver *saver);

#endif
