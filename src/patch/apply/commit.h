/* What becomes of a world's prepared changes. Nothing here needs memory. */
#ifndef KITH_PATCH_APPLY_COMMIT_H
#define KITH_PATCH_APPLY_COMMIT_H

#include "patch/apply/patcher.h"

/* Once nothing can fail, tells of what is about to go. The world stays read-only meanwhile. */
void kith_patcher_forewarn(kith_patcher *patcher);

/* Before the installation is committed, so that no row is ever seen in the wrong layout. */
void kith_patcher_commit_rows(kith_patcher *patcher);

/* After the installation is committed. Runs destructors and releases, but no other hook. */
void kith_patcher_commit(kith_patcher *patcher);
void kith_patcher_undo(kith_patcher *patcher);

/* Despawns, reload hooks and messages, which may all change the world. */
void kith_patcher_announce(kith_patcher *patcher);

#endif
