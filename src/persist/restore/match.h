/* Matching a save's components and definitions with today's, by name. */
#ifndef KITH_PERSIST_RESTORE_MATCH_H
#define KITH_PERSIST_RESTORE_MATCH_H

#include "persist/restore/follow_ids.h"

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
    kith_part *relation_parts; /* zeroed where the type is gone */
    bool *knew_part, *knew_child, *knew_relation;
    uint32_t *relations;                     /* for each saved one: today's position plus 1, or 0 */
    const kith_entity_static_data *in_modes; /* known ahead of the rest, if it was in some */
    uint64_t lost_modes;                     /* a bit for each saved one */
} kith_definition_match;

/* Each gives NULL on failure. `saved` is NULL for a child that was gained, and `definition` is
 * already that of a member of the saved tree. */
const kith_component_match *kith_match_component(kith_restorer *restorer, uint32_t number);
const kith_definition_match *kith_match_definition(kith_restorer *restorer,
                                                   const kith_saved_definition *saved,
                                                   const kith_entity_static_data *definition);

void kith_name_index_release(const kith_allocator *allocator, kith_name_index *index);

#endif
