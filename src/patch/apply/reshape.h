/* Values whose layout changes. Only those of unbound components can, so no hook is involved. */
#ifndef KITH_PATCH_APPLY_RESHAPE_H
#define KITH_PATCH_APPLY_RESHAPE_H

#include "patch/apply/patcher.h"

/* Tells the storage which components get a new layout. */
void kith_reshape_begin(kith_patcher *patcher);

/* Adds the step for a live value whose layout changes, and gives zeroed room for the new one. */
kith_status kith_reshaped_value(kith_patcher *patcher, kith_entity entity, kith_component component,
                                kith_entity target, char **value);

/* Whether there is such a step. */
bool kith_is_reshaped(const kith_patcher *patcher, kith_entity entity, kith_component component,
                      kith_entity target);

/* Puts the step's value in the place of the old one, once the entity's move is committed. */
void kith_commit_reshape(kith_world *world, const kith_patch_step *step);

#endif
