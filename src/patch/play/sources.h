/* Which static data stands behind a live component or pair, and whose value each field holds. */
#ifndef KITH_PATCH_PLAY_SOURCES_H
#define KITH_PATCH_PLAY_SOURCES_H

#include "patch/apply/patcher.h"

#include <kith/instance.h>

typedef struct kith_part_source {
    kith_instance instance;
    kith_diff diff; /* the instance's, in which nothing differs */
    kith_part part; /* zeroed if no static data has it */
    kith_entity target;
    bool games_own; /* the game added it */
} kith_part_source;

/* Of a component that a live entity has, or with a target of a pair. Reports its failure. */
kith_status kith_source_find(kith_patcher *patcher, kith_entity entity, kith_component component,
                             kith_entity target, kith_part_source *out);

/* Of a member of that component, whose value is `live`. Reports its failure, as no origin. */
kith_value_origin kith_source_origin(kith_patcher *patcher, const kith_part_source *source,
                                     const kith_member *member, const char *live);

/* As kith_reset_field; with a target, in the entity's pair of that relation, which must exist. */
kith_status kith_reset_field_of(kith_world *world, kith_entity entity, kith_component component,
                                kith_entity target, const char *field_or_null);

/* A patcher that only answers questions. It shares nothing, so it works wherever reading does. */
typedef struct kith_inquiry {
    kith_patcher patcher;
    kith_diffs diffs;
    kith_arena arena;
} kith_inquiry;

void kith_inquiry_begin(kith_inquiry *inquiry, kith_world *world);
void kith_inquiry_end(kith_inquiry *inquiry);

#endif
