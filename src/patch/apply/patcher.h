/* One world's part in a reload. Preparing builds every new value aside and reserves all the memory
 * that the change needs. Of the world it touches only spare capacity, UIDs, new archetypes and the
 * slots and nodes of pending children, and undoing takes those back. */
#ifndef KITH_PATCH_APPLY_PATCHER_H
#define KITH_PATCH_APPLY_PATCHER_H

#include "patch/apply/game_changes.h"
#include "patch/diff/diff.h"
#include "registry/reflect/convert.h"
#include "world/graph/pairs.h"

/* An entity with the diff that it follows. */
typedef struct kith_instance {
    kith_entity entity;
    kith_diff *diff;
    bool pending;
    bool added_from; /* the diff is that of a kith_add_from source, whose paths lead nowhere */
} kith_instance;

typedef enum kith_patch_step_kind {
    KITH_PATCH_GAIN,    /* `value` is the new component */
    KITH_PATCH_LOSE,    /* has no value */
    KITH_PATCH_WRITE,   /* `value` trades its `replaced` fields with the live component's */
    KITH_PATCH_REBUILD, /* `value` trades places with the live component */
    KITH_PATCH_RESHAPE  /* `value` is a pair's data in its new layout */
} kith_patch_step_kind;

/* A prepared change to one component or pair. */
typedef struct kith_patch_step {
    kith_entity entity;
    kith_entity target; /* null unless it is a pair */
    const kith_part_diff *part;
    char *value;
    union {
        bool *replaced; /* for each of the part's fields */
        char *previous; /* of a rebuild: room for the old bytes, which the destructor clears */
    };
    kith_patch_step_kind kind;
    bool pending;
} kith_patch_step;

typedef struct kith_transfer {
    kith_entity entity;
    uint32_t archetype;
} kith_transfer;

/* Takes the place of an archetype that has a component whose layout changes. */
typedef struct kith_replacement {
    kith_archetype *archetype; /* its changed columns start zeroed, the others are filled last */
    bool *staged;              /* by column and row */
} kith_replacement;

typedef enum kith_entity_mark {
    KITH_MARK_PATCHED = 1,
    KITH_MARK_DROPPED = 2
} kith_entity_mark;

typedef struct kith_patcher {
    kith_world *world;
    kith_diffs *diffs;
    kith_game_changes *game_changes;
    kith_arena *arena;
    kith_migration migration;
    const char *lossy, *lossy_field; /* where a value was first lost */
    size_t patched, left_alone;

    size_t slot_count, archetype_count; /* as they were */
    uint64_t uid_state[2];
    uint8_t *marks; /* by slot, but for those past `slot_count` */

    KITH_VECTOR(kith_instance) instances; /* the pending come last, parents first */
    KITH_VECTOR(uint32_t) plain;          /* the slots of those whose diff is plain, instead */
    KITH_VECTOR(kith_patch_step) steps;
    KITH_VECTOR(kith_transfer) transfers;
    KITH_VECTOR(kith_entity) dropped; /* the top of each removed subtree */
    size_t new_pairs;
    kith_replacement *replacements; /* by archetype index; NULL if no layout changes */
    bool *pairs_staged;             /* by number, likewise */
} kith_patcher;

/* All of these but the committing and undoing ones can fail, and leave the cause in the world. */

static inline kith_status kith_patcher_need(kith_patcher *patcher, bool had_memory) {
    return had_memory ? KITH_OK : kith_world_no_memory(patcher->world);
}

/* Counts an entity as patched, once. */
static inline void kith_patcher_count_slot(kith_patcher *patcher, uint32_t index) {
    patcher->patched += !(patcher->marks[index] & KITH_MARK_PATCHED);
    patcher->marks[index] |= KITH_MARK_PATCHED;
}

static inline void kith_patcher_count(kith_patcher *patcher, kith_entity entity) {
    kith_patcher_count_slot(patcher, kith_entity_index(entity));
}

static inline kith_entity kith_entity_in_slot(const kith_world *world, uint32_t index) {
    const uint64_t generation = kith_slot_generation(&world->slots.items[index]);
    return (kith_entity){world->tag | generation << KITH_INDEX_BITS | index};
}

/* kin.c */

/* Whether the entity stands under the parent that its definition gives it. */
bool kith_is_own_child(const kith_patcher *patcher, kith_entity entity);

/* Where a path leads from an instance, in the tree as it was or as it will be; null if the game has
 * taken a part of the way apart. */
kith_entity kith_follow_path(const kith_patcher *patcher, const kith_instance *instance,
                             const char *path, bool before);

/* Dooms the children that the diff removes, and adds those it gains to the instances, pending. */
kith_status kith_prepare_children(kith_patcher *patcher, kith_instance instance);

/* Puts children in their new order, and lifts what the game put beneath dropped ones. */
void kith_commit_children(kith_patcher *patcher);

/* parts.c */

/* The components and pairs of an instance. */
kith_status kith_prepare_parts(kith_patcher *patcher, const kith_instance *instance);

/* The components from kith_add_from. */
kith_status kith_prepare_added_from(kith_patcher *patcher);

/* values.c */

kith_status kith_stage_gain(kith_patcher *patcher, const kith_instance *instance,
                            const kith_part_diff *part, kith_entity target);

/* Of a component or pair that the entity has, and will keep. */
kith_status kith_stage_values(kith_patcher *patcher, const kith_instance *instance,
                              const kith_part_diff *part, kith_entity target);

/* Releases what a step's value owns: the new things until it is committed, then the old. */
void kith_patch_step_release(kith_world *world, const kith_patch_step *step);

/* The live component or pair, or NULL. */
char *kith_live_value(const kith_world *world, kith_entity entity, kith_component component,
                      kith_entity target);

/* reshape.c */

kith_status kith_prepare_replacements(kith_patcher *patcher);

/* Zeroed room for the value in its new layout, which from now on counts as staged. */
kith_status kith_reshaped_value(kith_patcher *patcher, kith_entity entity,
                                const kith_part_diff *part, kith_entity target, char **value);

/* Stages every value of a changed layout that no definition has accounted for. */
kith_status kith_reshape_the_rest(kith_patcher *patcher);

/* Before the installation is committed. */
void kith_commit_replacements(kith_patcher *patcher);
void kith_undo_replacements(kith_patcher *patcher);

/* plain.c */

void kith_commit_plain(kith_patcher *patcher);

/* commit.c */

/* After the installation is committed. Runs destructors and releases, but no other hook. */
void kith_patcher_commit(kith_patcher *patcher);
void kith_patcher_undo(kith_patcher *patcher);

/* Despawns, reload hooks and messages, which may all change the world. */
void kith_patcher_announce(kith_patcher *patcher);

#endif
