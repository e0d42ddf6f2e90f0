/* The relations and links of a restore. Cancelling an entity takes its pairs back. */
#ifndef KITH_PERSIST_RESTORE_PAIRS_H
#define KITH_PERSIST_RESTORE_PAIRS_H

#include "persist/restore/restorer.h"

void kith_restore_pairs(kith_restorer *restorer);

#endif
