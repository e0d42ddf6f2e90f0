/* The children that the game took or killed, remembered while the data lacks them too, so that they
 * are not made again when it brings them back. Each is a memo of its path, on the nearest entity
 * that stays. */
#ifndef KITH_PATCH_APPLY_LOST_CHILDREN_H
#define KITH_PATCH_APPLY_LOST_CHILDREN_H

#include "patch/apply/patcher.h"

/* As the data drops a child, whose instance is that node or 0: what is missing at or beneath it. */
kith_status kith_remember_lost(kith_patcher *patcher, kith_entity parent,
                               const kith_entity_static_data *child, uint32_t node);

/* As the data gains a child: whether the game had taken it. The entity shows that from then on. */
kith_status kith_recall_lost(kith_patcher *patcher, kith_entity parent,
                             const kith_entity_static_data *child, bool *lost);

/* Gives a pending child what its parent remembers from beneath it. */
kith_status kith_hand_down_lost(kith_patcher *patcher, kith_entity parent,
                                const kith_entity_static_data *child, kith_entity pending);

#endif
