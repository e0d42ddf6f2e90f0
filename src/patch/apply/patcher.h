/* One world's part in a reload, or one change in play. Preparing builds every new value aside and
 * reserves all the memory that the change needs, while the storage defers. Of the world it touches
 * only spare capacity, UIDs, draws, new archetypes and pending children, and undoing takes those
 * back. Whatever can fail leaves the cause in the world. */
#ifndef KITH_PATCH_APPLY_PATCHER_H
#define KITH_PATCH_APPLY_PATCHER_H

#include "patch/diff/diff.h"
#include "registry/reflect/convert.h"
#include "world/graph/pairs.h"
#include "world/memos/memos.h"

typedef enum kith_patch_cause {
    KITH_PATCH_RELOADING,
    KITH_PATCH_SWITCHING, /* modes: marks the fields that it finds changed */
    KITH_PATCH_BECOMING,  /* keeps the UID */
    KITH_PATCH_LENDING,   /* applying or unapplying: what it builds gets `lender` as its source */
    KITH_PATCH_RESETTING  /* overwrites what the game has changed, and takes the marks away */
} kith_patch_cause;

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
    KITH_PATCH_REPLACE, /* the same, but nothing of the old one is kept and no hook is told */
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
        char **replaced; /* for each of the part's fields: the new member, or NULL */
        char *previous;  /* of a rebuild: room for the old bytes, which the destructor clears */
        char *old; /* of a loss, reshape or carry: the live value, which stays until the end */
    };
    const kith_derivation *derivation; /* after a gain or a trade */
    kith_patch_step_kind kind;
    bool pending;
} kith_patch_step;

static inline bool kith_patch_step_trades(const kith_patch_step *step) {
    return step->kind == KITH_PATCH_WRITE || step->kind == KITH_PATCH_REBUILD ||
           step->kind == KITH_PATCH_REPLACE;
}

typedef struct kith_memo_change {
    kith_entity entity;
    kith_memo_key key;
    uint64_t value;
} kith_memo_change;

/* A live member that gets another value, unless a step has replaced it by then. */
typedef struct kith_rekeyed {
    kith_entity entity, target;
    kith_component component;
    const kith_member *member;
    void *before, *after;
} kith_rekeyed;

typedef struct kith_family_entry {
    const char *name;
    size_t length;
    uint32_t node, sort; /* these and the name are the key */
    uint32_t found;
} kith_family_entry;

/* An index of the children of large families, and of those that move or are dropped. */
typedef struct kith_family {
    KITH_VECTOR(kith_family_entry) entries;
    kith_table table;
} kith_family;

/* A child that goes to another parent in its tree, by their nodes. */
typedef struct kith_child_move {
    uint32_t node, parent;
    size_t id_length; /* of its new id, so a parent's is the shorter */
} kith_child_move;

typedef struct kith_patcher {
    kith_world *world;
    kith_diffs *diffs;
    kith_patch_cause cause;
    kith_static_id lender;
    kith_arena *arena;
    kith_migration migration;
    const char *lossy, *lossy_field; /* where a value was first lost */
    size_t patched, left_alone, lost;

    const kith_diff *lost_mode; /* the first whose instances leave one */
    size_t lost_modes;
    uint32_t index_limit; /* as it was */
    bool *counted;        /* by entity index, below `index_limit`; NULL in play */
    kith_relayout relayout;
    kith_uid_dealer dealer;
    uint64_t listener_serial;

    KITH_VECTOR(kith_instance) instances; /* the pending come last, parents first */
    KITH_VECTOR(kith_entity) plain;       /* those whose diff is plain, instead */
    KITH_VECTOR(kith_patch_step) steps;
    KITH_VECTOR(kith_move) moves;
    KITH_VECTOR(kith_entity) dropped; /* the top of each removed subtree */
    KITH_VECTOR(kith_child_move) moved;
    KITH_VECTOR(kith_memo_change) memos; /* to put at the commit */
    KITH_VECTOR(kith_memo_change) draws; /* that are put already */
    KITH_VECTOR(kith_rekeyed) rekeyed;
    kith_family family;
    bool starved; /* memory ran out where no status could say so */
    size_t new_pairs;
    size_t derivations;  /* the steps that have one, which may need a memo */
    kith_table reshaped; /* the steps, from 1, that account for a value whose layout changes */
} kith_patcher;

/* Starts one that has its world, diffs, arena and cause, and is otherwise zeroed or cleared. The
 * world defers and is read-only until it is unlocked. */
void kith_patcher_lock(kith_patcher *patcher);
void kith_patcher_unlock(kith_patcher *patcher);

/* Adds a live entity to the instances. The diff is NULL if memory ran out. */
kith_status kith_patcher_enlist(kith_patcher *patcher, kith_entity entity, kith_diff *diff_or_null);

/* Prepares the children and the parts of the instances. */
kith_status kith_patcher_prepare_instances(kith_patcher *patcher);

/* In a reload: visits every live component and pair until one visit fails. */
typedef kith_status (*kith_live_visitor)(kith_patcher *patcher, kith_entity entity,
                                         kith_component component, kith_entity target);
kith_status kith_patcher_visit_all(kith_patcher *patcher, kith_live_visitor visit);

/* After the last step: prepares the moves, and reserves what the commit needs. */
kith_status kith_patcher_finish_preparing(kith_patcher *patcher);

/* Has a memo put at the commit; a value of 0 drops it. */
kith_status kith_patcher_remember(kith_patcher *patcher, kith_entity entity, kith_memo_key key,
                                  uint64_t value);

/* Empties it for another change, but keeps its memory. */
void kith_patcher_clear(kith_patcher *patcher);
void kith_patcher_release(kith_patcher *patcher);

static inline kith_status kith_patcher_need(kith_patcher *patcher, bool had_memory) {
    return had_memory ? KITH_OK : kith_world_no_memory(patcher->world);
}

static inline kith_memo_key kith_mark_key(const kith_part *part, const kith_member *member) {
    return (kith_memo_key){KITH_MEMO_MARK, part->type->handle,
                           (uint64_t)(member - part->type->info.members)};
}

/* Counts an entity as patched by a reload, once. */
static inline void kith_patcher_count(kith_patcher *patcher, kith_entity entity) {
    const uint32_t index = kith_entity_index(entity);
    if (patcher->counted) {
        KITH_ASSERT(index < patcher->index_limit);
        patcher->patched += !patcher->counted[index];
        patcher->counted[index] = true;
    }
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
