/* The children that play had taken or killed, where today's definitions do not show it: their place
 * is gone, has returned, or has lost to a move what was beneath it. */
#ifndef KITH_PERSIST_RESTORE_LOST_H
#define KITH_PERSIST_RESTORE_LOST_H

#include "persist/restore/restorer.h"

/* Once the saved entities are prepared. A place that is in the data stays empty, and one that is
 * not is noted on the nearest entity above it. */
void kith_restore_lost(kith_restorer *restorer);

/* Whether a child that the entity at `parent` would gain has moved out of such a place. */
bool kith_went_with_lost(kith_restorer *restorer, uint32_t parent,
                         const kith_entity_static_data *child);

#endif
