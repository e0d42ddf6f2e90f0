/* What a world keeps from one change in play to the next: the diffs, and a patcher's memory. */
#ifndef KITH_PATCH_PLAY_CACHE_H
#define KITH_PATCH_PLAY_CACHE_H

#include "patch/apply/patcher.h"

/* The world's diffs, which last while the game's code that a change runs is under way. NULL after
 * reporting that memory ran out. */
kith_diffs *kith_play_diffs(kith_world *world);

/* By component: whether a copy of it takes more than its bytes. It lasts and fails as the diffs do.
 */
const bool *kith_play_intricate(kith_world *world);

/* After kith_play_diffs: a locked patcher for one change, which kith_play_end must end. NULL after
 * reporting that memory ran out. */
kith_patcher *kith_play_begin(kith_world *world, kith_patch_cause cause);

/* Given how the preparing went: commits the change and tells of it, or undoes it. */
kith_status kith_play_end(kith_patcher *patcher, kith_status status);

/* The static data of a live entity, and never NULL. It is in the modes that the entity is in, as
 * they are since the last load. Reports its failure. */
kith_status kith_play_data_of(kith_world *world, kith_entity entity,
                              const kith_entity_static_data **data);

#endif
