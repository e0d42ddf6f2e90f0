/* Writing what the world remembers about an entity beside its values. Its modes, and what play did
 * to its components, go with its group. */
#ifndef KITH_PERSIST_SAVE_MEMOS_H
#define KITH_PERSIST_SAVE_MEMOS_H

#include "persist/save/saver.h"

void kith_save_memos(kith_saver *saver, uint32_t position);

#endif
