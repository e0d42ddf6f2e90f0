/* Turning an entity's steps into the one move of its row. */
#ifndef KITH_PATCH_APPLY_MOVES_H
#define KITH_PATCH_APPLY_MOVES_H

#include "patch/apply/patcher.h"

/* One move for each entity whose steps add, remove or reshape data or tags. */
kith_status kith_prepare_moves(kith_patcher *patcher);

#endif
