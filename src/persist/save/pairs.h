/* Writing relations and links. A pair stands in its holder's list and in its target's, and a game
 * can see the order of both. So each is written after those ahead of it in either. */
#ifndef KITH_PERSIST_SAVE_PAIRS_H
#define KITH_PERSIST_SAVE_PAIRS_H

#include "persist/save/saver.h"

void kith_save_pairs(kith_saver *saver);

#endif
