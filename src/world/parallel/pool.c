/* The built-in job system: each thread runs at most one job at a time. */
#include "base/memory.h"
#include "base/os/thread.h"

#include <kith/parallel.h>

enum {
    MOST_WORKERS = 256
};

typedef struct worker {
    kith_thread thread;
    kith_pool *pool;
    kith_job job; /* NULL once it has finished */
    void *argument;
    bool taken; /* from enqueue until wait */
} worker;

struct kith_pool {
    kith_allocator allocator;
    kith_mutex mutex;
    kith_condition posted, finished;
    bool stopping;
    size_t count;
    worker workers[];
};

static void serve(void *argument) {
    worker *self = argument;
    kith_pool *pool = self->pool;
    kith_mutex_lock(&pool->mutex);
    while (self->job || !pool->stopping) {
        if (!self->job) {
            kith_condition_wait(&pool->posted, &pool->mutex);
            continue;
        }
        kith_mutex_unlock(&pool->mutex);
        self->job(self->argument);
        kith_mutex_lock(&pool->mutex);
        self->job = NULL;
        kith_condition_wake_all(&pool->finished);
    }
    kith_mutex_unlock(&pool->mutex);
}

static void *enqueue(kith_job job, void *argument, void *context) {
    kith_pool *pool = context;
    worker *chosen = NULL;
    kith_mutex_lock(&pool->mutex);
    for (size_t i = 0; !chosen && i < pool->count; i++) {
        chosen = pool->workers[i].taken ? NULL : &pool->workers[i];
    }
    if (chosen) {
        chosen->taken = true;
        chosen->job = job;
        chosen->argument = argument;
        kith_condition_wake_all(&pool->posted);
    }
    kith_mutex_unlock(&pool->mutex);
    if (!chosen) {
        job(argument);
    }
    return chosen;
}

static void wait_for(void *handle, void *context) {
    kith_pool *pool = context;
    worker *chosen = handle;
    kith_mutex_lock(&pool->mutex);
    while (chosen->job) {
        kith_condition_wait(&pool->finished, &pool->mutex);
    }
    chosen->taken = false;
    kith_mutex_unlock(&pool->mutex);
}

kith_pool *kith_pool_create(const kith_pool_options *options) {
    const kith_pool_options defaults = {0};
    options = options ? options : &defaults;
    size_t workers = options->workers ? options->workers : kith_processor_count();
    workers = workers < MOST_WORKERS ? workers : MOST_WORKERS;
    kith_pool *pool = kith_allocator_valid(&options->allocator)
                          ? kith_allocate_zeroed(&options->allocator, 1,
                                                 sizeof *pool + (workers - 1) * sizeof(worker))
                          : NULL;
    if (!pool) {
        return NULL;
    }
    pool->allocator = options->allocator;
    kith_mutex_init(&pool->mutex);
    kith_condition_init(&pool->posted);
    kith_condition_init(&pool->finished);
    for (; pool->count < workers - 1; pool->count++) {
        worker *next = &pool->workers[pool->count];
        next->pool = pool;
        if (!kith_thread_start(&next->thread, serve, next)) {
            kith_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void kith_pool_destroy(kith_pool *pool) {
    if (!pool) {
        return;
    }
    kith_mutex_lock(&pool->mutex);
    pool->stopping = true;
    kith_condition_wake_all(&pool->posted);
    kith_mutex_unlock(&pool->mutex);
    for (size_t i = 0; i < pool->count; i++) {
        kith_thread_join(&pool->workers[i].thread);
    }
    kith_condition_destroy(&pool->finished);
    kith_condition_destroy(&pool->posted);
    kith_mutex_destroy(&pool->mutex);
    const kith_allocator allocator = pool->allocator;
    kith_release(&allocator, pool);
}

kith_jobs kith_pool_jobs(kith_pool *pool) {
    return pool ? (kith_jobs){enqueue, wait_for, pool, pool->count + 1} : (kith_jobs){0};
}
