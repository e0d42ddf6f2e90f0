/* Values whose layout or storage changes. No hook is involved: only an unbound component's layout
 * can change, and to the other storage the bytes go as they are. */
#ifndef KITH_PATCH_APPLY_RESHAPE_H
#define KITH_PATCH_APPLY_RESHAPE_H

#include "patch/apply/patcher.h"

/* Tells the storage which components get a new layout or storage. */
void kith_reshape_begin(kith_patcher *patcher);

/* Adds the step for a live value whose layout changes, and gives zeroed room for the new one. */
kith_status kith_reshaped_value(kith_patcher *patcher, kith_entity entity, kith_component component,
                                kith_entity target, char **value);

/* Whether there is such a step. */
bool kith_is_reshaped(const kith_patcher *patcher, kith_entity entity, kith_component component,
                      kith_entity target);

/* Puts the step's value in the place of the old one, once the entity's move is committed. */
void kith_commit_reshape(kith_world *world, const kith_patch_step *step);

/* The same two for a live value that only changes its storage. Other steps may change it too. */
kith_status kith_stage_carry(kith_patcher *patcher, kith_entity entity, const kith_part_diff *part);
void kith_commit_carry(kith_world *world, const kith_patch_step *step);

#endif
