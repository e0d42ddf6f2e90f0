/* What the game added to an instance or took from it, remembered while the definition agrees and
 * the instance alone no longer shows whose doing it was. */
#ifndef KITH_PATCH_APPLY_GAME_CHANGES_H
#define KITH_PATCH_APPLY_GAME_CHANGES_H

#include "base/table.h"

typedef enum kith_choice {
    KITH_CHOICE_NONE,
    KITH_CHOICE_ADDED,
    KITH_CHOICE_REMOVED
} kith_choice;

/* A component, a relation's pair or a child of one entity. */
typedef struct kith_feature {
    kith_entity entity;
    uint64_t detail;          /* a pair's target, or the address of a child's interned name */
    kith_component component; /* null for a child */
} kith_feature;

typedef struct kith_noted_choice {
    kith_feature feature;
    kith_choice choice;
} kith_noted_choice;

/* Valid when zeroed but for `allocator`. Serves all worlds, since their handles differ. */
typedef struct kith_choices {
    const kith_allocator *allocator;
    KITH_VECTOR(kith_noted_choice) noted, proposed;
    kith_table table;
} kith_choices;

/* As of the last commit. */
kith_choice kith_choice_find(const kith_choices *choices, kith_feature feature);

/* Takes effect at the next commit. False when memory runs out. */
bool kith_choice_propose(kith_choices *choices, kith_feature feature, kith_choice choice);

/* Also forgets the entities that are alive in none of the registry's worlds. */
void kith_choices_commit(kith_choices *choices, const kith_registry *registry);
void kith_choices_discard(kith_choices *choices);
void kith_choices_release(kith_choices *choices);

#endif
