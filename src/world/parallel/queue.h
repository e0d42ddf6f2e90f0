/* The changes that one task of a parallel query has asked for. */
#ifndef KITH_WORLD_PARALLEL_QUEUE_H
#define KITH_WORLD_PARALLEL_QUEUE_H

#include "world/component/slice.h"
#include "world/world.h"

#include <kith/parallel.h>

typedef struct kith_command kith_command;
typedef struct kith_kept_object kith_kept_object;

/* Valid when zeroed but for `world` and the arena's allocator. */
struct kith_queue {
    kith_world *world;
    kith_arena arena;
    kith_command *first, *last;
    kith_kept_object *objects; /* its values that have a move hook */
    kith_status failed;        /* why something could not be kept, or KITH_OK */
};

/* Memory that lasts until the queue has been applied; NULL after reporting that it ran out. */
void *kith_queue_keep(kith_queue *queue, const void *bytes, size_t size);

/* The same for a value of the game's. A failed copy hook fails the queue too. */
void *kith_queue_keep_value(kith_queue *queue, const kith_value_slice *value);

/* Returns the first failure. */
kith_status kith_queue_apply(const kith_queue *queue);

/* Whether it was applied or not. */
void kith_queue_release(kith_queue *queue);

#endif
