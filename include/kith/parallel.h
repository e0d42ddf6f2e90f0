/* A query's loop on several threads.
 *
 * A body may write to its own rows and mark them, read what no other body writes, and queue
 * changes. Any other change, and starting a query, fails with KITH_ERROR_BUSY. The rows are cut
 * into the same tasks for any number of workers and the queues apply in row order, so the result is
 * always the same. */
#ifndef KITH_PARALLEL_H
#define KITH_PARALLEL_H

#include <kith/query.h>

typedef void (*kith_job)(void *argument);

/* The game's job system. Both functions are called on the thread that runs the query. */
typedef struct kith_jobs {
    /* Has `job(argument)` run once, on any thread, and returns a handle for `wait`. May run it on
     * the spot and return NULL instead. */
    void *(*enqueue)(kith_job job, void *argument, void *context);
    /* Returns once that job has finished. */
    void (*wait)(void *handle, void *context);
    void *context;
    size_t workers; /* how many threads to keep busy, the caller's included */
} kith_jobs;

/* A built-in job system, for one query at a time. */
typedef struct kith_pool kith_pool;

typedef struct kith_pool_options {
    kith_allocator allocator;
    size_t workers; /* the caller's thread included, up to 256; 0: one for each processor */
} kith_pool_options;

/* NULL if memory or threads run out. */
KITH_API kith_pool *kith_pool_create(const kith_pool_options *options);
KITH_API void kith_pool_destroy(kith_pool *pool);

/* Usable as long as the pool lives. */
KITH_API kith_jobs kith_pool_jobs(kith_pool *pool);

/* One task's changes, valid during its body. */
typedef struct kith_queue kith_queue;

typedef void (*kith_parallel_body)(const kith_rows *rows, kith_queue *queue, void *context);

typedef struct kith_parallel_options {
    kith_jobs jobs;   /* zeroed: all on the calling thread */
    size_t task_rows; /* the most rows in one call of the body; 0: 1,024 */
} kith_parallel_options;

/* Runs the bodies, then applies what they queued. If memory or a copy hook failed while queueing,
 * nothing queued applies. Otherwise each change stands alone: one that fails is reported, the rest
 * still apply, and the first failure is returned. KITH_ERROR_ARGUMENT for a query with an order.
 */
KITH_API kith_status kith_query_parallel(kith_query *query, kith_parallel_body body, void *context,
                                         const kith_parallel_options *options);

/* Each copies its value's bytes and owned lists; whatever else it points at must last until the
 * changes apply. A change that an earlier one has made pointless is skipped without error: its
 * entity or target has died, or what it adds is there, or what it removes is gone. A skipped value
 * stays the game's.
 *
 * A value with a move hook is instead copied by its copy hook, on the body's thread and with a null
 * entity; without a copy hook the queue takes it over. The queue destroys what it has left. */
KITH_API kith_status kith_queue_despawn(kith_queue *queue, kith_entity entity);
KITH_API kith_status kith_queue_add(kith_queue *queue, kith_entity entity, kith_component component,
                                    const void *value_or_null);
KITH_API kith_status kith_queue_remove(kith_queue *queue, kith_entity entity,
                                       kith_component component);
KITH_API kith_status kith_queue_relate(kith_queue *queue, kith_entity source,
                                       kith_component relation, kith_entity target,
                                       const void *value_or_null);
KITH_API kith_status kith_queue_unrelate(kith_queue *queue, kith_entity source,
                                         kith_component relation, kith_entity target);

/* Any other change: `function` runs in its turn, on the query's thread, with a copy of `data`. */
typedef kith_status (*kith_queued_function)(kith_world *world, void *data);
KITH_API kith_status kith_queue_call(kith_queue *queue, kith_queued_function function,
                                     const void *data, size_t size);

#endif
