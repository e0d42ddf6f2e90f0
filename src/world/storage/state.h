/* The storage's part of a world. Only this folder reads or writes its members.
 *
 *     handle -> slot -> page and row -> a cell in each column of the page
 *
 * The pages of an archetype hold the entities that have one set of components. A sparse component
 * is in no archetype, but in a set of its own. */
#ifndef KITH_WORLD_STORAGE_STATE_H
#define KITH_WORLD_STORAGE_STATE_H

#include "base/arena.h"
#include "base/chunks.h"
#include "binding/component.h"
#include "world/storage/flags.h"

#include <kith/lookup.h>

typedef struct kith_archetype kith_archetype;
typedef struct kith_sparse_set kith_sparse_set;

/* A row of a page: the page's number, and below it KITH_ROW_BITS for the row. 0 is nowhere. */
typedef struct kith_address {
    uint64_t bits;
} kith_address;

/* Some rows of one archetype, in one block that never moves: their handles, and then a column for
 * each component with data. A page keeps its number and its layout while its block comes and goes.
 */
typedef struct kith_page {
    char *block;             /* NULL while the archetype has no need of it */
    const uint32_t *offsets; /* of each data column in the block */
    kith_archetype *archetype;
    uint16_t count, capacity;
    /* While deferring: the rows among which some have died or changed. */
    uint16_t disturbed_from, disturbed_to;
    uint32_t next_disturbed;
    uint32_t next, previous; /* in its archetype */
    uint32_t bytes;
    bool may_hide; /* it has, or has had, the row of a hidden entity */
} kith_page;

/* An entity that spawned or changed while deferring. */
typedef struct kith_waiting {
    kith_entity entity;        /* null once it has died */
    kith_archetype *archetype; /* what it has now */
    kith_address home;         /* where its row still is; nowhere for a newcomer */
    char *
        *staged; /* for each data column: the value, or NULL if that is at home. NULL if all are */
} kith_waiting;

/* Where one component is stored. */
typedef struct kith_holders {
    kith_sparse_set *sparse;
    uint32_t last_archetype; /* from 1; each of those that have it names the one before */
    uint32_t archetype_count;
    uint32_t slow_gets; /* since its columns were last made known to the inline get */
    uint64_t moves, moved_bytes;
} kith_holders;

enum {
    KITH_BLOCK_CLASSES = 32,
    KITH_SPARSE_BUCKETS = 8
};

typedef struct kith_storage {
    kith_lookup lookup;
    kith_chunks slots;
    KITH_VECTOR(kith_page) pages; /* by number; the first has no rows, and stands for none */
    uint32_t defer_depth;
    uint32_t first_free;
    size_t free_count;
    size_t alive;
    uint32_t first_generation; /* of a new slot: past that of any slot given back */

    const kith_component_table *types;        /* the world's, or those of a layout under way */
    KITH_VECTOR(kith_archetype *) archetypes; /* the first has no components */
    kith_table archetype_index;
    KITH_VECTOR(kith_holders) holders; /* by component, as far as any is stored */
    size_t lookup_bytes;
    size_t sweep_at; /* the number of pages at which the empty archetypes go */
    uint32_t widest; /* the most components that an archetype has had */

    /* The sparse sets, each in order in the bucket for its component's lowest bits. */
    kith_sparse_set *sparse_buckets[KITH_SPARSE_BUCKETS];
    uint32_t sparse_count, set_serial;
    bool crowded;        /* an entity might reach the limit on components with its sparse ones */
    uint64_t type_epoch; /* changes with the components' types */

    uint64_t epoch;    /* changes when archetypes are dropped, and pages get new numbers */
    bool any_outdated; /* some archetype or set is to be dropped when deferring ends */

    kith_flags hidden;   /* without words until an entity is first hidden */
    bool hiding_changed; /* during this deferring */

    /* Blocks of 2^n bytes that any archetype may take, linked by their start. */
    void *idle_blocks[KITH_BLOCK_CLASSES];
    size_t idle_bytes;

    KITH_VECTOR(kith_waiting) waiting;
    kith_arena staging;
    uint32_t first_disturbed; /* a page */
    kith_sparse_set *first_touched;
    uint32_t first_dead; /* a slot's index plus 1 */
    void *old_blocks;    /* to release when deferring ends, linked by their start */
} kith_storage;

#endif
