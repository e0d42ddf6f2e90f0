/* Writing one component: the fields that differ, then what its hook adds. */
#ifndef KITH_PERSIST_SAVE_VALUES_H
#define KITH_PERSIST_SAVE_VALUES_H

#include "persist/save/plans.h"

/* For a component, or a pair, of the entity at `position`. */
void kith_save_values(kith_saver *saver, kith_output *out, const kith_part_plan *plan,
                      uint32_t position, const void *data);

#endif
