/* What the game added to an instance or took from it, remembered while the definition agrees and
 * the instance alone no longer shows whose doing it was. */
#ifndef KITH_PATCH_APPLY_GAME_CHANGES_H
#define KITH_PATCH_APPLY_GAME_CHANGES_H

#include "base/table.h"

typedef enum kith_game_change {
    KITH_GAME_UNCHANGED,
    KITH_GAME_ADDED,
    KITH_GAME_REMOVED
} kith_game_change;

/* A component, a relation's pair or a child of one entity. */
typedef struct kith_feature {
    kith_entity entity;
    uint64_t detail;          /* a pair's target, or the address of a child's interned name */
    kith_component component; /* null for a child */
} kith_feature;

typedef struct kith_noted_game_change {
    kith_feature feature;
    kith_game_change change;
} kith_noted_game_change;

/* Valid when zeroed but for `allocator`. Serves all worlds, since their handles differ. */
typedef struct kith_game_changes {
    const kith_allocator *allocator;
    KITH_VECTOR(kith_noted_game_change) noted, proposed;
    kith_table table;
} kith_game_changes;

/* As of the last commit. */
kith_game_change kith_game_change_find(const kith_game_changes *game_changes, kith_feature feature);

/* Takes effect at the next commit. False when memory runs out. */
bool kith_game_change_propose(kith_game_changes *game_changes, kith_feature feature,
                              kith_game_change change);

/* Also forgets the entities that are alive in none of the registry's worlds. */
void kith_game_changes_commit(kith_game_changes *game_changes, const kith_registry *registry);
void kith_game_changes_discard(kith_game_changes *game_changes);
void kith_game_changes_release(kith_game_changes *game_changes);

#endif
