/* Memos: what a world remembers about an entity that its values do not show, so that reloads, modes
 * and saves can tell the data's part from the game's. They hang on a live or pending entity without
 * a node, go with it, and are known by number, 0 being none. */
#ifndef KITH_WORLD_MEMOS_MEMOS_H
#define KITH_WORLD_MEMOS_MEMOS_H

#include "world/storage/storage.h"

/* What the game did to a component, pair or child, while the definition agrees with it and the
 * entity alone no longer shows whose doing it was. */
typedef enum kith_game_change {
    KITH_GAME_UNCHANGED,
    KITH_GAME_ADDED,
    KITH_GAME_REMOVED
} kith_game_change;

/* Each says what a memo's key holds, and its value. No value is 0: that stands for no memo. */
typedef enum kith_memo_sort {
    KITH_MEMO_MODES = 1,  /* nothing; the address of its static data in its active modes */
    KITH_MEMO_DRAW,       /* a component and a member's position; a fraction of 2^64 */
    KITH_MEMO_MARK,       /* the same; 1, for a field that is the game's whatever it equals */
    KITH_MEMO_COMPONENT,  /* a component; a kith_game_change */
    KITH_MEMO_DERIVATION, /* a component; the address of its kith_derivation. Never saved. */
    /* An entity can have any number of the rest, so they are indexed. */
    KITH_MEMO_PAIR, /* a relation and its target's handle; a kith_game_change */
    KITH_MEMO_CHILD /* the address of an interned path, such as "bag/key"; KITH_GAME_REMOVED */
} kith_memo_sort;

typedef struct kith_memo_key {
    kith_memo_sort sort;
    kith_component component;
    uint64_t detail;
} kith_memo_key;

typedef struct kith_memo {
    kith_chain chain; /* of one entity's, the indexed ones last */
    uint32_t owner;   /* its index */
    unsigned component : 24;
    unsigned sort : 8; /* 0 in a free memo */
    uint64_t detail, value;
} kith_memo;

static inline kith_memo *kith_memo_at(const kith_world *world, uint32_t number) {
    return (kith_memo *)(void *)world->graph.memos.items + (number - 1);
}

static inline kith_memo_key kith_memo_key_of(const kith_memo *memo) {
    return (kith_memo_key){(kith_memo_sort)memo->sort, {memo->component}, memo->detail};
}

/* Of whichever entity has that index. The next is in `chain.next`. */
static inline uint32_t kith_memo_first(const kith_world *world, kith_entity entity) {
    const uint32_t index = kith_entity_index(entity);
    return index < world->graph.memo_heads.capacity
               ? *(uint32_t *)kith_chunks_item(&world->graph.memo_heads, sizeof(uint32_t), index)
               : 0;
}

uint32_t kith_memo_find(const kith_world *world, kith_entity entity, kith_memo_key key);

static inline uint64_t kith_memo_get(const kith_world *world, kith_entity entity,
                                     kith_memo_key key) {
    const uint32_t number = kith_memo_first(world, entity) ? kith_memo_find(world, entity, key) : 0;
    return number ? kith_memo_at(world, number)->value : 0;
}

/* Makes room, so that `count` memos can be put on entities whose handles are reserved. Reports its
 * failure. */
kith_status kith_memos_reserve(kith_world *world, size_t count);

/* Adds, changes or, for 0, drops a memo. Adding needs reserved room. */
void kith_memo_put(kith_world *world, kith_entity entity, kith_memo_key key, uint64_t value);

/* Both of those. */
kith_status kith_memo_set(kith_world *world, kith_entity entity, kith_memo_key key, uint64_t value);

/* The draws, marks and derivation of a component that is going; and all of an entity that is. */
void kith_memos_drop_fields(kith_world *world, kith_entity entity, kith_component component);
void kith_memos_drop(kith_world *world, kith_entity entity);

void kith_memos_shrink(kith_world *world);
void kith_memos_measure(const kith_world *world, kith_world_stats *stats);
void kith_memos_release(kith_world *world);

/* The first broken rule, or NULL. */
const char *kith_memos_validate(const kith_world *world);

/* A memo's detail or value as an address. */
static inline const void *kith_memo_address(uint64_t word) {
    return (const void *)(uintptr_t)word; /* NOLINT(performance-no-int-to-ptr) */
}

/* The static data of an entity that is in some mode; else NULL. */
static inline const kith_entity_static_data *kith_modes_at(const kith_world *world,
                                                           kith_entity entity) {
    return kith_memo_address(
        kith_memo_get(world, entity, (kith_memo_key){.sort = KITH_MEMO_MODES}));
}

#endif
