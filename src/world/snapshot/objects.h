/* A snapshot's objects: the values that are more than their bytes in a row, because they have hooks
 * or owned lists, or are a relation's or a link's. Each is a whole copy, made and ended through its
 * hooks. */
#ifndef KITH_WORLD_SNAPSHOT_OBJECTS_H
#define KITH_WORLD_SNAPSHOT_OBJECTS_H

#include "world/component/build.h"

typedef struct kith_object {
    kith_build build; /* of one more copy */
    void *value;      /* for a link, its object */
    uint32_t pair;    /* 0 for data or a tag */
} kith_object;

/* Valid when zeroed. */
typedef struct kith_objects {
    kith_object *items; /* the values follow in the same block */
    size_t count;
    size_t bytes;
} kith_objects;

/* Of the block for a world's objects, and the number of those. */
size_t kith_objects_measure(const kith_world *world, size_t *count);

/* Copies the world's `count` into an empty block that has room. Reports its failure. */
kith_status kith_objects_take(kith_world *world, size_t count, kith_objects *objects);

/* Ends the copies, and keeps the block. */
void kith_objects_empty(kith_world *world, kith_objects *objects);

/* Restoring. First the copies to hand over, which reports its failure; then the world's own end;
 * and once its bytes are as they were, the copies take their places. */
kith_status kith_objects_prepare(kith_world *world, const kith_objects *kept, kith_objects *fresh);
void kith_objects_end_in_world(kith_world *world);
void kith_objects_hand_over(kith_world *world, kith_objects *fresh);

#endif
