/* Maps in live values whose keys are renamed records or definitions. Those that follow their data
 * get the new keys with it; this is for the rest, which are the game's. */
#ifndef KITH_PATCH_APPLY_REKEY_H
#define KITH_PATCH_APPLY_REKEY_H

#include "patch/apply/patcher.h"

/* Passes over all entities, but only if the diffs are rekeying. */
kith_status kith_prepare_rekeying(kith_patcher *patcher);

/* After every other value is in place. */
void kith_commit_rekeying(const kith_patcher *patcher);

#endif
