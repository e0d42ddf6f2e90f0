/* Building one component of a restore: from its static data, then from what was saved. */
#ifndef KITH_PERSIST_RESTORE_VALUES_H
#define KITH_PERSIST_RESTORE_VALUES_H

#include "persist/restore/recipe.h"

/* The decoder's two callbacks. */
bool kith_restore_read_entity(kith_decoder *decoder, kith_entity *out);
bool kith_restore_read_definition(kith_decoder *decoder, kith_static_id *out);

/* Builds a value of the entity at `position`, reading what was saved. A failure leaves nothing. */
bool kith_restore_value(kith_restorer *restorer, const kith_restore_step *step, uint32_t position,
                        void *data);

/* Passes over the values of a step that is not built, and says why it is not. */
void kith_restore_skip(kith_restorer *restorer, const kith_restore_step *step);

#endif
