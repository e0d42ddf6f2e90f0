/* One world's part in a reload. Preparing builds every new value aside and reserves all the memory
 * that the change needs, while the storage defers. Of the world it touches only spare capacity,
 * UIDs, new archetypes and pending children, and undoing takes those back. Whatever can fail leaves
 * the cause in the world. */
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
    KITH_PATCH_RESHAPE, /* `value` is the data in its new layout */
    KITH_PATCH_CARRY    /* has no value: the live one goes to the other storage */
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
        char *old;      /* of a loss, reshape or carry: the live value, which stays until the end */
    };
    kith_patch_step_kind kind;
    bool pending;
} kith_patch_step;

typedef enum kith_entity_mark {
    KITH_MARK_PATCHED = 1,
    KITH_MARK_DROPPED = 2
} kith_entity_mark;

typedef struct kith_family_entry {
    const char *name;
    size_t length;
    uint32_t node, sort; /* these and the name are the key */
    uint32_t found;
} kith_family_entry;

/* An index of the children of large families, and of those that move. */
typedef struct kith_family {
    KITH_VECTOR(kith_family_entry) entries;
    kith_table table;
    bool failed;
} kith_family;

/* A child that goes to another parent in its tree, by their nodes. */
typedef struct kith_child_move {
    uint32_t node, parent;
    size_t id_length; /* of its new id, so a parent's is the shorter */
} kith_child_move;

typedef struct kith_patcher {
    kith_world *world;
    kith_diffs *diffs;
    kith_game_changes *game_changes;
    kith_arena *arena;
    kith_migration migration;
    const char *lossy, *lossy_field; /* where a value was first lost */
    size_t patched, left_alone, lost;

    uint32_t index_limit; /* as it was */
    kith_relayout relayout;
    kith_uid_dealer dealer;
    uint8_t *marks; /* by entity index, below `index_limit` */

    KITH_VECTOR(kith_instance) instances; /* the pending come last, parents first */
    KITH_VECTOR(kith_entity) plain;       /* those whose diff is plain, instead */
    KITH_VECTOR(kith_patch_step) steps;
    KITH_VECTOR(kith_move) moves;
    KITH_VECTOR(kith_entity) dropped; /* the top of each removed subtree */
    KITH_VECTOR(kith_child_move) moved;
    kith_family family;
    size_t new_pairs;
    kith_table reshaped; /* the steps, from 1, that account for a value whose layout changes */
} kith_patcher;

static inline kith_status kith_patcher_need(kith_patcher *patcher, bool had_memory) {
    return had_memory ? KITH_OK : kith_world_no_memory(patcher->world);
}

/* Counts an entity as patched, once. */
static inline void kith_patcher_count(kith_patcher *patcher, kith_entity entity) {
    const uint32_t index = kith_entity_index(entity);
    KITH_ASSERT(index < patcher->index_limit);
    patcher->patched += !(patcher->marks[index] & KITH_MARK_PATCHED);
    patcher->marks[index] |= KITH_MARK_PATCHED;
}

/* The live component, or pair if there is a target; else NULL. */
static inline char *kith_live_value(const kith_world *world, kith_entity entity,
                                    kith_component component, kith_entity target) {
    if (!kith_is_alive(world, entity)) {
        return NULL;
    }
    if (kith_entity_is_null(target)) {
        return kith_storage_write(world, entity, component);
    }
    const uint32_t pair = kith_pair_to(world, entity, component, kith_node_of(world, target));
    return pair ? kith_pair_value(world, pair) : NULL;
}

#endif
