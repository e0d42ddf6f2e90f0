/* Building one component's new value aside. */
#ifndef KITH_PATCH_APPLY_VALUES_H
#define KITH_PATCH_APPLY_VALUES_H

#include "patch/apply/patcher.h"

kith_status kith_stage_gain(kith_patcher *patcher, const kith_instance *instance,
                            const kith_part_diff *part, kith_entity target);

/* Of a component or pair that the entity has, and will keep. */
kith_status kith_stage_values(kith_patcher *patcher, const kith_instance *instance,
                              const kith_part_diff *part, kith_entity target);

/* Builds a component that the entity has afresh. */
kith_status kith_stage_replacement(kith_patcher *patcher, const kith_instance *instance,
                                   const kith_part_diff *part);

/* Whether the part's first field is, in the `live` component, as its old static data made it. */
kith_status kith_field_is_untouched(kith_patcher *patcher, const kith_instance *instance,
                                    const kith_part_diff *part, const char *live, bool *untouched);

/* Counts the values that the game had set in a component or pair that the entity loses. */
void kith_note_loss(kith_patcher *patcher, const kith_instance *instance,
                    const kith_part_diff *part, const char *live);

/* Releases what a step's value owns: the new things until it is committed, then the old. */
void kith_patch_step_release(kith_world *world, const kith_patch_step *step);

#endif
