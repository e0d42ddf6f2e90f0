/* Giving restored entities what the world remembered about them beside their values. */
#ifndef KITH_PERSIST_RESTORE_MEMOS_H
#define KITH_PERSIST_RESTORE_MEMOS_H

#include "persist/restore/restorer.h"

/* For one that is not skipped, before its components are built: those start from its draws. */
void kith_restore_memos(kith_restorer *restorer, uint32_t position);

/* Sets one memo of the entity at `position`, unless the restore has failed. */
void kith_restore_memo(kith_restorer *restorer, uint32_t position, kith_memo_key key,
                       uint64_t value);

#endif
