/* The children that play had taken or killed, where today's definitions do not show it: their place
 * is gone, has returned, or has lost to a move what was beneath it. */
#ifndef KITH_PERSIST_RESTORE_LOST_H
#define KITH_PERSIST_RESTORE_LOST_H

#include "persist/restore/restorer.h"

/* What a restore follows of all that one entity's definition has dropped. A file could otherwise
 * name as much for each of its entities as it has bytes. */
enum {
    KITH_MOST_DROPPED = 64,
    KITH_LONGEST_DROPPED_PATH = 1024
};

/* Once the saved entities are prepared. A place that is in the data stays empty, and one that is
 * not is noted on the nearest entity above it. */
void kith_restore_lost(kith_restorer *restorer);

/* Whether a child that the entity at `parent` would gain has moved out of such a place. */
bool kith_went_with_lost(kith_restorer *restorer, uint32_t parent,
                         const kith_entity_static_data *child);

#endif
