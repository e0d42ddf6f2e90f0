/* Children that a patch has moved to another place of their tree, where `formerly` has their old
 * id. Each goes to the new place in the tree that it was saved in, and is not made again there. */
#ifndef KITH_PERSIST_RESTORE_MOVED_H
#define KITH_PERSIST_RESTORE_MOVED_H

#include "persist/restore/match.h"

/* Whether a saved entity was the child that its parent's definition gave it. */
bool kith_was_own_child(const kith_save_file *file, uint32_t position);

/* Keeps a child of today from being made afresh in the tree of the entity at `position`. */
void kith_note_moved(kith_restorer *restorer, uint32_t position, kith_static_id child);

/* For each saved entity in turn, skipped or not: notes which of its children have moved. */
void kith_note_moved_children(kith_restorer *restorer, uint32_t position);

/* For a restored one that was its parent's own child. True if it is one of those. */
bool kith_offer_moved(kith_restorer *restorer, uint32_t position);

/* Fills a vacant place among a parent's children with the entity that has moved there, unless play
 * took that away. False if the child is a new one. */
bool kith_take_moved(kith_restorer *restorer, uint32_t parent, size_t child);

#endif
